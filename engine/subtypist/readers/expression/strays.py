"""Columns of numbers that are no samples, under names that no list could foresee."""

import re

import numpy as np
import pandas as pd

from subtypist.core.arrays import Floats
from subtypist.core.notices import caution
from subtypist.readers.expression.matrix import Matrix
from subtypist.readers.expression.summaries import CASES_TO_TELL, is_statistic

GENES_COMPARED, FEWEST_GENES, FEWEST_SAMPLES = 2000, 30, 3
# Rank correlations with the typical sample. Unless values are centred, samples share their
# abundant genes, and a gene's length or p-value has little to do with that.
ALIKE, UNLIKE = 0.7, 0.3
# How many times smaller than a sample's its high values are, if it counts peptides, say.
OTHER_MAGNITUDE = 1000
# A copy that was divided by a size factor ranks the genes as its original does.
SAME_RANKS = 0.999
_AFFIX = re.compile(r"^[a-z]+[ ._]|[ ._][a-z]+$", re.IGNORECASE)


def without_strays(matrix: Matrix) -> Matrix:
    """Leave out the columns whose names and values both set them apart from the samples."""
    values = matrix.values[:, :: len(matrix.ids) // GENES_COMPARED + 1]
    copies = _rescaled_copies(matrix.samples, values)
    numbered = [row for row, name in enumerate(matrix.samples) if re.search(r"\d", name)]
    worded = sorted(set(range(len(values))) - {*numbered, *copies})
    samples = [row for row in numbered if row not in copies]
    if len(samples) < FEWEST_SAMPLES:
        samples = sorted(set(range(len(values))) - set(copies))

    blank = [row for row in worded if np.isnan(matrix.values[row]).all()]
    own_names = {row: matrix.samples[row] for row in samples}
    copied_names = {row: matrix.samples[original] for row, original in copies.items()}
    means = [
        row
        for row in worded
        for names in (own_names, copied_names)
        if _is_group_mean(row, matrix.samples[row], names, values)
    ]
    unlike = _unlike([row for row in worded if row not in blank], samples, values)
    strays = {*copies, *blank, *means, *unlike}
    if not strays or len(strays) == len(values):
        return matrix
    if unlike:
        names = [matrix.samples[row] for row in unlike]
        matrix = matrix.with_notices(caution("unlike the samples", file=matrix.name, columns=names))
    return matrix.setting_aside_samples(strays)


def _rescaled_copies(names: list[str], values: Floats) -> dict[int, int]:
    """The position of each column such as norm.S1, and that of S1."""
    rows = {name: row for row, name in enumerate(names)}
    pairs = [
        (row, rows[rest])
        for row, name in enumerate(names)
        for affix in _AFFIX.finditer(name)
        if (rest := name[: affix.start()] + name[affix.end() :]) in rows
    ]
    if values.shape[1] < FEWEST_GENES:
        return {}
    return {
        row: original
        for row, original in pairs
        if _rank_correlations(values[[row]], values[original])[0] > SAME_RANKS
    }


def _is_group_mean(row: int, name: str, samples: dict[int, str], values: Floats) -> bool:
    """Whether a column such as Tumour summarises Tumour_1, Tumour_2 and so on."""
    group = [other for other, sample in samples.items() if other != row and sample.startswith(name)]
    return len(group) > 1 and is_statistic(values[row], values[group], CASES_TO_TELL)


def _unlike(rows: list[int], samples: list[int], values: Floats) -> list[int]:
    if not rows or len(samples) < FEWEST_SAMPLES or values.shape[1] < FEWEST_GENES:
        return []
    some = values[samples[:: len(samples) // 50 + 1]]
    typical = pd.DataFrame(some).median().to_numpy()
    if np.median(_rank_correlations(some, typical)) < ALIKE:
        return []
    unrelated = _rank_correlations(values[rows], typical) < UNLIKE
    highs = pd.DataFrame(values[rows].T).quantile(0.9).to_numpy()
    tiny = OTHER_MAGNITUDE * np.abs(highs) < np.nanquantile(typical, 0.9)
    return [row for row, stray in zip(rows, unrelated | tiny, strict=True) if stray]


def _rank_correlations(rows: Floats, profile: Floats) -> Floats:
    """Of each row with the profile, over the genes that both have; zero for a constant row."""
    ranks = pd.DataFrame(rows.T).rank()
    varying = ranks.loc[:, ranks.std() > 0]
    with np.errstate(invalid="ignore", divide="ignore"):
        correlations = varying.corrwith(pd.Series(profile).rank())
    return correlations.reindex(ranks.columns).fillna(0).to_numpy(dtype=float)
