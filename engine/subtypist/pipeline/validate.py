"""Validate: carry the subtypes to another cohort, by the classifier and by clustering afresh."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from subtypist import __version__
from subtypist.characterize.replication import Replication, replicate
from subtypist.characterize.risk_order import FAILS
from subtypist.characterize.survival import by_subtype
from subtypist.classify.calibration import OtherTissue
from subtypist.classify.calling import Calls
from subtypist.classify.matching import usable_genes
from subtypist.classify.model import Model, Provenance
from subtypist.classify.training import train
from subtypist.cluster.run import FEWEST_PATIENTS, PATIENTS_A_SUBTYPE, cluster
from subtypist.core.cohort import Cohort
from subtypist.core.notices import Notice, alarm, caution, note
from subtypist.core.progress import QUIET, Progress
from subtypist.core.subtypes import Subtypes
from subtypist.errors import InputError
from subtypist.pipeline.classify import Classification, classify_cohort
from subtypist.pipeline.confirm import (
    OTHER_TISSUE,
    UNCLASSIFIED,
    BiologyCheck,
    PrognosisCheck,
    check_biology,
    check_prognosis,
)
from subtypist.pipeline.subtyping import Subtyping
from subtypist.preprocess.prepare import prepare
from subtypist.readers.samples.barcodes import barcode
from subtypist.readers.samples.filters import inherit_filter
from subtypist.settings import SurvivalSettings

# The share of the model's genes that a cohort must measure to be called without retraining.
RETRAIN_BELOW = 0.9


@dataclass(frozen=True, eq=False, repr=False)
class Validation:
    """Without a `classification`, the `notices` say why there can be none. It is of those
    patients of the `cohort` who pass the study's filter. `prognosis` is None until
    `with_prognosis`. A validation saved in format 1 or 2 has neither verdict."""

    cohort: Cohort
    classification: Classification | None = None
    replication: Replication | None = None
    notices: tuple[Notice, ...] = ()
    biology: BiologyCheck | None = None
    prognosis: PrognosisCheck | None = None

    def awaits(self, settings: SurvivalSettings) -> bool:
        """Whether its prognosis is still to be judged under these settings."""
        judged = self.prognosis is not None and self.prognosis.settings == settings
        return bool(self.biology and self.classification) and not judged

    def labelled_as(self, subtypes: Subtypes) -> "Validation":
        classification = self.classification and self.classification.labelled_as(subtypes)
        return replace(self, classification=classification)


def train_model(
    subtyping: Subtyping, progress: Progress = QUIET, panel: Collection[str] | None = None
) -> Model:
    """A classifier of these subtypes. `panel` restricts its genes."""
    cohort, origin = subtyping.cohort, subtyping.settings.origin
    provenance = Provenance(
        cohort.name, origin, subtyping.finding, subtyping.seed, __version__, cohort.simulated
    )
    labels, subtypes = subtyping.labels, subtyping.subtypes
    return train(subtyping.prepared, labels, subtypes, provenance, progress, panel)


def validate_cohort(
    subtyping: Subtyping,
    model: Model | None,
    cohort: Cohort,
    progress: Progress = QUIET,
    panel: Collection[str] | None = None,
) -> Validation:
    """A cohort that cannot be classified gives a validation that says so, not an error."""
    if model is None:
        return Validation(cohort, notices=(alarm("no classifier"),), biology=UNCLASSIFIED)
    chosen, notices = _filtered(cohort, subtyping.cohort.filter)
    measured = usable_genes(chosen)
    try:
        if sum(gene.casefold() in measured for gene in model.genes) < RETRAIN_BELOW * len(
            model.genes
        ):
            shared = measured if panel is None else measured & {gene.casefold() for gene in panel}
            model = train_model(subtyping, progress.part(0, 0.5), shared)
            accuracy = model.cross_validation.accuracy
            notices.append(note("retrained", genes=len(model.genes), accuracy=accuracy))
        classification = classify_cohort(model, chosen)
    except InputError as error:
        foreign = isinstance(error, OtherTissue)
        biology = OTHER_TISSUE if foreign else check_biology(subtyping, chosen, None)
        return Validation(cohort, notices=(alarm("refused", reason=str(error)),), biology=biology)
    if repeated := _shared_patients(subtyping.cohort, chosen):
        notices.append(alarm("shared patients", samples=repeated))
    replication = None
    try:
        replication = _cluster_afresh(subtyping, classification.calls, progress.part(0.5, 1))
    except InputError as error:
        notices.append(caution("not clustered afresh", reason=str(error)))
    biology = check_biology(subtyping, chosen, classification.calls)
    return Validation(cohort, classification, replication, tuple(notices), biology)


def with_prognosis(
    validation: Validation, subtyping: Subtyping, settings: SurvivalSettings
) -> Validation:
    """With all of its survival on the study's endpoint, cut-off and reference."""
    found, fresh, biology = validation.classification, validation.replication, validation.biology
    if not (found and biology and validation.awaits(settings)):
        return validation
    calls = found.calls
    check, survival = check_prognosis(
        subtyping, calls, settings, same_disease=biology.verdict != FAILS
    )
    reference = check.in_study.reference if check.in_study else None
    keys = calls.model.subtypes.keys
    key = None if reference is None else subtyping.subtypes.keys[reference]
    if len(calls.labels) > 1:
        own = keys.index(key) if key in keys else None
        found = replace(found, survival=by_subtype(survival, calls.labels, own))
    fresh = fresh and replace(fresh, survival=by_subtype(survival, fresh.labels, reference))
    return replace(validation, classification=found, replication=fresh, prognosis=check)


