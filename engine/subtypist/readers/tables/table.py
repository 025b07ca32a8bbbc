"""A table opened for one pass: its notes, its header, its first rows, and then the rest."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from subtypist.core.progress import QUIET, Progress
from subtypist.errors import InputError
from subtypist.readers import limits
from subtypist.readers.names import choose
from subtypist.readers.tables.cells import Notation, find_notation, is_numeric, tidy, unclear_number
from subtypist.readers.tables.shape import Rows, find_header, find_separator, split, usual_width
from subtypist.readers.tables.sheets import SheetStream, sheet_names
from subtypist.readers.tables.streams import GET_AGAIN, Stream
from subtypist.readers.vocabulary import names_ids

DATA_FRAME = "data frame"
HEAD_ROWS = (12, 200)
HEAD_CHARACTERS = 100_000
MOST_LINES_IN_A_FIELD = 200
_NOTE = re.compile(r'"?[#!^]')
_BLANK = re.compile(r'[\s,;|"\0\x1a]*|```\w*')
_OPEN_QUOTE = re.compile(r'(^|[\t,;|])"([^"]|"")*$')
_FORMATS = {
    "GCT 1.2": r"#1\.2\b",
    "GCT 1.3": r"#1\.3\b",
    "GEO data set": r"\^DATASET",
    "GEO platform": r"\^(PLATFORM|Annotation)",
    "GEO series matrix": r"!(Series|Sample)_",
    "featureCounts": r"# Program:featureCounts",
}

Record = tuple[int, str]


@dataclass
class Table:
    """`notes` are the lines above the header. `head` holds the first rows, as wide as the header,
    and `records` yields every row below the header as its line number and text. `above` holds the
    rows between the notes and the header, such as titles."""

    stream: Stream
    sheet: str
    format: str
    notes: list[str]
    separator: str
    header: list[str]
    header_line: int
    head: Rows
    records: Iterator[Record]
    above: Rows = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.stream.name

    @property
    def is_plain(self) -> bool:
        """Whether it has no known format, so that only its content shows its layout."""
        return self.format in ("text", "spreadsheet", DATA_FRAME)

    def place(self, line: int, column: str = "") -> str:
        """Where a row or cell is, for an error."""
        row = f'sheet "{self.sheet}", row {line}' if self.sheet else f"line {line}"
        return f'{row}, column "{column}"' if column else row

    def column(self, index: int) -> list[str]:
        """A column's cells in the first rows."""
        return [row[index] for row in self.head]

    def fields(self, record: Record) -> list[str]:
        """A row's fields, however many it has."""
        return split(record[1], self.separator)

    def cells(self, record: Record, *, ragged: bool = False) -> list[str]:
        """A row's fields, one for each column. A `ragged` row may stop early."""
        cells, width = self.fields(record), len(self.header)
        if "".join(cells[width:]).strip() or (not ragged and any(self.header[len(cells) :])):
            raise InputError(
                self.name,
                f"The row has {len(cells):,} fields, but the header has {width:,}.",
                "Correct or remove the row, or get the file again if it was cut short.",
                place=self.place(record[0]),
            )
        return _fitted(cells, width)

    def text_rows(self, *, ragged: bool = False) -> Iterator[list[str]]:
        """Every row below the header, as cells."""
        for count, record in enumerate(self.records, 1):
            limits.check_count(self.name, count * len(self.header), limits.MOST_TEXT_CELLS, "cells")
            yield self.cells(record, ragged=ragged)

    def notation(self, cells: Sequence[str], chosen: str) -> Notation:
        """How these cells write their numbers. Asks if neither they nor `chosen` settle it."""
        found = find_notation(cells, chosen, spreadsheet=bool(self.sheet), separator=self.separator)
        if found is None:
            example = next(c for mark in ",." for c in cells if mark in c and is_numeric(c))
            raise unclear_number(self.name, "", example)
        return found


def sheets_to_try(path: Path, chosen: str, setting: str) -> list[str]:
    """A text file counts as one sheet without a name."""
    names = sheet_names(path)
    if names and chosen:
        return [choose(chosen, names, path.name, "sheet", setting)]
    return names or [""]


