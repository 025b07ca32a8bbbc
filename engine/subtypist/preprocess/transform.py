"""Bring a cohort's values to the log scale, once, and each patient by themselves."""

from dataclasses import dataclass, replace

import numpy as np

from subtypist.core.arrays import Floats, some_columns
from subtypist.core.cohort import Cohort
from subtypist.errors import InputError
from subtypist.preprocess.scale import (
    CT_OR_LOG,
    LARGEST_LOG,
    base_of_logged_counts,
    recognised_scale,
    zeros_are_missing,
)
from subtypist.settings import SCALE_TITLES

UPPER_QUARTILE = 1000
# Z-scores of unlogged data reach the thousands, and one such value would decide every distance.
LARGEST_Z = 10
# A qPCR run ends after 40 cycles. Instruments write a code, such as 999, for a failed well.
LAST_CYCLE, NO_CYCLE = 40, 50
NEVER_NEGATIVE = ("counts", "log-counts", "fractions", "ratios")


@dataclass(frozen=True)
class Transform:
    """Linear values below `floor` are background noise. `base` is that of logged counts."""

    scale: str
    floor: float = 0.0
    zero_is_missing: bool = False
    base: float = 2.0

    def apply(self, values: Floats) -> Floats:
        """(patients, genes) values as in the file, to log2 expression with NaN for a gap."""
        if self.zero_is_missing:
            values = np.where(values == 0, np.nan, values)
        match self.scale:
            case "log":
                return values
            case "z":
                return np.clip(values, -LARGEST_Z, LARGEST_Z)
            case "ct":
                return np.where(values > NO_CYCLE, np.nan, LAST_CYCLE - values)
            case "ratios":
                logs: Floats = np.log2(np.where(values > 0, values, np.nan))
                return logs
        linear = self._linear(values)
        linear += 1
        np.log2(linear, out=linear)
        return linear

    def unnormalised(self) -> "Transform":
        """One that leaves counts at their own depth."""
        return replace(
            self, scale={"counts": "linear", "log-counts": "log"}.get(self.scale, self.scale)
        )

    def _linear(self, values: Floats) -> Floats:
        if self.scale == "log-counts":
            # Values of another kind, read with a model's stored scale, must not overflow.
            values = self.base ** np.minimum(values, LARGEST_LOG) - 1
        linear: Floats = np.maximum(values, self.floor)
        if self.scale == "fractions":
            linear *= 1e6
        if self.scale in ("counts", "log-counts"):
            for patient in linear:
                detected = patient[patient > 0]
                patient *= UPPER_QUARTILE / np.quantile(detected, 0.75) if len(detected) else 1
        return linear


def choose_transform(cohort: Cohort) -> Transform:
    """The transform for the scale that was declared, or else recognised."""
    scale = settled_scale(cohort)
    sample = some_columns(cohort.expression.values)
    negatives = sample[sample < 0]
    if scale in NEVER_NEGATIVE and len(negatives):
        raise InputError(
            cohort.name,
            f"There are negative values, so these are not {SCALE_TITLES[scale]}.",
            "Choose another scale, or let it be recognised.",
            setting="scale",
        )
    if scale == "log-counts":
        return Transform(scale, base=base_of_logged_counts(sample) or 2.0)
    # Negative intensities are pure noise, so their size shows how far noise reaches above zero.
    noisy = scale == "linear" and len(negatives) > 0.01 * sample.size
    floor = float(-np.median(negatives)) if noisy else 0.0
    logged = scale in ("log", "ct")
    gaps = scale in ("linear", "log", "ct") and zeros_are_missing(sample, logged=logged)
    return Transform(scale, floor, gaps)


def settled_scale(cohort: Cohort) -> str:
    """The cohort's scale, or a question where its values could run either way."""
    scale = recognised_scale(cohort)
    if scale == CT_OR_LOG:
        raise InputError(
            cohort.name,
            "These could be qPCR Ct values, where a low value means much RNA, or logged "
            "intensities, where it means little.",
            "Set the scale to ct or to log.",
            setting="scale",
        )
    return scale