def hazard_directions(
    subtyping: Subtyping, validation: Validation
) -> dict[str, tuple[float, float]]:
    """By subtype key, its hazard ratio in discovery and here, where both have one endpoint and one
    reference."""
    found, check = validation.classification, validation.prognosis
    if found is None or (check and not check.order):
        return {}
    old, new = check.in_study if check else subtyping.survival, found.survival
    old_keys, new_keys = subtyping.subtypes.keys, found.calls.model.subtypes.keys
    if not old or not new or old_keys[old.reference] != new_keys[new.reference]:
        return {}
    before = {old_keys[each]: ratio for each, ratio in old.hazard_ratios.items()}
    return {
        new_keys[each]: (before[new_keys[each]].estimate[0], ratio.estimate[0])
        for each, ratio in new.hazard_ratios.items()
        if new_keys[each] in before
    }


def _filtered(cohort: Cohort, conditions: str) -> tuple[Cohort, list[Notice]]:
    """A filter that the user gave this cohort takes the place of the study's."""
    if cohort.filter:
        differs = cohort.filter != conditions
        return cohort, [caution("own filter", filter=cohort.filter)] if differs else []
    chosen, left = inherit_filter(cohort, conditions)
    return chosen, [caution("filter not inherited", conditions=left)] if left else []


def _shared_patients(discovery: Cohort, cohort: Cohort) -> list[str]:
    def patient(sample: str) -> str:
        code = barcode(sample)
        return code.patient if code else re.sub(r"\W", "-", sample.casefold())

    known = {patient(sample) for sample in discovery.samples}
    return [sample for sample in cohort.samples if patient(sample) in known]


def _cluster_afresh(subtyping: Subtyping, calls: Calls, progress: Progress) -> Replication | None:
    settings, k = subtyping.settings, subtyping.k
    fewest = max(FEWEST_PATIENTS, PATIENTS_A_SUBTYPE * k)
    if subtyping.search is None or len(calls.cohort.samples) < fewest:
        return None
    prepared = prepare(calls.cohort, replace(settings.prepare, batch=""))
    # Survival is what is being tested here, so it cannot pick a run: the runs are merged.
    fixed = replace(settings.discover, sigmas=(subtyping.search.sigma,), merge_runs=True, k=k)
    fresh = cluster(prepared, fixed, progress, (k,), blind=True).partitions[k]
    return replicate((subtyping.prepared, subtyping.labels), prepared, fresh, calls)
