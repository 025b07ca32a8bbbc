"""What the subtypes say about survival, on the endpoint and covariates that the user chose."""

from dataclasses import dataclass, replace

import numpy as np

from subtypist.characterize.contrasts import Contrast, against_rest, pairwise
from subtypist.characterize.regression import Regression, regress
from subtypist.characterize.survival import SurvivalResult, by_subtype
from subtypist.characterize.variables import Variable
from subtypist.core.arrays import Ints
from subtypist.core.cohort import Survival
from subtypist.core.subtypes import GREY, Subtypes
from subtypist.core.words import listing
from subtypist.pipeline.lookup import Lookup
from subtypist.pipeline.subtyping import Subtyping
from subtypist.settings import SurvivalSettings
from subtypist.settings.explain import Covariate

REST = "the rest"


@dataclass(frozen=True, eq=False)
class Prognosis:
    """`survival` is None where no patient has any. It and `regression` are indexed by `groups`: the
    subtypes, or the one `singled_out` and the rest. `as_discovered` says that their log-rank test
    is the subtyping's own. `skipped` tells of choices that these data do not allow."""

    settings: SurvivalSettings
    skipped: tuple[str, ...] = ()
    survival: SurvivalResult | None = None
    regression: Regression | None = None
    pairwise: tuple[Contrast, ...] = ()
    against_rest: tuple[Contrast, ...] = ()
    singled_out: int | None = None
    as_discovered: bool = True

    def groups(self, subtypes: Subtypes) -> Subtypes:
        if (one := self.singled_out) is None:
            return subtypes
        return Subtypes((subtypes.names[one], REST), (subtypes.colours[one], GREY))


def study_survival(
    subtyping: Subtyping, settings: SurvivalSettings, *, strict: bool = False
) -> Prognosis:
    lookup = Lookup(subtyping, strict=strict)
    chosen = lookup.endpoint(settings.outcome)
    if chosen is None or not chosen.known.any():
        if settings != SurvivalSettings():
            lookup.refuse("There is no survival to analyse.", "Add a clinical table with it.", "")
        return Prognosis(settings, (*lookup.skipped,))
    survival = _cut_off(chosen, settings.cut_off_months)
    reference = lookup.subtype(settings.reference, "reference")
    one = lookup.subtype(settings.against_rest, "against_rest")
    labels: Ints = subtyping.labels if one is None else (subtyping.labels != one).astype(int)
    result = by_subtype(survival, labels, reference if one is None else 1)
    assert result
    if one is None and reference not in (None, result.reference):
        lookup.refuse("The reference subtype has no events.", "Choose another.", "reference")
    # Numbered, so that renaming the subtypes leaves this result as it is.
    numbered = Subtypes.numbered(int(labels.max()) + 1).names
    coded = [each for wanted in settings.covariates if (each := _coded(wanted, lookup))]
    coded.append((Variable("subtype", labels.astype(float), numbered), result.reference))
    return Prognosis(
        settings,
        (*lookup.skipped,),
        result,
        regress(survival, [each for each, _ in coded], [level for _, level in coded]),
        pairwise(survival, subtyping.labels),
        against_rest(survival, subtyping.labels),
        one,
        survival is subtyping.cohort.survival and one is None,
    )


def _cut_off(survival: Survival, months: int) -> Survival:
    if not months:
        return survival
    return replace(
        survival,
        time=np.minimum(survival.time, months),
        event=survival.event & (survival.time <= months),
        endpoint=f"{survival.endpoint}, first {months} months",
    )


def _coded(covariate: Covariate, lookup: Lookup) -> tuple[Variable, int | None] | None:
    """The variable, and its reference level if one was chosen."""
    variable = lookup.variable(covariate.column, "covariates")
    if variable is None:
        return None
    if covariate.cut:
        values = variable.values[variable.known]
        if values.min() < variable.position(covariate.cut) <= values.max():
            variable = variable.cut_at(covariate.cut)
        else:
            span = listing(variable.levels[1:], 12) or f"{values.min():g} to {values.max():g}"
            problem = f"{variable.name} cannot be cut in two at {covariate.cut}."
            lookup.refuse(problem, f"Choose from {span}.", "covariates")
            return None
    reference = variable.level(covariate.reference)
    if covariate.reference and reference is None:
        fix = f"Choose from {listing(variable.levels, 12)}." if variable.levels else "Give a cut."
        lookup.refuse(f"{variable.name} has no level {covariate.reference}.", fix, "covariates")
    return variable, reference
