"""Cox's proportional-hazards model, with Efron's treatment of ties, as R's `coxph`."""

from dataclasses import dataclass

import numpy as np

from subtypist.core.arrays import Flags, Floats, Ints
from subtypist.core.cohort import Survival

Interval = tuple[float, float, float]
NOT_ESTIMABLE: Interval = (np.nan, np.nan, np.nan)
Z_95 = 1.959963984540054
MOST_STEPS = 60


@dataclass(frozen=True)
class HazardRatio:
    estimate: Interval = NOT_ESTIMABLE
    p: float = np.nan


class CoxFit:
    """`design` is (patients, terms), for patients who all have survival.

    A term is `redundant` if it is constant or follows from earlier terms, and is left out. One
    that is not `finite` stays in, but the likelihood has no maximum in it, as for a level without
    events; the other terms' estimates are then their limits.
    """

    def __init__(self, survival: Survival, design: Floats) -> None:
        order = np.argsort(survival.time, kind="stable")
        self._time, self._event = survival.time[order], survival.event[order]
        _, self._first, self._tie, self._ties = np.unique(
            self._time[self._event], return_index=True, return_inverse=True, return_counts=True
        )
        rank_in_tie = np.arange(len(self._tie)) - self._first[self._tie]
        self._gone = rank_in_tie / self._ties[self._tie]

        spread = design.std(axis=0)
        self._spread = np.where(spread > 1e-12, spread, np.inf)
        self._x = (design[order] - design.mean(axis=0)) / self._spread
        self.redundant = redundant_terms(self._derivatives(np.zeros(design.shape[1]))[2])
        self._x[:, self.redundant] = 0
        self._beta, last_step = self._maximise()
        self.log_likelihood, _, information = self._derivatives(self._beta)
        self._variance = np.diag(np.linalg.pinv(information, hermitian=True))
        settled = (np.abs(last_step) < 1e-3) & (self._variance > 0) & (self._variance < 1e4)
        self.finite: Flags = ~self.redundant & settled

    @property
    def freedom(self) -> int:
        return int((~self.redundant).sum())

    def hazard_ratio(self, term: int) -> HazardRatio:
        """For one unit of a term, with its Wald interval and p. NaN if it cannot be estimated."""
        from scipy.special import chdtrc

        if not self.finite[term]:
            return HazardRatio()
        beta, error = self._beta[term], np.sqrt(self._variance[term])
        logs = (beta + Z_95 * error * np.array([0, -1, 1])) / self._spread[term]
        ratio, low, high = np.exp(logs.clip(-700, 700)).tolist()
        return HazardRatio((ratio, low, high), float(chdtrc(1, (beta / error) ** 2)))

    def likelihood_ratio_p(self, smaller: "CoxFit") -> float:
        """Against a model of some of these terms, on the same patients."""
        from scipy.special import chdtrc

        freedom = self.freedom - smaller.freedom
        gain = max(2 * (self.log_likelihood - smaller.log_likelihood), 0)
        return float(chdtrc(freedom, gain)) if freedom > 0 else np.nan

    def concordance(self) -> float:
        return concordance(Survival(self._time, self._event), (self._x @ self._beta).round(9))

    def proportional_hazards_p(self, terms: Ints) -> float:
        """The score test that these terms' effects drift with Kaplan-Meier time, as `cox.zph`."""
        from scipy.special import chdtrc

        kept, tested = np.flatnonzero(self.finite), terms[self.finite[terms]]
        if not len(tested) or len(self._ties) < 2:
            return np.nan
        times = self._time[self._event][self._first]
        at_risk = len(self._time) - np.searchsorted(self._time, times)
        before = np.r_[1, np.cumprod(1 - self._ties / at_risk)[:-1]][self._tie]
        clock = before.mean() - before
        plain = self._derivatives(self._beta)[2][np.ix_(kept, kept)]
        _, score, mixed = self._derivatives(self._beta, clock)
        mixed = mixed[np.ix_(kept, tested)]
        variance = self._derivatives(self._beta, clock**2)[2][np.ix_(tested, tested)]
        variance -= mixed.T @ np.linalg.pinv(plain, hermitian=True) @ mixed
        chi_square = score[tested] @ np.linalg.pinv(variance, hermitian=True) @ score[tested]
        return float(chdtrc(len(tested), max(chi_square, 0)))

    def _maximise(self) -> tuple[Floats, Floats]:
        """Newton's method. Its last step is still long in a term that runs off to infinity."""
        beta: Floats = np.zeros(self._x.shape[1])
        step = beta
        likelihood, score, information = self._derivatives(beta)
        for _ in range(MOST_STEPS):
            step = np.linalg.pinv(information, hermitian=True) @ score
            done = score @ step < 1e-10
            for length in 0.5 ** np.arange(30):
                trial = self._derivatives(beta + length * step)
                if trial[0] >= likelihood - 1e-9 and np.isfinite(trial[2]).all():
                    beta, (likelihood, score, information) = beta + length * step, trial
                    break
            if done:
                break
        return beta, step

    @np.errstate(all="ignore")
    def _derivatives(
        self, beta: Floats, weights: Floats | float = 1.0
    ) -> tuple[float, Floats, Floats]:
        """Log likelihood, score and information; the last two with a weight for each event."""
        x, event, gone, tie = self._x, self._event, self._gone, self._tie
        if not event.any():
            return 0.0, np.zeros_like(beta), np.zeros((len(beta), len(beta)))
        linear = x @ beta
        linear -= linear.max()
        risk, event_times = np.exp(linear), self._time[event]
        moments = risk[:, None] * np.c_[np.ones(len(x)), x]
        sums = moments[::-1].cumsum(axis=0)[::-1][np.searchsorted(self._time, event_times)]
        sums -= gone[:, None] * np.add.reduceat(moments[event], self._first)[tie]
        total, means = sums[:, 0], sums[:, 1:] / sums[:, :1]

        hazard = weights / total
        exposure = np.r_[0, hazard.cumsum()][np.searchsorted(event_times, self._time, "right")]
        exposure[event] -= np.add.reduceat(gone * hazard, self._first)[tie]
        information = (x.T * (risk * exposure)) @ x - (means.T * weights) @ means
        score = ((x[event] - means).T * weights).sum(axis=1)
        return float((linear[event] - np.log(total)).sum()), score, information


def concordance(survival: Survival, risk: Floats | Ints) -> float:
    """Harrell's C: how often the patient with the earlier event has the higher risk."""
    times, event = survival.time, survival.event
    agreeing = pairs = 0.0
    for time, own in zip(times[event], risk[event], strict=True):
        later = risk[(times > time) | ((times == time) & ~event)]
        agreeing += (later < own).sum() + (later == own).sum() / 2
        pairs += len(later)
    return float(agreeing / pairs) if pairs else np.nan


def redundant_terms(information: Floats) -> Flags:
    """The terms with no information left once the earlier ones are accounted for."""
    left, redundant = information.copy(), np.ones(len(information), dtype=bool)
    for term in range(len(left)):
        if left[term, term] > 1e-8 * max(information[term, term], 1):
            redundant[term] = False
            left -= np.outer(left[term], left[term]) / left[term, term]
    return redundant
