"""Quantile normalisation."""

import numpy as np

from subtypist.core.arrays import Floats


def quantile_target(values: Floats) -> Floats:
    target: Floats = np.sort(values, axis=1).mean(axis=0)
    return target


def to_quantiles(values: Floats, target: Floats) -> Floats:
    """Give each row the target's distribution. Ties share their mean rank, as in limma."""
    normalised = values.copy()
    for row in normalised:
        present = ~np.isnan(row)
        _, position, ties = np.unique(row[present], return_inverse=True, return_counts=True)
        rank = (ties.cumsum() - (ties + 1) / 2) / max(present.sum() - 1, 1)
        row[present] = np.interp(rank, np.linspace(0, 1, len(target)), target)[position]
    return normalised
