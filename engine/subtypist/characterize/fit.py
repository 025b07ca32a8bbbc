"""What Cox and logistic models share: Newton's method, and the ratios and tests that follow."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Self

import numpy as np

from subtypist.core.arrays import Flags, Floats

Interval = tuple[float, float, float]
NOT_ESTIMABLE: Interval = (np.nan, np.nan, np.nan)
Z_95 = 1.959963984540054
MOST_STEPS = 60


@dataclass(frozen=True)
class HazardRatio:
    estimate: Interval = NOT_ESTIMABLE
    p: float = np.nan

    @classmethod
    def of(cls, log: float, error: float, unit: float = 1) -> Self:
        """With Wald's interval and p, from a log ratio for so many of a `unit`."""
        from scipy.special import chdtrc

        logs = (log + Z_95 * error * np.array([0, -1, 1])) / unit
        ratio, low, high = np.exp(logs.clip(-700, 700)).tolist()
        return cls((ratio, low, high), float(chdtrc(1, (log / error) ** 2)))


class Fit(ABC):
    """A model of a (patients, terms) design.

    A term is `redundant` if it is constant or follows from earlier terms, and is left out. One
    that is not `finite` stays in, but the likelihood has no maximum in it, as for a level without
    events; the other terms' estimates are then their limits.
    """

    def __init__(self, design: Floats) -> None:
        spread = design.std(axis=0)
        self._spread = np.where(spread > 1e-12, spread, np.inf)
        self._x = (design - design.mean(axis=0)) / self._spread

    @abstractmethod
    def _derivatives(self, beta: Floats) -> tuple[float, Floats, Floats]:
        """Log likelihood, score and information."""

    def _estimate(self, information: Floats) -> None:
        """`information` is that of the terms. Any intercept comes after them in `_x`."""
        self.redundant = _redundant(information)
        self._x[:, np.flatnonzero(self.redundant)] = 0
        self._beta, last_step = self._maximise()
        self.log_likelihood, _, information = self._derivatives(self._beta)
        self._variance = np.diag(np.linalg.pinv(information, hermitian=True))
        settled = (np.abs(last_step) < 1e-3) & (self._variance > 0) & (self._variance < 1e4)
        self.finite: Flags = ~self.redundant & settled[: len(self.redundant)]

    @property
    def freedom(self) -> int:
        return int((~self.redundant).sum())

    def ratio(self, term: int) -> HazardRatio:
        """Of hazards or of odds, for one unit of a term. NaN if it cannot be estimated."""
        if not self.finite[term]:
            return HazardRatio()
        return HazardRatio.of(self._beta[term], np.sqrt(self._variance[term]), self._spread[term])

    def likelihood_ratio_p(self, smaller: "Fit") -> float:
        """Against a model of some of these terms, on the same patients."""
        from scipy.special import chdtrc

        freedom = self.freedom - smaller.freedom
        gain = max(2 * (self.log_likelihood - smaller.log_likelihood), 0)
        return float(chdtrc(freedom, gain)) if freedom > 0 else np.nan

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


def _redundant(information: Floats) -> Flags:
    """The terms with no information left once the earlier ones are accounted for."""
    left, redundant = information.copy(), np.ones(len(information), dtype=bool)
    for term in range(len(left)):
        if left[term, term] > 1e-8 * max(information[term, term], 1):
            redundant[term] = False
            left -= np.outer(left[term], left[term]) / left[term, term]
    return redundant
