"""Carry a study's subtypes to another cohort: by the classifier, and by clustering it afresh."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from subtypist import __version__
from subtypist.characterize.survival import SurvivalResult, by_subtype
from subtypist.classify.model import Model, Provenance
from subtypist.classify.training import train
from subtypist.cluster.agreement import adjusted_rand
from subtypist.core.arrays import Floats, Ints, group_means, standardise, unit_rows
from subtypist.core.cohort import Cohort
from subtypist.core.progress import QUIET, Progress
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import count, listing
from subtypist.errors import InputError
from subtypist.pipeline.classification import Classification, classify
from subtypist.pipeline.discovery import FEWEST_PATIENTS, PATIENTS_A_SUBTYPE, cluster
from subtypist.pipeline.findings import headline, survival_sentence
from subtypist.pipeline.subtyping import Subtyping
from subtypist.preprocess.prepare import Prepared, prepare

RETRAIN_BELOW = 0.9
WEAK_MATCH = 0.3
TCGA_PATIENT = re.compile(r"tcga\W\w\w\W\w{4}")


@dataclass(frozen=True, eq=False)
class Replication:
    """CSISCN's own validation: a fresh clustering with the tuned σ. Its groups take the names of
    the discovery subtypes that they resemble; `likeness` is each pair's centroid correlation."""

    labels: Ints
    confidence: Floats
    likeness: Floats
    agreement_with_classifier: float
    survival: SurvivalResult | None


@dataclass(frozen=True, eq=False)
class Validation:
    """Either a `classification`, or the `refusal` that says why there can be none."""

    cohort: Cohort
    classification: Classification | None = None
    replication: Replication | None = None
    notes: tuple[str, ...] = ()
    refusal: str = ""

    @property
    def headline(self) -> str:
        if self.classification is None:
            return "This cohort could not be classified."
        survival = self.classification.survival
        return " ".join(
            [self.classification.headline, *[survival_sentence(survival)] * bool(survival)]
        )

    @property
    def warnings(self) -> list[str]:
        return (
            [*self.classification.warnings, *self.notes] if self.classification else [self.refusal]
        )


def train_model(
    subtyping: Subtyping, progress: Progress = QUIET, panel: Collection[str] | None = None
) -> Model:
    discovery, cohort = subtyping.discovery, subtyping.cohort
    seed = discovery.settings.discover.seed
    provenance = Provenance(
        cohort.name, discovery.origin, headline(subtyping), seed, __version__, cohort.simulated
    )
    return train(
        discovery.prepared, subtyping.labels, subtyping.subtypes, provenance, progress, panel
    )


def validate(
    subtyping: Subtyping,
    model: Model,
    cohort: Cohort,
    progress: Progress = QUIET,
    panel: Collection[str] | None = None,
) -> Validation:
    notes = []
    varying = np.fmax.reduce(cohort.expression.values) > np.fmin.reduce(cohort.expression.values)
    usable = varying | (len(cohort.samples) < FEWEST_PATIENTS)
    measured = {
        gene.casefold() for gene, kept in zip(cohort.expression.genes, usable, strict=True) if kept
    }
    try:
        if np.mean([gene.casefold() in measured for gene in model.genes]) < RETRAIN_BELOW:
            shared = measured if panel is None else measured & {gene.casefold() for gene in panel}
            model = train_model(subtyping, progress.part(0, 0.5), shared)
            notes.append(
                f"The classifier was retrained on {count(len(model.genes), 'gene')} that both "
                f"cohorts measure (cross-validated accuracy {model.cross_validation.accuracy:.0%})."
            )
        classification = classify(model, cohort, _reference(subtyping, model))
    except InputError as error:
        return Validation(cohort, refusal=str(error))
    if repeated := _shared_patients(subtyping.cohort, cohort):
        notes.append(
            f"{count(len(repeated), 'patient')} here may also be in the discovery cohort, so this "
            f"is not an independent validation: {listing(repeated)}."
        )
    replication = None
    try:
        replication = _replicate(subtyping, classification, progress.part(0.5, 1))
    except InputError as error:
        notes.append(f"The cohort could not be clustered afresh. {error}")
    notes += weak_matches(replication, subtyping.subtypes)
    return Validation(cohort, classification, replication, tuple(notes))


