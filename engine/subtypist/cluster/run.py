"""Run a method on a prepared cohort, within what the cohort and the method allow."""

from dataclasses import replace

import numpy as np

from subtypist.cluster.contract import Clustering, Task
from subtypist.cluster.methods import METHODS
from subtypist.core.cohort import Cohort
from subtypist.core.parallel import stream
from subtypist.core.progress import Progress
from subtypist.core.words import count
from subtypist.errors import InputError
from subtypist.preprocess.prepare import Prepared
from subtypist.settings import METHOD_TITLES, DiscoverSettings

FEWEST_PATIENTS = 10
PATIENTS_A_SUBTYPE = 3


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
    return method.run(task)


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
    if method.most_patients and n > method.most_patients:
        minutes = (n / method.most_patients) ** method.growth
        raise InputError(
            cohort.name,
            f"{METHOD_TITLES[settings.method]} is limited to {method.most_patients:,} patients; "
            f"{n:,} would take about {count(round(minutes), 'minute')}, and several GB of memory.",
            "Use the ensemble, CSISCN, ELM-CC or k-means, which grow in step with the cohort.",
            setting="method",
        )
