"""Even out how much was measured of each patient, so that depth or loading cannot form a group.

More RNA raises every log value alike, and one offset a patient undoes that. Near the detection
limit it does not: a shallow library loses its scarce genes altogether. So where values pile up at a
floor, all patients are given one detection limit. What bias is left is fitted as a smooth function
of the gene's level and of the patient's depth, which is too few numbers to hold a subtype.
"""

from dataclasses import dataclass, replace

import numpy as np

from subtypist.core.arrays import (
    Flags,
    Floats,
    Ints,
    blocks,
    column_moments,
    column_quantiles,
    correlations,
    some_columns,
)

# On a smaller panel the typical gene may be a marker, and its level signal.
FEWEST_GENES = 100
# In a panel, loading shows in that this share of the genes rises with the others.
FEWEST_IN_A_PANEL, RISING_TOGETHER = 10, 0.7
# The share of values that must be undetected or missing for a detection limit to matter.
NOTICEABLE = 0.02
# Differences below this many reads of a shallow library are flattened.
READS_IN_THE_NOISE = 2
# A shallow library is shallower than this share of the cohort.
SHALLOW = 0.9
# Patients are alike if their detection limits, or their signals, lie within this many log2 units.
EQUALLY_DEEP, EQUALLY_LOADED = 0.5, 1.0
MOST_KNOTS, GENES_A_KNOT = 8, 15
# In standard errors.
CLEAR_TREND = 3
# Scales on which nothing has yet made up for how much RNA was loaded.
RAW_SCALES = ("counts", "log-counts", "ct")
# Scales whose transform puts "not detected" at zero.
FROM_ZERO = ("counts", "log-counts", "linear", "fractions")


@dataclass(frozen=True, eq=False, repr=False)
class DetectionLimit:
    """`floors` is (patients, 1): the log value that stands for "not detected"."""

    floors: Floats
    pseudo_count: float


@dataclass(frozen=True, eq=False, repr=False)
class Trend:
    """Each patient's bias is their `weights` (patients, curves) on the `curves` (curves, genes)."""

    weights: Floats
    curves: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Levelling:
    """`offsets` is (patients, 1), in log2 units."""

    offsets: Floats
    limit: DetectionLimit | None = None
    trend: Trend | None = None

    @classmethod
    def none(cls, values: Floats) -> "Levelling":
        return cls(np.zeros((len(values), 1), dtype=values.dtype))

    def keep(self, patients: Flags) -> "Levelling":
        """For the flagged patients alone."""
        limit = self.limit and replace(self.limit, floors=self.limit.floors[patients])
        trend = self.trend and replace(self.trend, weights=self.trend.weights[patients])
        return Levelling(self.offsets[patients], limit, trend)

    def apply(self, values: Floats, columns: Ints | slice) -> Floats:
        """Some columns of the (patients, genes) values that this was fitted to, levelled."""
        levelled: Floats = np.subtract(values[:, columns], self.offsets, order="C")
        if self.limit:
            np.exp2(levelled, out=levelled)
            levelled -= np.exp2(self.limit.floors - self.offsets)
            np.maximum(levelled, 0, out=levelled)
            levelled += self.limit.pseudo_count
            np.log2(levelled, out=levelled)
        if self.trend:
            levelled -= self.trend.weights @ self.trend.curves[:, columns]
        return levelled


def fit_levelling(values: Floats, imputed: Flags, scale: str, signal: Floats) -> Levelling:
    """For complete (patients, genes) log values that came from the given `scale`, of which some
    were `imputed`. `signal` is each patient's offset before any normalisation."""
    if not shows_loading(values, scale):
        return Levelling.none(values)
    floors = values.min(axis=1, keepdims=True)
    if scale in FROM_ZERO:
        floors[:] = 0
    undetected = values == floors
    # Every patient has a lowest value, so among logarithms only its repeats are a pile.
    pile = NOTICEABLE / 10 if scale in FROM_ZERO else NOTICEABLE + 1 / values.shape[1]
    if undetected.mean() <= pile:
        levelling = Levelling(patient_offsets(values))
        if imputed.mean() > NOTICEABLE:
            return _with_trend(levelling, values, imputed, imputed.mean(axis=1))
        # A background that every lane has weighs more where little was loaded.
        dim, bright = np.quantile(signal, [1 - SHALLOW, SHALLOW])
        if scale != "z" and bright - dim > EQUALLY_LOADED:
            return _with_trend(levelling, values, imputed, signal)
        return levelling

    offsets = _trimmed_offsets(values[:, well_measured(undetected)])
    one_read = _one_read(values, floors, offsets)
    deep, shallow = np.quantile(one_read, [1 - SHALLOW, SHALLOW])
    # The source's own pseudo-count is never lowered.
    pseudo_count = max(READS_IN_THE_NOISE * shallow, np.exp2(np.median(floors)))
    levelling = Levelling(offsets, DetectionLimit(floors, float(pseudo_count)))
    if np.log2(shallow / deep) < EQUALLY_DEEP:
        return levelling
    unmeasured = undetected | imputed
    return _with_trend(levelling, values, unmeasured, unmeasured.mean(axis=1))


