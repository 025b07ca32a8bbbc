"""The two verdicts on a validation cohort: its biology, and its prognosis."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from subtypist.characterize.likeness import (
    ALIKE,
    FEWEST_JUDGED,
    UNLIKE,
    likeness,
    shared_scores,
)
from subtypist.characterize.lookup import Lookup
from subtypist.characterize.regression import Predictor, Regression, regress
from subtypist.characterize.risk_order import FAILS, HOLDS, UNDECIDED, RiskOrder, risk_order
from subtypist.characterize.survival import SurvivalResult, by_subtype
from subtypist.characterize.variables import Variable
from subtypist.classify.calling import UNFAMILIAR, Calls
from subtypist.core.arrays import Floats, Ints
from subtypist.core.cohort import Cohort, Survival
from subtypist.core.notices import Notice, alarm, caution, note
from subtypist.core.parallel import stream
from subtypist.errors import InputError
from subtypist.pipeline.subtyping import Subtyping
from subtypist.preprocess.prepare import prepare
from subtypist.readers.survival.headings import SURVIVAL
from subtypist.settings import PrepareSettings, SurvivalSettings
from subtypist.settings.explain import Covariate

FEWEST_CALLED = 3


@dataclass(frozen=True, eq=False, repr=False)
class BiologyCheck:
    """`likeness` has an entry for each of the study's subtypes, if it could be measured."""

    verdict: str
    reason: Notice
    likeness: Floats | None = None


OTHER_TISSUE = BiologyCheck(FAILS, alarm("unlike the study"))
UNCLASSIFIED = BiologyCheck(UNDECIDED, alarm("not classified"))


@dataclass(frozen=True, eq=False, repr=False)
class PrognosisCheck:
    """Under the study's `settings`. There is no `order` where the two cohorts cannot be compared,
    and the `notices` then say why. They also tell of whatever else could not be inherited."""

    settings: SurvivalSettings
    notices: tuple[Notice, ...] = ()
    in_study: SurvivalResult | None = None
    order: RiskOrder | None = None
    regression: Regression | None = None

    @property
    def verdict(self) -> str:
        return self.order.verdict if self.order else UNDECIDED


def check_biology(subtyping: Subtyping, cohort: Cohort, calls: Calls | None) -> BiologyCheck:
    """Whether each subtype is found in the cohort, with the profile that it had. Without `calls`
    that can be refuted, but not shown."""
    n = len(cohort.samples)
    if n < FEWEST_JUDGED:
        return BiologyCheck(UNDECIDED, note("too few to judge", patients=n))
    if calls and calls.doubts.count(UNFAMILIAR) > n / 2:
        return OTHER_TISSUE
    try:
        own, theirs = shared_scores(subtyping.prepared, prepare(cohort, PrepareSettings()))
    except InputError:
        return UNCLASSIFIED
    alike = likeness(own, subtyping.labels, theirs, stream(subtyping.seed, "likeness"))
    if np.isnan(alike).any():
        return BiologyCheck(UNDECIDED, note("too few genes to judge", genes=own.shape[1]))
    # A cohort that the classifier refused gets no benefit of the doubt.
    if alike.mean() < (UNLIKE if calls else ALIKE):
        return BiologyCheck(FAILS, alarm("profiles unlike", likeness=alike.mean()), alike)
    if calls is None:
        return UNCLASSIFIED
    if subtyping.verdict in ("continuum", "trend"):
        return BiologyCheck(UNDECIDED, caution("nothing to confirm"), alike)
    labels = study_labels(subtyping, calls)
    called = np.bincount(labels[labels >= 0], minlength=subtyping.k)
    found = int(((alike >= ALIKE) & (called >= FEWEST_CALLED)).sum())
    if found < subtyping.k:
        return BiologyCheck(UNDECIDED, caution("some found", found=found, k=subtyping.k), alike)
    return BiologyCheck(HOLDS, note("all found", k=subtyping.k, likeness=alike.min()), alike)


def study_labels(subtyping: Subtyping, calls: Calls) -> Ints:
    """The calls as labels of the study's subtypes, of which the model may lack the smallest."""
    places = [*map(subtyping.subtypes.keys.index, calls.model.subtypes.keys), -1]
    labels: Ints = np.array(places)[calls.labels]
    return labels


def check_prognosis(
    subtyping: Subtyping, calls: Calls, settings: SurvivalSettings, *, same_disease: bool
) -> tuple[PrognosisCheck, Survival | None]:
    """With the cohort's survival as the study defines it, or failing that its own."""
    lookup, cohort = subtyping.lookup(), calls.cohort
    own = lookup.endpoint(settings.outcome)
    theirs, comparable, notices = _matching_endpoint(own, cohort)
    if settings.cut_off_months:
        own, theirs = (each and each.cut_off(settings.cut_off_months) for each in (own, theirs))
    reference = lookup.subtype(settings.reference, "reference")
    in_study = by_subtype(own, subtyping.labels, reference)
    check = PrognosisCheck(settings, (*notices,), in_study)
    labels = study_labels(subtyping, calls)
    if not same_disease:
        return replace(check, notices=(caution("calls mean nothing"),)), theirs
    if not (own and in_study and theirs and comparable):
        return check, theirs
    covariates, left_out = _inherited(settings.covariates, lookup, cohort)
    singled_out = lookup.subtype(settings.against_rest, "against_rest")
    rising = subtyping.is_prognostic and not subtyping.edits
    cohorts = (own, subtyping.labels), (theirs, labels)
    order = risk_order(*cohorts, covariates, singled_out, rising=rising)
    subtype = Variable("subtype", np.where(labels >= 0, labels, np.nan), subtyping.subtypes.keys)
    regression = regress(theirs, (subtype, in_study.reference), covariates)
    if left_out:
        notices.append(caution("covariates not inherited", covariates=left_out))
    return PrognosisCheck(settings, (*notices,), in_study, order, regression), theirs


def _matching_endpoint(
    own: Survival | None, cohort: Cohort
) -> tuple[Survival | None, bool, list[Notice]]:
    """The cohort's endpoint of the same name, and whether it may be compared with the study's."""
    offered = {each.endpoint: each for each in (*cohort.endpoints, cohort.survival) if each}
    if own is None or not own.events:
        return cohort.survival, False, [note("no events in study")]
    if not offered:
        return None, False, [note("no survival there")]
    if own.endpoint in offered:
        return offered[own.endpoint], True, []
    usual = cohort.survival or next(iter(offered.values()))
    if SURVIVAL in offered:
        return offered[SURVIVAL], True, [caution("endpoint unnamed there", wanted=own.endpoint)]
    if own.endpoint == SURVIVAL:
        return usual, True, [caution("endpoint unnamed in study", used=usual.endpoint)]
    return usual, False, [caution("other endpoint", wanted=own.endpoint, offered=list(offered))]


def _inherited(
    wanted: Sequence[Covariate], in_study: Lookup, cohort: Cohort
) -> tuple[list[Predictor], list[str]]:
    """Of the covariates that the study used: those that this cohort has, and the others' names."""
    there = in_study.for_cohort(cohort)
    found = {each.column: there.covariate(each) for each in wanted if in_study.covariate(each)}
    return [each for each in found.values() if each], [name for name in found if not found[name]]
