"""CSISCN (Shi and Xu 2017): Nyström spectral clustering, with σ tuned by survival."""

from functools import partial

import numpy as np

from subtypist.cluster.contract import Clustering, Task
from subtypist.cluster.geometry import as_points
from subtypist.cluster.nystrom import Landmarks, embed, gaussian_factor, split_embeddings
from subtypist.cluster.resample import Splitter
from subtypist.cluster.sigma_search import search_sigma
from subtypist.core.arrays import Ints


def run(task: Task) -> Clustering:
    """Cluster at each σ, with new landmarks in every run."""
    settings = task.settings
    points = as_points(task.values, settings.distance)
    count = min(max(task.n // 2, max(task.ks) + 1), settings.max_landmarks)
    landmarks = Landmarks.among(points, count, task.rng)
    return search_sigma(task, landmarks, partial(_splitter, task, landmarks))


def _splitter(task: Task, landmarks: Landmarks, sigma: float) -> Splitter:
    starts = task.settings.kmeans_starts or 3

    def split(draws: Ints, rng: np.random.Generator) -> Ints:
        embeddings = []
        for patients in draws:
            task.progress.check()
            embeddings.append(
                embed(gaussian_factor(*landmarks.draw(patients), sigma), max(task.ks))
            )
        return split_embeddings(np.array(embeddings), task.ks, rng, starts=starts)

    return split
