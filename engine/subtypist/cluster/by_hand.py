"""Split one subtype, or merge two, and carry along what is known of each patient."""

from dataclasses import dataclass

import numpy as np

from subtypist.cluster.families import Lineage, in_common
from subtypist.core.arrays import Floats, Ints, one_hot


@dataclass(frozen=True, eq=False)
class Groups:
    """`held_out` is as in a `Partition`, or None where nobody was held out."""

    labels: Ints
    confidence: Floats
    held_out: Floats | None
    lineages: tuple[Lineage, ...]

    def split(self, label: int, key: str, parts: "Groups") -> "Groups":
        """`parts` divides that subtype's patients, and takes its place in the order."""
        members, count = self.labels == label, len(parts.lineages)
        labels = np.where(self.labels > label, self.labels + count - 1, self.labels)
        labels[members] = label + parts.labels
        confidence = self.confidence.copy()
        confidence[members] *= parts.confidence
        held_out = None
        if self.held_out is not None and parts.held_out is not None:
            # To come back to a part, a patient must first come back to the whole.
            shares = np.tile(np.bincount(parts.labels) / members.sum(), (len(labels), 1))
            shares[members] = _shares(parts.held_out, parts.labels)
            before, own, after = np.split(self.held_out, [label, label + 1], axis=1)
            held_out = np.hstack([before, own * shares, after])
        lineages = list(self.lineages)
        lineages[label : label + 1] = [(*lineages[label], key)] * count
        return Groups(labels, confidence, held_out, tuple(lineages))

    def merge(self, first: int, second: int) -> "Groups":
        """The two take the place of the `first`, which must be the lower label."""
        k = len(self.lineages)
        becomes = np.insert(np.arange(k - 1), second, first)
        labels, confidence, held_out = becomes[self.labels], self.confidence, None
        if self.held_out is not None:
            held_out = self.held_out @ one_hot(becomes, k - 1).T
            # Doubt between the two is no longer doubt.
            merged = np.maximum(confidence, _shares(held_out, labels)[:, first])
            confidence = np.where(labels == first, merged, confidence)
        lineages = list(self.lineages)
        larger = max((first, second), key=lambda label: (self.labels == label).sum())
        lineages[first] = in_common(lineages[first], lineages[second]) or lineages[larger][:1]
        del lineages[second]
        return Groups(labels, confidence, held_out, tuple(lineages))


def _shares(calls: Floats, labels: Ints) -> Floats:
    """Each row of calls as shares. A patient who was never held out keeps their label."""
    totals = calls.sum(axis=1, keepdims=True)
    return np.where(totals > 0, calls / totals.clip(1e-9), one_hot(labels, calls.shape[1]).T)
