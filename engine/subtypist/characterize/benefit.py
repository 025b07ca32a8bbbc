"""Treated against control within each subtype, and whether that differs between the subtypes.

Two models give everything. Both hold the covariates and subtype. One has a single effect of
treatment, and the other an effect for each subtype; the interaction test compares their
likelihoods.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from subtypist.characterize.cox import CoxFit
from subtypist.characterize.design import covariate_columns, indicators
from subtypist.characterize.fit import Fit, HazardRatio
from subtypist.characterize.logistic import LogisticFit
from subtypist.characterize.sides import Sides
from subtypist.characterize.survival import Curve, kaplan_meier
from subtypist.characterize.variables import Variable
from subtypist.core.arrays import Flags, Floats, Ints
from subtypist.core.cohort import Survival

# With fewer events than this in an arm of a subtype, the test's p comes out too small.
FEWEST_EVENTS = 5


@dataclass(frozen=True)
class Arm:
    """For a response, `events` counts the responders."""

    patients: int
    events: int


@dataclass(frozen=True, eq=False, repr=False)
class Within:
    """Treated against control in one `subtype`, or with None in all. `note` says why there is no
    ratio. In `curves`, 0 is the control arm and 1 the treated."""

    subtype: int | None
    treated: Arm
    control: Arm
    ratio: HazardRatio = HazardRatio()  # noqa: RUF009 - it is frozen
    note: str = ""
    curves: tuple[Curve, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Benefit:
    """Ratios are of hazards, or of odds if the `outcome` `is_response`. `lost` patients have the
    outcome, but no arm or not every covariate. `tested` are the subtypes that the interaction test
    compares. `hazards_p` tests whether the treatment's hazard ratio holds over time."""

    arms: Sides
    outcome: str
    is_response: bool
    covariates: tuple[str, ...]
    lost: int
    overall: Within
    within: tuple[Within, ...]
    tested: tuple[int, ...] = ()
    interaction_p: float = np.nan
    hazards_p: float = np.nan

    @property
    def patients(self) -> int:
        return self.overall.treated.patients + self.overall.control.patients

    @property
    def events(self) -> int:
        return self.overall.treated.events + self.overall.control.events

    @property
    def sparse(self) -> tuple[int, ...]:
        """The tested subtypes that have too few events, or non-responders, in an arm."""

        def fewest(arm: Arm) -> int:
            return min(arm.events, arm.patients - arm.events) if self.is_response else arm.events

        counts = {
            each.subtype: min(map(fewest, (each.treated, each.control))) for each in self.within
        }
        return tuple(each for each in self.tested if counts[each] < FEWEST_EVENTS)


def survival_benefit(
    survival: Survival, labels: Ints, arms: Sides, treated: Floats, covariates: Sequence[Variable]
) -> Benefit:
    """By Cox models. `treated` is (patients,): 1, 0, or NaN for neither arm."""
    event = np.where(survival.known, survival.event, np.nan)
    found, used = _counted(survival.endpoint, event, labels, arms, treated, covariates, False)
    arm = np.nan_to_num(treated).astype(int)
    within = (
        replace(
            each, curves=kaplan_meier(survival, np.where(used & (labels == each.subtype), arm, -1))
        )
        for each in found.within
    )
    found = replace(found, within=tuple(within))
    if not found.tested:
        return found
    rows, common, separate = _designs(found, used, labels, treated, covariates)
    one, each_own = CoxFit(survival.keep(rows), common), CoxFit(survival.keep(rows), separate)
    hazards_p = one.proportional_hazards_p(np.array([common.shape[1] - 1]))
    return replace(_with_models(found, one, each_own), hazards_p=hazards_p)


def response_benefit(
    name: str,
    responded: Floats,
    labels: Ints,
    arms: Sides,
    treated: Floats,
    covariates: Sequence[Variable],
) -> Benefit:
    """By logistic models. `responded` and `treated` are (patients,): 1, 0, or NaN."""
    found, used = _counted(name, responded, labels, arms, treated, covariates, True)
    if not found.tested:
        return found
    rows, common, separate = _designs(found, used, labels, treated, covariates)
    outcome = responded[rows] == 1
    return _with_models(found, LogisticFit(outcome, common), LogisticFit(outcome, separate))


