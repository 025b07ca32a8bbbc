"""Survival by subtype: Kaplan-Meier curves, landmarks in time, and hazard ratios."""

from dataclasses import dataclass

import numpy as np

from subtypist.characterize.cox import CoxFit
from subtypist.characterize.fit import NOT_ESTIMABLE, HazardRatio, Interval
from subtypist.core.arrays import Floats, Ints
from subtypist.core.cohort import Survival
from subtypist.core.logrank import logrank


@dataclass(frozen=True, eq=False, repr=False)
class Curve:
    """One subtype's steps, with a 95% log-log band. `followed` holds each patient's time."""

    subtype: int
    times: Floats
    survival: Floats
    low: Floats
    high: Floats
    followed: Floats
    censored: Floats
    median: float

    @property
    def events(self) -> int:
        return len(self.followed) - len(self.censored)

    def step(self, times: Floats) -> Ints:
        """For each time, the index of the step of the curve that it falls on."""
        steps: Ints = np.searchsorted(self.times, times, side="right") - 1
        return steps

    def at(self, months: float) -> Interval:
        """Survival and its band; unknown once follow-up has ended with someone still alive."""
        step = self.step(np.array([months]))[0]
        if months > self.times[-1] and self.survival[-1] > 0:
            return NOT_ESTIMABLE
        return self.survival[step], self.low[step], self.high[step]

    def at_risk(self, months: float) -> int:
        """How many patients were followed for at least this long."""
        return int((self.followed >= months).sum())


@dataclass(frozen=True, eq=False, repr=False)
class SurvivalResult:
    """Hazard ratios are against the `reference` subtype."""

    endpoint: str
    curves: tuple[Curve, ...]
    logrank_p: float
    reference: int
    hazard_ratios: dict[int, HazardRatio]


def by_subtype(
    survival: Survival | None, labels: Ints, reference: int | None = None
) -> SurvivalResult | None:
    """Curves, log-rank test and hazard ratios, from (patients,) labels. None where no labelled
    patient has survival. The reference is by default the largest subtype that has events."""
    if survival is None:
        return None
    usable = survival.known & (labels >= 0)
    if not usable.any():
        return None
    survival, labels = survival.keep(usable), labels[usable]
    curves = kaplan_meier(survival, labels)
    eventful = [curve for curve in curves if curve.events]
    if reference not in [curve.subtype for curve in eventful]:
        reference = max(eventful or curves, key=lambda curve: len(curve.followed)).subtype
    assert reference is not None
    testable = len(curves) > 1 and eventful
    p = float(logrank(survival, labels[None])[1][0]) if testable else np.nan
    others = [curve.subtype for curve in eventful if curve.subtype != reference]
    ratios = _hazard_ratios(survival, labels, reference, others) if others else {}
    return SurvivalResult(survival.endpoint, curves, p, reference, ratios)


def kaplan_meier(survival: Survival, labels: Ints) -> tuple[Curve, ...]:
    """A curve for each subtype that has a patient with survival. `labels` is (patients,)."""
    labels = np.where(survival.known, labels, -1)
    present = np.unique(labels[labels >= 0]).tolist()
    return tuple(_curve(survival.keep(labels == subtype), subtype) for subtype in present)


def _curve(survival: Survival, subtype: int) -> Curve:
    from lifelines import KaplanMeierFitter

    with np.errstate(divide="ignore", invalid="ignore"):
        fit = KaplanMeierFitter().fit(survival.time, survival.event)
    times, estimate = fit.timeline, fit.survival_function_.to_numpy()[:, 0]
    low, high = np.where(estimate > 0, fit.confidence_interval_.to_numpy().T, np.nan)
    censored = survival.time[~survival.event]
    return Curve(
        subtype, times, estimate, low, high, survival.time, censored, _median(times, estimate)
    )


def _median(times: Floats, estimate: Floats) -> float:
    """As in R, a curve that rests at exactly one half has its median midway along that stretch."""
    reached, passed = times[estimate < 0.5 + 1e-9], times[estimate < 0.5 - 1e-9]
    if not len(reached):
        return np.nan
    return float(reached[0] + (passed[0] if len(passed) else reached[0])) / 2


def _hazard_ratios(
    survival: Survival, labels: Ints, reference: int, others: list[int]
) -> dict[int, HazardRatio]:
    """One Cox model. A subtype without events has no finite ratio and tells nothing about the
    others', so it is left out."""
    used = np.isin(labels, [reference, *others])
    fit = CoxFit(survival.keep(used), (labels[used, None] == others).astype(float))
    return {each: fit.ratio(term) for term, each in enumerate(others) if fit.finite[term]}