def weak_matches(replication: Replication | None, subtypes: Subtypes) -> list[str]:
    if replication is None or replication.likeness.min() >= WEAK_MATCH:
        return []
    weak = np.array(subtypes.names)[replication.likeness < WEAK_MATCH]
    return [f"The fresh clustering found nothing much like {listing(weak)}."]


def hazard_directions(
    subtyping: Subtyping, classification: Classification
) -> dict[str, tuple[float, float]]:
    """Each subtype's hazard ratio in discovery and here, where both have the same reference."""
    old, new = subtyping.survival, classification.survival
    names = classification.calls.model.subtypes.names
    if not old or not new or subtyping.subtypes.names[old.reference] != names[new.reference]:
        return {}
    before = {subtyping.subtypes.names[each]: ratio for each, ratio in old.hazard_ratios.items()}
    return {
        names[each]: (before[names[each]].estimate[0], ratio.estimate[0])
        for each, ratio in new.hazard_ratios.items()
        if names[each] in before
    }


def _reference(subtyping: Subtyping, model: Model) -> int | None:
    """Discovery's reference subtype, among those that the model kept."""
    name = subtyping.subtypes.names[subtyping.survival.reference] if subtyping.survival else None
    return model.subtypes.names.index(name) if name in model.subtypes.names else None


def _shared_patients(discovery: Cohort, cohort: Cohort) -> list[str]:
    def patient(sample: str) -> str:
        barcode = TCGA_PATIENT.match(sample.casefold())
        return re.sub(r"\W", "-", barcode[0] if barcode else sample.casefold())

    known = {patient(sample) for sample in discovery.samples}
    return [sample for sample in cohort.samples if patient(sample) in known]


def _replicate(
    subtyping: Subtyping, classification: Classification, progress: Progress
) -> Replication | None:
    from scipy.optimize import linear_sum_assignment

    cohort, settings, k = classification.calls.cohort, subtyping.discovery.settings, subtyping.k
    if subtyping.search is None or len(cohort.samples) < max(
        FEWEST_PATIENTS, PATIENTS_A_SUBTYPE * k
    ):
        return None
    prepared = prepare(cohort, replace(settings.prepare, batch=""))
    # Survival is what is being tested here, so it cannot pick a run: the runs are merged.
    fixed = replace(settings.discover, sigmas=(subtyping.search.sigma,), merge_runs=True, k=k)
    fresh = cluster(prepared, fixed, progress, (k,), blind=True).partitions[k]

    genes = sorted(set(prepared.genes) & set(subtyping.discovery.prepared.genes))
    if len(genes) < 2:
        return None
    found = _centroids(prepared, fresh.labels, k, genes)
    likeness = found @ _centroids(subtyping.discovery.prepared, subtyping.labels, k, genes).T
    groups, matched = linear_sum_assignment(likeness, maximize=True)
    clustered = np.isin(cohort.samples, prepared.cohort.samples)
    labels, confidence = np.full(len(clustered), -1), np.zeros(len(clustered))
    labels[clustered], confidence[clustered] = matched[fresh.labels], fresh.confidence
    reference = subtyping.survival.reference if subtyping.survival else None
    return Replication(
        labels,
        confidence,
        likeness[groups, matched][np.argsort(matched)],
        float(adjusted_rand(labels, classification.calls.nearest)[0]),
        by_subtype(cohort.survival, labels, reference),
    )


def _centroids(prepared: Prepared, labels: Ints, k: int, genes: list[str]) -> Floats:
    column = {gene: index for index, gene in enumerate(prepared.genes)}
    scores = standardise(prepared.values[:, [column[gene] for gene in genes]])
    means = group_means(scores, labels, k)
    return unit_rows(means - means.mean(axis=1, keepdims=True))
