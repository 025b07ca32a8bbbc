"""Several methods' clusterings of the same genes, judged by the same measures."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from subtypist.characterize.survival import Curve, kaplan_meier
from subtypist.cluster.agreement import adjusted_rand
from subtypist.cluster.contract import Clustering
from subtypist.cluster.evidence.silhouette import silhouettes
from subtypist.core.arrays import Floats, Ints, simulated_p, unit_rows
from subtypist.core.cohort import Cohort
from subtypist.core.logrank import best_by_chance, logrank
from subtypist.core.progress import Progress
from subtypist.preprocess.prepare import Prepared

SHUFFLES = 999


@dataclass(frozen=True, eq=False, repr=False)
class Entry:
    """One method at one k. `seconds` is the method's time for every k together."""

    method: str
    k: int
    labels: Ints
    logrank_p: float
    adjusted_p: float
    silhouette: float
    agreement: float
    stable_share: float
    seconds: float


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """`tests` counts every log-rank test made, those inside CSISCN's σ search included."""

    cohort: Cohort
    entries: tuple[Entry, ...]
    tests: int

    def at(self, k: int) -> list[Entry]:
        """Each method's entry at this k."""
        return [entry for entry in self.entries if entry.k == k]

    def agreement(self, k: int) -> Floats:
        """(methods, methods) adjusted Rand indices."""
        labels = np.array([entry.labels for entry in self.at(k)])
        return np.array([adjusted_rand(np.tile(row, (len(labels), 1)), labels) for row in labels])

    def curves(self, entry: Entry) -> tuple[Curve, ...]:
        """The Kaplan-Meier curves of an entry's groups. There are none without survival."""
        return kaplan_meier(self.cohort.survival, entry.labels) if self.cohort.survival else ()


def judge(
    prepared: Prepared,
    runs: Mapping[str, tuple[Clustering, float]],
    rng: np.random.Generator,
    progress: Progress,
) -> Comparison:
    """`runs` gives each method's clustering and its seconds. Each p is adjusted for all of them."""
    survival = prepared.cohort.survival
    tried = np.vstack([each.candidates(k) for each, _ in runs.values() for k in each.partitions])
    null = None
    if survival and survival.events:
        null = best_by_chance(survival, tried, SHUFFLES, rng, progress)
    directions = unit_rows(prepared.for_clustering())
    entries = []
    for method, (clustering, seconds) in runs.items():
        for k, partition in clustering.partitions.items():
            p = adjusted = np.nan
            if survival and null is not None:
                p = float(logrank(survival, partition.labels[None])[1][0])
                adjusted = simulated_p(p, null)
            width = float(silhouettes(directions, partition.labels).mean())
            measures = (p, adjusted, width, partition.agreement, partition.stable_share, seconds)
            entries.append(Entry(method, k, partition.labels, *measures))
    return Comparison(prepared.cohort, tuple(entries), 0 if null is None else len(tried))
