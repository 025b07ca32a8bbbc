"""Hazard ratios of several cohorts, pooled by random effects as R's `metafor::rma` does."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from subtypist.characterize.fit import Z_95, HazardRatio
from subtypist.core.arrays import Floats


@dataclass(frozen=True)
class Pooled:
    """`between` is the variance of the cohorts' true log ratios (τ²), and `inconsistency` its
    share of the variance of their estimates (I²). `heterogeneity_p` is from Cochran's Q."""

    ratio: HazardRatio
    cohorts: int
    between: float
    inconsistency: float
    heterogeneity_p: float


def pool(ratios: Sequence[HazardRatio]) -> Pooled:
    """Of two or more ratios that could be estimated."""
    from scipy.special import chdtrc

    logs, _, highs = np.log([each.estimate for each in ratios]).T
    variances, freedom = np.square((highs - logs) / Z_95), len(ratios) - 1
    between, fixed = _between(logs, variances), 1 / variances
    weights = 1 / (variances + between)
    mean, error = np.average(logs, weights=weights), weights.sum() ** -0.5
    q = fixed @ np.square(logs - np.average(logs, weights=fixed))
    typical = freedom * fixed.sum() / (fixed.sum() ** 2 - fixed @ fixed)
    return Pooled(
        HazardRatio.of(float(mean), error),
        len(ratios),
        between,
        float(between / (between + typical)),
        float(chdtrc(freedom, q)),
    )


def _between(logs: Floats, variances: Floats) -> float:
    """By restricted maximum likelihood."""
    from scipy.optimize import minimize_scalar

    def deviance(between: float) -> float:
        weights = 1 / (variances + between)
        misfit = weights @ np.square(logs - np.average(logs, weights=weights))
        return float(misfit + np.log(weights.sum()) - np.log(weights).sum())

    bounds = 0, float(np.ptp(logs)) ** 2 + 1e-9
    best = float(minimize_scalar(deviance, bounds=bounds, options={"xatol": 1e-10}).x)
    return min(0.0, best, key=deviance)
