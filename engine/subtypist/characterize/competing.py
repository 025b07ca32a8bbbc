"""Competing risks: each cause's cumulative incidence, Gray's test and cause-specific Cox models.

lifelines's Aalen-Johansen fitter moves tied times at random, and it has no Gray's test.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from subtypist.characterize.fit import NOT_ESTIMABLE, Z_95, Interval
from subtypist.characterize.regression import Predictor, Regression, regress
from subtypist.characterize.variables import Variable
from subtypist.core.arrays import Flags, Floats, Ints
from subtypist.core.cohort import Survival

# With fewer, one event in a small group can give a tiny p.
FEWEST_EVENTS = 10


@dataclass(frozen=True, eq=False, repr=False)
class Incidence:
    """One subtype's steps, from 0 to its last follow-up, with a 95% log-log band. It is `complete`
    if by then every patient has had an event of some cause."""

    subtype: int
    patients: int
    events: int
    times: Floats
    share: Floats
    low: Floats
    high: Floats
    complete: bool

    def at(self, months: float) -> Interval:
        """Unknown once follow-up has ended with someone still free of any event."""
        if months > self.times[-1] and not self.complete:
            return NOT_ESTIMABLE
        step = np.searchsorted(self.times, months, side="right") - 1
        return self.share[step], self.low[step], self.high[step]


@dataclass(frozen=True, eq=False, repr=False)
class Cause:
    """In `regression`, the other causes censor."""

    name: str
    curves: tuple[Incidence, ...]
    gray_p: float
    regression: Regression

    @property
    def events(self) -> int:
        return sum(curve.events for curve in self.curves)

    @property
    def is_rare(self) -> bool:
        return self.events < FEWEST_EVENTS


def competing_risks(
    survival: Survival, subtype: Variable, reference: int, covariates: Sequence[Predictor]
) -> tuple[Cause, ...]:
    """One for each cause that occurs; none unless two do. Where the `reference` has no event of a
    cause, the largest subtype that has takes its place."""
    used = survival.known & subtype.known
    time, event, labels = survival.time[used], survival.event[used], subtype.codes[used]
    causes = {name: own for name, own in survival.by_cause().items() if own.event[used].any()}
    found = []
    for name, own in causes.items() if len(causes) > 1 else ():
        cause = own.event[used]
        groups = ((each, labels == each) for each in np.unique(labels).tolist())
        curves = tuple(incidence(time[at], event[at], cause[at], each) for each, at in groups)
        eventful = {curve.subtype: curve.patients for curve in curves if curve.events}
        against = reference if reference in eventful else max(eventful, key=eventful.__getitem__)
        model = regress(own, (subtype, against), covariates)
        found.append(Cause(name, curves, gray_test(time, event, cause, labels), model))
    return tuple(found)


def incidence(time: Floats, event: Flags, cause: Flags, subtype: int = 0) -> Incidence:
    """The Aalen-Johansen estimate, with the delta method's variance, as R's `survfit`. `event`
    flags an event of any cause, and `cause` one of the cause in question."""
    times = np.unique(np.r_[0, time[event], time.max()])
    at_risk, own, other = _counts(times, time, event, cause)
    before, after = _event_free(at_risk, own + other)
    share = np.cumsum(before * own / at_risk)
    # The variance sums, over earlier times, terms in (share now - share then) and its square.
    squared = _over(own + other, at_risk * (at_risk - own - other))
    crossed = before * own / at_risk**2
    variance = np.cumsum(before * crossed * (at_risk - own) / at_risk)
    variance += share**2 * squared.cumsum() - 2 * share * (squared * share).cumsum()
    variance += (squared * share**2).cumsum()
    variance -= 2 * (share * crossed.cumsum() - (crossed * share).cumsum())
    with np.errstate(all="ignore"):
        power = np.exp(Z_95 * np.sqrt(variance.clip(0)) / (share * -np.log(share)))
        inside = (share > 0) & (share < 1 - 1e-12)
        low, high = np.where(inside, [share**power, share ** (1 / power)], np.nan)
    events, complete = int(cause.sum()), bool(after[-1] == 0)
    return Incidence(subtype, len(time), events, times, share, low, high, complete)


def gray_test(time: Floats, event: Flags, cause: Flags, labels: Ints) -> float:
    """The p that the groups share one cumulative incidence (Gray 1988, with equal weight at all
    times). Arrays below are (groups, times)."""
    from scipy.special import chdtrc

    if not cause.any():
        return np.nan
    times = np.unique(time[event])
    members = (labels == each for each in np.unique(labels))
    counts = np.array([_counts(times, time[at], event[at], cause[at]) for at in members])
    at_risk, own, other = counts.transpose(1, 0, 2)
    before, after = _event_free(at_risk, own + other)
    rise, failures = _over(before * own, at_risk), own.sum(axis=0)

    # How many would still be followed had nobody had an event, and how many of those lack this one.
    followed = _over(at_risk, before)
    exposed = followed * (1 - rise.cumsum(axis=1) + rise)
    score = (own - failures * _over(exposed, exposed.sum(axis=0))).sum(axis=1)

    everyone = followed.sum(axis=0)
    pooled_rise = failures / everyone
    spared = 1 - pooled_rise.cumsum()
    variance = np.zeros((len(score), len(score)))
    for group, unit in enumerate(np.eye(len(score))):
        # An event in this group moves every score at once, and again through later risk sets.
        at_once = followed * (unit[:, None] - followed[group] / everyone)
        drift = (at_once * _over(pooled_rise, spared + pooled_rise)).cumsum(axis=1)
        later, odds = drift[:, -1:] - drift, _over(spared, after[group])
        of_own = _over(pooled_rise, followed[group]) * _untied(failures, everyone * before[group])
        of_other = _over(other[group], followed[group] ** 2) * _untied(other[group], at_risk[group])
        for effect, weight in ((at_once + (1 - odds) * later, of_own), (odds * later, of_other)):
            variance += (effect * weight) @ effect.T
    # The scores sum to zero, so one is left out.
    score, variance = score[1:], variance[1:, 1:]
    freedom = np.linalg.matrix_rank(variance, 1e-9, hermitian=True) if len(score) else 0
    if not freedom:
        return np.nan
    chi_square = score @ np.linalg.pinv(variance, 1e-12, hermitian=True) @ score
    return float(chdtrc(freedom, chi_square)) if chi_square >= 0 else np.nan


def _counts(times: Floats, time: Floats, event: Flags, cause: Flags) -> Floats:
    """(3, times): patients at risk, events of the cause, and events of other causes."""
    at_risk = len(time) - np.searchsorted(np.sort(time), times)
    own, other = (
        np.bincount(np.searchsorted(times, time[flags]), minlength=len(times))
        for flags in (cause, event & ~cause)
    )
    return np.array([at_risk, own, other], dtype=float)


def _event_free(at_risk: Floats, events: Floats) -> tuple[Floats, Floats]:
    """The Kaplan-Meier estimate just before each time, and at it."""
    after = np.cumprod(1 - _over(events, at_risk), axis=-1)
    return np.concatenate([np.ones_like(after[..., :1]), after[..., :-1]], axis=-1), after


def _untied(events: Floats, among: Floats) -> Floats:
    """The finite-population correction for events at one time, as in the log-rank test."""
    return 1 - _over((events - 1).clip(0), among - 1)


def _over(top: Floats, bottom: Floats) -> Floats:
    """A ratio that is 0 where nobody is left."""
    ratio: Floats = np.where(bottom != 0, top / np.where(bottom != 0, bottom, 1), 0)
    return ratio
