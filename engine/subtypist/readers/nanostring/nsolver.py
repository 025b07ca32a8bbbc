"""Tables of NanoString counts, as nSolver and the RCC Collector export them."""

from dataclasses import replace

import numpy as np

from subtypist.readers.expression.dialects import put_back, take_rows
from subtypist.readers.expression.matrix import LOG_CEILING, Matrix, largest
from subtypist.readers.names import plain, without_format
from subtypist.readers.nanostring import normalise
from subtypist.readers.nanostring.lanes import column_name
from subtypist.readers.tables.cells import is_numeric
from subtypist.readers.tables.shape import Rows
from subtypist.readers.tables.table import Table

FORMAT = "nSolver"
MOST_HEADER_ROWS, TITLES_SEEN = 40, 16
_CLASS_TITLES = ("codeclass", "classname", "probeclass", "class", "probetype")


def is_export(table: Table) -> bool:
    """Whether it has a column of NanoString's code classes."""
    return _find_titles(_top(table)) is not None


def class_column(table: Table) -> int | None:
    """The column of code classes, once the lanes' rows are taken."""
    return _class_title(table.header) if table.format == FORMAT else None


def take_lane_rows(table: Table) -> Rows:
    """Make one header of an export's several. Gives the other rows, each with its name first."""
    rows = _top(table)
    found = _find_titles(rows)
    if found is None:
        return []
    titles, first_probe = rows[found[0]], found[1]
    about = [row for row in rows[:first_probe] if row is not titles and any(row)]
    below_header = len(table.above) + 1
    put_back(table, rows[first_probe:below_header])
    take_rows(table, max(0, first_probe - below_header), ragged=True)

    lanes = [
        column
        for column, cell in enumerate(rows[first_probe])
        if is_numeric(cell) and plain(titles[column]) in ("", "count", "counts")
    ]
    names = _lane_names(about, lanes) if lanes else titles
    header = [names[column] if column in lanes else title for column, title in enumerate(titles)]
    table.header = [without_format(name) for name in header]
    table.format = FORMAT

    first_lane = next((i for i, cell in enumerate(rows[first_probe]) if is_numeric(cell)), 0)
    named = [(next(filter(None, row)), row) for row in about]
    return [
        [column_name(name) or name, *row[1:]]
        for name, row in named
        if (column_name(name) or row.index(name) < first_lane) and any(row[row.index(name) + 1 :])
    ]


def without_controls(matrix: Matrix, classes: list[str]) -> Matrix:
    """Normalise a table of NanoString's raw counts; of any other, only remove its controls.

    `classes` holds each feature's code class, if the table gives them.
    """
    if not classes and not any(map(normalise.CONTROL_NAME.fullmatch, matrix.ids)):
        return matrix
    classes = classes or [""] * len(matrix.ids)
    if largest(matrix.values) < LOG_CEILING:
        return normalise.genes_alone(matrix, classes)
    if _are_raw(matrix, classes):
        return normalise.normalised(matrix, classes)
    matrix = replace(normalise.genes_alone(matrix, classes), scale="linear")
    return matrix.noting(normalisation="done already")


def _are_raw(matrix: Matrix, classes: list[str]) -> bool:
    """Raw counts are whole. Normalised ones that were rounded have level housekeeping genes."""
    if np.nan_to_num(matrix.values % 1).any():
        return False
    housekeeping = normalise.housekeeping_columns(classes)
    if not housekeeping or len(matrix.samples) < 3:
        return True
    levels = normalise.geometric_mean(matrix.values[:, housekeeping])
    return bool(levels.max() > 1.02 * levels.min())


def _top(table: Table) -> Rows:
    return [*table.above, table.header, *table.head]


def _find_titles(rows: Rows) -> tuple[int, int] | None:
    """The row that titles the probes' columns, and the first row of a probe."""
    for index, row in enumerate(rows[:MOST_HEADER_ROWS]):
        column = _class_title(row)
        if column is None:
            continue
        classes = [each[column] for each in rows]
        if any(each.lower().startswith("endogenous") for each in classes[index + 1 :]):
            probes = (i for i in range(index + 1, len(rows)) if normalise.is_code_class(classes[i]))
            return index, next(probes)
    return None


def _class_title(row: list[str]) -> int | None:
    titles = enumerate(row[:TITLES_SEEN])
    return next((i for i, cell in titles if plain(cell) in _CLASS_TITLES), None)


def _lane_names(rows: Rows, lanes: list[int]) -> list[str]:
    """The first row that tells the most lanes apart, which is that of the files' names."""
    nameless = [""] * (lanes[-1] + 1)
    return max(rows, key=lambda row: len({row[lane] for lane in lanes} - {""}), default=nameless)
