"""Discover: from a cohort to its subtypes, with the evidence for them."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations

import numpy as np

from subtypist.characterize.cox import concordance
from subtypist.characterize.survival import by_subtype
from subtypist.cluster.by_hand import Groups
from subtypist.cluster.contract import Clustering
from subtypist.cluster.evidence.choice import Evidence, weigh
from subtypist.cluster.evidence.dip import dip_p, slice_one_trend
from subtypist.cluster.evidence.verdict import verdict, verdict_on_risk
from subtypist.cluster.families import find_families, grow
from subtypist.cluster.given import given_subtypes, labelled_patients
from subtypist.cluster.run import cluster, require_patients
from subtypist.core.arrays import Floats, Ints, simulated_p, unit_rows
from subtypist.core.cohort import Cohort
from subtypist.core.components import principal_components
from subtypist.core.logrank import best_by_chance
from subtypist.core.notices import Notice, Severity, alarm, note
from subtypist.core.parallel import stream
from subtypist.core.progress import QUIET, Progress
from subtypist.core.subtypes import Subtypes
from subtypist.errors import InputError
from subtypist.pipeline.subtyping import Pair, Subtyping
from subtypist.preprocess.prepare import Prepared, prepare
from subtypist.settings import METHOD_TITLES, Settings


def discover(cohort: Cohort, settings: Settings, progress: Progress = QUIET) -> Subtyping:
    """Preprocess, then take the subtypes from a clinical column or from a clustering."""
    column = settings.discover.labels
    if column:
        cohort = labelled_patients(cohort, column)
    require_patients(cohort)
    prepared = prepare(cohort, settings.prepare, progress.part(0, 0.05, "Preparing genes"))
    require_patients(prepared.cohort)
    if column:
        return _at_level(prepared, settings, _components(prepared.for_clustering()))
    return clustered(prepared, settings, progress.part(0.05, 1))


def clustered(
    prepared: Prepared, settings: Settings, progress: Progress, *, blind: bool = False
) -> Subtyping:
    """Cluster at every k, weigh the evidence, and take the k asked for or else the recommended
    one. A `blind` clustering sees no survival."""
    chosen = settings.discover
    stage = progress.part(0, 0.7, f"Clustering: {METHOD_TITLES[chosen.method]}")
    clustering = cluster(prepared, chosen, stage, blind=blind)
    values = clustering.as_seen(prepared.for_clustering())
    judging = progress.part(0.7, 0.85, "Testing for real structure")
    evidence = weigh(values, clustering, chosen.seed, judging)
    comparing = progress.part(0.85, 1, "Comparing survival")
    return _at_level(prepared, settings, _components(values), clustering, evidence, comparing)


def at_k(subtyping: Subtyping, k: int, progress: Progress = QUIET) -> Subtyping:
    """Another k that was computed, or with 0 the recommended one, without any edits."""
    settings = subtyping.settings.unedited.changed({"k": k})
    found = subtyping.clustering, subtyping.evidence
    return _at_level(subtyping.prepared, settings, subtyping.components, *found, progress)


def described(
    subtyping: Subtyping,
    values: Floats,
    groups: Groups,
    dips: Mapping[tuple[int, int], float],
    progress: Progress,
) -> Subtyping:
    """With these groups, and all that follows from them. `values` are the subtyping's own, and
    `dips` has those already known."""
    labels = groups.labels
    dips = {
        (a, b): dips[a, b] if (a, b) in dips else dip_p(values[labels == a], values[labels == b])
        for a, b in combinations(range(subtyping.k), 2)
    }
    subtyping = replace(
        subtyping,
        labels=labels,
        confidence=groups.confidence,
        held_out=groups.held_out,
        pairs=tuple(Pair(*pair, p) for pair, p in dips.items()),
        survival=by_subtype(subtyping.cohort.survival, labels),
    )
    subtyping = replace(
        subtyping, tree=grow(values, labels, groups.lineages, dips, subtyping.comeback)
    )
    subtyping = replace(subtyping, adjusted_p=_adjusted_p(subtyping, progress))
    return replace(subtyping, finding=_finding(subtyping, values))


def _components(values: Floats) -> Floats:
    return principal_components(unit_rows(values), 3)


def _at_level(
    prepared: Prepared,
    settings: Settings,
    components: Floats,
    clustering: Clustering | None = None,
    evidence: Evidence | None = None,
    progress: Progress = QUIET,
) -> Subtyping:
    held_out, dips = None, {}
    if clustering and evidence:
        k = settings.discover.k or evidence.recommended_k
        partition, subtypes = clustering.partitions[k], Subtypes.numbered(k)
        labels, confidence, held_out = partition.labels, partition.confidence, partition.held_out
        if labels.max() + 1 < k:
            problem = f"Too many of its patients are identical for {k} groups to form."
            raise InputError(prepared.cohort.name, problem, "Ask for fewer subtypes.", setting="k")
        dips = dict(zip(combinations(range(k), 2), evidence.dips[k], strict=True))
    else:
        subtypes, labels = given_subtypes(prepared.cohort, settings.discover.labels)
        confidence = np.ones(len(labels))
    bare = Subtyping(
        prepared,
        settings,
        components,
        subtypes,
        labels,
        confidence,
        pairs=(),
        finding=_as_given(settings, labels),
        survival=None,
        clustering=clustering,
        evidence=evidence,
    )
    values = bare.values()
    groups = Groups(labels, confidence, held_out, find_families(values, labels))
    return described(bare, values, groups, dips, progress)


def _as_given(settings: Settings, labels: Ints) -> Notice:
    k, column = int(labels.max()) + 1, settings.discover.labels
    return note("given", k=k, patients=len(labels), column=column)


def _finding(subtyping: Subtyping, values: Floats) -> Notice:
    partition, evidence, tree = subtyping.partition, subtyping.evidence, subtyping.tree
    survival, p = subtyping.cohort.survival, subtyping.adjusted_p
    if subtyping.is_prognostic and survival and p is not None and not subtyping.edits:
        c_index = concordance(survival.keep(survival.known), subtyping.labels[survival.known])
        finding = verdict_on_risk(subtyping.k, c_index, p, subtyping.artefacts)
    elif partition and evidence and tree:
        one_trend = slice_one_trend(values, subtyping.labels)
        facts = subtyping.comeback, evidence.structure_p, subtyping.artefacts
        finding = verdict(partition, tree, *facts, one_trend=one_trend)
    else:
        finding = _as_given(subtyping.settings, subtyping.labels)
    for inner in filter(None, (edit.finding for edit in subtyping.edits)):
        if inner.kind == "continuum" and finding.severity < Severity.ALARM:
            return alarm("unsupported", k=subtyping.k, p=inner.values["p"])
    return finding


def _adjusted_p(subtyping: Subtyping, progress: Progress) -> float | None:
    """Where survival chose the genes, or among several clusterings: the chance of doing as well
    by luck."""
    clustering, survival, level = subtyping.clustering, subtyping.cohort.survival, subtyping.level
    if not (clustering and survival and subtyping.survival):
        return None
    p = float(np.nan_to_num(subtyping.survival.logrank_p, nan=1))
    if clustering.prediction_p is not None:
        return max(p, clustering.prediction_p)
    if len(clustering.candidates(level)) == 1:
        return None
    tried = np.vstack([clustering.candidates(level), *[subtyping.labels] * bool(subtyping.edits)])
    rng = stream(subtyping.seed, f"shuffles at {level}")
    null = best_by_chance(survival, tried, subtyping.settings.discover.permutations, rng, progress)
    return simulated_p(p, null)
