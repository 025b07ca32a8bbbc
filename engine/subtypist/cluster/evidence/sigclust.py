"""SigClust (Liu et al. 2008) with a soft threshold, as R's `sigclust` with given labels."""

from itertools import combinations

import numpy as np

from subtypist.cluster.kmeans import kmeans
from subtypist.core.arrays import Floats, Ints, group_means, simulated_p
from subtypist.core.components import principal_components
from subtypist.core.parallel import batch_sizes, fan_out
from subtypist.core.progress import Progress
from subtypist.preprocess.genes import mad

SIMULATIONS, MOST_PATIENTS, MOST_PAIRS = 199, 300, 190


def sigclust_of_pairs(
    values: Floats, labels: Ints, rng: np.random.Generator, progress: Progress
) -> tuple[float, ...]:
    """For (patients, genes) values, a p for each pair of groups, in the order of `combinations`.
    It is NaN where a pair cannot be tested, or where there are too many."""
    pairs = list(combinations(range(labels.max() + 1), 2))
    if len(pairs) > MOST_PAIRS:
        return (np.nan,) * len(pairs)
    found = []
    for pair, part in progress.each(pairs):
        members = rng.permutation(np.flatnonzero(np.isin(labels, pair)))[:MOST_PATIENTS]
        sides = (labels[members] == pair[1]).astype(int)
        if np.bincount(sides, minlength=2).min() > 1 and np.ptp(values[members], 0).any():
            found.append(sigclust_p(values[members], sides, SIMULATIONS, rng, part))
        else:
            found.append(np.nan)
    return tuple(found)


def sigclust_p(
    values: Floats, labels: Ints, simulations: int, rng: np.random.Generator, progress: Progress
) -> float:
    """Whether two groups (labels 0 and 1) are tighter than the halves of one Gaussian."""
    values = values - values.mean(axis=0)
    within = np.square(values - group_means(values, labels, 2)[labels]).sum()
    null = null_indices(values, simulations, rng, progress)
    return simulated_p(float(within / np.square(values).sum()), null)


def null_indices(
    centred: Floats, simulations: int, rng: np.random.Generator, progress: Progress
) -> Floats:
    """The 2-means cluster index, within over total sum of squares, of each simulated Gaussian.
    `centred` is (patients, genes)."""
    n, genes = centred.shape
    background = float(mad(centred.reshape(-1, 1))[0]) ** 2
    variances = null_variances(centred, background)
    spikes = np.sqrt(variances[variances > background]).astype(np.float32)
    flat = genes - len(spikes)
    # Bartlett: an n x n triangle has the same distances as thousands of background genes.
    width = min(flat, n)
    triangle = np.tri(n, width, dtype=np.float32) * np.float32(np.sqrt(background))
    scales = np.hstack([np.tile(spikes, (n, 1)), triangle])
    diagonal = np.arange(width)

    def simulate(size: int, rng: np.random.Generator) -> Floats:
        clouds = rng.standard_normal((size, *scales.shape), dtype=np.float32)
        lengths = np.sqrt(rng.chisquare(flat - diagonal, (size, width)))
        clouds[:, diagonal, len(spikes) + diagonal] = lengths
        clouds *= scales
        total = clouds.var(axis=1).sum(axis=1) * n
        index: Floats = kmeans(clouds, 2, rng)[1] / total
        return index

    batches = batch_sizes(simulations, max(1, 500_000 // scales.size))
    return np.concatenate(fan_out(simulate, batches, rng, progress))


def null_variances(centred: Floats, background: float) -> Floats:
    """Sample eigenvalues, lowered by the amount that makes the first stand out most, but by no more
    than keeps their sum; none falls below the background. `centred` is (patients, genes)."""
    eigenvalues = np.zeros(centred.shape[1])
    leading = principal_components(centred, len(centred)).var(axis=0, ddof=1)
    eigenvalues[: len(leading)] = leading

    def totals(shifts: Floats) -> Floats:
        rest = (len(eigenvalues) - len(leading)) * background
        total: Floats = np.maximum(leading - shifts[:, None], background).sum(axis=1) + rest
        return total

    corners = np.pad((leading - background).clip(0), (0, 1))
    largest = np.interp(eigenvalues.sum(), totals(corners), corners)
    shifts = np.linspace(0, largest, 100, endpoint=False)
    shift = shifts[(np.maximum(leading[0] - shifts, background) / totals(shifts)).argmax()]
    variances: Floats = np.maximum(eigenvalues - shift, background)
    return variances
