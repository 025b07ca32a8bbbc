"""One hierarchical tree on the whole cohort."""

import numpy as np

from subtypist.cluster.consensus import judged
from subtypist.cluster.contract import Clustering, Task
from subtypist.cluster.geometry import dissimilarities
from subtypist.cluster.resample import on_everyone, resample
from subtypist.cluster.tree import cut_at, linkage_tree
from subtypist.core.arrays import Ints


def run(task: Task) -> Clustering:
    """Cut the cohort's tree at every k. Resamples only measure stability."""
    matrix = dissimilarities(task.values, task.settings.distance)

    def split(draws: Ints, _: np.random.Generator) -> Ints:
        trees = (
            linkage_tree(matrix[patients][:, patients], task.settings.linkage) for patients in draws
        )
        return cut_at(trees, task.ks)

    return Clustering(judged(task, resample(task, split), on_everyone(task, split)))
