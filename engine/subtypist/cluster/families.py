"""The tree of subtypes: their families, and what supports each split."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product, takewhile

import numpy as np

from subtypist.cluster.evidence.dip import SIGNIFICANT, runs_on
from subtypist.cluster.held_out import Comeback
from subtypist.cluster.tree import cut_at, linkage_tree
from subtypist.core.arrays import Floats, Ints, group_means, squared_distances

# Families must lie this many times further apart than the subtypes within them; and this many, if
# most would hold only one.
FURTHER, MUCH_FURTHER = 1.1, 1.5
# A subtype's family, then any subtypes that it was split from by hand.
Lineage = tuple[str, ...]


@dataclass(frozen=True)
class Split:
    """The subtypes on either side of a branching. `support` is the share of held-out patients who
    keep to their side, or NaN. The `border` is a "gap", a "slice" of a trend, or "unclear"."""

    one: tuple[int, ...]
    other: tuple[int, ...]
    support: float
    border: str


@dataclass(frozen=True)
class Tree:
    """`lineages` has an entry for each subtype, and `splits` runs from the root down."""

    lineages: tuple[Lineage, ...]
    splits: tuple[Split, ...]

    @property
    def families(self) -> tuple[str, ...]:
        """Each subtype's: F1, F2 and so on. A level that groups nothing is one family."""
        found = [lineage[0] for lineage in self.lineages]
        if len(set(found)) == 1:
            # The subtypes that were split by hand are then the level above their parts.
            found = [(*lineage, f" {at}")[1] for at, lineage in enumerate(self.lineages)]
        order = list(dict.fromkeys(found))
        flat = len(order) == len(found)
        return tuple("F1" if flat else f"F{order.index(each) + 1}" for each in found)

    @property
    def slices(self) -> list[Split]:
        return [split for split in self.splits if split.border == "slice"]


def find_families(values: Floats, labels: Ints) -> tuple[Lineage, ...]:
    """Cut the tree of the subtypes' centres where its branches are longest, if any is long."""
    k = int(labels.max()) + 1
    families = np.zeros(k, dtype=int)
    if k > 2:
        merges = linkage_tree(_distances(values, labels), "average")
        steps, counts = merges[1:, 2] / merges[:-1, 2], np.arange(k - 1, 1, -1)
        steps[steps < np.where(counts <= (k + 1) // 2, FURTHER, MUCH_FURTHER)] = 0
        if steps.any():
            families = cut_at([merges], (int(counts[steps.argmax()]),))[0, 0]
    return tuple((str(family),) for family in families)


def grow(
    values: Floats,
    labels: Ints,
    lineages: Sequence[Lineage],
    dips: Mapping[tuple[int, int], float],
    comeback: Comeback | None,
) -> Tree:
    """Join the nearest subtypes first, but kin before any others. `dips` has a p-value for each
    pair of labels, the lower first."""
    distances = _distances(values, labels)
    kinship = np.array([[len(in_common(a, b)) for a in lineages] for b in lineages])
    merges = linkage_tree(distances / distances.max() + kinship.max() - kinship, "average")
    branches, splits = [(label,) for label in range(len(lineages))], []
    for left, right in merges[:, :2].astype(int):
        one, other = sorted((branches[left], branches[right]))
        branches.append(tuple(sorted(one + other)))
        if all(dips[min(pair), max(pair)] < SIGNIFICANT for pair in product(one, other)):
            border = "gap"
        else:
            sides = (values[np.isin(labels, side)] for side in (one, other))
            border = "slice" if runs_on(*sides) else "unclear"
        splits.append(
            Split(one, other, comeback.between(one, other) if comeback else np.nan, border)
        )
    return Tree(tuple(lineages), tuple(reversed(splits)))


def in_common(one: Lineage, other: Lineage) -> Lineage:
    """As far as the two agree, from the family down."""
    alike = takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))
    return tuple(step for step, _ in alike)


def _distances(values: Floats, labels: Ints) -> Floats:
    """(k, k), between the centres. Noise would push a small subtype's far from all the others."""
    sizes = np.bincount(labels)
    centres = group_means(values, labels, len(sizes)).astype(float)
    scatter = np.bincount(labels, np.einsum("ij,ij->i", values, values))
    noise = (scatter / sizes - np.square(centres).sum(axis=1)) / np.maximum(sizes - 1, 1)
    squared = squared_distances(centres, centres)
    distances: Floats = np.sqrt(np.maximum(squared - noise - noise[:, None], squared / 100) + 1e-12)
    return distances
