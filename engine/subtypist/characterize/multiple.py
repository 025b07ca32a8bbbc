"""Adjusting p-values for the number of tests, as R's `p.adjust` does. NaN is no test."""

import numpy as np
from numpy.typing import ArrayLike

from subtypist.core.arrays import Floats

FDR_LIMIT = 0.05


def false_discovery_rates(p: ArrayLike) -> Floats:
    """Benjamini and Hochberg's."""
    from scipy.stats import false_discovery_control

    adjusted = np.array(p, dtype=float)
    tested = ~np.isnan(adjusted)
    adjusted[tested] = false_discovery_control(adjusted[tested].clip(0, 1))
    return adjusted


def holm(p: ArrayLike) -> Floats:
    """Holm's step-down adjustment."""
    adjusted = np.array(p, dtype=float)
    order = np.argsort(adjusted)[: np.count_nonzero(~np.isnan(adjusted))]
    scaled = adjusted[order] * np.arange(len(order), 0, -1)
    adjusted[order] = np.maximum.accumulate(scaled).clip(max=1)
    return adjusted
