"""Robust multi-array average (Irizarry and others, 2003), with the choices of `affy::rma`."""

from collections.abc import Iterator

import numpy as np

from subtypist.core.arrays import Floats, Ints
from subtypist.core.progress import Progress

DENSITY_POINTS = 16384
POLISH_ROUNDS, POLISH_TOLERANCE = 10, 0.01
VALUES_AT_ONCE = 500_000


def without_background(intensities: Floats) -> Floats:
    """The expected signal, if one array's intensities are exponential signal plus normal noise."""
    from scipy.special import log_ndtr

    mean = _mode(intensities[intensities < _mode(intensities)])
    below = intensities[intensities < mean] - mean
    spread = np.sqrt(2 * (below @ below) / (len(below) - 1))
    rate = 1 / _mode(intensities[intensities > mean] - mean)
    scores = (intensities - mean - rate * spread**2) / spread
    hazard = np.exp(-(scores**2) / 2 - log_ndtr(scores)) / np.sqrt(2 * np.pi)
    signal: Floats = spread * (scores + hazard)
    return signal


def to_log_quantiles(signal: Floats, quantiles: Floats) -> Floats:
    """Give one array the reference distribution. Tied probes share their middle rank."""
    _, tie, sizes = np.unique(signal, return_inverse=True, return_counts=True)
    before = np.cumsum(sizes) - sizes
    middle = (quantiles[before + (sizes - 1) // 2] + quantiles[before + sizes // 2]) / 2
    logs: Floats = np.log2(middle)[tie]
    return logs


def fit_probe_effects(logs: Floats, sizes: Ints, progress: Progress) -> Floats:
    """How much brighter each probe is than its probe set, from (arrays, probes) log values."""
    effects = np.empty(logs.shape[1])
    done = 0
    for _, probes in _alike(sizes, len(logs)):
        effects[probes] = _median_polish(logs[:, probes].astype(np.float64))
        done += probes.size
        progress.report(done / len(effects))
    return effects


def summarise(logs: Floats, effects: Floats, sizes: Ints) -> Floats:
    """One array's value for each probe set. This is the last sweep of the median polish, so it
    serves alike for the arrays that gave the effects and for later ones."""
    values, residuals = np.empty(len(sizes)), logs - effects
    for sets, probes in _alike(sizes, 1):
        values[sets] = _median(residuals[probes], 1)
    return values


def _alike(sizes: Ints, arrays: int) -> Iterator[tuple[Ints, Ints]]:
    """Batches of probe sets of one size, each with the (sets, size) positions of its probes."""
    starts = np.cumsum(sizes) - sizes
    for size in np.unique(sizes):
        sets = np.flatnonzero(sizes == size)
        step = max(1, VALUES_AT_ONCE // int(size * arrays))
        for first in range(0, len(sets), step):
            batch = sets[first : first + step]
            yield batch, starts[batch, None] + np.arange(size)


def _median_polish(residuals: Floats) -> Floats:
    """(arrays, sets, probes) values to (sets, probes) effects. Each set stops on its own."""
    effects: Floats = np.zeros(residuals.shape[1:])
    active = np.arange(len(effects))
    previous = np.zeros(len(effects))
    for _ in range(POLISH_ROUNDS):
        step = _median(residuals, 0)
        effects[active] += step
        residuals -= step
        residuals -= _median(residuals, 2)[..., None]
        total = np.abs(residuals).sum(axis=(0, 2))
        moving = (total > 0) & (np.abs(total - previous) >= POLISH_TOLERANCE * total)
        active, residuals, previous = active[moving], residuals[:, moving], total[moving]
    effects -= _median(effects, 1)[:, None]
    return effects


def _median(values: Floats, axis: int) -> Floats:
    """On short rows, sorting is several times faster than `np.median`."""
    ordered, size = np.sort(values, axis=axis), values.shape[axis]
    middle: Floats = (ordered.take((size - 1) // 2, axis) + ordered.take(size // 2, axis)) / 2
    return middle


def _mode(values: Floats) -> float:
    """The peak of an Epanechnikov density estimate, on the grid that R's `density` uses."""
    if len(values) < 2 or not np.ptp(values):
        raise ValueError("too few different intensities")
    points = DENSITY_POINTS
    deviation = values.std(ddof=1)
    first, third = np.quantile(values, [0.25, 0.75])
    width = 0.9 * (min(deviation, (third - first) / 1.34) or deviation) * len(values) ** -0.2
    low, high = values.min() - 7 * width, values.max() + 7 * width

    position = (values - low) / (high - low) * (points - 1)
    left = position.astype(int)
    mass = np.bincount(left, 1 - (position - left), 2 * points)
    mass += np.bincount(left + 1, position - left, 2 * points)
    steps = np.arange(2 * points)
    lags = np.minimum(steps, 2 * points - steps) * 2 * (high - low) / (2 * points - 1)
    kernel = np.maximum(1 - lags**2 / (5 * width**2), 0)
    density = np.fft.irfft(np.fft.rfft(mass) * np.fft.rfft(kernel))[:points]

    grid = np.linspace(low + 4 * width, high - 4 * width, points)
    return float(grid[np.interp(grid, np.linspace(low, high, points), density).argmax()])
