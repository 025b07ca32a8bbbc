"""Subtypes as Gaussian clouds that share one covariance.

A programme that varies within every subtype, such as purity, lands in that covariance. It then
counts for little in deciding which subtype a patient is nearest.
"""

from dataclasses import dataclass

import numpy as np

from subtypist.core.arrays import Floats, Ints, one_hot

# How far the covariance is drawn towards a sphere. Few patients estimate it poorly.
SHRINKAGE = 0.5
MOST_ROUNDS = 20


def dimensions(n: int, k: int) -> int:
    """How many principal components hold k subtypes and the main programmes beside them."""
    return max(1, min(2 * k + 5, n // 3))


@dataclass(frozen=True, eq=False)
class Mixtures:
    """One mixture for each of several groupings. `closeness` (groupings, k, n) is minus half of
    each squared Mahalanobis distance, without the part that is the same for every group."""

    closeness: Floats
    sizes: Floats
    precision: Floats

    @classmethod
    def fit(cls, points: Floats, labels: Ints, k: int, shrinkage: float = SHRINKAGE) -> "Mixtures":
        """To centred (n, d) points under (groupings, n) labels. A patient labelled -1 has no part
        in the fit, but is scored."""
        members, d = one_hot(labels, k), points.shape[1]
        sizes = members.sum(axis=2, keepdims=True)
        centres = members @ points / np.maximum(sizes, 1)
        fitted = points * (labels >= 0)[:, :, None] if (labels < 0).any() else points
        within = (fitted.mT @ points - (sizes * centres).mT @ centres) / sizes.sum(axis=1)[:, None]
        # Identical patients leave no spread at all.
        sphere = np.einsum("gii->g", within).clip(1e-4 * points.var() + 1e-12) / d
        identity = np.eye(d, dtype=points.dtype)
        covariance = (1 - shrinkage) * within + shrinkage * sphere[:, None, None] * identity
        precision = np.linalg.inv(covariance)
        weights = centres @ precision
        closeness = weights @ points.T - (weights * centres).sum(axis=2, keepdims=True) / 2
        return cls(closeness, sizes, precision)

    @property
    def scores(self) -> Floats:
        """(groupings, k, n) log probabilities, up to a constant for each patient."""
        with np.errstate(divide="ignore"):
            scores: Floats = self.closeness + np.log(self.sizes)
        return scores

    def likelihoods(self, points: Floats) -> Floats:
        """(groupings,) mean log likelihoods of the points, each in its best group."""
        spread = (self.precision * (points.T @ points)).sum(axis=(1, 2)) / len(points)
        volume = -np.linalg.slogdet(self.precision)[1]
        likelihoods: Floats = self.scores.max(axis=1).mean(axis=1) - (spread + volume) / 2
        return likelihoods


def refined(points: Floats, labels: Ints, smallest: int) -> Ints:
    """Move each patient to their likeliest group, for as long as none falls below `smallest`."""
    k = int(labels.max()) + 1
    # Where nothing parts the groups, the largest would swallow the others bit by bit.
    fewest = np.maximum(smallest, np.bincount(labels) / 2)
    for _ in range(MOST_ROUNDS):
        mixture = Mixtures.fit(points, labels[None], k)
        sizes, own = mixture.sizes[0], one_hot(labels, k) > 0
        squared = (points @ mixture.precision[0] * points).sum(axis=1) - 2 * mixture.closeness[0]
        # Each is left out of their own centre, whose pull would otherwise hold them there.
        squared *= np.square(sizes / np.where(own, np.maximum(sizes - 1, 1), sizes + 1))
        moved = (squared / 2 - np.log(sizes.clip(1e-9))).argmin(axis=0)
        if (moved == labels).all() or (np.bincount(moved, minlength=k) < fewest).any():
            break
        labels = moved
    return labels
