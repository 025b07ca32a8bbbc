"""The test against "one cloud, no subtypes"."""

import numpy as np

from subtypist.cluster.consensus import smallest_subtype
from subtypist.cluster.evidence.gap import log_within
from subtypist.core.arrays import Floats, simulated_p, unit_rows
from subtypist.core.components import principal_components
from subtypist.core.parallel import batch_sizes, fan_out
from subtypist.core.progress import Progress

COMPONENTS = 10
SIMULATIONS = 199
LARGEST_DEVIATION = 3
# Genes differ in their noise, which carries it a little past the edge that theory gives.
NOISE_MARGIN = 1.2


def structure_p(
    values: Floats, ks: tuple[int, ...], rng: np.random.Generator, progress: Progress
) -> float:
    """How often one Gaussian cloud splits as cleanly as these patients do, at its own best k.

    In a Gaussian cloud the component scores are a random orthonormal frame, whatever the genes'
    correlation. So the null keeps each component's variance and draws a new frame.
    """
    values = _evenly_noisy(values, rng)
    scores = _scores_without_outliers(values)
    lengths = np.linalg.norm(scores, axis=0)
    # Components of pure noise gather on the noisiest patients, who would then pass for groups.
    ks = tuple(k for k in ks if k <= max(_above_noise(values, lengths) + 2, min(ks), 3))

    def spread(clouds: Floats, rng: np.random.Generator) -> Floats:
        # k groups span k - 1 dimensions; more would only add noise.
        return np.vstack([log_within(clouds[:, :, : k - 1], (k,), rng, starts=2) for k in ks])

    def simulate(size: int, rng: np.random.Generator) -> Floats:
        draws = rng.normal(size=(size, *scores.shape))
        return spread(np.linalg.qr(draws - draws.mean(axis=1, keepdims=True))[0] * lengths, rng)

    observed = spread(scores[None], rng)
    spreads = np.hstack([observed, *fan_out(simulate, batch_sizes(SIMULATIONS, 50), rng, progress)])
    spreads -= spreads.mean(axis=1, keepdims=True)
    tightest = (spreads / spreads.std(axis=1, keepdims=True).clip(1e-9)).min(axis=0)
    return simulated_p(tightest[0], tightest[1:])


def _evenly_noisy(values: Floats, rng: np.random.Generator) -> Floats:
    """Tame wild values and noisy patients: neither is Gaussian, and neither is a subtype."""
    limit = LARGEST_DEVIATION * values.std(axis=0)
    values = values.clip(-limit, limit)
    values -= values.mean(axis=0)
    if values.shape[1] < 5 * COMPONENTS:
        return values
    noise = _noise_of_each(values)
    # A Gaussian's own patients differ by chance. Evener than that, they would split too cleanly.
    variances = values.var(axis=0, dtype=float)
    freedom = variances.sum() ** 2 / np.square(variances).sum()
    noise *= freedom / rng.chisquare(freedom, len(noise))
    scaled: Floats = values / np.sqrt(noise.clip(max(float(np.median(noise)) / 10, 1e-9)))[:, None]
    return scaled


def _noise_of_each(values: Floats) -> Floats:
    """Each patient's sum of squares outside the components that patients share."""
    # Counted at equal lengths, so that a noisy patient's own noise cannot pass for a component.
    directions = unit_rows(values)
    count = _above_noise(directions, np.linalg.norm(_scores(directions), axis=0))
    shared = _scores(values)[:, :count]
    left = np.square(values).sum(axis=1) - np.square(shared).sum(axis=1)
    # The components also fit a share of each patient's noise, which is their leverage.
    noise: Floats = left / (1 - _leverage(shared)).clip(0.1)
    return noise


def _above_noise(values: Floats, lengths: Floats) -> int:
    """How many of the leading components pass the Marchenko-Pastur edge of the remaining ones."""
    fewer, more = sorted((len(values) - 1, values.shape[1]))
    if fewer <= len(lengths):
        return len(lengths)
    typical = (np.square(values).sum() - np.square(lengths).sum()) / (fewer - len(lengths))
    edge = typical * (1 + np.sqrt(fewer / more)) ** 2
    return int((np.square(lengths) > NOISE_MARGIN * edge).sum())


def _leverage(scores: Floats) -> Floats:
    leverage: Floats = np.square(scores / np.linalg.norm(scores, axis=0)).sum(axis=1)
    return leverage


def _scores(values: Floats) -> Floats:
    return principal_components(values, min(COMPONENTS, len(values) // 3))


def _scores_without_outliers(values: Floats) -> Floats:
    """Leading components, after dropping the patients who would own one between a few of them."""
    from scipy.special import betainccinv

    for _ in range(3):
        scores = _scores(values)
        n, dimensions = scores.shape
        leverage = _leverage(scores)
        by_chance = betainccinv(dimensions / 2, (n - dimensions - 1) / 2, 0.05 / n)
        outlying = leverage > max(by_chance, 1 / smallest_subtype(n, 2) + dimensions / n)
        if not outlying.any():
            break
        values = values[~outlying]
    return scores
