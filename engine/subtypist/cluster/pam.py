"""Partitioning around medoids: BUILD, then the best SWAP until none helps, as R's `pam`."""

import numpy as np

from subtypist.core.arrays import Floats, Ints, one_hot


def pam(dissimilarity: Floats, ks: tuple[int, ...]) -> Ints:
    """(ks, n) labels. BUILD is greedy, so one pass starts every k."""
    medoids: list[int] = []
    nearest = np.full(len(dissimilarity), np.inf)
    for _ in range(max(ks)):
        costs = np.minimum(dissimilarity, nearest).sum(axis=1)
        costs[medoids] = np.inf
        medoids.append(int(costs.argmin()))
        nearest = np.minimum(nearest, dissimilarity[medoids[-1]])
    return np.array([_swap(dissimilarity, medoids[:k]) for k in ks])


def _swap(dissimilarity: Floats, medoids: list[int]) -> Ints:
    while True:
        labels: Ints = dissimilarity[medoids].argmin(axis=0)
        nearest, second = np.sort(dissimilarity[medoids], axis=0)[:2]
        # A patient can move to the newcomer; one whose medoid leaves falls back on the second.
        staying = np.minimum(dissimilarity, nearest)
        orphaned = np.minimum(dissimilarity, second) - staying
        costs = staying.sum(axis=1) + one_hot(labels, len(medoids)) @ orphaned.T
        leaving, newcomer = divmod(int(costs.argmin()), len(dissimilarity))
        if costs[leaving, newcomer] >= nearest.sum() * (1 - 1e-12):
            return labels
        medoids[leaving] = newcomer
