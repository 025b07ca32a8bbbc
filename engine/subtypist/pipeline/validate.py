"""Validate: carry the subtypes to another cohort, by the classifier and by clustering afresh."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from subtypist import __version__
from subtypist.characterize.replication import Replication, replicate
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
from subtypist.pipeline.subtyping import Subtyping
from subtypist.preprocess.prepare import prepare
from subtypist.readers.samples.barcodes import barcode

# The share of the model's genes that a cohort must measure to be called without retraining.
RETRAIN_BELOW = 0.9


@dataclass(frozen=True, eq=False, repr=False)
class Validation:
    """Without a `classification`, the `notices` say why there can be none."""

    cohort: Cohort
    classification: Classification | None = None
    replication: Replication | None = None
    notices: tuple[Notice, ...] = ()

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
        return Validation(cohort, notices=(alarm("no classifier"),))
    notices, measured = [], usable_genes(cohort)
    try:
        if sum(gene.casefold() in measured for gene in model.genes) < RETRAIN_BELOW * len(
            model.genes
        ):
            shared = measured if panel is None else measured & {gene.casefold() for gene in panel}
            model = train_model(subtyping, progress.part(0, 0.5), shared)
            accuracy = model.cross_validation.accuracy
            notices.append(note("retrained", genes=len(model.genes), accuracy=accuracy))
        classification = classify_cohort(model, cohort, _reference(subtyping, model))
    except InputError as error:
        return Validation(cohort, notices=(alarm("refused", reason=str(error)),))
    if repeated := _shared_patients(subtyping.cohort, cohort):
        notices.append(alarm("shared patients", samples=repeated))
    replication = None
    try:
        replication = _cluster_afresh(subtyping, classification.calls, progress.part(0.5, 1))
    except InputError as error:
        notices.append(caution("not clustered afresh", reason=str(error)))
    return Validation(cohort, classification, replication, tuple(notices))


def hazard_directions(
    subtyping: Subtyping, classification: Classification
) -> dict[str, tuple[float, float]]:
    """By subtype key, its hazard ratio in discovery and here, where both have one reference."""
    old, new = subtyping.survival, classification.survival
    old_keys, new_keys = subtyping.subtypes.keys, classification.calls.model.subtypes.keys
    if not old or not new or old_keys[old.reference] != new_keys[new.reference]:
        return {}
    before = {old_keys[each]: ratio for each, ratio in old.hazard_ratios.items()}
    return {
        new_keys[each]: (before[new_keys[each]].estimate[0], ratio.estimate[0])
        for each, ratio in new.hazard_ratios.items()
        if new_keys[each] in before
    }


def _reference(subtyping: Subtyping, model: Model) -> int | None:
    """Discovery's reference subtype, among those that the model kept."""
    key = subtyping.subtypes.keys[subtyping.survival.reference] if subtyping.survival else None
    return model.subtypes.keys.index(key) if key in model.subtypes.keys else None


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
    reference = subtyping.survival.reference if subtyping.survival else None
    return replicate((subtyping.prepared, subtyping.labels), prepared, fresh, calls, reference)
