"""Tables in the PDF: how wide each column is, and where a wide table is cut."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from fpdf import FontFace

from subtypist.core.arrays import Floats
from subtypist.export.document import Document, Style
from subtypist.export.report.content import Table

CAPTION, CELL, HEAD = Style(8.5, bold=True), Style(7), Style(7, bold=True)
PADDING = 3
# A table too wide for the page is cut in parts, each of which repeats this many first columns.
KEY_COLUMNS = 2
SHORT_CELL, LONGEST_WORD = 36, 110
# A row cannot run over two pages, so no column is so narrow that a cell needs more lines.
MOST_LINES = 25


def add_table(document: Document, table: Table) -> None:
    """Set a table with its caption. Its headings are repeated on each page."""
    rows = [[document.plain(cell) for cell in row] for row in (table.headings, *table.rows)]
    least, most = _widths(document, rows)
    for number, columns in enumerate(_parts(least, document.epw)):
        if document.will_page_break(50 + 14 * min(len(table.rows), 8)):
            document.add_page()
        document.ln(3)
        document.paragraph(f"{table.title}, continued" if number else table.title, CAPTION)
        if columns:
            widths = _fitted(least[columns], most[columns], document.epw)
            _add_rows(document, [[row[each] for each in columns] for row in rows], widths)
        document.ln(10)


def _add_rows(document: Document, rows: list[list[str]], widths: list[float]) -> None:
    document.use(CELL, [cell for row in rows for cell in row])
    with document.table(
        align="LEFT",
        text_align="LEFT",
        v_align="TOP",
        width=min(sum(widths), document.epw),
        col_widths=widths,
        line_height=CELL.leading,
        padding=(1.5, PADDING),
        borders_layout="NONE",
        headings_style=FontFace(emphasis="BOLD", fill_color="#dde5ec"),
        cell_fill_color="#f3f5f7",
        cell_fill_mode="EVEN_ROWS",
    ) as grid:
        for row in rows:
            grid.row(row)


def _widths(document: Document, rows: Sequence[Sequence[str]]) -> tuple[Floats, Floats]:
    """For each column, the width that breaks no ordinary word, and the one that breaks no line."""

    @cache
    def width(text: str, style: Style) -> float:
        document.use(style, [text])
        return document.get_string_width(text)

    least, most = [], []
    for heading, *cells in zip(*rows, strict=True):
        styled = [(heading, HEAD), *((cell, CELL) for cell in cells)]
        longest = max(width(text, style) for text, style in styled)
        words = [width(word, style) for text, style in styled for word in text.split()]
        unbroken = max([*words, min(longest, SHORT_CELL)])
        least.append(max(min(unbroken, LONGEST_WORD), longest / MOST_LINES))
        most.append(longest)
    around = 2 * PADDING + 2
    return np.array(least) + around, np.array(most) + around


def _fitted(least: Floats, most: Floats, room: float) -> list[float]:
    """Spare room goes to the columns in proportion to what each could still use."""
    share = np.clip((room - least.sum()) / max((most - least).sum(), 1), 0, 1)
    return [float(width) for width in least + share * (most - least)]


def _parts(least: Floats, room: float) -> list[list[int]]:
    keys = list(range(min(KEY_COLUMNS, len(least))))
    parts = [keys.copy()]
    for column in range(len(keys), len(least)):
        if least[[*parts[-1], column]].sum() > room:
            parts.append(keys.copy())
        parts[-1].append(column)
    return parts
