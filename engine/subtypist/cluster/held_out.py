"""How well subtypes come back in patients who had no part in forming them."""

from dataclasses import dataclass

import numpy as np

from subtypist.cluster.mixture import Mixtures, dimensions
from subtypist.core.arrays import Floats, Ints, blocks, one_hot

# A subtype is reproducible if this share of its held-out patients comes back to it,
EACH_SUBTYPE = 2 / 3
# and a grouping if all of its subtypes are, if this share of all patients comes back,
ALL_PATIENTS = 0.8
# and if two runs agree at least this well, by the adjusted Rand index.
RUN_AGREEMENT = 0.5
# It is partly reproducible at these two lower shares.
PARTLY = (0.5, 0.7)
# Runs times patients. Beyond this, more runs no longer change a share.
MOST_VOTES = 200_000


def held_out_calls(components: Floats, votes: Ints, labels: Ints) -> Floats:
    """(n, k): how often each patient, when a run left them out, was put in each subtype.

    A run's groups take the subtype that is commonest among the patients whom it drew. The others
    join the likeliest of those groups. `votes` is (runs, n), and `components` (n, many).
    """
    n, k = len(labels), int(labels.max()) + 1
    points, subtypes = components[:, : dimensions(n, k)], one_hot(labels, k)
    votes = votes[:: -(-votes.size // max(MOST_VOTES, 30 * n))]
    groups, calls = int(votes.max()) + 1, np.zeros(n * k)
    for part in blocks(len(votes), points.size):
        runs = votes[part]
        joined = Mixtures.fit(points, runs, groups).scores.argmax(axis=1)
        commonest = (one_hot(runs, groups) @ subtypes.T).argmax(axis=2)
        cells = np.arange(n) * k + np.take_along_axis(commonest, joined, axis=1)
        calls += np.bincount(cells[runs < 0], minlength=n * k)
    return calls.reshape(n, k).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Comeback:
    """`table` (k, k) counts where each subtype's held-out patients were put."""

    table: Floats

    @classmethod
    def of(cls, labels: Ints, calls: Floats) -> "Comeback":
        return cls((one_hot(labels, calls.shape[1]) @ calls).astype(float))

    @property
    def each(self) -> Floats:
        """(k,): the share that came back to each subtype."""
        shares: Floats = np.diag(self.table) / self.table.sum(axis=1).clip(1e-9)
        return shares

    @property
    def overall(self) -> float:
        return float(np.trace(self.table) / max(self.table.sum(), 1e-9))

    @property
    def reproducible(self) -> int:
        """How many of the subtypes are."""
        return int((self.each >= EACH_SUBTYPE).sum())

    def holds(self, agreement: float) -> bool:
        """Whether the grouping as a whole is reproducible, given its runs' `agreement`."""
        enough = self.reproducible == len(self.table) and self.overall >= ALL_PATIENTS
        return enough and not agreement < RUN_AGREEMENT

    @property
    def holds_in_part(self) -> bool:
        return bool(self.each.min() >= PARTLY[0] and self.overall >= PARTLY[1])

    def between(self, one: tuple[int, ...], other: tuple[int, ...]) -> float:
        """For two sets of subtypes: the share of the weaker set's patients who kept to their side,
        among those put on either."""
        shares = []
        for own, opposite in ((one, other), (other, one)):
            kept, crossed = (self.table[np.ix_(own, side)].sum() for side in (own, opposite))
            shares.append(kept / max(kept + crossed, 1e-9))
        return float(min(shares))
