"""Run a method on a prepared cohort, within what the cohort and the method allow."""

from dataclasses import replace

import numpy as np

from subtypist.cluster.consensus import at_each_k
from subtypist.cluster.contract import Clustering, Partition, Proposal, Task
from subtypist.cluster.geometry import POINT_DISTANCES, as_points
from subtypist.cluster.held_out import held_out_calls
from subtypist.cluster.methods import METHODS
from subtypist.cluster.mixture import dimensions
from subtypist.cluster.resample import drawn
from subtypist.core.cohort import Cohort
from subtypist.core.components import principal_components
from subtypist.core.parallel import stream
from subtypist.core.progress import Progress
from subtypist.core.words import count
from subtypist.errors import InputError
from subtypist.preprocess.prepare import Prepared
from subtypist.settings import METHOD_TITLES, PROGNOSTIC, DiscoverSettings

FEWEST_PATIENTS = 10
PATIENTS_A_SUBTYPE = 3
FEWEST_JUDGING_RUNS = 25
FEWEST_EVENTS = 10


def cluster(
    prepared: Prepared,
    settings: DiscoverSettings,
    progress: Progress,
    ks: tuple[int, ...] = (),
    *,
    blind: bool = False,
) -> Clustering:
    """Partitions at the given `ks`, or at all that are allowed. A `blind` run sees no survival."""
    cohort, method = prepared.cohort, METHODS[settings.method]
    _require_feasible(cohort, settings)
    if settings.single_run:
        # A single run is the result, so it must label everyone.
        settings = replace(settings, sample_fraction=1.0)
    most = min(max(settings.max_k, settings.k), len(cohort.samples) // PATIENTS_A_SUBTYPE)
    task = Task(
        prepared.for_clustering(),
        ks or tuple(range(2, most + 1)),
        settings.runs or method.runs,
        settings,
        None if blind else cohort.survival,
        stream(settings.seed, settings.method),
        progress,
    )
    if drawn(task) < task.n or settings.method == PROGNOSTIC:
        clustering = method.run(task)
        return _judged(clustering, clustering.partitions, task)
    clustering = method.run(replace(task, progress=progress.part(0, 0.5)))
    resampled = _resampled(clustering, replace(task, progress=progress.part(0.5, 1)))
    return _judged(clustering, resampled, task)


def _judged(clustering: Clustering, resampled: dict[int, Partition], task: Task) -> Clustering:
    """With the calls of the patients whom the `resampled` runs held out."""
    values, distance = clustering.as_seen(task.values), task.settings.distance
    points = as_points(values, distance) if distance in POINT_DISTANCES else values
    components = principal_components(points, dimensions(task.n, max(task.ks)))

    def judge(_: int, k: int) -> Partition:
        proposal, runs = clustering.partitions[k], resampled[k]
        assert isinstance(proposal, Proposal) and isinstance(runs, Proposal)
        return proposal.judged(held_out_calls(components, runs.votes, proposal.labels))

    return replace(clustering, partitions=at_each_k(task, judge))


def _resampled(clustering: Clustering, task: Task) -> dict[int, Partition]:
    """Runs on everyone hold nobody out, so the method is run again, at each σ that it chose."""
    usual = replace(
        task.settings, sample_fraction=DiscoverSettings.sample_fraction, merge_runs=True
    )
    searches = clustering.searches
    partitions: dict[int, Partition] = {}
    sigmas = {k: (searches[k].sigma,) if searches else usual.sigmas for k in task.ks}
    for chosen, progress in task.progress.each(sorted(set(sigmas.values()))):
        again = replace(
            task,
            ks=tuple(k for k in task.ks if sigmas[k] == chosen),
            runs=max(task.runs, FEWEST_JUDGING_RUNS),
            settings=replace(usual, sigmas=chosen),
            survival=None,
            progress=progress,
        )
        partitions |= METHODS[usual.method].run(again).partitions
    return partitions


def require_patients(cohort: Cohort) -> None:
    """Refuse a cohort that is too small, saying where its other samples went."""
    if len(cohort.samples) < FEWEST_PATIENTS:
        lost = "".join(
            f" {len(each.samples)} left out: {each.reason}."
            for each in cohort.exclusions
            if not np.isin(each.samples, cohort.samples).any()
        )
        raise InputError(
            cohort.name,
            f"{count(len(cohort.samples), 'patient')} cannot show subtypes.{lost}",
            f"Use at least {FEWEST_PATIENTS}, or classify them with a saved model.",
        )


def _require_feasible(cohort: Cohort, settings: DiscoverSettings) -> None:
    method, n = METHODS[settings.method], len(cohort.samples)
    if settings.k == 1 or settings.k > n // PATIENTS_A_SUBTYPE:
        raise InputError(
            cohort.name,
            f"{count(n, 'patient')} cannot be split into {count(settings.k, 'subtype')}.",
            f"Ask for 2 to {n // PATIENTS_A_SUBTYPE}.",
            setting="k",
        )
    events = cohort.survival.events if cohort.survival else 0
    if settings.method == PROGNOSTIC and events < FEWEST_EVENTS:
        raise InputError(
            cohort.name,
            f"Survival must choose the genes of risk groups, and has {count(events, 'event')}.",
            f"Give a clinical table with at least {FEWEST_EVENTS}, or use another method.",
            setting="method",
        )
    if method.most_patients and n > method.most_patients:
        minutes = (n / method.most_patients) ** method.growth
        raise InputError(
            cohort.name,
            f"{METHOD_TITLES[settings.method]} is limited to {method.most_patients:,} patients; "
            f"{n:,} would take about {count(round(minutes), 'minute')}, and several GB of memory.",
            "Use the ensemble, CSISCN, ELM-CC or k-means, which grow in step with the cohort.",
            setting="method",
        )
