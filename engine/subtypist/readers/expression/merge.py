"""Several matrices as one."""

import re
from collections.abc import Sequence

import numpy as np

from subtypist.core.arrays import column_quantiles
from subtypist.core.notices import caution
from subtypist.errors import InputError
from subtypist.readers import limits
from subtypist.readers.expression.matrix import LOG_CEILING, Matrix, largest, precision
from subtypist.readers.names import unique
from subtypist.settings import AUTO

# Counts and intensities pass this.
LINEAR_REACH = 100
# Assemblers number each sample's genes afresh, so that STRG.7 is another gene in every file.
_NUMBERED_AFRESH = re.compile(r"(STRG|CUFF)\.\d.*")


def merge(matrices: Sequence[Matrix], name: str) -> Matrix:
    """Keep the features that all share: a gap for a whole file would pass for a subtype."""
    first = matrices[0]
    if len(matrices) == 1:
        return first
    scales = {matrix.scale for matrix in matrices}
    if AUTO in scales:
        _check_scales(matrices)
    notices = [notice for matrix in matrices for notice in matrix.notices]
    measures = sorted({matrix.detected.get("value_column", "") for matrix in matrices} - {""})
    if len(set(map(str.lower, measures)) - {"value"}) > 1:
        notices.append(caution("different measures", measures=measures))
    columns = [list(range(len(first.ids)))] * len(matrices)
    if any(matrix.ids != first.ids for matrix in matrices):
        columns = _shared_columns(matrices, name)
        if len(columns[0]) < (most := max(len(matrix.ids) for matrix in matrices)):
            smallest = min(matrices, key=lambda matrix: len(matrix.ids))
            notices.append(
                caution(
                    "only shared features",
                    shared=len(columns[0]),
                    most=most,
                    fewest=len(smallest.ids),
                    file=smallest.name,
                )
            )
    samples = [sample for matrix in matrices for sample in matrix.samples]
    size = len(samples) * len(columns[0])
    limits.check_values(name, size)
    values = np.empty((len(samples), len(columns[0])), precision(size))
    row = 0
    for matrix, kept in zip(matrices, columns, strict=True):
        values[row : row + len(matrix.samples)] = matrix.values[:, kept]
        row += len(matrix.samples)
    clinical = {
        column: [cell for m in matrices for cell in m.clinical.get(column, [""] * len(m.samples))]
        for column in dict.fromkeys(column for matrix in matrices for column in matrix.clinical)
    }
    return Matrix(
        name,
        samples,
        [first.ids[column] for column in columns[0]],
        values,
        [first.genes[column] for column in columns[0]],
        clinical=clinical,
        detected=first.detected,
        notices=list(dict.fromkeys(notices)),
        scale=first.scale if len(scales) == 1 else AUTO,
        set_aside=list(dict.fromkeys(name for matrix in matrices for name in matrix.set_aside)),
    )


def _shared_columns(matrices: Sequence[Matrix], name: str) -> list[list[int]]:
    """By ID or, where files of different platforms then share more, by gene."""
    by_id = [{each: i for i, each in enumerate(unique(matrix.ids))} for matrix in matrices]
    shared = max(_common(by_id), _common([_widest(matrix) for matrix in matrices]), key=len)
    if not shared:
        raise InputError(
            name,
            "The files have no gene in common.",
            "Add a platform file for each one that has probe IDs, or open them separately.",
        )
    return [list(columns) for columns in zip(*shared, strict=True)]


def _common(indexes: list[dict[str, int]]) -> list[list[int]]:
    keys = [key for key in indexes[0] if key and all(key in index for index in indexes)]
    return [[index[key] for index in indexes] for key in keys if not _NUMBERED_AFRESH.match(key)]


def _widest(matrix: Matrix) -> dict[str, int]:
    """Each gene's feature of largest IQR."""
    low, high = column_quantiles(matrix.values, [0.25, 0.75])
    widest = {matrix.genes[i]: int(i) for i in np.argsort(np.nan_to_num(high - low), kind="stable")}
    return {gene: widest[gene] for gene in matrix.genes}


def _check_scales(matrices: Sequence[Matrix]) -> None:
    tops = [largest(matrix.values) for matrix in matrices]
    if 0 < min(tops) < LOG_CEILING and max(tops) > LINEAR_REACH:
        low, high = (matrices[tops.index(top)].name for top in (min(tops), max(tops)))
        raise InputError(
            low,
            f"Its values reach {min(tops):.3g} and those of {high} reach {max(tops):,.0f}, so "
            "they are not on one scale.",
            "Use files of the same kind, or keep one of them as a validation cohort.",
        )