def _counted(
    outcome: str,
    event: Floats,
    labels: Ints,
    arms: Sides,
    treated: Floats,
    covariates: Sequence[Variable],
    is_response: bool,
) -> tuple[Benefit, Flags]:
    """All but the models' results, and the patients who have everything."""
    known = ~np.isnan(event) & (labels >= 0)
    used = known & ~np.isnan(treated) & covariate_columns(covariates, len(labels))[1]

    def count(subtype: int | None) -> Within:
        members = used if subtype is None else used & (labels == subtype)
        sides = (event[members & (treated == side)] for side in (1, 0))
        given, control = (Arm(len(each), int(each.sum())) for each in sides)
        return Within(subtype, given, control, note=_obstacle(given, control, is_response))

    present = np.unique(labels[labels >= 0]).tolist()
    within = tuple(map(count, present))
    tested = tuple(
        subtype
        for subtype, each in zip(present, within, strict=True)
        if each.treated.patients and each.control.patients and _varies(each, is_response)
    )
    names, lost = tuple(each.name for each in covariates), int((known & ~used).sum())
    return Benefit(arms, outcome, is_response, names, lost, count(None), within, tested), used


def _varies(within: Within, is_response: bool) -> bool:
    events = within.treated.events + within.control.events
    everyone = events == within.treated.patients + within.control.patients
    return events > 0 and not (is_response and everyone)


def _obstacle(treated: Arm, control: Arm, is_response: bool) -> str:
    arms = {"treated": treated, "control": control}
    for name, arm in arms.items():
        if not arm.patients:
            return f"no patients in the {name} arm"
    for name, arm in arms.items():
        if not arm.events:
            return f"no {'responders' if is_response else 'events'} in the {name} arm"
        if is_response and arm.events == arm.patients:
            return f"everyone in the {name} arm responded"
    return ""


def _designs(
    found: Benefit, used: Flags, labels: Ints, treated: Floats, covariates: Sequence[Variable]
) -> tuple[Flags, Floats, Floats]:
    """The patients to fit, and the designs with one effect of treatment and with one for each
    tested subtype. A subtype without events says nothing, and would only cost the test a degree of
    freedom. One with a single arm still helps to estimate the covariates."""
    telling = [each.subtype or 0 for each in found.within if _varies(each, found.is_response)]
    rows = used & np.isin(labels, telling)
    others = covariate_columns(covariates, len(labels))[0][rows]
    shared = np.c_[others, indicators(labels[rows], telling[1:])]
    own = indicators(labels[rows], found.tested) * treated[rows, None]
    return rows, np.c_[shared, treated[rows]], np.c_[shared, own]


def _with_models(found: Benefit, one: Fit, each_own: Fit) -> Benefit:
    """Of the two designs, whose last terms are those of treatment."""
    first = len(one.finite) - 1
    overall, ratios = one.ratio(first), map(each_own.ratio, range(first, len(each_own.finite)))

    def settled(within: Within, ratio: HazardRatio) -> Within:
        if within.note:
            return within
        unclear = "treatment follows the covariates, or separates the outcomes completely"
        # Without a common ratio, each subtype's would silently be against another subtype's.
        ratio = HazardRatio() if np.isnan(overall.p) else ratio
        return replace(within, ratio=ratio, note=unclear if np.isnan(ratio.p) else "")

    by_subtype: dict[int | None, HazardRatio] = dict(zip(found.tested, ratios, strict=True))
    within = (settled(each, by_subtype.get(each.subtype, HazardRatio())) for each in found.within)
    return replace(
        found,
        overall=settled(found.overall, overall),
        within=tuple(within),
        interaction_p=each_own.likelihood_ratio_p(one),
    )
