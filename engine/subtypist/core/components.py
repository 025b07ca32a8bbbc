"""Principal components, by the smaller of the two Gram matrices."""

import numpy as np

from subtypist.core.arrays import Floats

EXACT_UP_TO = 1000


def principal_components(points: Floats, count: int) -> Floats:
    """Up to `count` leading component scores, each with its largest score positive."""
    centred = points - points.mean(axis=0)
    if min(centred.shape) > EXACT_UP_TO:
        centred = leading_subspace(centred, count + 20, rounds=4)
    wide = centred.shape[0] <= centred.shape[1]
    gram = centred @ centred.T if wide else centred.T @ centred
    variances, vectors = leading_eigenvectors(gram.astype(np.float64), count)
    scores: Floats = vectors * np.sqrt(variances) if wide else centred @ vectors
    scores *= np.sign(scores[np.abs(scores).argmax(axis=0), np.arange(scores.shape[1])])
    return scores.astype(np.float32)


def leading_eigenvectors(matrix: Floats, count: int) -> tuple[Floats, Floats]:
    """The largest eigenvalues and their vectors, without those lost in rounding."""
    values, vectors = np.linalg.eigh(matrix)
    kept = np.flatnonzero(values > 1e-7 * values[-1])[::-1][:count]
    return values[kept], vectors[:, kept]


def leading_subspace(centred: Floats, count: int, *, rounds: int) -> Floats:
    """(..., n, d) points within roughly the span of their first `count` components.

    Subspace iteration (Halko et al. 2011), from evenly spaced patients rather than at random.
    """
    n = centred.shape[-2]
    directions = centred[..., np.linspace(0, n - 1, min(count, n)).astype(int), :].mT
    for _ in range(rounds):
        directions = np.linalg.qr(((centred @ directions).mT @ centred).mT)[0]
    projected: Floats = centred @ directions
    return projected
