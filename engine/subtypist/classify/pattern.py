"""How the classifier's genes moved together in training, to tell what is unlike it."""

from dataclasses import dataclass

import numpy as np

from subtypist.core.arrays import Floats, unit_rows
from subtypist.core.components import principal_components

MOST_AXES = 10


@dataclass(frozen=True, eq=False)
class Fit:
    """For each patient: coordinates on the axes, the mean square left over, and the share of the
    profile that the axes explain."""

    coordinates: Floats
    residual: Floats
    explained: Floats


def learn_axes(scores: Floats, least: int = 1) -> Floats:
    """(axes, genes). Far fewer than the patients, so that no one's profile can be read from
    them. Few genes get few axes, but `least` of them if that leaves half to judge a fit by."""
    patients, genes = scores.shape
    count = max(1, min(MOST_AXES, patients // 8, max(genes // 10, min(least, genes // 2))))
    # At equal lengths, no patient can own an axis by lying far out.
    directions = unit_rows(scores)
    return unit_rows(principal_components(directions, count).T.astype(np.float64) @ directions)


def fit_to(axes: Floats, scores: Floats) -> Fit:
    """Least squares for each patient, on the genes that they have (the others are NaN). The axes
    cover the first columns of `scores`."""
    scores = scores[:, : axes.shape[1]]
    present = ~np.isnan(scores)
    filled = np.where(present, scores, 0)
    grams = np.tensordot(present, axes[:, None] * axes, (1, 2)) + 1e-9 * np.eye(len(axes))
    along = filled @ axes.T
    coordinates = np.linalg.solve(grams, along[:, :, None])[:, :, 0]
    total, fitted = np.square(filled).sum(axis=1), (coordinates * along).sum(axis=1)
    residual = (total - fitted) / np.maximum(present.sum(axis=1) - len(axes), 1)
    return Fit(coordinates, residual, fitted / total.clip(1e-12))
