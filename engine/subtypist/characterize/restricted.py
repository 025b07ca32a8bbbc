"""Restricted mean survival: the months lived free of the event, on average, up to a horizon. Unlike
a hazard ratio, it keeps its meaning where hazards cross."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from subtypist.characterize.fit import NOT_ESTIMABLE, Z_95, Interval
from subtypist.characterize.survival import Curve
from subtypist.core.arrays import Ints
from subtypist.core.cohort import Survival

# The ends of the curves rest on too few patients.
STILL_FOLLOWED = 0.1


@dataclass(frozen=True)
class Mean:
    """`difference` is from the reference subtype, in months, and `p` tests it. A subtype without
    events before the horizon has no standard `error`, and enters no test."""

    subtype: int
    months: float
    error: float
    difference: Interval = NOT_ESTIMABLE
    p: float = np.nan

    @property
    def interval(self) -> Interval:
        return _around(self.months, self.error or np.nan)


@dataclass(frozen=True, repr=False)
class RestrictedMeans:
    """`p` is the Wald test that all the means are equal."""

    horizon: int
    reference: int
    means: tuple[Mean, ...]
    p: float


def longest_horizon(curves: Sequence[Curve]) -> float:
    """How far every curve is known. One that has reached zero is known for ever."""
    open_ended = [curve.times[-1] for curve in curves if curve.survival[-1] > 0]
    return float(min(open_ended, default=max(curve.times[-1] for curve in curves)))


def usual_horizon(curves: Sequence[Curve]) -> int:
    """When a tenth of every subtype is still followed: in whole years, or under two in months."""
    months = int(min(np.quantile(curve.followed, 1 - STILL_FOLLOWED) for curve in curves))
    return months - months % 12 if months >= 24 else months


def restricted_means(
    survival: Survival, labels: Ints, reference: int, horizon: int
) -> RestrictedMeans:
    """From (patients,) labels. Means and standard errors are those of R's `survfit`."""
    from scipy.special import chdtrc

    labels = np.where(survival.known, labels, -1)
    found = {
        each: _mean(survival.keep(labels == each), horizon)
        for each in np.unique(labels[labels >= 0]).tolist()
    }
    base, base_error = found[reference]
    means = []
    for subtype, (months, error) in found.items():
        if subtype == reference or not error or not base_error:
            means.append(Mean(subtype, months, error))
            continue
        gap, spread = months - base, float(np.hypot(error, base_error))
        p = float(chdtrc(1, (gap / spread) ** 2))
        means.append(Mean(subtype, months, error, _around(gap, spread), p))
    return RestrictedMeans(horizon, reference, tuple(means), _all_equal_p(means))


def _mean(survival: Survival, horizon: int) -> tuple[float, float]:
    """The variance that lifelines offers is that of the patients' times, not of their mean."""
    from lifelines import KaplanMeierFitter
    from lifelines.utils import restricted_mean_survival_time

    with np.errstate(divide="ignore", invalid="ignore"):
        fit = KaplanMeierFitter().fit(survival.time, survival.event)
    early = fit.timeline <= horizon
    at_risk, events = fit.event_table[["at_risk", "observed"]].to_numpy(float)[early].T
    areas = (
        np.diff(fit.timeline[early], append=horizon) * fit.survival_function_.to_numpy()[early, 0]
    )
    remaining = areas[::-1].cumsum()[::-1]
    variance = (remaining**2 * events / (at_risk * np.maximum(at_risk - events, 1))).sum()
    return float(restricted_mean_survival_time(fit, horizon)), float(np.sqrt(variance))


def _all_equal_p(means: Sequence[Mean]) -> float:
    from scipy.special import chdtrc

    tested = [(each.months, each.error**-2) for each in means if each.error]
    if len(tested) < 2:
        return np.nan
    months, weights = np.array(tested).T
    chi_square = weights @ (months - np.average(months, weights=weights)) ** 2
    return float(chdtrc(len(tested) - 1, chi_square))


def _around(value: float, error: float) -> Interval:
    return value, value - Z_95 * error, value + Z_95 * error
