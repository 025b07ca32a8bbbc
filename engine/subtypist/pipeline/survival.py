"""Survival: what the subtypes say about the endpoint, beside the covariates that were chosen."""

from dataclasses import dataclass, field

from subtypist.characterize.competing import Cause, competing_risks
from subtypist.characterize.contrasts import Contrast, against_rest, pairwise
from subtypist.characterize.lookup import Lookup
from subtypist.characterize.regression import Regression, regress
from subtypist.characterize.restricted import (
    RestrictedMeans,
    longest_horizon,
    restricted_means,
    usual_horizon,
)
from subtypist.characterize.survival import SurvivalResult, by_subtype
from subtypist.characterize.variables import Variable
from subtypist.cluster.evidence.dip import SIGNIFICANT
from subtypist.core.arrays import Ints
from subtypist.core.notices import Notice
from subtypist.core.subtypes import Subtypes
from subtypist.pipeline.subtyping import Subtyping
from subtypist.pipeline.treatment import Therapy, study_therapy
from subtypist.settings import SurvivalSettings


@dataclass(frozen=True, eq=False, repr=False)
class Prognosis:
    """`survival` is None where no patient has any. It and `regression` are about `groups`: the
    subtypes, or the one `singled_out` and the rest. `as_discovered` says that their log-rank test
    is the subtyping's own. `notices` tell of choices that these data do not allow. `causes`,
    `restricted` and `therapy` are about `groups` too."""

    settings: SurvivalSettings
    notices: tuple[Notice, ...] = ()
    survival: SurvivalResult | None = None
    regression: Regression | None = None
    pairwise: tuple[Contrast, ...] = ()
    against_rest: tuple[Contrast, ...] = ()
    singled_out: int | None = None
    as_discovered: bool = True
    causes: tuple[Cause, ...] = ()
    restricted: RestrictedMeans | None = None
    therapy: Therapy = field(default_factory=Therapy)

    def groups(self, subtypes: Subtypes) -> Subtypes:
        return subtypes if self.singled_out is None else subtypes.against_rest(self.singled_out)


def study_survival(
    subtyping: Subtyping, settings: SurvivalSettings, *, strict: bool = False
) -> Prognosis:
    """Curves, Cox models, contrasts, competing risks and the effect of a treatment."""
    lookup = subtyping.lookup(strict=strict)
    survival = lookup.endpoint(settings.outcome)
    if survival is None or not survival.known.any():
        survival = None
        # A response needs no survival.
        timed = settings.cut_off_months or settings.restricted_months
        if timed or (settings != SurvivalSettings() and not settings.response):
            lookup.refuse("There is no survival to analyse.", "Add a clinical table with it.", "")
        if not settings.response:
            return Prognosis(settings, (*lookup.notices,))
    elif settings.cut_off_months:
        survival = survival.cut_off(settings.cut_off_months)
    reference = lookup.subtype(settings.reference, "reference")
    one = lookup.subtype(settings.against_rest, "against_rest")
    groups = subtyping.subtypes
    labels: Ints = subtyping.labels
    if one is not None:
        groups, labels, reference = groups.against_rest(one), (labels != one).astype(int), 1
    covariates = [each for wanted in settings.covariates if (each := lookup.covariate(wanted))]
    variables = [variable for variable, _ in covariates]
    therapy = study_therapy(lookup, settings, survival, labels, reference, variables)
    if survival is None:
        return Prognosis(settings, (*lookup.notices,), singled_out=one, therapy=therapy)
    result = by_subtype(survival, labels, reference)
    assert result
    if one is None and reference not in (None, result.reference):
        lookup.refuse("The reference subtype has no events.", "Choose another.", "reference")
    subtype = Variable("subtype", labels.astype(float), groups.keys)
    regression = regress(survival, (subtype, result.reference), covariates)
    horizon = _horizon(lookup, settings.restricted_months, result, regression)
    return Prognosis(
        settings,
        (*lookup.notices,),
        result,
        regression,
        pairwise(survival, subtyping.labels),
        against_rest(survival, subtyping.labels),
        singled_out=one,
        as_discovered=survival is subtyping.cohort.survival and one is None,
        causes=competing_risks(survival, subtype, result.reference, covariates),
        restricted=restricted_means(survival, labels, result.reference, horizon)
        if horizon
        else None,
        therapy=therapy,
    )


def _horizon(lookup: Lookup, wanted: int, result: SurvivalResult, model: Regression) -> int:
    """The months that restricted means run to, or 0 for none."""
    if wanted > (longest := longest_horizon(result.curves)):
        problem = f"Not every subtype was followed for {wanted} months."
        fix = f"Restrict the mean to {int(longest)} months or fewer."
        lookup.refuse(problem, fix, "restricted_months")
    elif wanted:
        return wanted
    effects = filter(None, (model.subtype.alone, model.subtype.adjusted))
    drifting = any(each.hazards_p < SIGNIFICANT for each in effects)
    return usual_horizon(result.curves) if drifting else 0
