"""Write a made-up Affymetrix chip, and its arrays, in each of their formats.

The chip's probe sets follow one another, cell by cell. Only the fields that readers use are filled.
"""

from struct import pack

import numpy as np

from subtypist.core.arrays import Floats
from subtypist.self_test.formats import text

SIDE = 40
SETS = np.arange(SIDE**2).reshape(-1, 10)
HEADER = f"Cols={SIDE}\nRows={SIDE}\nDatHeader= Example.1sq"


def text_cdf() -> str:
    """The chip's layout, as a text CDF file."""
    lines = ["[CDF]", "[Chip]", "Name=Example", f"Rows={SIDE}", f"Cols={SIDE}"]
    lines.append(f"NumberOfUnits={len(SETS)}")
    for unit, cells in enumerate(SETS):
        lines += [f"[Unit{unit}_Block1]", f"Name={unit:03}_at", f"NumCells={len(cells)}"]
        lines.append("CellHeader=X\tY\tPBASE\tTBASE")
        lines += [f"Cell{cell}={cell % SIDE}\t{cell // SIDE}\tA\tT" for cell in cells]
    return "\n".join(lines)


def binary_cdf() -> bytes:
    """The chip's layout, as a binary (XDA) CDF file."""
    head = pack("<IIHHI8x", 67, 1, SIDE, SIDE, len(SETS)) + bytes(64 * len(SETS))
    units = [
        pack("<7xI9x4xI10x64s", 1, len(cells), b"%03d_at" % unit)
        + b"".join(pack("<4xHH4x2s", cell % SIDE, cell // SIDE, b"AT") for cell in cells)
        for unit, cells in enumerate(SETS)
    ]
    starts = len(head) + 4 * len(units) + len(units[0]) * np.arange(len(units))
    return head + starts.astype("<u4").tobytes() + b"".join(units)


def text_cel(intensities: Floats) -> bytes:
    """(cells,) intensities, as a text CEL file (version 3)."""
    cells = text([n % SIDE, n // SIDE, value] for n, value in enumerate(intensities))
    return f"[CEL]\n{HEADER}\n[INTENSITY]\n{cells}[MASKS]\n".encode()


def binary_cel(intensities: Floats) -> bytes:
    """(cells,) intensities, as a binary CEL file (version 4)."""
    head = pack("<6I", 64, 4, SIDE, SIDE, SIDE**2, len(HEADER)) + HEADER.encode() + bytes(24)
    return head + b"".join(pack("<f6x", value) for value in intensities)


def calvin_cel(intensities: Floats) -> bytes:
    """(cells,) intensities, as a Command Console CEL file."""

    def counted(content: bytes, width: int = 1) -> bytes:
        return pack(">I", len(content) // width) + content

    def wide(words: str) -> bytes:
        return counted(words.encode("utf-16-be"), 2)

    chip = wide("affymetrix-array-type") + counted("Example".encode("utf-16-be")) + wide("")
    head = counted(b"affymetrix-calvin-intensity") + pack(">12xI", 1) + chip
    column = wide("Intensity") + pack(">4xI", 1) + wide("Intensity") + pack(">5xI", SIDE**2)
    group = 10 + len(head)
    offsets = pack(">4xII4x", group + 8, group + 16 + len(column))
    values = intensities.astype(">f4").tobytes()
    return pack(">BBII", 59, 1, 1, group) + head + offsets + column + values
