"""Spectral embedding from landmarks, without the n x n similarity matrix."""

from dataclasses import dataclass

import numpy as np

from subtypist.cluster.kmeans import kmeans
from subtypist.core.arrays import Floats, Ints, squared_distances, unit_rows
from subtypist.core.components import leading_eigenvectors

POOL = 1000


@dataclass(frozen=True, eq=False)
class Landmarks:
    """Squared distances from every patient to a pool of possible landmarks, computed once.
    `column` gives a patient's place in the pool, or -1."""

    distances: Floats
    column: Ints
    count: int

    @classmethod
    def among(cls, points: Floats, count: int, rng: np.random.Generator) -> "Landmarks":
        """Distances from (patients, dimensions) points to a random pool of them, from which each
        run takes `count` landmarks."""
        pool = rng.permutation(len(points))[: max(POOL, 2 * count)]
        column = np.full(len(points), -1)
        column[pool] = np.arange(len(pool))
        distances = squared_distances(points, points[pool])
        distances[pool, np.arange(len(pool))] = 0
        return cls(distances, column, count)

    @property
    def median_distance(self) -> float:
        within_pool = self.distances[self.column >= 0]
        return float(np.sqrt(np.median(within_pool[within_pool > 0])))

    def draw(self, patients: Ints) -> tuple[Floats, Ints]:
        """For patients in random order: their distances to the landmarks, and which they are."""
        chosen = np.flatnonzero(self.column[patients] >= 0)[: self.count]
        return self.distances.take(self.column[patients[chosen]], axis=1)[patients], chosen


def gaussian_factor(distances: Floats, chosen: Ints, sigma: float) -> Floats:
    """F such that F Fᵀ = W A⁻¹ Wᵀ, the approximate similarity (CSISCN steps 1 to 3).

    The diagonal stays 1: with the paper's 0, A has negative eigenvalues and no real square root.
    """
    similarity = np.exp(distances.astype(np.float64) / (-2 * sigma**2))
    values, vectors = leading_eigenvectors(similarity[chosen], len(chosen))
    factor: Floats = similarity @ (vectors / np.sqrt(values))
    return factor


def neighbour_factor(distances: Floats, reach: float) -> Floats:
    """A factor whose similarity is the overlap of two patients' nearest landmarks.

    Going by rank adapts to tight and loose groups alike, and ties an outlier to its neighbours.
    """
    weights = np.exp(-np.arange(distances.shape[1]) / reach)
    factor = np.empty(distances.shape)
    np.put_along_axis(factor, distances.argsort(axis=1), weights[None], axis=1)
    return factor


def embed(factor: Floats, dimensions: int) -> Floats:
    """Leading eigenvectors of D^-½ F Fᵀ D^-½ (steps 4 to 8), from a landmark-sized problem."""
    degrees = factor @ factor.sum(axis=0)
    # An approximate degree can reach zero, or just below, for a patient far from every landmark.
    floor = np.maximum(np.einsum("ij,ij->i", factor, factor), 1e-300)
    scaled = factor / np.sqrt(np.maximum(degrees, floor))[:, None]
    values, vectors = leading_eigenvectors(scaled.T @ scaled, dimensions)
    embedding = np.zeros((len(factor), dimensions))
    embedding[:, : len(values)] = scaled @ (vectors / np.sqrt(values))
    return embedding


def split_embeddings(
    embeddings: Floats,
    ks: tuple[int, ...],
    rng: np.random.Generator,
    *,
    starts: int,
    tolerance: float = 1e-3,
) -> Ints:
    """(ks, runs, n) labels: k-means on the first k vectors, rows normalised (steps 9 to 11)."""
    return np.array(
        [
            kmeans(unit_rows(embeddings[:, :, :k]), k, rng, starts=starts, tolerance=tolerance)[0]
            for k in ks
        ]
    )
