"""Each factor's Cox model alone and all factors' together, and what subtype adds to the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from subtypist.characterize.cox import CoxFit
from subtypist.characterize.design import indicators
from subtypist.characterize.fit import HazardRatio
from subtypist.characterize.variables import Variable
from subtypist.core.arrays import Flags, Floats
from subtypist.core.cohort import Survival
from subtypist.core.subtypes import Subtypes

# A variable, and its reference level if one was chosen.
Predictor = tuple[Variable, int | None]


@dataclass(frozen=True)
class Term:
    """The named `level` against the reference or, with none, one unit of a number. `note` says why
    there is no estimate."""

    level: str | None
    patients: int
    events: int
    ratio: HazardRatio
    note: str = ""


@dataclass(frozen=True, repr=False)
class Effect:
    """One factor in one model. `hazards_p` tests whether its hazards are proportional."""

    terms: tuple[Term, ...]
    hazards_p: float


@dataclass(frozen=True, repr=False)
class Factor:
    """A number has no `reference` level. `adjusted` is its effect in the model of all factors, if
    there are others."""

    name: str
    reference: str | None
    missing: int
    alone: Effect
    adjusted: Effect | None


@dataclass(frozen=True, repr=False)
class Regression:
    """The levels of `subtype` are subtypes' keys. The numbers describe the model of all factors,
    which has the `patients` who lack none of them; `added_p` compares it with the model without
    subtype."""

    subtype: Factor
    covariates: tuple[Factor, ...]
    patients: int
    events: int
    lost: int
    degrees_of_freedom: int = 0
    added_p: float = np.nan
    concordance_without: float = np.nan
    concordance: float = np.nan
    hazards_p: float = np.nan

    @property
    def factors(self) -> tuple[Factor, ...]:
        return self.subtype, *self.covariates

    def level_name(self, factor: Factor, level: str | None, groups: Subtypes) -> str:
        """How a factor's level is shown, given the subtypes' names."""
        if level is None:
            return ""
        return groups.name_by_key[level] if factor is self.subtype else level


def regress(survival: Survival, subtype: Predictor, covariates: Sequence[Predictor]) -> Regression:
    """Cox models of each factor alone, of the covariates, and of the covariates with subtype."""
    # Subtype comes last, so that it is the one found redundant if a covariate repeats it.
    predictors = [*covariates, subtype]
    complete = survival.known & np.all([variable.known for variable, _ in predictors], axis=0)
    codings = [_Coding(*predictor, survival, complete) for predictor in predictors]
    adjusted, full = _fit(survival, codings, complete)
    without = _fit(survival, codings[:-1], complete)[1]
    *others, of_subtype = (
        Factor(
            each.variable.name,
            each.name_of(each.reference),
            int((survival.known & ~each.variable.known).sum()),
            _fit(survival, [each], survival.known & each.variable.known)[0][0],
            effect if covariates else None,
        )
        for each, effect in zip(codings, adjusted, strict=True)
    )
    counted = Regression(
        of_subtype,
        tuple(others),
        patients=int(complete.sum()),
        events=int(survival.event[complete].sum()),
        lost=int((survival.known & ~complete).sum()),
    )
    if full is None or without is None:
        return counted
    return replace(
        counted,
        degrees_of_freedom=full.freedom,
        added_p=full.likelihood_ratio_p(without),
        concordance_without=without.concordance(),
        concordance=full.concordance(),
        hazards_p=full.proportional_hazards_p(np.arange(len(full.finite))),
    )


class _Coding:
    """A variable as columns of a design. The usual reference is its first level with events."""

    def __init__(
        self, variable: Variable, reference: int | None, survival: Survival, complete: Flags
    ) -> None:
        self.variable = variable
        self.reference = 0
        self.levels: list[int | None] = [None]
        self.columns: Floats = variable.values[:, None]
        if variable.levels:
            eventful = variable.codes[complete & survival.event]
            self.reference = int(min(eventful, default=0)) if reference is None else reference
            others = [each for each in range(len(variable.levels)) if each != self.reference]
            self.levels = [*others]
            self.columns = indicators(variable.codes, others)

    def name_of(self, level: int | None) -> str | None:
        return self.variable.levels[level] if self.variable.levels and level is not None else None

    def members(self, level: int | None) -> Flags:
        return self.variable.known if level is None else self.variable.codes == level


def _fit(
    survival: Survival, codings: Sequence[_Coding], used: Flags
) -> tuple[list[Effect], CoxFit | None]:
    design = np.hstack([np.empty((len(used), 0)), *(each.columns for each in codings)])
    had_event = used & survival.event
    fit = CoxFit(survival.keep(used), design[used]) if had_event.any() else None
    effects, start = [], 0
    for coding in codings:
        places = start + np.arange(len(coding.levels))
        # Without its reference, a factor's levels would silently be compared with another.
        anchored = coding.levels == [None] or had_event[coding.members(coding.reference)].any()
        terms = []
        for place, level in zip(places.tolist(), coding.levels, strict=True):
            members = coding.members(level)
            patients, events = int(used[members].sum()), int(had_event[members].sum())
            note = _obstacle(fit, place, patients, events, anchored=bool(anchored))
            ratio = fit.ratio(place) if fit and not note else HazardRatio()
            terms.append(Term(coding.name_of(level), patients, events, ratio, note))
        effects.append(Effect(tuple(terms), fit.proportional_hazards_p(places) if fit else np.nan))
        start += len(places)
    return effects, fit


def _obstacle(fit: CoxFit | None, term: int, patients: int, events: int, *, anchored: bool) -> str:
    if not patients:
        return "no patients"
    if fit is None or not events:
        return "no events"
    if not anchored:
        return "no events in the reference level"
    if fit.redundant[term]:
        return "it is constant or repeats other terms"
    return "" if fit.finite[term] else "it separates early from late events completely"
