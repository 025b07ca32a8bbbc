"""An RCC file: the counts of one lane."""

import re
from pathlib import Path

import numpy as np

from subtypist.errors import InputError
from subtypist.readers import limits
from subtypist.readers.expression.matrix import Matrix
from subtypist.readers.names import plain, sample_name
from subtypist.readers.nanostring.lanes import column_name
from subtypist.readers.nanostring.normalise import normalised
from subtypist.readers.tables.cells import tidy, to_number
from subtypist.readers.tables.shape import split
from subtypist.readers.tables.sheets import sheet_names
from subtypist.readers.tables.streams import GET_AGAIN, Stream

_TAG = re.compile(r'"?<(/?)(\w+)>')
_COLUMNS = ("codeclass", "name", "count")

Section = list[tuple[int, list[str]]]


def is_rcc(path: Path) -> bool:
    """By its name, or by its first line."""
    if ".rcc" in map(str.lower, path.suffixes[-2:]):
        return True
    return not sheet_names(path) and b"<Header>" in Stream(path).start(16)


def read_rcc(path: Path) -> Matrix:
    """The lane's genes, normalised, with its attributes as clinical columns."""
    stream = Stream(path)
    sections = _sections(stream)
    rows = sections.get("Code_Summary", [])
    header = [plain(cell) for cell in rows[0][1]] if rows else []
    if len(rows) < 2 or not set(_COLUMNS) <= set(header):
        problem = "It is cut short or no RCC file: it has no whole table of counts."
        raise InputError(stream.name, problem, GET_AGAIN)
    classes, names, counts = [], [], []
    for line, cells in rows[1:]:
        row = dict(zip(header, cells, strict=False))
        number = to_number(row.get("count", ""))
        if number is None or number < 0:
            raise InputError(
                stream.name, "The probe has no count.", GET_AGAIN, place=f"line {line}"
            )
        classes.append(row.get("codeclass", ""))
        # Panels of miRNAs add a correction factor to the name, after a bar.
        names.append(row.get("name", "").partition("|")[0])
        counts.append(number)
    matrix = Matrix(
        stream.name,
        [sample_name(path)],
        names,
        np.array([counts]),
        clinical=_attributes(sections),
        detected={"format": "RCC"},
    )
    return normalised(matrix, classes)


def _sections(stream: Stream) -> dict[str, Section]:
    """The numbered rows of each section that is closed."""
    sections, rows = {}, Section()
    for number, line in enumerate(stream.lines(), 1):
        limits.check_count(stream.name, number, limits.MOST_ROWS, "lines")
        if tag := _TAG.match(line.strip()):
            if tag[1]:
                sections[tag[2]] = rows
            rows = []
        elif any(cells := [tidy(cell) for cell in split(line, ",")]):
            rows.append((number, cells))
    return sections


def _attributes(sections: dict[str, Section]) -> dict[str, list[str]]:
    columns = {}
    for section, owner in (("Sample_Attributes", "Sample"), ("Lane_Attributes", "Lane")):
        for _, (name, *cells) in sections.get(section, []):
            if column := column_name(f"{owner} ID" if name == "ID" else name):
                columns[column] = cells[:1] or [""]
    return columns