def open_stream(path: Path, sheet: str = "", progress: Progress = QUIET) -> Stream:
    """The lines of a text file, or of one sheet of a workbook."""
    if not sheet:
        return Stream(path, progress)
    stream = SheetStream(path, progress)
    stream.sheet = sheet
    return stream


@contextmanager
def open_table(path: Path, sheet: str = "", progress: Progress = QUIET) -> Iterator[Table]:
    """Find a file's separator and header. Its rows can be read until the context ends."""
    stream = open_stream(path, sheet, progress)
    with closing(stream.lines()) as lines:
        yield _table(stream, sheet, _records(stream.name, lines))


def _table(stream: Stream, sheet: str, records: Iterator[Record]) -> Table:
    notes: list[Record] = []
    for record in records:
        if not _NOTE.match(record[1]):
            records = chain([record], records)
            break
        notes.append(record)
    texts = [text for _, text in notes]
    format = next(
        (name for name, mark in _FORMATS.items() if any(re.match(f'"?{mark}', t) for t in texts)),
        "spreadsheet" if sheet else "text",
    )
    if format.startswith("GCT"):
        texts += [text for _, text in islice(records, 1)]
    if format.startswith("GEO") and "_table_begin" in texts[-1]:
        records = _until_table_end(stream.name, records)

    head = _first(records)
    if not head:
        raise InputError(
            stream.name, "It is empty.", f"Check that it is the right file. {GET_AGAIN}"
        )
    separator = "\t" if sheet else find_separator([text for _, text in head[:60]])
    rows = [[tidy(cell) for cell in split(text, separator)] for _, text in head]
    start = 0
    if format in ("text", "spreadsheet") and rows[0][0] != "Hybridization REF":
        last_note = (
            [tidy(c) for c in split(texts[-1].replace("#", "", 1), separator)] if notes else []
        )
        if len(last_note) == len(rows[0]) > 1 and any(map(is_numeric, rows[0])):
            head, rows = [notes[-1], *head], [last_note, *rows]
        start = find_header(rows)
    header = _whole_header(stream.name, rows[start], rows[start + 1 :])
    below = [_fitted(row, len(header)) for row in rows[start + 1 :]]
    records = chain(head[start + 1 :], records)
    above = [_fitted(row, len(header)) for row in rows[:start]]
    line = head[start][0]
    return Table(stream, sheet, format, texts, separator, header, line, below, records, above)


def _whole_header(file: str, header: list[str], rows: Rows) -> list[str]:
    """R writes no name above its row names, so its header is one field short."""
    if not rows or usual_width(rows) != len(header) + 1:
        return header
    if any(row[-1] for row in rows):
        return ["", *header]
    if any(map(names_ids, header)) or not header[0]:
        return [*header, ""]
    raise InputError(
        file,
        "The header is one field short, and either the first or the last column has no name.",
        "Give every column a name.",
        place="header",
    )


def _fitted(cells: list[str], width: int) -> list[str]:
    return cells if len(cells) == width else (cells + [""] * width)[:width]


def _first(records: Iterator[Record]) -> list[Record]:
    head, size = [], 0
    for record in islice(records, HEAD_ROWS[1]):
        head.append(record)
        size += len(record[1])
        if size > HEAD_CHARACTERS and len(head) >= HEAD_ROWS[0]:
            break
    return head


def _records(file: str, lines: Iterable[str]) -> Iterator[Record]:
    """The lines that hold something. A line break inside quotes becomes a space."""
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if number > limits.MOST_ROWS:
            limits.check_count(file, number, limits.MOST_ROWS, "lines")
        if '"' in line and line.count('"') % 2 and _OPEN_QUOTE.search(line):
            for _, more in islice(numbered, MOST_LINES_IN_A_FIELD):
                line += " " + more
                if more.count('"') % 2:
                    break
            else:
                fix = "Remove it, or get the file again if it was cut short."
                problem = "A quotation mark is never closed."
                raise InputError(file, problem, fix, place=f"line {number}")
        if not _BLANK.fullmatch(line):
            yield number, line


def _until_table_end(file: str, records: Iterator[Record]) -> Iterator[Record]:
    for record in records:
        if record[1].startswith(("!", '"!')) and "_table_end" in record[1]:
            return
        yield record
    raise InputError(file, "It is cut short: the line that ends the table is missing.", GET_AGAIN)
