"""The default method: a consensus of Nyström spectral and ELM partitions, blind to survival."""

from dataclasses import replace

import numpy as np

from subtypist.cluster.consensus import Consensus, at_each_k, smallest_subtype
from subtypist.cluster.contract import Clustering, Partition, Task
from subtypist.cluster.geometry import as_points, compact
from subtypist.cluster.kmeans import kmeans_at
from subtypist.cluster.methods.elm_cc import hidden_layer
from subtypist.cluster.mixture import dimensions, refined
from subtypist.cluster.nystrom import Landmarks, embed, neighbour_factor, split_embeddings
from subtypist.cluster.resample import Splitter, drawn, resample_each
from subtypist.cluster.trends import find_trends
from subtypist.core.arrays import Floats, Ints
from subtypist.core.components import leading_subspace
from subtypist.core.parallel import fan_out
from subtypist.core.progress import Progress

# No one gene count suits every cancer: a few markers define some subtypes, broad programmes others.
GENE_COUNTS = (200, 500, 1000, 2000)
# Runs with a few more groups than asked for cut a large subtype in ways that cancel out, and so
# keep a small one that runs at k itself would swallow.
EXTRA_GROUPS = 3
# How far a patient's neighbourhood reaches, as a share of the landmarks.
REACH = (0.03, 0.05)
ELM_SHARE = 0.4
ELM_NODES = 200
# k centres span k - 1 dimensions. The features' other components only cost time and add noise.
ELM_COMPONENTS = 15
# In smaller batches, threads spend their time queueing for the interpreter lock.
PATIENTS_A_BATCH = 20_000


def run(task: Task) -> Clustering:
    """Set aside any trends that hide clear groups, then cluster."""
    trends = find_trends(task.values, max(task.ks), task.rng, task.progress.part(0, 0.1))
    values = task.values
    if trends:
        values = trends.flatten(values)
        values = values[:, np.argsort(-values.var(axis=0), kind="stable")]
    rest = replace(task, values=values, progress=task.progress.part(0.1, 1))
    return Clustering(_partitions(rest), trends=trends)


def _partitions(task: Task) -> dict[int, Partition]:
    """Merge spectral and ELM runs, made on several numbers of top genes. A mixture then settles
    the borders."""
    ks = tuple(range(2, min(max(task.ks) + EXTRA_GROUPS, drawn(task)) + 1))
    counts = [count for count in GENE_COUNTS if count < task.values.shape[1]]
    views = [*counts, task.values.shape[1]]
    elm_runs = max(1, round(task.runs * ELM_SHARE / len(views)))
    spectral_runs = max(1, task.runs // len(views) - elm_runs)

    def view(genes: int, rng: np.random.Generator) -> tuple[Splitter, Splitter, Floats]:
        points = as_points(task.values[:, :genes], task.settings.distance)
        landmarks = Landmarks.among(points, task.settings.max_landmarks, rng)
        points = compact(points)
        return (
            spectral_splitter(landmarks, ks, task.progress),
            elm_splitter(points, ks, task.progress),
            points,
        )

    spectral, elm, components = zip(
        *fan_out(view, views, task.rng, task.progress.part(0, 0.1)), strict=True
    )
    runs = dict.fromkeys(spectral, spectral_runs) | dict.fromkeys(elm, elm_runs)
    rest = replace(task, progress=task.progress.part(0.1, 1))
    levels = [Consensus(votes) for votes in resample_each(rest, runs, PATIENTS_A_BATCH // task.n)]

    def describe(_: int, k: int) -> Partition:
        labels = Consensus.pooled(levels[k - 2 : k - 1 + EXTRA_GROUPS]).robust_cut(k)
        points = components[-1][:, : dimensions(task.n, k)]
        labels = refined(points, labels, smallest_subtype(task.n, k))
        # Finer runs blur a consensus matrix even for perfect groups, so runs at k judge the result.
        partition = levels[k - 2].partition(labels)
        # A small subtype has come back if a run with one more group keeps it.
        return replace(partition, votes=np.vstack([each.votes for each in levels[k - 2 : k]]))

    return at_each_k(task, describe)


def spectral_splitter(landmarks: Landmarks, ks: tuple[int, ...], progress: Progress) -> Splitter:
    def split(draws: Ints, rng: np.random.Generator) -> Ints:
        embeddings = []
        for patients in draws:
            progress.check()
            distances, chosen = landmarks.draw(patients)
            reach = max(2.0, len(chosen) * rng.uniform(*REACH))
            embeddings.append(embed(neighbour_factor(distances, reach), max(ks)))
        return split_embeddings(np.array(embeddings), ks, rng, starts=1)

    return split


def elm_splitter(points: Floats, ks: tuple[int, ...], progress: Progress) -> Splitter:
    def split(draws: Ints, rng: np.random.Generator) -> Ints:
        features = np.array([hidden_layer(points[patients], ELM_NODES, rng) for patients in draws])
        features -= features.mean(axis=1, keepdims=True)
        progress.check()
        leading = leading_subspace(features, max(ELM_COMPONENTS, *ks), rounds=2)
        return kmeans_at(leading, ks, rng, tolerance=1e-3)[0]

    return split
