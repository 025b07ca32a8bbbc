"""From a cohort to partitions at every k, with the evidence for each."""

from dataclasses import dataclass, replace

import numpy as np

from subtypist.cluster.contract import Clustering, Task
from subtypist.cluster.evidence.choice import Evidence, weigh
from subtypist.cluster.methods import METHODS
from subtypist.core.arrays import Floats, unit_rows
from subtypist.core.cohort import Cohort
from subtypist.core.components import principal_components
from subtypist.core.parallel import stream
from subtypist.core.progress import QUIET, Progress
from subtypist.core.subtypes import UNCLASSIFIED
from subtypist.core.words import count
from subtypist.errors import InputError
from subtypist.preprocess.prepare import Prepared, prepare
from subtypist.settings import METHOD_TITLES, DiscoverSettings, Settings

FEWEST_PATIENTS = 10
PATIENTS_A_SUBTYPE = 3


@dataclass(frozen=True, eq=False)
class Discovery:
    """`clustering` and `evidence` are None where a clinical column gives the subtypes.
    `components` places each patient on the first three principal components."""

    prepared: Prepared
    settings: Settings
    components: Floats
    clustering: Clustering | None = None
    evidence: Evidence | None = None

    @property
    def cohort(self) -> Cohort:
        return self.prepared.cohort

    @property
    def ks(self) -> tuple[int, ...]:
        return tuple(self.clustering.partitions) if self.clustering else ()

    @property
    def origin(self) -> str:
        discover = self.settings.discover
        if discover.labels:
            return f"clinical column {discover.labels}"
        return METHOD_TITLES[discover.method] + (" as published" * self.settings.as_published)


def discover(cohort: Cohort, settings: Settings, progress: Progress = QUIET) -> Discovery:
    column = settings.discover.labels
    if column:
        entries = cohort.column(column, setting="labels")
        labelled = ~entries.str.casefold().isin(["", UNCLASSIFIED]).to_numpy()
        cohort = cohort.keep(labelled, f"no label in column {column}")
    _require_patients(cohort)
    prepared = prepare(cohort, settings.prepare, progress.part(0, 0.05, "Preparing genes"))
    _require_patients(prepared.cohort)
    values = prepared.for_clustering()
    components = principal_components(unit_rows(values), 3)
    if column:
        return Discovery(prepared, settings, components)
    title = METHOD_TITLES[settings.discover.method]
    clustering = cluster(
        prepared, settings.discover, progress.part(0.05, 0.8, f"Clustering: {title}")
    )
    judging = progress.part(0.8, 1, "Testing for real structure")
    evidence = weigh(values, clustering, settings.discover.seed, judging)
    return Discovery(prepared, settings, components, clustering, evidence)


def cluster(
    prepared: Prepared,
    settings: DiscoverSettings,
    progress: Progress,
    ks: tuple[int, ...] = (),
    *,
    blind: bool = False,
) -> Clustering:
    """Run one method, at the given `ks` or at all that the settings and the cohort allow."""
    cohort, method = prepared.cohort, METHODS[settings.method]
    n = len(cohort.samples)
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
    if settings.single_run:
        # A single run is the result, so it must label everyone.
        settings = replace(settings, sample_fraction=1.0)
    most = min(max(settings.max_k, settings.k), n // PATIENTS_A_SUBTYPE)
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


def _require_patients(cohort: Cohort) -> None:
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
