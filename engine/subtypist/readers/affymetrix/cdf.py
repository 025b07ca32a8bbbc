"""CDF files, text or binary: which cells of a chip make up each probe set."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from subtypist.core.arrays import Ints
from subtypist.core.progress import Progress
from subtypist.readers.affymetrix.binary import Cursor, require, text_fields, whole_content

TEXT, BINARY = b"[CDF]", b"\x43\0\0\0"
# A perfect-match probe has the complement of its target's base.
_PERFECT = (b"AT", b"TA", b"CG", b"GC")
_BINARY_CELL = np.dtype(
    [("atom", "<i4"), ("x", "<u2"), ("y", "<u2"), ("position", "<i4"), ("bases", "S2")]
)

ProbeSets = Iterator[tuple[str, list[int], float]]


@dataclass(frozen=True, eq=False)
class Chip:
    """`probes` holds the perfect-match cells of each probe set in turn, `sizes` of them each. They
    are sorted, so that the text and the binary file of a chip give the same order."""

    name: str
    cells: int
    probe_sets: list[str]
    sizes: Ints
    probes: Ints


def is_cdf(start: bytes) -> bool:
    return start.startswith((TEXT, BINARY))


def read_cdf(path: Path, progress: Progress) -> Chip:
    with whole_content(path, "CDF") as data:
        name, cells, found = _text(data) if data.startswith(TEXT) else _binary(data)
        sets = {}
        for index, (probe_set, probes, fraction) in enumerate(found):
            if index % 500 == 0:
                progress.report(fraction)
            if probes:
                sets[probe_set] = sorted(probes)
        names = sorted(sets)
        every = np.concatenate([sets[each] for each in names])
        require(every.min() >= 0 and every.max() < cells)
        return Chip(name, cells, names, np.array([len(sets[each]) for each in names]), every)


def _text(data: bytes) -> tuple[str, int, ProbeSets]:
    fields = text_fields(data[: data.index(b"[", data.index(b"[Chip]") + 1)].decode("latin-1"))
    columns, units = int(fields["Cols"]), int(fields["NumberOfUnits"])

    def probe_sets() -> ProbeSets:
        count = 0
        for block in re.finditer(rb"\[Unit\d+_Block\d+\]([^[]*)", data):
            count += 1
            head, _, body = block[1].partition(b"CellHeader=")
            about = text_fields(head.decode("latin-1"))
            names, *cells = (line.split(b"\t") for line in body.strip().splitlines())
            require(len(cells) == int(about["NumCells"]))
            probe, target = names.index(b"PBASE"), names.index(b"TBASE")
            probes = [
                int(cell[0].partition(b"=")[2]) + int(cell[1]) * columns
                for cell in cells
                if (cell[probe] + cell[target]).upper() in _PERFECT
            ]
            yield about["Name"], probes, block.end() / len(data)
        require(count >= units)

    return fields["Name"], columns * int(fields["Rows"]), probe_sets()


def _binary(data: bytes) -> tuple[str, int, ProbeSets]:
    cursor = Cursor(data, "<")
    _, version, columns, rows, units, control_units = cursor.take("IIHHII")
    require(version == 1)
    cursor.string()  # A reference sequence, for resequencing chips.
    cursor.position += 64 * units + 4 * control_units
    starts = cursor.array("<u4", units).tolist()

    def probe_sets() -> ProbeSets:
        for start in starts:
            cursor.position = start
            for _ in range(cursor.take("HBIIIIB")[3]):
                _, size, *_, name = cursor.take("IIBBII64s")
                cells = cursor.array(_BINARY_CELL, size).tolist()
                probes = [
                    x + y * columns for _, x, y, _, bases in cells if bases.upper() in _PERFECT
                ]
                yield name.split(b"\0")[0].decode("latin-1"), probes, start / len(data)

    return "", columns * rows, probe_sets()
