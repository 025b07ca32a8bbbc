"""Logistic regression, as R's `glm` with the binomial family."""

import numpy as np

from subtypist.characterize.fit import Fit
from subtypist.core.arrays import Flags, Floats


class LogisticFit(Fit):
    """`design` is (patients, terms), without an intercept."""

    def __init__(self, outcome: Flags, design: Floats) -> None:
        super().__init__(design)
        terms = self._x
        self._x, self._y = np.c_[terms, np.ones(len(design))], outcome.astype(float)
        self._estimate(terms.T @ terms)

    def _derivatives(self, beta: Floats) -> tuple[float, Floats, Floats]:
        from scipy.special import expit

        linear = self._x @ beta
        chance = expit(linear)
        likelihood = float(self._y @ linear - np.logaddexp(0, linear).sum())
        information = (self._x.T * (chance * expit(-linear))) @ self._x
        return likelihood, self._x.T @ (self._y - chance), information
