"""How often each subtype responds, and whether that differs beyond the covariates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from subtypist.characterize.benefit import FEWEST_EVENTS
from subtypist.characterize.design import covariate_columns, indicators
from subtypist.characterize.fit import Z_95, HazardRatio, Interval
from subtypist.characterize.logistic import LogisticFit
from subtypist.characterize.sides import Sides
from subtypist.characterize.variables import Variable
from subtypist.core.arrays import Floats, Ints


@dataclass(frozen=True)
class Rate:
    """`ratio` is of the odds of response, against the reference subtype."""

    subtype: int
    patients: int
    responders: int
    ratio: HazardRatio

    @property
    def share(self) -> Interval:
        """With Wilson's 95% interval."""
        n, share, z2 = self.patients, self.responders / self.patients, Z_95**2
        middle = (share + z2 / (2 * n)) / (1 + z2 / n)
        half = Z_95 * float(np.sqrt(share * (1 - share) / n + z2 / (4 * n * n))) / (1 + z2 / n)
        return share, max(middle - half, 0), min(middle + half, 1)


@dataclass(frozen=True, repr=False)
class Response:
    """`p` is the likelihood-ratio test of subtype. `lost` patients have a response, but not every
    covariate."""

    sides: Sides
    covariates: tuple[str, ...]
    lost: int
    rates: tuple[Rate, ...] = ()
    reference: int = 0
    p: float = np.nan

    @property
    def patients(self) -> int:
        return sum(each.patients for each in self.rates)

    @property
    def responders(self) -> int:
        return sum(each.responders for each in self.rates)

    @property
    def sparse(self) -> tuple[int, ...]:
        """The subtypes in which too few patients would be expected to respond, or not to."""
        rarer = min(self.responders, self.patients - self.responders) / max(self.patients, 1)
        return tuple(each.subtype for each in self.rates if each.patients * rarer < FEWEST_EVENTS)


def response_by_subtype(
    sides: Sides,
    responded: Floats,
    labels: Ints,
    reference: int | None,
    covariates: Sequence[Variable],
) -> Response:
    """`responded` is (patients,): 1, 0, or NaN. The reference must have patients of both kinds;
    failing that, it is the largest subtype that has."""
    others, complete = covariate_columns(covariates, len(labels))
    known = ~np.isnan(responded) & (labels >= 0)
    used, names = known & complete, tuple(each.name for each in covariates)
    lost = int((known & ~used).sum())
    if not used.any():
        return Response(sides, names, lost)
    outcome, labels, others = responded[used] == 1, labels[used], others[used]
    sizes, responders = np.bincount(labels).tolist(), np.bincount(labels, outcome).astype(int)
    present = np.flatnonzero(sizes).tolist()
    mixed = [each for each in present if 0 < responders[each] < sizes[each]]
    if reference is None or reference not in mixed:
        reference = int(max(mixed or present, key=sizes.__getitem__))
    compared = [each for each in present if each != reference]
    fit = LogisticFit(outcome, np.c_[others, indicators(labels, compared)])
    terms = enumerate(compared, start=others.shape[1])
    ratios = {each: fit.ratio(term) for term, each in terms if each in mixed}
    rates = tuple(
        Rate(each, sizes[each], int(responders[each]), ratios.get(each, HazardRatio()))
        for each in present
    )
    varies = 0 < outcome.sum() < len(outcome)
    p = fit.likelihood_ratio_p(LogisticFit(outcome, others)) if varies else np.nan
    return Response(sides, names, lost, rates, reference, p)
