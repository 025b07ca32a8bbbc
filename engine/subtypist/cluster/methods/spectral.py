"""Exact spectral clustering (Ng, Jordan and Weiss 2001), which Nyström's method approximates."""

import numpy as np

from subtypist.cluster.consensus import judged
from subtypist.cluster.contract import Clustering, Task
from subtypist.cluster.geometry import as_points
from subtypist.cluster.nystrom import Landmarks, split_embeddings
from subtypist.cluster.resample import Splitter, drawn, on_everyone, resample
from subtypist.cluster.sigma_search import search_sigma
from subtypist.core.arrays import Floats, Ints, squared_distances

SIGMA_IN_MEDIAN_DISTANCES = 0.5


def exact_embedding(similarity: Floats, dimensions: int) -> Floats:
    """(n, dimensions) leading eigenvectors of an (n, n) similarity, normalised by degree."""
    # Without the diagonal, a far patient's degree can round to zero.
    root = np.sqrt(similarity.sum(axis=1).clip(1e-300))
    vectors: Floats = np.linalg.eigh(similarity / np.outer(root, root))[1]
    return vectors[:, ::-1][:, :dimensions]


def published_kernel(distances: Floats, sigma: float) -> Floats:
    """CSISCN's step 1, from (n, n) squared distances. An exact embedding takes no square root of
    the matrix, so here the paper's diagonal of 0 can stand."""
    similarity: Floats = np.exp(distances / (-2 * sigma**2))
    np.fill_diagonal(similarity, 0)
    return similarity


def run(task: Task) -> Clustering:
    """k-means on the embedding of a Gaussian kernel. Unless σ is tuned, as for the CSISCN paper's
    comparator, resamples only measure stability."""
    points = as_points(task.values, task.settings.distance).astype(np.float64)
    distances = squared_distances(points, points)
    if task.settings.tune_sigma:
        np.fill_diagonal(distances, 0)
        everyone = Landmarks(distances, np.arange(task.n), task.n)
        return search_sigma(
            task, everyone, lambda sigma: _splitter(task, published_kernel(distances, sigma))
        )
    width = SIGMA_IN_MEDIAN_DISTANCES**2 * np.median(distances[distances > 0])
    split = _splitter(task, np.exp(distances / (-2 * width)))
    return Clustering(judged(task, resample(task, split, batch=4), on_everyone(task, split)))


def _splitter(task: Task, similarity: Floats) -> Splitter:
    dimensions, starts = max(task.ks), task.settings.kmeans_starts or 10
    # Runs that all hold everyone differ only in their k-means, so one embedding serves them.
    shared = exact_embedding(similarity, dimensions) if drawn(task) == task.n else None

    def embedding(patients: Ints) -> Floats:
        task.progress.check()
        if shared is not None:
            return shared[patients]
        # A view would keep all of the eigenvectors alive for the whole batch.
        return exact_embedding(similarity[patients][:, patients], dimensions).copy()

    def split(draws: Ints, rng: np.random.Generator) -> Ints:
        return split_embeddings(np.array([*map(embedding, draws)]), task.ks, rng, starts=starts)

    return split
