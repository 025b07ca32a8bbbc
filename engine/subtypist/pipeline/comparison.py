"""Every method at every k on the same genes, judged by the same measures."""

from dataclasses import dataclass
from time import perf_counter

import numpy as np

from subtypist.characterize.survival import Curve, kaplan_meier
from subtypist.cluster.agreement import adjusted_rand
from subtypist.cluster.evidence.silhouette import silhouettes
from subtypist.cluster.methods import METHODS
from subtypist.core.arrays import Floats, Ints, simulated_p, unit_rows
from subtypist.core.cohort import Cohort
from subtypist.core.logrank import best_by_chance, logrank
from subtypist.core.parallel import stream
from subtypist.core.progress import QUIET, Progress
from subtypist.core.words import p_text
from subtypist.pipeline.discovery import Discovery, cluster
from subtypist.pipeline.subtyping import STABLE
from subtypist.settings import METHOD_TITLES, DiscoverSettings

SHUFFLES = 999


@dataclass(frozen=True, eq=False)
class Entry:
    """`seconds` is the method's time for every k together."""

    method: str
    k: int
    labels: Ints
    logrank_p: float
    adjusted_p: float
    silhouette: float
    agreement: float
    stable_share: float
    seconds: float


@dataclass(frozen=True, eq=False)
class Comparison:
    """`tests` counts every log-rank test made, those inside CSISCN's σ search included."""

    cohort: Cohort
    entries: tuple[Entry, ...]
    tests: int

    def at(self, k: int) -> list[Entry]:
        return [entry for entry in self.entries if entry.k == k]

    def agreement(self, k: int) -> Floats:
        labels = np.array([entry.labels for entry in self.at(k)])
        return np.array([adjusted_rand(np.tile(row, (len(labels), 1)), labels) for row in labels])

    def curves(self, entry: Entry) -> tuple[Curve, ...]:
        return kaplan_meier(self.cohort.survival, entry.labels) if self.cohort.survival else ()

    @property
    def headline(self) -> str:
        methods = len({entry.method for entry in self.entries})
        made = f"{len(self.entries)} clusterings by {methods} methods"
        if methods < len(METHODS):
            made += f" (the other {len(METHODS) - methods} cannot take so many patients)"
        if not self.tests:
            return f"{made}. There is no survival to compare."
        best = min(self.entries, key=lambda entry: entry.logrank_p)
        return (
            f"{made}, from {self.tests} survival comparisons. The smallest p is "
            f"{METHOD_TITLES[best.method]}'s at k = {best.k} (p "
            f"{p_text(best.logrank_p)}); adjusted "
            f"for picking the best, p {p_text(best.adjusted_p)}."
        )


def compare(discovery: Discovery, progress: Progress = QUIET) -> Comparison:
    """The study's own method keeps its settings; the others run on their defaults."""
    own, prepared, cohort = discovery.settings.discover, discovery.prepared, discovery.cohort
    n, survival = len(cohort.samples), cohort.survival
    methods = [name for name, method in METHODS.items() if n <= (method.most_patients or n)]
    runs = {}
    for method, part in progress.part(0, 0.9).each(methods):
        settings = DiscoverSettings(method=method, k=own.k, seed=own.seed, max_k=own.max_k)
        stage, start = part.part(0, 1, f"Comparing: {METHOD_TITLES[method]}"), perf_counter()
        clustering = cluster(prepared, own if method == own.method else settings, stage)
        runs[method] = clustering, perf_counter() - start

    tried = np.vstack([each.candidates(k) for each, _ in runs.values() for k in each.partitions])
    null = None
    if survival and survival.events:
        shuffling = progress.part(0.9, 1, "Adjusting for the number of comparisons")
        null = best_by_chance(survival, tried, SHUFFLES, stream(own.seed, "comparison"), shuffling)
    directions = unit_rows(prepared.for_clustering())
    entries = []
    for method, (clustering, seconds) in runs.items():
        for k, partition in clustering.partitions.items():
            p = adjusted = np.nan
            if survival and null is not None:
                p = float(logrank(survival, partition.labels[None])[1][0])
                adjusted = simulated_p(p, null)
            width = float(silhouettes(directions, partition.labels).mean())
            stable = float((partition.confidence >= STABLE).mean())
            measures = (p, adjusted, width, partition.agreement, stable, seconds)
            entries.append(Entry(method, k, partition.labels, *measures))
    return Comparison(cohort, tuple(entries), 0 if null is None else len(tried))
