"""Each factor's Cox model alone and all factors' together, and what subtype adds to the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from subtypist.characterize.cox import CoxFit, HazardRatio
from subtypist.characterize.variables import Variable
from subtypist.core.arrays import Flags, Floats
from subtypist.core.cohort import Survival


@dataclass(frozen=True)
class Term:
    """One level against the reference, or with `level` None, one unit of a number. `note` says why
    there is no estimate."""

    level: int | None
    patients: int
    events: int
    ratio: HazardRatio
    note: str = ""


@dataclass(frozen=True)
class Effect:
    """One factor in one model. `hazards_p` tests whether its hazards are proportional."""

    terms: tuple[Term, ...]
    hazards_p: float


@dataclass(frozen=True)
class Factor:
    """`adjusted` is its effect in the model of all factors, if there are others."""

    name: str
    levels: tuple[str, ...]
    reference: int
    missing: int
    alone: Effect
    adjusted: Effect | None


@dataclass(frozen=True)
class Regression:
    """The last factor is the subtype. The numbers describe the model of all factors, which has the
    `patients` who lack none of them; `added_p` compares it with the model without subtype."""

    factors: tuple[Factor, ...]
    patients: int
    events: int
    lost: int
    terms: int
    added_p: float
    concordance_without: float
    concordance: float
    hazards_p: float

    @property
    def covariates(self) -> tuple[Factor, ...]:
        return self.factors[:-1]


def regress(
    survival: Survival, variables: Sequence[Variable], references: Sequence[int | None]
) -> Regression:
    """Subtype comes last, so that it is the one found redundant if a covariate repeats it."""
    complete = survival.known & np.all([each.known for each in variables], axis=0)
    codings = [
        _Coding(each, reference, survival, complete)
        for each, reference in zip(variables, references, strict=True)
    ]
    adjusted, full = _fit(survival, codings, complete)
    without = _fit(survival, codings[:-1], complete)[1]
    factors = tuple(
        Factor(
            each.variable.name,
            each.variable.levels,
            each.reference,
            int((survival.known & ~each.variable.known).sum()),
            _fit(survival, [each], survival.known & each.variable.known)[0][0],
            effect if len(codings) > 1 else None,
        )
        for each, effect in zip(codings, adjusted, strict=True)
    )
    counts = int(complete.sum()), int(survival.event[complete].sum())
    lost = int((survival.known & ~complete).sum())
    if full is None or without is None:
        return Regression(factors, *counts, lost, 0, np.nan, np.nan, np.nan, np.nan)
    return Regression(
        factors,
        *counts,
        lost,
        full.freedom,
        full.likelihood_ratio_p(without),
        without.concordance(),
        full.concordance(),
        full.proportional_hazards_p(np.arange(len(full.finite))),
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
            self.columns = (variable.codes[:, None] == others).astype(float)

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
            ratio = fit.hazard_ratio(place) if fit and not note else HazardRatio()
            terms.append(Term(level, patients, events, ratio, note))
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
