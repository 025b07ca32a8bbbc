"""Weigh the evidence for each k, and recommend one."""

from dataclasses import dataclass

import numpy as np

from subtypist.cluster.consensus import smallest_subtype
from subtypist.cluster.contract import Clustering
from subtypist.cluster.evidence.dip import dips
from subtypist.cluster.evidence.gap import Gap, gap_statistic
from subtypist.cluster.evidence.silhouette import silhouettes
from subtypist.cluster.evidence.structure import COMPONENTS, structure_p
from subtypist.core.arrays import Floats, unit_rows
from subtypist.core.components import principal_components
from subtypist.core.parallel import fan_out, stream
from subtypist.core.progress import Progress

SIGNIFICANT = 0.05
# Simulations gain little from more patients than this.
MOST_SIMULATED = 1000


@dataclass(frozen=True, eq=False, repr=False)
class Evidence:
    """`dips` are those of each k's partition, kept so that choosing another k is instant.
    `rule` says what the recommendation went by: "gap statistic", "silhouette" or "dips"."""

    structure_p: float
    gap: Gap
    silhouette: dict[int, float]
    dips: dict[int, tuple[float, ...]]
    recommended_k: int
    rule: str


def weigh(values: Floats, clustering: Clustering, seed: int, progress: Progress) -> Evidence:
    """For a clustering of centred (patients, genes) values."""
    ks = tuple(clustering.partitions)
    sample = np.sort(stream(seed, "evidence").permutation(len(values))[:MOST_SIMULATED])
    p = structure_p(values[sample], ks, stream(seed, "structure"), progress.part(0, 0.5))

    directions = unit_rows(values)
    space = directions if clustering.features is None else clustering.features
    components = principal_components(space[sample], min(COMPONENTS, len(sample) // 3))
    gap = gap_statistic(components, max(ks), stream(seed, "gap"), progress.part(0.5, 0.8))

    def judge(k: int, _: np.random.Generator) -> tuple[float, bool, bool, tuple[float, ...]]:
        labels, shown = clustering.blind_labels(k), clustering.partitions[k].labels
        sizeable = np.bincount(labels, minlength=k).min() >= smallest_subtype(len(labels), k)
        gaps = dips(values, labels)
        apart = max(gaps, default=1) < SIGNIFICANT
        gaps = gaps if np.array_equal(labels, shown) else dips(values, shown)
        return float(silhouettes(directions, labels).mean()), bool(sizeable), apart, gaps

    widths, sizeable, apart, gaps = zip(
        *fan_out(judge, ks, stream(seed, "choice"), progress.part(0.8, 1)), strict=True
    )
    silhouette = dict(zip(ks, widths, strict=True))
    if clustering.features is not None:
        k, rule = gap.best_k, "gap statistic"
    else:
        k, rule = max(zip(sizeable, widths, ks, strict=True))[2], "silhouette"
        # The silhouette prefers two families to the clear subtypes within them.
        # Groups that each mix several clear subtypes show gaps too, but fit their patients badly.
        gapped = (each for each, clear in zip(ks, apart, strict=True) if clear)
        finest = max((each for each in gapped if silhouette[each] > 0), default=0)
        if finest >= k:
            k, rule = finest, "dips"
    return Evidence(p, gap, silhouette, dict(zip(ks, gaps, strict=True)), k, rule)
