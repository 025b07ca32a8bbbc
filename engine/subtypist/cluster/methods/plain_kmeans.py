"""k-means on the whole cohort."""

import numpy as np

from subtypist.cluster.consensus import judged
from subtypist.cluster.contract import Clustering, Task
from subtypist.cluster.geometry import as_points, compact
from subtypist.cluster.kmeans import kmeans_at
from subtypist.cluster.resample import on_everyone, resample
from subtypist.core.arrays import Ints


def run(task: Task) -> Clustering:
    """The best of ten starts at every k. Resamples only measure stability."""
    points = compact(as_points(task.values, task.settings.distance))

    def split(draws: Ints, rng: np.random.Generator) -> Ints:
        return kmeans_at(points[draws], task.ks, rng, starts=10)[0]

    return Clustering(judged(task, resample(task, split, batch=1), on_everyone(task, split)))
