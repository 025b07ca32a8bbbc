"""Groups ordered by risk: the ensemble's runs, on genes that survival chooses in each run.

A patient's group comes only from runs that chose their genes without that patient's survival.
"""

import numpy as np

from subtypist.cluster.consensus import Consensus, at_each_k
from subtypist.cluster.contract import Clustering, Partition, Task
from subtypist.cluster.geometry import as_points
from subtypist.cluster.methods.ensemble import ELM_SHARE, elm_splitter, spectral_splitter
from subtypist.cluster.nystrom import Landmarks
from subtypist.cluster.prognostic_genes import FOLDS, gene_weights, prediction_p
from subtypist.core.arrays import Flags, Floats, Ints, group_means, standardise
from subtypist.core.parallel import fan_out


def run(task: Task) -> Clustering:
    """Labels run from the lowest risk to the highest."""
    survival, scores, settings = task.survival, standardise(task.values), task.settings
    assert survival
    # Whole rounds of folds, so that every patient is held out equally often.
    rounds = [task.rng.permutation(task.n) % FOLDS for _ in range(-(-task.runs // FOLDS))]
    used = np.array([folds != fold for folds in rounds for fold in range(FOLDS)])

    def ranked(patients: Flags, rng: np.random.Generator) -> tuple[Ints, Floats]:
        weights = gene_weights(scores, survival, patients)
        genes = np.argsort(-np.abs(weights))[: max(np.count_nonzero(weights), 2)]
        points = as_points(scores[:, genes] * np.abs(weights[genes]), settings.distance)
        if rng.random() < ELM_SHARE:
            split = elm_splitter(points, task.ks, task.progress)
        else:
            landmarks = Landmarks.among(points, settings.max_landmarks, rng)
            split = spectral_splitter(landmarks, task.ks, task.progress)
        order, risk = rng.permutation(task.n), standardise(scores @ weights[:, None])
        labels = split(order[None], rng)[:, 0, np.argsort(order)]
        means = (group_means(risk, each, k)[:, 0] for each, k in zip(labels, task.ks, strict=True))
        ranks = [
            np.argsort(np.argsort(mean))[each] for mean, each in zip(means, labels, strict=True)
        ]
        return np.array(ranks, dtype=np.int8), risk[:, 0]

    found = fan_out(ranked, list(used), task.rng, task.progress.part(0, 0.7))
    ranks, risks = (np.array(each) for each in zip(*found, strict=True))

    def describe(index: int, k: int) -> Partition:
        labels = _held_out_groups(ranks[:, index], risks, ~used, k)
        return Consensus(np.where(used, ranks[:, index], -1)).partition(labels, keep_order=True)

    p = prediction_p(scores, survival, settings.permutations, task.rng, task.progress.part(0.7, 1))
    return Clustering(at_each_k(task, describe), prediction_p=p)


def _held_out_groups(ranks: Ints, risks: Floats, held_out: Flags, k: int) -> Ints:
    """Order the patients by their mean rank when held out, and cut at the runs' usual sizes. Each
    argument is (runs, n)."""
    n = ranks.shape[1]
    order = np.lexsort(((risks * held_out).sum(axis=0), (ranks * held_out).sum(axis=0, dtype=int)))
    sizes = 1 + (n - k) * np.bincount(ranks.ravel(), minlength=k) / ranks.size
    labels: Ints = np.searchsorted(sizes.cumsum(), np.argsort(order) + 0.5)
    return labels
