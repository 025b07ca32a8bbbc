"""Weigh the evidence for each k, and recommend one."""

from dataclasses import dataclass

import numpy as np

from subtypist.cluster.consensus import smallest_subtype
from subtypist.cluster.contract import Clustering
from subtypist.cluster.evidence.dip import SIGNIFICANT, dips, slice_one_trend
from subtypist.cluster.evidence.gap import Gap, gap_statistic
from subtypist.cluster.evidence.silhouette import silhouettes
from subtypist.cluster.evidence.structure import COMPONENTS, structure_p
from subtypist.core.arrays import Floats, Ints, unit_rows
from subtypist.core.components import principal_components
from subtypist.core.parallel import fan_out, stream
from subtypist.core.progress import Progress

# Simulations gain little from more patients than this.
MOST_SIMULATED = 1000
RISK_GROUPS = 3
FEWEST_TESTED = 12
# A group is not cut by finer ones if this share of it stays together.
UNCUT = 0.9


@dataclass(frozen=True, eq=False, repr=False)
class Evidence:
    """`dips` are those of each k's partition, kept so that choosing another k is instant.
    `rule` says what the recommendation went by: a key of `narrative.subtypes.REASONS`."""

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

    def judge(k: int, _: np.random.Generator) -> _Level:
        return _level(values, directions, clustering, k)

    levels = fan_out(judge, ks, stream(seed, "choice"), progress.part(0.8, 1))
    k, rule = _recommended(levels, clustering, gap)
    clear = max((each.k for each in levels if each.gapped), default=0)
    if 0 < clear < k and rule not in ("gap statistic", "convention"):
        coarse, fine = (clustering.blind_labels(each)[sample] for each in (clear, k))
        if not _divisible(
            values[sample], coarse, fine, stream(seed, "within"), progress.part(1, 1)
        ):
            k, rule = clear, "dips"
    widths = {each.k: each.silhouette for each in levels}
    return Evidence(p, gap, widths, {each.k: each.dips for each in levels}, k, rule)


@dataclass(frozen=True)
class _Level:
    """What speaks for one k."""

    k: int
    silhouette: float
    dips: tuple[float, ...]
    sizeable: bool
    gapped: bool
    reproducible: bool
    partly_reproducible: bool


def _level(values: Floats, directions: Floats, clustering: Clustering, k: int) -> _Level:
    partition, labels = clustering.partitions[k], clustering.blind_labels(k)
    width, gaps = float(silhouettes(directions, labels).mean()), dips(values, labels)
    # Groups that each mix several clear subtypes show gaps too, but fit their patients badly.
    gapped = max(gaps, default=1) < SIGNIFICANT and width > 0
    sizeable = np.bincount(labels, minlength=k).min() >= smallest_subtype(len(labels), k)
    holds = in_part = False
    sliced = k > 2 and slice_one_trend(values, labels)
    if sizeable and not sliced and (comeback := partition.comeback):
        holds, in_part = comeback.holds(partition.agreement), comeback.holds_in_part
    if not np.array_equal(labels, partition.labels):
        gaps = dips(values, partition.labels)
    return _Level(k, width, gaps, bool(sizeable), gapped, holds, in_part)


def _recommended(levels: list[_Level], clustering: Clustering, gap: Gap) -> tuple[int, str]:
    """The finest level that anything supports. Of equals, the first rule gives the reason."""
    if clustering.features is not None:
        return gap.best_k, "gap statistic"
    if clustering.prediction_p is not None:
        return min(RISK_GROUPS, levels[-1].k), "convention"
    if clustering.searches:
        # Survival chose the runs that were judged on held-out patients, and must not choose k.
        best = max(levels, key=lambda each: (each.sizeable, each.silhouette))
        supported = [(best.k, "silhouette")]
    else:
        supported = (
            [(each.k, "held out") for each in levels if each.reproducible]
            or [(each.k, "partly held out") for each in levels if each.partly_reproducible]
            or [(levels[0].k, "fewest")]
        )
    gapped = [(each.k, "dips") for each in levels if each.gapped]
    return max(gapped + supported, key=lambda choice: choice[0])


def _divisible(
    values: Floats, clear: Ints, finer: Ints, rng: np.random.Generator, progress: Progress
) -> bool:
    """Whether any of the `clear` groups that the `finer` ones cut is more than one cloud. Slices
    of a programme within a subtype come back in held-out patients too."""
    groups = [np.flatnonzero(clear == group) for group in np.unique(clear)]
    cut = [each for each in groups if np.bincount(finer[each]).max() < UNCUT * len(each)]
    tested = [
        values[each] - values[each].mean(axis=0) for each in cut if len(each) >= FEWEST_TESTED
    ]
    return any(
        structure_p(each, (2, 3, 4), rng, progress) < SIGNIFICANT / len(tested) for each in tested
    )
