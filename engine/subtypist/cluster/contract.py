"""What a method is given, and what it gives back."""

from dataclasses import dataclass

import numpy as np

from subtypist.cluster.held_out import Comeback
from subtypist.core.arrays import Floats, Ints
from subtypist.core.cohort import Survival
from subtypist.core.progress import Progress
from subtypist.settings import DiscoverSettings

# A patient of this confidence is assigned stably.
STABLE = 0.8


@dataclass(frozen=True, eq=False)
class Task:
    """`values` is (patients, genes), centred, with the most variable genes first."""

    values: Floats
    ks: tuple[int, ...]
    runs: int
    settings: DiscoverSettings
    survival: Survival | None
    rng: np.random.Generator
    progress: Progress

    @property
    def n(self) -> int:
        return len(self.values)


@dataclass(frozen=True, eq=False, repr=False)
class ConsensusSummary:
    """How clear-cut the runs were. `matrix` is thinned and ordered for display, and
    `matrix_labels` gives the subtype of each of its rows."""

    matrix: Floats
    matrix_labels: Ints
    cdf: Floats
    pac: float
    cophenetic: float

    @property
    def area(self) -> float:
        return float(self.cdf.mean())


@dataclass(frozen=True, eq=False, repr=False)
class Partition:
    """`confidence` is the share of runs that put a patient with their subtype, and `agreement`
    the mean adjusted Rand index between two runs. `held_out` (n, k) counts how often each patient
    was put in each subtype by a run that had left them out."""

    labels: Ints
    confidence: Floats
    agreement: float
    consensus: ConsensusSummary
    held_out: Floats | None = None

    @property
    def stable_share(self) -> float:
        return float((self.confidence >= STABLE).mean())

    @property
    def comeback(self) -> Comeback | None:
        return None if self.held_out is None else Comeback.of(self.labels, self.held_out)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Proposal(Partition):
    """A partition as a method gives it, with the (runs, n) `votes` that it will be judged by."""

    votes: Ints

    def judged(self, held_out: Floats) -> Partition:
        return Partition(self.labels, self.confidence, self.agreement, self.consensus, held_out)


@dataclass(frozen=True, eq=False, repr=False)
class SigmaSearch:
    """CSISCN's search at one k. Each candidate clustering has an entry in `sigmas` (as given in
    the settings) and in `scores`: a log-rank p if `by_survival`, else the agreement of its runs.
    `steadiest` is the candidate that would be chosen without survival."""

    candidates: Ints
    sigmas: Floats
    scores: Floats
    chosen: int
    steadiest: int
    by_survival: bool
    collapsed: tuple[float, ...]

    @property
    def sigma(self) -> float:
        return float(self.sigmas[self.chosen])


@dataclass(frozen=True, eq=False, repr=False)
class Trends:
    """Programmes that run through every subtype. `axes` (trends, genes) are of unit length, and
    `kept` is how much of each flattening leaves. It removes this `share` of the variance."""

    axes: Floats
    kept: Floats
    share: float

    def flatten(self, values: Floats) -> Floats:
        """(patients, genes) values, with no trend stronger than the noise."""
        flat: Floats = values - (values @ self.axes.T * (1 - self.kept)) @ self.axes
        return flat


@dataclass(frozen=True, eq=False, repr=False)
class Clustering:
    """`features` is the space that a method built for itself, and `trends` what it set aside.
    Where survival chose the genes, `prediction_p` tests whether they predict it."""

    partitions: dict[int, Partition]
    searches: dict[int, SigmaSearch] | None = None
    features: Floats | None = None
    trends: Trends | None = None
    prediction_p: float | None = None

    def as_seen(self, values: Floats) -> Floats:
        """The task's values, as the patients were grouped on them."""
        return self.trends.flatten(values) if self.trends else values

    def blind_labels(self, k: int) -> Ints:
        """A partition that survival had no part in, so that survival never picks k."""
        if self.searches:
            labels: Ints = self.searches[k].candidates[self.searches[k].steadiest]
            return labels
        return self.partitions[k].labels

    def candidates(self, k: int) -> Ints:
        """Every partition at k whose survival was looked at."""
        if self.searches and self.searches[k].by_survival:
            return self.searches[k].candidates
        return self.partitions[k].labels[None]

    def comebacks(self) -> list[Comeback]:
        """One for each k. A clustering saved in format 1 or 2 has none."""
        return [each.comeback for each in self.partitions.values() if each.comeback]

    def delta_area(self) -> Floats:
        """The area under the consensus CDF at the first k, then its relative gain at each next."""
        areas = np.array([partition.consensus.area for partition in self.partitions.values()])
        return np.append(areas[0], np.diff(areas) / areas[:-1])
