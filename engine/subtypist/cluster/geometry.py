"""Patients as points: the spaces in which they are compared."""

import numpy as np

from subtypist.core.arrays import Floats, shapes, squared_distances, unit_rows
from subtypist.core.components import EXACT_UP_TO, principal_components
from subtypist.errors import InputError

POINT_DISTANCES = ("cosine", "pearson", "spearman", "euclidean")


def as_points(values: Floats, distance: str) -> Floats:
    """Points whose Euclidean distances follow `distance`: |x - y|² = 2 (1 - r) for correlations."""
    if distance == "euclidean":
        return values
    if distance == "cosine":
        return unit_rows(values)
    if distance == "spearman":
        from scipy.stats import rankdata

        values = rankdata(values, axis=1).astype(values.dtype)
    elif distance != "pearson":
        raise InputError(
            "",
            f"This method cannot use the {distance} distance.",
            f"Choose one of {', '.join(POINT_DISTANCES)}, or a hierarchical or PAM method.",
            setting="distance",
        )
    return shapes(values)


def dissimilarities(values: Floats, distance: str) -> Floats:
    """The (n, n) matrix that ConsensusClusterPlus would use: 1 - r for correlations."""
    if distance in POINT_DISTANCES:
        points = as_points(values, distance).astype(np.float64)
        squared = squared_distances(points, points)
        np.fill_diagonal(squared, 0)
        return np.sqrt(squared) if distance == "euclidean" else squared / 2
    from scipy.spatial.distance import pdist, squareform

    metric = {"maximum": "chebyshev", "manhattan": "cityblock"}.get(distance, distance)
    matrix: Floats = squareform(pdist(values, metric))
    return matrix


def compact(points: Floats) -> Floats:
    """The same distances in no more dimensions than patients; nearly so, in a large cohort.
    `points` is (patients, dimensions)."""
    return principal_components(points, len(points) if len(points) <= EXACT_UP_TO else 200)
