"""Silhouette width. By cosine distance over the selected genes, methods can be compared."""

import numpy as np

from subtypist.core.arrays import Floats, Ints, one_hot


def silhouettes(directions: Floats, labels: Ints) -> Floats:
    """One width a patient, from unit-length rows.

    A mean cosine distance to a group is a product with its summed rows, so no n x n matrix is made.
    """
    members = one_hot(labels, int(labels.max()) + 1)
    return widths_from(members.sum(axis=1) - directions @ (members @ directions).T, labels)


def widths_from(totals: Floats, labels: Ints) -> Floats:
    """From each patient's summed distances to each group, (n, k). A patient alone scores 0."""
    members = one_hot(labels, totals.shape[1])
    sizes, patients = members.sum(axis=1), np.arange(len(labels))
    own = totals[patients, labels] / np.maximum(sizes[labels] - 1, 1)
    others = np.where(members.T > 0, np.inf, totals / np.maximum(sizes, 1)).min(axis=1)
    comparable = (sizes[labels] > 1) & np.isfinite(others)
    others = np.where(comparable, others, own)
    widths: Floats = (others - own) / np.maximum(own, others).clip(1e-9)
    return widths
