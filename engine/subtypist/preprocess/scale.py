"""Recognise what kind of values a cohort holds."""

import re
from collections.abc import Sequence

import numpy as np

from subtypist.core.arrays import Flags, Floats, column_quantiles, some_columns
from subtypist.core.cohort import Cohort
from subtypist.settings import AUTO

# Not a scale, but the finding that the values fit two opposite ones.
CT_OR_LOG = "ct or log"
# No array or sequencer spans 2^30. Mass spectrometers do, but start high as well.
LARGEST_LOG, LARGEST_LOG_INTENSITY = 30, 50
# Only the most abundant RNAs cross the threshold before this cycle, so the typical Ct is later.
EARLY_CYCLE = 16
# The largest qPCR cards hold fewer assays than this.
MOST_ASSAYS = 1000
# Among the most abundant transcripts and proteins of any tissue.
HOUSEKEEPING = frozenset({"ACTB", "B2M", "EEF1A1", "GAPDH", "PPIA", "RPL13A", "RPLP0", "UBC"})
# Neither counts nor TPM jump from 0 to 16, unless in the equal steps of single reads.
GAP_ABOVE_ZERO = 16
FEWEST_FOR_SPREAD = 8
# What instruments write for a failed well.
FAILED_WELL = (99, 999, 9999)
# Log2 units by which a reference gene lies below the typical gene, if the values run as Ct does.
BELOW_THE_REST = 3
_DELTA_CT = re.compile(r"(?<![a-z])(d{1,2}|Δ{1,2}|(delta[\W_]?){1,2})c[tq]s?(?![a-z])", re.I)


def recognised_scale(cohort: Cohort) -> str:
    """One of `SCALE_TITLES`, or `CT_OR_LOG`."""
    if cohort.expression.declared_scale != AUTO:
        return cohort.expression.declared_scale
    scale = recognise(cohort.expression.values, cohort.expression.genes)
    # Differences of Ct look like any log values, so only a name can give them away.
    names = " ".join([cohort.name, cohort.detected.get("sheet", "")])
    return CT_OR_LOG if scale == "log" and _DELTA_CT.search(names) else scale


def recognise(values: Floats, genes: Sequence[str] = ()) -> str:
    """From (patients, genes) values. The genes' names can tell which way the values run."""
    sample = some_columns(values)
    present = sample[~np.isnan(sample)]
    if not present.any():
        return "log"
    if _has_signs_of_cycles(values, present, genes):
        return CT_OR_LOG
    if present.min() < 0:
        if _looks_standardised(sample, present):
            return "z"
        return "linear" if np.quantile(present, 0.99) > LARGEST_LOG else "log"
    if _in_range_of_cycles(present):
        return "log" if _cannot_be_cycles(values, genes) else CT_OR_LOG
    highest = float(np.quantile(present, 0.9999))
    if highest < 1 and max(map(np.nansum, values)) < 1.05:
        return "fractions"
    if _are_counts(sample, present):
        return "counts"
    if highest <= LARGEST_LOG and base_of_logged_counts(present):
        return "log-counts"
    if highest <= LARGEST_LOG and not _are_unlogged(sample, present):
        return "log"
    return "ratios" if _one_would_swamp(present, highest) else "linear"


def zeros_are_missing(values: Floats, *, logged: bool) -> bool:
    """Whether zeros stand far below all other values, as a mark for "not measured" does."""
    measured = values[values > 0]
    if not len(measured) or not (values == 0).any() or (values < 0).any():
        return False
    if np.quantile(measured, 0.005) < (np.log2(GAP_ABOVE_ZERO) if logged else GAP_ABOVE_ZERO):
        return False
    # In a shallow library scaled to a million, the value of one read is large but common.
    smallest = np.where(values > 0, values, np.inf).min(axis=1, keepdims=True)
    single_reads = (values == smallest).sum() - len(values)
    return bool(single_reads < 0.05 * (values == 0).sum())


def base_of_logged_counts(values: Floats) -> float | None:
    """log2(x + 1) of small counts takes only a few values: 1, 1.585, 2, 2.322 and so on."""
    for base in (2, np.e, 10):
        counts = base ** values[(values > 0) & (values < np.log(16) / np.log(base))] - 1
        on_a_count = np.abs(counts - counts.round()) < 0.005 * np.log2(base) * (counts + 1)
        # Logarithms that were rounded to one decimal, or to none, also land on 1, 3 and 7.
        between = on_a_count & np.isin(counts.round(), (2, 5, 6))
        if len(counts) >= 50 and on_a_count.mean() > 0.6 and between.mean() > 0.1:
            return base
    return None


def _has_signs_of_cycles(values: Floats, present: Floats, genes: Sequence[str]) -> bool:
    """For values outside the usual range of Ct: delta Ct, or Ct after pre-amplification."""
    failed = np.isin(present, FAILED_WELL)
    others = present[~failed]
    if not len(others) or others.max() > LARGEST_LOG_INTENSITY or not (others % 1).any():
        return False
    if failed.any() and others.min() > 0:
        return True
    if values.shape[1] > MOST_ASSAYS or _are_unlogged(values, present):
        return False
    levels = column_quantiles(values, [0.5])[0]
    own = levels[_are_housekeeping(genes, len(levels)) & ~np.isnan(levels)]
    return bool(len(own) and own.max() < np.nanmedian(levels) - BELOW_THE_REST)