def shows_loading(values: Floats, scale: str) -> bool:
    """Whether the level that a patient's genes share can be taken for technical."""
    if values.shape[1] < FEWEST_IN_A_PANEL:
        return False
    if scale in RAW_SCALES or values.shape[1] >= FEWEST_GENES:
        return True
    centred = np.nan_to_num(values - column_quantiles(values, [0.5]))
    centred -= centred.mean(axis=0)
    others = centred.sum(axis=1, keepdims=True) - centred
    return bool(((centred * others).sum(axis=0) > 0).mean() >= RISING_TOGETHER)


def patient_offsets(values: Floats) -> Floats:
    """(patients, 1): how far above its mean each patient's typical gene lies. Gaps are skipped."""
    means = values.mean(axis=0)
    if (incomplete := np.isnan(means)).any():
        means[incomplete] = column_moments(values[:, incomplete])[0]
    medians = [column_quantiles((values[part] - means).T, [0.5]) for part in blocks(*values.shape)]
    return np.nan_to_num(np.hstack(medians).T)


def well_measured(unmeasured: Flags) -> Flags:
    """The genes that are seen often enough to show each patient's depth."""
    shares = unmeasured.mean(axis=0)
    reliable: Flags = shares <= np.quantile(shares, 0.3)
    return reliable


def reads_reached(values: Floats, levelling: Levelling, shares: list[float]) -> Floats | None:
    """(shares, genes) quantiles over the patients, counted in reads of a shallow library. None
    where there is no detection limit."""
    if (limit := levelling.limit) is None:
        return None
    shallow = np.quantile(_one_read(values, limit.floors, levelling.offsets), SHALLOW)
    parts = blocks(values.shape[1], len(values))
    levels = np.hstack([column_quantiles(levelling.apply(values, part), shares) for part in parts])
    reads: Floats = (np.exp2(levels) - limit.pseudo_count) / shallow
    return reads


def _trimmed_offsets(values: Floats) -> Floats:
    """By a trimmed mean, as the median of small counts jumps from one whole number to the next."""
    differences = np.sort(values - values.mean(axis=0), axis=1)
    trimmed = values.shape[1] // 10
    offsets: Floats = differences[:, trimmed : values.shape[1] - trimmed].mean(1, keepdims=True)
    return offsets


def _one_read(values: Floats, floors: Floats, offsets: Floats) -> Floats:
    """Each patient's detection limit: their smallest usual step above the floor, unlogged."""
    sample = some_columns(values)
    above = np.where(sample > floors, np.exp2(sample - offsets) - np.exp2(floors - offsets), np.nan)
    limits: Floats = np.fmax(column_quantiles(above.T, [0.02])[0], 1e-12)
    return limits


def _with_trend(
    levelling: Levelling, values: Floats, unmeasured: Flags, depth: Floats
) -> Levelling:
    """Across genes: a broken line in the gene's mean, and a parabola in how often it went
    unmeasured. Across patients: a straight line in a measure of their `depth`."""
    knot_count = min(MOST_KNOTS, values.shape[1] // GENES_A_KNOT)
    if knot_count < 2:
        return levelling
    parts = blocks(values.shape[1], len(values))
    means = np.concatenate([levelling.apply(values, part).mean(axis=0) for part in parts])
    knots = np.unique(np.quantile(means, np.linspace(0, 1, knot_count)))
    lines = [np.interp(means, knots, corner) for corner in np.eye(len(knots))]
    shares = unmeasured.mean(axis=0)
    curves = np.array([*lines, shares, shares**2])
    solver = np.linalg.pinv(curves, rcond=1e-6)
    own = np.sum([(levelling.apply(values, at) - means[at]) @ solver[at] for at in parts], axis=0)
    # A trend that chance would give is biology, and removing it would only move patients.
    if np.abs(correlations(depth, own.T)).max() * np.sqrt(len(depth) - 1) < CLEAR_TREND:
        return levelling
    design = np.vander(depth, 2)
    weights = design @ np.linalg.lstsq(design, own)[0]
    return replace(
        levelling, trend=Trend(weights.astype(values.dtype), curves.astype(values.dtype))
    )
