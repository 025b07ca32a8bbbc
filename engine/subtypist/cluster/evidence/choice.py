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


@dataclass(frozen=True, eq=False)
class Evidence:
    """`dips` are those of each k's partition, kept so that choosing another k is instant."""

    structure_p: float
    gap: Gap
    silhouette: dict[int, float]
    dips: dict[int, tuple[float, ...]]
    recommended_k: int
    reason: str


def weigh(values: Floats, clustering: Clustering, seed: int, progress: Progress) -> Evidence:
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
        k, why = gap.best_k, "the gap statistic of the ELM features first peaks there"
    else:
        k = max(zip(sizeable, widths, ks, strict=True))[2]
        why = "patients fit their own group best there (the highest silhouette)"
        # The silhouette prefers two families to the clear subtypes within them.
        finest = max((each for each, clear in zip(ks, apart, strict=True) if clear), default=0)
        if finest >= k:
            k, why = finest, "it is the largest number that leaves a gap between every two groups"
    reason = f"{k} groups are recommended because {why}."
    return Evidence(p, gap, silhouette, dict(zip(ks, gaps, strict=True)), k, reason)
