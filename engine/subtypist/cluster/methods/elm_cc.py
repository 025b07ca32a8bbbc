"""ELM-CC (Wang et al. 2018): k-means on the hidden layer of an extreme learning machine."""

import numpy as np

from subtypist.cluster.consensus import judged, merged
from subtypist.cluster.contract import Clustering, Task
from subtypist.cluster.geometry import as_points
from subtypist.cluster.kmeans import kmeans_at
from subtypist.cluster.resample import resample
from subtypist.core.arrays import Floats, Ints


def hidden_layer(points: Floats, nodes: int, rng: np.random.Generator) -> Floats:
    """Formula 3: w·x + b before any activation, with w and b uniform on (-1, 1)."""
    weights = 2 * rng.random((points.shape[1] + 1, nodes), dtype=np.float32) - 1
    features: Floats = points @ weights[1:] + weights[0]
    return features


def run(task: Task) -> Clustering:
    """k-means on one random layer or, if runs are merged, the consensus of many layers'."""
    points = as_points(task.values, task.settings.distance)
    nodes, starts = task.settings.hidden_nodes, task.settings.kmeans_starts
    features = hidden_layer(points, nodes, task.rng)

    def split(draws: Ints, rng: np.random.Generator) -> Ints:
        layers = np.array([hidden_layer(points, nodes, rng)[patients] for patients in draws])
        return kmeans_at(layers, task.ks, rng, starts=starts or 3)[0]

    votes = resample(task, split, batch=4)
    if task.settings.merge_runs:
        return Clustering(merged(task, votes), features=features)
    labels = kmeans_at(features[None], task.ks, task.rng, starts=starts or 25)[0][:, 0]
    return Clustering(judged(task, votes, labels), features=features)
