"""Exact spectral clustering (Ng, Jordan and Weiss 2001), which Nyström's method approximates."""

import numpy as np

from subtypist.cluster.consensus import judged
from subtypist.cluster.contract import Clustering, Task
from subtypist.cluster.geometry import as_points
from subtypist.cluster.nystrom import split_embeddings
from subtypist.cluster.resample import on_everyone, resample
from subtypist.core.arrays import Floats, Ints, squared_distances

SIGMA_IN_MEDIAN_DISTANCES = 0.5


def exact_embedding(similarity: Floats, dimensions: int) -> Floats:
    """(n, dimensions) leading eigenvectors of an (n, n) similarity, normalised by degree."""
    root = np.sqrt(similarity.sum(axis=1))
    vectors: Floats = np.linalg.eigh(similarity / np.outer(root, root))[1]
    return vectors[:, ::-1][:, :dimensions]


def run(task: Task) -> Clustering:
    """k-means on the embedding of a Gaussian kernel. Resamples only measure stability."""
    points = as_points(task.values, task.settings.distance).astype(np.float64)
    distances = squared_distances(points, points)
    width = SIGMA_IN_MEDIAN_DISTANCES**2 * np.median(distances[distances > 0])
    similarity = np.exp(distances / (-2 * width))

    def split(draws: Ints, rng: np.random.Generator) -> Ints:
        blocks = (similarity[patients][:, patients] for patients in draws)
        embeddings = np.array([exact_embedding(block, max(task.ks)) for block in blocks])
        return split_embeddings(embeddings, task.ks, rng, starts=10)

    return Clustering(judged(task, resample(task, split, batch=4), on_everyone(task, split)))
