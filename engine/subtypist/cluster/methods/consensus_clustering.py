"""Consensus clustering (Monti et al. 2003), as ConsensusClusterPlus does it."""

import numpy as np

from subtypist.cluster.consensus import Consensus, at_each_k
from subtypist.cluster.contract import Clustering, Partition, Task
from subtypist.cluster.geometry import as_points, compact, dissimilarities
from subtypist.cluster.kmeans import kmeans_at
from subtypist.cluster.pam import pam
from subtypist.cluster.resample import Splitter, resample
from subtypist.cluster.tree import cut_at, linkage_tree
from subtypist.core.arrays import Floats, Ints


def run(task: Task) -> Clustering:
    """Cluster each resample, and cut a tree of their consensus at every k."""
    votes = resample(task, splitter(task))

    def describe(index: int, k: int) -> Partition:
        consensus = Consensus(votes[index], task.settings.final_linkage)
        return consensus.partition(consensus.plain_cut(k))

    return Clustering(at_each_k(task, describe))


def splitter(task: Task) -> Splitter:
    """The inner method that the settings name: k-means, PAM or a hierarchical tree."""
    settings = task.settings
    genes = task.values.shape[1]
    by_kmeans = settings.inner == "kmeans"
    space = as_points if by_kmeans else dissimilarities
    shared = None
    if settings.gene_fraction == 1:
        shared = space(task.values, settings.distance)
        shared = compact(shared) if by_kmeans else shared

    def view(patients: Ints, rng: np.random.Generator) -> Floats:
        """One draw's points, or its dissimilarities."""
        task.progress.check()
        if shared is not None:
            return shared[patients] if by_kmeans else shared[patients].take(patients, axis=1)
        columns = rng.permutation(genes)[: max(2, int(settings.gene_fraction * genes))]
        return space(task.values[patients].take(columns, axis=1), settings.distance)

    def split(draws: Ints, rng: np.random.Generator) -> Ints:
        views = (view(patients, rng) for patients in draws)
        if by_kmeans:
            return kmeans_at(np.array(list(views)), task.ks, rng)[0]
        if settings.inner == "pam":
            return np.stack([pam(matrix, task.ks) for matrix in views], axis=1)
        return cut_at((linkage_tree(each, settings.linkage) for each in views), task.ks)

    return split
