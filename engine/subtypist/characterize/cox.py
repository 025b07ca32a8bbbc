"""Cox's proportional-hazards model, with Efron's treatment of ties, as R's `coxph`."""

import numpy as np

from subtypist.characterize.fit import Fit
from subtypist.core.arrays import Floats, Ints
from subtypist.core.cohort import Survival


class CoxFit(Fit):
    """`design` is (patients, terms), for patients who all have survival."""

    def __init__(self, survival: Survival, design: Floats) -> None:
        order = np.argsort(survival.time, kind="stable")
        self._time, self._event = survival.time[order], survival.event[order]
        _, self._first, self._tie, self._ties = np.unique(
            self._time[self._event], return_index=True, return_inverse=True, return_counts=True
        )
        rank_in_tie = np.arange(len(self._tie)) - self._first[self._tie]
        self._gone = rank_in_tie / self._ties[self._tie]

        super().__init__(design)
        self._x = self._x[order]
        self._estimate(self._derivatives(np.zeros(design.shape[1]))[2])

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
