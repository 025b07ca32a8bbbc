"""ComBat batch correction with parametric priors (Johnson, Li and Rabinovic, 2007)."""

import numpy as np

from subtypist.core.arrays import Floats, Ints

# The stopping rule of sva::ComBat, so that results can be compared with it.
TOLERANCE = 1e-4
MOST_ROUNDS = 1000


def combat(values: Floats, batches: Ints) -> Floats:
    """Give each batch of complete (samples, genes) values the same mean and variance.

    As in sva, a gene that is constant within a batch is left as it is, and if any batch has a
    single sample only the means are corrected.
    """
    members = [np.flatnonzero(batches == batch) for batch in np.unique(batches)]
    varying = np.ones(values.shape[1], dtype=bool)
    for rows in members:
        if len(rows) > 1:
            varying &= np.ptp(values[rows], axis=0) > 0
    corrected = values.copy()
    if len(members) in (1, len(values)) or varying.sum() < 2:
        return corrected

    scores = values[:, varying].astype(np.float64)
    mean = scores.mean(axis=0)
    spread = np.sqrt(sum(len(rows) * scores[rows].var(axis=0) for rows in members) / len(scores))
    scores -= mean
    scores /= spread
    means_only = min(len(rows) for rows in members) == 1
    for rows in members:
        batch = scores[rows]
        shift, variance = _shrunken_means(batch) if means_only else _shrunken_effects(batch)
        scores[rows] = (batch - shift) / np.sqrt(variance)
    scores *= spread
    scores += mean
    corrected[:, varying] = scores
    return corrected


def _posterior_shift(means: Floats, size: int, variance: Floats) -> Floats:
    weight = size * means.var(ddof=1)
    shift: Floats = (weight * means + variance * means.mean()) / (weight + variance)
    return shift


def _shrunken_means(batch: Floats) -> tuple[Floats, Floats]:
    variance = np.ones(batch.shape[1])
    return _posterior_shift(batch.mean(axis=0), 1, variance), variance


def _shrunken_effects(batch: Floats) -> tuple[Floats, Floats]:
    """Each gene's shift and variance in one batch, drawn towards those of the other genes."""
    size = len(batch)
    means, variances = batch.mean(axis=0), batch.var(axis=0, ddof=1)
    # An inverse gamma prior, by its moments. Batches that were z-scored apart have no scatter.
    typical, scatter = variances.mean(), max(variances.var(ddof=1), 1e-12)
    shape, scale = 2 + typical**2 / scatter, typical + typical**3 / scatter

    shift, variance = means, variances
    for _ in range(MOST_ROUNDS):
        new_shift = _posterior_shift(means, size, variance)
        squares = (size - 1) * variances + size * (means - new_shift) ** 2
        new_variance = (squares / 2 + scale) / (size / 2 + shape - 1)
        settled = _settled(shift, new_shift) and _settled(variance, new_variance)
        shift, variance = new_shift, new_variance
        if settled:
            break
    return shift, variance


def _settled(old: Floats, new: Floats) -> bool:
    return bool((np.abs(new - old) <= TOLERANCE * old)[old > 0].all())
