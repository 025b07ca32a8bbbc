"""A panel's reference genes, which show how much RNA was measured without a whole profile."""

import numpy as np

from subtypist.classify.portable import has_no_levels
from subtypist.core.arrays import Floats, Ints, column_moments
from subtypist.preprocess.levelling import FROM_ZERO, patient_offsets

# References come from this share of the genes, the most abundant, as a shallow run still sees them.
ABUNDANT = 0.4


def needs_references(logs: Floats, scale: str) -> bool:
    """All but centred values do, which have no levels. Unlogged ones and Ct are never centred."""
    return scale in (*FROM_ZERO, "ct") or not has_no_levels(logs.mean(axis=0), logs.std(axis=0))


def reference_genes(logs: Floats, count: int) -> Ints:
    """Columns of (patients, genes) logs. Each is the one that brings their mean closest to the
    level of the patient's whole profile, so that they do not share one bias."""
    means = logs.mean(axis=0)
    abundant = np.argsort(-means, kind="stable")[: max(count, int(ABUNDANT * len(means)))]
    errors = logs[:, abundant] - patient_offsets(logs)
    errors -= errors.mean(axis=0)
    squares = np.square(errors).sum(axis=0)
    chosen: list[int] = []
    for _ in range(count):
        added = squares + 2 * errors[:, chosen].sum(axis=1) @ errors
        added[chosen] = np.inf
        chosen.append(int(added.argmin()))
    return abundant[chosen]


def reference_centre(logs: Floats, references: Ints) -> Floats:
    """(genes,): the references' means, and NaN for the other genes."""
    centre = np.full(logs.shape[1], np.nan)
    centre[references] = logs[:, references].mean(axis=0)
    return centre


def to_references(centre: Floats, logs: Floats, scale: str) -> Floats:
    """(patients, genes) logs from this `scale`, with each patient's references brought to their
    `centre` on average. A patient who has none of them is NaN throughout."""
    references = ~np.isnan(centre)

    def offsets(levels: Floats) -> Floats:
        return column_moments((levels - centre[references]).T)[0][:, None].astype(logs.dtype)

    if scale not in FROM_ZERO:
        return logs - offsets(logs[:, references])
    # The 1 that was added before the logarithm does not grow with depth.
    linear = np.exp2(logs) - 1
    depths = np.exp2(offsets(np.log2(linear[:, references].clip(1))))
    scaled: Floats = np.log2(linear.clip(0) / depths + 1)
    return scaled
