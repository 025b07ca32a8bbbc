"""Logistic regression, as R's `glm` with the binomial family."""

import numpy as np

from subtypist.characterize.cox import MOST_STEPS, Z_95, HazardRatio, redundant_terms
from subtypist.core.arrays import Flags, Floats


class LogisticFit:
    """`design` is (patients, terms), without an intercept. Terms are `redundant` or `finite` as in
    `CoxFit`."""

    def __init__(self, outcome: Flags, design: Floats) -> None:
        spread = design.std(axis=0)
        self._spread = np.where(spread > 1e-12, spread, np.inf)
        scaled = (design - design.mean(axis=0)) / self._spread
        self.redundant = redundant_terms(scaled.T @ scaled)
        scaled[:, self.redundant] = 0
        self._x, self._y = np.c_[scaled, np.ones(len(design))], outcome.astype(float)
        self._beta, last_step = self._maximise()
        self.log_likelihood, _, information = self._derivatives(self._beta)
        self._variance = np.diag(np.linalg.pinv(information, hermitian=True))
        settled = (np.abs(last_step) < 1e-3) & (self._variance > 0) & (self._variance < 1e4)
        self.finite: Flags = ~self.redundant & settled[:-1]

    @property
    def freedom(self) -> int:
        return int((~self.redundant).sum())

    def odds_ratio(self, term: int) -> HazardRatio:
        """For one unit of a term, with its Wald interval and p. NaN if it cannot be estimated."""
        from scipy.special import chdtrc

        if not self.finite[term]:
            return HazardRatio()
        beta, error = self._beta[term], np.sqrt(self._variance[term])
        logs = (beta + Z_95 * error * np.array([0, -1, 1])) / self._spread[term]
        ratio, low, high = np.exp(logs.clip(-700, 700)).tolist()
        return HazardRatio((ratio, low, high), float(chdtrc(1, (beta / error) ** 2)))

    def likelihood_ratio_p(self, smaller: "LogisticFit") -> float:
        """Against a model of some of these terms, on the same patients."""
        from scipy.special import chdtrc

        freedom = self.freedom - smaller.freedom
        gain = max(2 * (self.log_likelihood - smaller.log_likelihood), 0)
        return float(chdtrc(freedom, gain)) if freedom > 0 else np.nan

    def _maximise(self) -> tuple[Floats, Floats]:
        """Newton's method. Its last step is still long in a term that runs off to infinity."""
        beta: Floats = np.zeros(self._x.shape[1])
        step = beta
        for _ in range(MOST_STEPS):
            likelihood, score, information = self._derivatives(beta)
            step = np.linalg.pinv(information, hermitian=True) @ score
            trials = (beta + length * step for length in 0.5 ** np.arange(30))
            better = (each for each in trials if self._derivatives(each)[0] >= likelihood - 1e-9)
            beta = next(better, beta)
            if score @ step < 1e-10:
                break
        return beta, step

    def _derivatives(self, beta: Floats) -> tuple[float, Floats, Floats]:
        from scipy.special import expit

        linear = self._x @ beta
        chance = expit(linear)
        likelihood = float(self._y @ linear - np.logaddexp(0, linear).sum())
        information = (self._x.T * (chance * expit(-linear))) @ self._x
        return likelihood, self._x.T @ (self._y - chance), information
