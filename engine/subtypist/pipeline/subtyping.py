"""One k of a discovery: the subtypes, their survival, and what can honestly be said of them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
import pandas as pd

from subtypist.characterize.survival import SurvivalResult, by_subtype
from subtypist.cluster.contract import Partition, SigmaSearch
from subtypist.cluster.evidence.choice import SIGNIFICANT
from subtypist.cluster.evidence.dip import dips
from subtypist.core.arrays import Floats, Ints, simulated_p
from subtypist.core.cohort import Cohort
from subtypist.core.logrank import best_by_chance
from subtypist.core.parallel import stream
from subtypist.core.progress import QUIET, Progress
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import count, listing, natural_order
from subtypist.errors import InputError
from subtypist.pipeline.discovery import Discovery
from subtypist.preprocess.artefacts import Artefact, find_artefacts

STABLE = 0.8
MOST_LABELS = 40


@dataclass(frozen=True)
class Pair:
    first: int
    second: int
    dip_p: float


@dataclass(frozen=True, eq=False)
class Subtyping:
    """`adjusted_p` is there where survival helped to choose the partition."""

    discovery: Discovery
    subtypes: Subtypes
    labels: Ints
    confidence: Floats
    pairs: tuple[Pair, ...]
    survival: SurvivalResult | None
    adjusted_p: float | None = None

    @property
    def cohort(self) -> Cohort:
        return self.discovery.cohort

    @property
    def k(self) -> int:
        return len(self.subtypes)

    @property
    def partition(self) -> Partition | None:
        clustering = self.discovery.clustering
        return clustering.partitions[self.k] if clustering else None

    @property
    def search(self) -> SigmaSearch | None:
        clustering = self.discovery.clustering
        return clustering.searches[self.k] if clustering and clustering.searches else None

    @property
    def logrank_p(self) -> float | None:
        """The p to report: corrected for the search, if there was one."""
        if self.survival is None or np.isnan(self.survival.logrank_p):
            return None
        return self.survival.logrank_p if self.adjusted_p is None else self.adjusted_p

    @property
    def stable_share(self) -> float:
        return float((self.confidence >= STABLE).mean())

    @cached_property
    def artefacts(self) -> list[Artefact]:
        return find_artefacts(self.labels, self.discovery.prepared.technical_measures)

    @property
    def verdict(self) -> str:
        """given, continuum, technical, distinct, overlapping or unstable."""
        evidence = self.discovery.evidence
        if evidence is None:
            return "given"
        if evidence.structure_p >= SIGNIFICANT:
            return "continuum"
        if self.artefacts:
            return "technical"
        if self.stable_share < 0.5:
            return "unstable"
        return "distinct" if all(pair.dip_p < SIGNIFICANT for pair in self.pairs) else "overlapping"


def subtype(discovery: Discovery, progress: Progress = QUIET) -> Subtyping:
    """At the k in the settings, or else the recommended one."""
    settings, cohort = discovery.settings.discover, discovery.cohort
    clustering, evidence = discovery.clustering, discovery.evidence
    if clustering and evidence:
        k = settings.k or evidence.recommended_k
        partition = clustering.partitions[k]
        if partition.labels.max() + 1 < k:
            problem = f"Too many of its patients are identical for {k} groups to form."
            raise InputError(cohort.name, problem, "Ask for fewer subtypes.", setting="k")
        subtypes, labels, confidence = Subtypes.numbered(k), partition.labels, partition.confidence
        gaps = evidence.dips[k]
    else:
        subtypes, labels = _from_column(cohort, settings.labels)
        confidence = np.ones(len(labels))
        gaps = dips(discovery.prepared.for_clustering(), labels)
    both = combinations(range(len(subtypes)), 2)
    pairs = tuple(Pair(*pair, p) for pair, p in zip(both, gaps, strict=True))
    survival = by_subtype(cohort.survival, labels)
    adjusted_p = None
    if cohort.survival and survival and clustering and len(clustering.candidates(k)) > 1:
        rng = stream(settings.seed, f"shuffles at {k}")
        candidates = clustering.candidates(k)
        null = best_by_chance(cohort.survival, candidates, settings.permutations, rng, progress)
        adjusted_p = simulated_p(np.nan_to_num(survival.logrank_p, nan=1), null)
    return Subtyping(discovery, subtypes, labels, confidence, pairs, survival, adjusted_p)


def _from_column(cohort: Cohort, column: str) -> tuple[Subtypes, Ints]:
    entries = cohort.column(column, setting="labels")
    # "LumA" and "luma" are one class, under its commonest spelling.
    spellings = {name.casefold(): name for name in entries.value_counts().index[::-1]}
    names = sorted(spellings.values(), key=natural_order)
    if not 2 <= len(names) <= MOST_LABELS:
        raise InputError(
            cohort.name,
            f"It holds {count(len(names), 'different value')} ({listing(names)}).",
            f"Choose a column with 2 to {MOST_LABELS} classes.",
            place=f"column {column}",
            setting="labels",
        )
    codes = pd.Categorical(entries.str.casefold().map(spellings), names).codes
    return Subtypes.named(names), np.asarray(codes, dtype=int)
