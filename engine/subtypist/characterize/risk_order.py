"""Whether the order of risk that a study found among its subtypes holds in another cohort."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from subtypist.characterize.cox import CoxFit
from subtypist.characterize.fit import HazardRatio
from subtypist.characterize.regression import Predictor, regress
from subtypist.characterize.variables import Variable
from subtypist.core.arrays import Floats, Ints
from subtypist.core.cohort import Survival
from subtypist.core.logrank import expected_events

HOLDS, FAILS, UNDECIDED = "holds", "fails", "undecided"
# An order fails if the cohort rules out this share of the study's log hazard ratio.
WORTH_FINDING = 0.5


@dataclass(frozen=True, repr=False)
class RiskOrder:
    """`order` has the subtypes' labels from the lowest risk in the study to the highest.

    `ratio` is the hazard ratio from one end to the other in this cohort, with the subtypes spaced
    as in the study, where it was `promised`. `opposed` is a pair that clearly differs in both
    cohorts, but the other way round.
    """

    order: tuple[int, ...]
    promised: float
    ratio: HazardRatio
    adjusted: HazardRatio | None = None
    opposed: tuple[int, ...] = ()

    @property
    def verdict(self) -> str:
        _, low, high = self.ratio.estimate
        if self.opposed:
            return FAILS
        if low > 1:
            return HOLDS
        return FAILS if high < self.promised**WORTH_FINDING else UNDECIDED


def risk_order(
    study: tuple[Survival, Ints],
    other: tuple[Survival, Ints],
    covariates: Sequence[Predictor] = (),
    singled_out: int | None = None,
    *,
    rising: bool = False,
) -> RiskOrder:
    """Each cohort is its survival and its labels, with -1 for a patient without one. With a subtype
    `singled_out`, all others share one risk. If the study claims that risk is `rising` with the
    label, that order is the one tested."""
    risks = _log_risks(*study, singled_out)
    if rising and singled_out is None:
        risks = np.sort(risks)
    span, (survival, labels) = float(np.ptp(risks)), other
    places = np.where(labels >= 0, (risks - risks.min())[labels] / max(span, 1e-12), np.nan)

    def ratio(beside: Sequence[Predictor]) -> HazardRatio:
        factor = regress(survival, (Variable("risk", places), None), beside).subtype
        return (factor.adjusted or factor.alone).terms[0].ratio

    order = tuple(np.argsort(risks, kind="stable").tolist())
    pairs = [(a, b) for a, b in combinations(order, 2) if risks[a] < risks[b]]
    opposed = (
        pair
        for pair in pairs
        if _differ(*other, pair[::-1], 0.05 / len(pairs)) and _differ(*study, pair, 0.05)
    )
    adjusted = ratio(covariates) if covariates else None
    return RiskOrder(order, float(np.exp(span)), ratio(()), adjusted, next(opposed, ()))


def _log_risks(survival: Survival, labels: Ints, singled_out: int | None) -> Floats:
    """Observed over expected events. The half keeps that finite for a subtype without any."""
    k = int(labels.max()) + 1
    group = np.arange(k) if singled_out is None else (np.arange(k) == singled_out).astype(int)
    observed, expected = (
        np.bincount(group[labels], each * survival.known, minlength=k)
        for each in (survival.event, expected_events(survival))
    )
    risks: Floats = np.log((observed + 0.5) / (expected + 0.5))[group]
    return risks


def _differ(survival: Survival, labels: Ints, pair: tuple[int, int], level: float) -> bool:
    """Whether the second subtype does clearly worse than the first."""
    used = survival.known & np.isin(labels, pair)
    if not survival.event[used].any():
        return False
    ratio = CoxFit(survival.keep(used), (labels[used, None] == pair[1]) * 1.0).ratio(0)
    return ratio.p < level and ratio.estimate[0] > 1
