"""Discover: from a cohort to its subtypes, with the evidence for them."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from subtypist.characterize.lookup import Lookup
from subtypist.characterize.survival import SurvivalResult, by_subtype
from subtypist.cluster.contract import Clustering, Partition, SigmaSearch
from subtypist.cluster.evidence.choice import Evidence, weigh
from subtypist.cluster.evidence.dip import dips
from subtypist.cluster.evidence.verdict import verdict
from subtypist.cluster.given import given_subtypes, labelled_patients
from subtypist.cluster.run import cluster, require_patients
from subtypist.core.arrays import Floats, Ints, simulated_p, unit_rows
from subtypist.core.cohort import Cohort
from subtypist.core.components import principal_components
from subtypist.core.logrank import best_by_chance
from subtypist.core.notices import Notice, note
from subtypist.core.parallel import stream
from subtypist.core.progress import QUIET, Progress
from subtypist.core.subtypes import Subtypes
from subtypist.errors import InputError
from subtypist.preprocess.artefacts import Artefact, find_artefacts
from subtypist.preprocess.prepare import Prepared, prepare
from subtypist.settings import METHOD_TITLES, Settings


@dataclass(frozen=True)
class Pair:
    """Two subtypes, and whether patients thin out between them."""

    first: int
    second: int
    dip_p: float


@dataclass(frozen=True, eq=False)
class Subtyping:
    """A cohort's subtypes at one k. `labels` and `confidence` have an entry for each patient, and
    `components` places each on the first three principal components.

    `clustering` and `evidence` cover every k, and are None where a clinical column gives the
    subtypes. `adjusted_p` is there where survival helped to choose the partition.
    """

    prepared: Prepared
    settings: Settings
    components: Floats
    subtypes: Subtypes
    labels: Ints
    confidence: Floats
    pairs: tuple[Pair, ...]
    finding: Notice
    survival: SurvivalResult | None
    clustering: Clustering | None = None
    evidence: Evidence | None = None
    adjusted_p: float | None = None

    def __repr__(self) -> str:
        return f"<Subtyping: {self.k} groups in {len(self.labels):,} patients, {self.verdict}>"

    @property
    def cohort(self) -> Cohort:
        return self.prepared.cohort

    @property
    def k(self) -> int:
        return len(self.subtypes)

    @property
    def ks(self) -> tuple[int, ...]:
        """Every k that was computed."""
        return tuple(self.clustering.partitions) if self.clustering else ()

    @property
    def seed(self) -> int:
        return self.settings.discover.seed

    @property
    def verdict(self) -> str:
        """given, continuum, technical, unstable, overlapping or distinct."""
        return self.finding.kind

    @property
    def artefacts(self) -> list[Artefact]:
        return find_artefacts(self.labels, self.prepared.technical_measures)

    @property
    def partition(self) -> Partition | None:
        return self.clustering.partitions[self.k] if self.clustering else None

    @property
    def search(self) -> SigmaSearch | None:
        searches = self.clustering.searches if self.clustering else None
        return searches[self.k] if searches else None

    @property
    def logrank_p(self) -> float | None:
        """The p to report: corrected for the search, if there was one."""
        if self.survival is None or np.isnan(self.survival.logrank_p):
            return None
        return self.survival.logrank_p if self.adjusted_p is None else self.adjusted_p

    def lookup(self, *, strict: bool = False) -> Lookup:
        """Finds the subtypes, columns and genes that the user's choices name."""
        return Lookup(self.prepared, self.subtypes, self.settings.discover.labels, strict=strict)


def find_subtypes(cohort: Cohort, settings: Settings, progress: Progress = QUIET) -> Subtyping:
    """Preprocess, cluster at every k, weigh the evidence, and take the k asked for or else the
    recommended one."""
    chosen = settings.discover
    if chosen.labels:
        cohort = labelled_patients(cohort, chosen.labels)
    require_patients(cohort)
    prepared = prepare(cohort, settings.prepare, progress.part(0, 0.05, "Preparing genes"))
    require_patients(prepared.cohort)
    values = prepared.for_clustering()
    components = principal_components(unit_rows(values), 3)
    if chosen.labels:
        return _from_column(prepared, settings, components)
    stage = f"Clustering: {METHOD_TITLES[chosen.method]}"
    clustering = cluster(prepared, chosen, progress.part(0.05, 0.7, stage))
    judging = progress.part(0.7, 0.85, "Testing for real structure")
    evidence = weigh(values, clustering, chosen.seed, judging)
    comparing = progress.part(0.85, 1, "Comparing survival")
    return _from_clustering(prepared, settings, components, clustering, evidence, comparing)


def at_k(subtyping: Subtyping, k: int, progress: Progress = QUIET) -> Subtyping:
    """Another k that was computed, or with 0 the recommended one."""
    settings = replace(subtyping.settings, discover=replace(subtyping.settings.discover, k=k))
    clustering, evidence = subtyping.clustering, subtyping.evidence
    if clustering is None or evidence is None:
        return replace(subtyping, settings=settings)
    prepared, components = subtyping.prepared, subtyping.components
    return _from_clustering(prepared, settings, components, clustering, evidence, progress)


def _from_column(prepared: Prepared, settings: Settings, components: Floats) -> Subtyping:
    column = settings.discover.labels
    subtypes, labels = given_subtypes(prepared.cohort, column)
    return Subtyping(
        prepared,
        settings,
        components,
        subtypes,
        labels,
        confidence=np.ones(len(labels)),
        pairs=_pairs(len(subtypes), dips(prepared.for_clustering(), labels)),
        finding=note("given", k=len(subtypes), patients=len(labels), column=column),
        survival=by_subtype(prepared.cohort.survival, labels),
    )


def _from_clustering(
    prepared: Prepared,
    settings: Settings,
    components: Floats,
    clustering: Clustering,
    evidence: Evidence,
    progress: Progress,
) -> Subtyping:
    chosen, cohort = settings.discover, prepared.cohort
    k = chosen.k or evidence.recommended_k
    partition, candidates = clustering.partitions[k], clustering.candidates(k)
    if partition.labels.max() + 1 < k:
        problem = f"Too many of its patients are identical for {k} groups to form."
        raise InputError(cohort.name, problem, "Ask for fewer subtypes.", setting="k")
    artefacts = find_artefacts(partition.labels, prepared.technical_measures)
    survival, adjusted_p = by_subtype(cohort.survival, partition.labels), None
    if cohort.survival and survival and len(candidates) > 1:
        rng = stream(chosen.seed, f"shuffles at {k}")
        null = best_by_chance(cohort.survival, candidates, chosen.permutations, rng, progress)
        adjusted_p = simulated_p(np.nan_to_num(survival.logrank_p, nan=1), null)
    return Subtyping(
        prepared,
        settings,
        components,
        Subtypes.numbered(k),
        partition.labels,
        partition.confidence,
        pairs=_pairs(k, evidence.dips[k]),
        finding=verdict(partition, evidence.structure_p, evidence.dips[k], artefacts),
        survival=survival,
        clustering=clustering,
        evidence=evidence,
        adjusted_p=adjusted_p,
    )


def _pairs(k: int, dip_ps: tuple[float, ...]) -> tuple[Pair, ...]:
    both = combinations(range(k), 2)
    return tuple(Pair(first, second, p) for (first, second), p in zip(both, dip_ps, strict=True))
