"""Survival: what the subtypes say about the endpoint, beside the covariates that were chosen."""

from dataclasses import dataclass

from subtypist.characterize.contrasts import Contrast, against_rest, pairwise
from subtypist.characterize.regression import Regression, regress
from subtypist.characterize.survival import SurvivalResult, by_subtype
from subtypist.characterize.variables import Variable
from subtypist.core.arrays import Ints
from subtypist.core.notices import Notice
from subtypist.core.subtypes import Subtypes
from subtypist.pipeline.subtyping import Subtyping
from subtypist.settings import SurvivalSettings


@dataclass(frozen=True, eq=False, repr=False)
class Prognosis:
    """`survival` is None where no patient has any. It and `regression` are about `groups`: the
    subtypes, or the one `singled_out` and the rest. `as_discovered` says that their log-rank test
    is the subtyping's own. `notices` tell of choices that these data do not allow."""

    settings: SurvivalSettings
    notices: tuple[Notice, ...] = ()
    survival: SurvivalResult | None = None
    regression: Regression | None = None
    pairwise: tuple[Contrast, ...] = ()
    against_rest: tuple[Contrast, ...] = ()
    singled_out: int | None = None
    as_discovered: bool = True

    def groups(self, subtypes: Subtypes) -> Subtypes:
        return subtypes if self.singled_out is None else subtypes.against_rest(self.singled_out)


def study_survival(
    subtyping: Subtyping, settings: SurvivalSettings, *, strict: bool = False
) -> Prognosis:
    """Curves, Cox models and contrasts."""
    lookup = subtyping.lookup(strict=strict)
    survival = lookup.endpoint(settings.outcome)
    if survival is None or not survival.known.any():
        if settings != SurvivalSettings():
            lookup.refuse("There is no survival to analyse.", "Add a clinical table with it.", "")
        return Prognosis(settings, (*lookup.notices,))
    if settings.cut_off_months:
        survival = survival.cut_off(settings.cut_off_months)
    reference = lookup.subtype(settings.reference, "reference")
    one = lookup.subtype(settings.against_rest, "against_rest")
    groups = subtyping.subtypes
    labels: Ints = subtyping.labels
    if one is not None:
        groups, labels, reference = groups.against_rest(one), (labels != one).astype(int), 1
    result = by_subtype(survival, labels, reference)
    assert result
    if one is None and reference not in (None, result.reference):
        lookup.refuse("The reference subtype has no events.", "Choose another.", "reference")
    covariates = [each for wanted in settings.covariates if (each := lookup.covariate(wanted))]
    subtype = Variable("subtype", labels.astype(float), groups.keys)
    return Prognosis(
        settings,
        (*lookup.notices,),
        result,
        regress(survival, (subtype, result.reference), covariates),
        pairwise(survival, subtyping.labels),
        against_rest(survival, subtyping.labels),
        singled_out=one,
        as_discovered=survival is subtyping.cohort.survival and one is None,
    )
