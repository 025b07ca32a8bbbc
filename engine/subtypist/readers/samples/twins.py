"""Samples so alike that they are probably one sample under several names."""

from collections.abc import Iterator

import numpy as np

from subtypist.core.arrays import Floats, Ints, squared_distances, standardise
from subtypist.core.cohort import Cohort
from subtypist.core.notices import Notice, alarm, caution
from subtypist.core.progress import Progress

FEWEST_SAMPLES, FEWEST_GENES, MOST_GENES = 4, 20, 400
# Shares of the squared distance between typical samples: correlations of 0.98 and 0.8 after
# centring. Two patients can be close, but a third of a cohort is not close to another sample.
NEAR, CLOSE = 0.02, 0.2
MOST_CLOSE = 1 / 3
# Replicates are this many times closer than neighbouring patients. A continuum has no such gap.
GAP = 4
DISTANCES_AT_ONCE = 2_000_000
# Larger cohorts are compared on fewer genes, to keep within this many multiplications.
MOST_WORK = 2e10


def twin_notices(cohort: Cohort, progress: Progress) -> list[Notice]:
    """A notice for a cohort of few samples measured many times, or else for single pairs."""
    neighbours = list(_neighbours(cohort.expression.values, progress))
    distances = np.array([distance for _, _, distance in neighbours])
    pairs = np.array([f"{cohort.samples[a]} and {cohort.samples[b]}" for a, b, _ in neighbours])
    size, close = len(cohort.samples), distances < CLOSE
    many = max(2, MOST_CLOSE * size) < close.sum() < len(close)
    if many and GAP * np.median(distances[close]) < np.median(distances[~close]):
        patients = size - int(close.sum())
        return [
            alarm(
                "few patients measured often", samples=size, patients=patients, pairs=pairs[close]
            )
        ]
    if (distances < NEAR).any():
        return [caution("nearly identical samples", pairs=pairs[distances < NEAR])]
    return []


def spread_within(values: Floats, groups: list[list[int]], among: list[int]) -> float:
    """The squared distance within groups of samples, as a share of that among all of `among`.

    It is near 0 for replicates and near 1 for unrelated samples, or where the values cannot tell.
    """
    measured, profiles = _profiles(values)
    rows = dict(zip(measured.tolist(), profiles, strict=True))

    def spread(samples: list[int]) -> float:
        members = [rows[sample] for sample in samples if sample in rows]
        return float(np.var(members, axis=0, ddof=1).sum()) if len(members) > 1 else 0

    within, overall = list(filter(None, map(spread, groups))), spread(among)
    if not overall:
        return 1
    return float(np.median(within)) / overall if within else 0


def _neighbours(values: Floats, progress: Progress) -> Iterator[tuple[int, int, float]]:
    """Each sample with the nearest of those after it, so that a set of n gives n - 1 pairs."""
    measured, profiles = _profiles(values)
    step = max(1, DISTANCES_AT_ONCE // len(values))
    for start in range(0, len(profiles), step):
        progress.report(start / len(profiles))
        distances = squared_distances(profiles[start : start + step], profiles[start:])
        distances[np.tril_indices(len(distances))] = np.inf
        for row, nearest in enumerate(distances.argmin(axis=1)):
            if nearest > row:
                pair = measured[start + row], measured[start + nearest]
                yield int(pair[0]), int(pair[1]), float(distances[row, nearest])


def _profiles(values: Floats) -> tuple[Ints, Floats]:
    """Which samples can be compared, and for each a point, typically 1 away from the others."""
    size, features = values.shape
    nothing = np.empty(0, dtype=np.int64), np.empty((0, 0))
    wanted = int(np.clip(MOST_WORK / size**2, 2 * FEWEST_GENES, MOST_GENES))
    some = values[:, :: max(1, features // (2 * wanted))].astype(np.float64)
    gaps = np.isnan(some)
    measured = np.flatnonzero(gaps.mean(axis=1) < 0.5)
    if len(measured) < FEWEST_SAMPLES:
        return nothing
    # Like a logarithm, this keeps a few huge values from deciding, but it allows any sign.
    some = np.arcsinh(np.where(gaps, 0, some))
    # Zeros are often gaps too, and samples with the same gaps are not therefore alike.
    gaps = some == 0
    means = some.sum(axis=0) / np.maximum((~gaps).sum(axis=0), 1)
    # Weakly expressed genes differ even between replicates.
    strongest = np.argsort(-means)[: max(wanted, len(means) // 2)]
    some = np.where(gaps, means, some)[np.ix_(measured, strongest)]
    some = some[:, np.ptp(some, axis=0) > 0]
    if some.shape[1] < FEWEST_GENES:
        return nothing
    # So does the depth of sequencing.
    scores = standardise(some - some.mean(axis=1, keepdims=True))
    if not scores.any():
        return nothing
    return measured, (scores / np.sqrt(2 * scores.shape[1])).astype(np.float32)