def _are_housekeeping(genes: Sequence[str], size: int) -> Flags:
    return np.array([gene.upper() in HOUSEKEEPING for gene in genes] or [False] * size)


def _in_range_of_cycles(present: Floats) -> bool:
    """Leaves aside the codes for a failed well: 0, and 99 or 999."""
    values = present[(present > 0) & ~np.isin(present, FAILED_WELL)]
    if not len(values):
        return False
    low, typical, highest = np.quantile(values, [0.01, 0.5, 0.9999])
    return bool(low > 5 and typical > EARLY_CYCLE and highest <= LARGEST_LOG_INTENSITY)


def _cannot_be_cycles(values: Floats, genes: Sequence[str]) -> bool:
    """Positive evidence that a high value means much of a gene."""
    measured = (values > 0) & (values <= LARGEST_LOG_INTENSITY)
    # Wells that never came up are often given the last cycle.
    latest = values[measured].max()
    if latest % 1 == 0 and (values == latest).sum() > max(2, 0.005 * values.size):
        return False
    # Among a hundred assays, some always come up late.
    if values.shape[1] > MOST_ASSAYS or (values.shape[1] >= 100 and latest < 30):
        return True
    seen = measured.any(axis=0)
    levels = column_quantiles(np.where(measured, values, np.nan)[:, seen], [0.5])[0]
    ranks = levels.argsort().argsort() / len(levels)
    own = ranks[_are_housekeeping(genes, values.shape[1])[seen]]
    if len(own) > 1:
        return bool(own.min() > 0.5)
    # It is the scarce genes that go undetected, so gaps among Ct values gather at the high ones.
    gaps = (~measured[:, seen]).sum(axis=0)
    if np.count_nonzero(gaps) < 20:
        return False
    # A few wells fail at random in any run, but not one in ten.
    highest_rank = 0.53 if (~measured).mean() > 0.1 else 0.4
    return bool(np.average(ranks, weights=gaps) < highest_rank)


def _are_counts(sample: Floats, present: Floats) -> bool:
    lowest, highest = present.min(), np.quantile(present, 0.9999)
    # Arrays are often rounded too, but they pile up on a floor above zero.
    _, tallies = np.unique(present, return_counts=True)
    floored = lowest > 1 and tallies[0] > max(0.002 * len(present), 3 * tallies[1:2].sum())
    if floored or zeros_are_missing(sample, logged=False):
        return False
    positive = present[present > 0]
    whole = (positive == positive.round()).mean()
    if highest <= LARGEST_LOG:
        return bool(whole == 1 and highest > 10 and (present == 0).mean() > 0.1)
    # Quantifiers share out only the reads that fit several genes, and leave the rest whole.
    return bool(whole == 1 or (whole > 0.3 and lowest == 0))


def _are_unlogged(sample: Floats, present: Floats) -> bool:
    """For values small enough to be logarithms."""
    if present.min() < 0:
        return False
    if len(sample) < FEWEST_FOR_SPREAD:
        return _lie_around_one(present)
    levels = column_quantiles(sample, [0.5])[0]
    folds = np.mean((levels > 1 / 2) & (levels < 2)) > 0.9 and _lie_around_one(present)
    return bool(folds) or _spread_grows_with_level(sample)


def _lie_around_one(present: Floats) -> bool:
    """As fold changes do: never zero, and with a long tail upwards."""
    low, typical, high = np.quantile(present, [0.05, 0.5, 0.95])
    return bool(present.all() and 0.7 < typical < 1.4 and high - typical > 1.5 * (typical - low))


def _spread_grows_with_level(sample: Floats) -> bool:
    """Unlogged values scatter in proportion to their size, with a long tail upwards. Logged ones
    can do so too near zero, but not in the most abundant genes."""
    complete = sample[:, (~np.isnan(sample)).mean(axis=0) > 0.5]
    if complete.shape[1] < FEWEST_FOR_SPREAD:
        return False
    order = np.argsort(-column_quantiles(complete, [0.5])[0])
    top = complete[:, order[: max(min(8, len(order) // 2), len(order) // 10)]].astype(float)
    mean, spread = np.nanmean(top, axis=0), np.nanstd(top, axis=0).clip(1e-12)
    skewness = np.nanmean(((top - mean) / spread) ** 3, axis=0)
    return bool(np.median(skewness) > 0.4 and np.median(spread - 0.2 * mean) > 0)


def _one_would_swamp(present: Floats, highest: float) -> bool:
    """Adding 1 before the logarithm suits TPM, whose small values lie beside zeros and are noise.
    Where small values are the data, it flattens them."""
    first, third = np.quantile(present[present > 0], [0.25, 0.75])
    if (present == 0).mean() < 0.01:
        return bool(first < 1)
    return bool(third < 1 and highest <= LARGEST_LOG)


def _looks_standardised(sample: Floats, present: Floats) -> bool:
    low, middle, high = np.quantile(present, [0.1, 0.5, 0.9])
    if abs(middle) > 1 or high - low > 10:
        return False
    if np.abs(present).max() > LARGEST_LOG:
        return True
    first, third = column_quantiles(sample, [0.25, 0.75])
    varying = sample[:, third > first]
    if not varying.size:
        return False
    narrow, typical, wide = np.quantile(np.nanstd(varying, axis=0), [0.25, 0.5, 0.75])
    centred = np.median(np.abs(np.nanmean(varying, axis=0))) < 0.3
    return bool(centred and 0.8 < typical < 1.25 and wide - narrow < 0.2)
