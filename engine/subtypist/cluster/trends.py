"""Continuous programmes that run through every subtype, and would otherwise be cut into slices."""

import numpy as np

from subtypist.cluster.clear_groups import clear_groups
from subtypist.cluster.contract import Trends
from subtypist.cluster.evidence.structure import structure_p
from subtypist.core.arrays import Flags, Floats, Ints, group_means, unit_rows
from subtypist.core.components import principal_components
from subtypist.core.progress import Progress

MOST_SEARCHED = 600
MOST_TRENDS = 20
ONE_CLOUD = 0.01
# An axis is one group's own if the others' variance along it is below this share of that group's.
SHARED = 0.25


def find_trends(
    values: Floats, most: int, rng: np.random.Generator, progress: Progress
) -> Trends | None:
    """Only where clear groups and trends are all that the cohort holds. Where groups overlap, a
    programme such as stroma is part of what defines them, and must stay."""
    values = values[np.sort(rng.permutation(len(values))[:MOST_SEARCHED])]
    values = values - values.mean(axis=0)
    if (labels := clear_groups(values, most, rng, progress.part(0, 0.5))) is None:
        return None
    k = int(labels.max()) + 1
    residuals = values - group_means(values, labels, k)[labels]
    scores = principal_components(residuals, min(MOST_TRENDS, len(values) // 5))
    if not scores.size:
        return None
    axes, shared = unit_rows(scores.T @ residuals), _shared(scores, labels)
    if not shared.any():
        return None
    # The strongest trend may have any shape: purity is not Gaussian.
    rest = residuals - scores[:, :1] @ axes[:1] * shared[0]
    if structure_p(rest, (2, 3, 4), rng, progress.part(0.5, 1)) <= ONE_CLOUD:
        return None
    variances = scores.var(axis=0)
    removed = float((variances[shared] - variances[-1]).sum() / values.var(axis=0).sum())
    return Trends(axes[shared], np.sqrt(variances[-1] / variances[shared]), removed)


def _shared(scores: Floats, labels: Ints) -> Flags:
    """For each axis of the residuals, whether it varies outside the group where it varies most."""
    sizes = np.bincount(labels)
    variances = group_means(np.square(scores), labels, len(sizes))
    widest, most = variances.argmax(axis=0), variances.max(axis=0)
    others = (sizes @ variances - sizes[widest] * most) / (len(labels) - sizes[widest])
    shared: Flags = others >= SHARED * most
    return shared
