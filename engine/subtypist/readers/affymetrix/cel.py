"""CEL files in their three formats: text (version 3), binary (version 4) and Calvin."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from subtypist.core.arrays import Floats
from subtypist.readers.affymetrix.binary import Cursor, require, text_fields, whole_content

TEXT, BINARY, CALVIN = b"[CEL]", b"\x40\0\0\0\x04\0\0\0", b"\x3b\x01\0"
_BINARY_CELL = np.dtype([("mean", "<f4"), ("deviation", "<f4"), ("pixels", "<i2")])
LINES_AT_ONCE = 50_000


@dataclass(frozen=True, eq=False)
class Scan:
    """The cell at (x, y) is at x + y * columns."""

    chip: str
    intensities: Floats


def is_cel(start: bytes) -> bool:
    return start.startswith((TEXT, BINARY, CALVIN))


def read_cel(path: Path) -> Scan:
    with whole_content(path, "CEL") as data:
        read = _text if data.startswith(TEXT) else _binary if data.startswith(BINARY) else _calvin
        scan = read(data)
        require(np.isfinite(scan.intensities).all())
        return Scan(scan.chip, scan.intensities.astype(np.float64))


def _chip(header: str) -> str:
    match = re.search(r"([^\s\x14]+)\.1sq", header)
    return match[1] if match else ""


def _text(data: bytes) -> Scan:
    header, body = data.decode("latin-1").split("[INTENSITY]", 1)
    fields = text_fields(header)
    columns, rows = int(fields["Cols"]), int(fields["Rows"])
    lines = [line for line in body[: body.index("[")].splitlines() if line and "=" not in line]
    require(len(lines) == columns * rows)
    intensities = np.full(len(lines), np.nan)
    for start in range(0, len(lines), LINES_AT_ONCE):
        x, y, mean = np.loadtxt(lines[start : start + LINES_AT_ONCE], usecols=(0, 1, 2), ndmin=2).T
        require(np.isfinite(x + y).all())
        intensities[(x + y * columns).astype(int)] = mean
    return Scan(_chip(header), intensities)


def _binary(data: bytes) -> Scan:
    cursor = Cursor(data, "<")
    _, _, columns, rows, cells = cursor.take("5I")
    require(cells == columns * rows)
    header, _algorithm, _parameters = (cursor.string() for _ in range(3))
    cursor.take("4I")  # The cell margin, and the numbers of outliers, masks and sub-grids.
    return Scan(_chip(header.decode("latin-1")), cursor.array(_BINARY_CELL, cells)["mean"])


def _calvin(data: bytes) -> Scan:
    cursor = Cursor(data, ">")
    first_group = cursor.take("BBII")[-1]
    require(cursor.string() == b"affymetrix-calvin-intensity")
    _file_id, _created, _locale = cursor.string(), cursor.wide_string(), cursor.wide_string()
    chip = _calvin_parameters(cursor)["affymetrix-array-type"].decode("utf-16-be").rstrip("\0")

    cursor.position = first_group
    cursor.position = cursor.take("II")[1]
    first_value = cursor.take("II")[0]
    require(cursor.wide_string() == "Intensity")
    _calvin_parameters(cursor)
    require(cursor.number() == 1)
    _column, _type_and_size, cells = cursor.wide_string(), cursor.take("BI"), cursor.number()
    cursor.position = first_value
    return Scan(chip, cursor.array(">f4", cells))


def _calvin_parameters(cursor: Cursor) -> dict[str, bytes]:
    parameters = {}
    for _ in range(cursor.number()):
        name, value, _type = cursor.wide_string(), cursor.string(), cursor.wide_string()
        parameters[name] = value
    return parameters
