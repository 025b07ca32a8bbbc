"""The body of an expression table, read a block of lines at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from subtypist.core.arrays import Floats
from subtypist.errors import InputError
from subtypist.readers import limits
from subtypist.readers.expression.growing import GrowingMatrix
from subtypist.readers.expression.matrix import Columns
from subtypist.readers.tables.cells import (
    Notation,
    is_failed_well,
    is_gap,
    is_numeric,
    tidy,
    unclear_number,
)
from subtypist.readers.tables.shape import Rows
from subtypist.readers.tables.table import Record, Table

# Small enough to stay in the processor's cache, and to let the window run between blocks.
BLOCK_CHARACTERS = 200_000
BLOCK_ROWS = 4000
CELLS_FOR_NOTATION = 5000
# Before this, the part of the file that was read says little about the whole.
VALUES_TO_ESTIMATE, SHARE_TO_ESTIMATE = 1_000_000, 0.01
_NOT_A_GENE = re.compile(
    r"(?P<tally>(__)?(no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)"
    r"|N_(unmapped|multimapping|noFeature|ambiguous))"
    r"|((grand|column)[ _])?(totals?|sums?|means?|average|avg|median|st(d|andard)?[ ._]*dev\w*)"
    r"([ _](of[ _])?(all|counts?|reads|signal|expression|genes|mapped)\b.*)?:?|lib(rary)?[ ._]?size"
    r"|((max|plate) )?lod|missing data freq\.?|normali[sz]ation"  # Olink
    r"|(?P<clinical>(os[._ ])?(time|event|status)|age|sex|stage|label|class|group|subtype|batch"
    r"|binding[ ._]?density|fov[ ._]?count(ed)?|lane[ ._]?id)",
    re.IGNORECASE,
)
_PROSE = re.compile(r"^[*†‡§¶#]|:| .+ ")
LARGEST = float(np.finfo(np.float32).max)


@dataclass
class Body:
    """Reads the `labels` columns as text, of which the first holds IDs, and `values` as numbers.

    Reading fills `clinical` with any clinical rows, `set_aside` with the names of summary rows and
    footnotes, and `late_text` with the cells of columns that start blank and turn out to be text.
    `has_failed_wells` says whether a cell held a word such as "Undetermined".
    """

    table: Table
    labels: list[int]
    values: list[int]
    decimal: str
    notation: Notation = field(init=False)
    clinical: Columns = field(default_factory=dict)
    set_aside: list[str] = field(default_factory=list)
    late_text: dict[int, list[str]] = field(default_factory=dict)
    has_failed_wells: bool = False
    _words: dict[int, dict[int, str]] = field(default_factory=dict)

    def read(self) -> tuple[Rows, Floats]:
        """Each row's labels, and the values with a column for each row."""
        written = self._written_columns()
        cells = [row[column] for row in self.table.head for column in written]
        some = cells[:: len(cells) // CELLS_FOR_NOTATION + 1]
        self.notation = self.table.notation(some, self.decimal)
        labels: Rows = []
        lines: list[int] = []
        matrix = GrowingMatrix(len(self.values))
        for block in _blocks(self.table.records):
            records, texts = [], []
            for record in block:
                if self._take_footnote(record):
                    continue
                names, text = self._divide(record)
                numbered = names[0][-1:].isdigit()
                if numbered or not (aside := _NOT_A_GENE.fullmatch(names[0])):
                    labels.append(names)
                    records.append(record)
                    texts.append(text)
                elif aside["clinical"]:
                    cells = self.table.cells(record)
                    self.clinical[names[0]] = [tidy(cells[index]) for index in self.values]
                elif not aside["tally"]:
                    self.set_aside.append(names[0])
            if records:
                rows = self._numbers(records, texts)
                expected = self._expected_rows(len(labels))
                limits.check_values(self.table.name, (expected or len(labels)) * len(self.values))
                matrix.append(rows, expected)
                lines += [line for line, _ in records]
        values = matrix.finish()
        self._collect_late_text(values, lines)
        return labels, values

    def _written_columns(self) -> list[int]:
        """The columns of values that have to be parsed."""
        return self.values

    def _numbers(self, records: list[Record], texts: list[str]) -> Floats:
        """(records, columns of values), given each record's values as one text."""
        rows = self._quickly(texts)
        return np.array([self._carefully(each) for each in records]) if rows is None else rows

    def _take_footnote(self, record: Record) -> bool:
        """A sentence with no values beside it."""
        # Most rows end in a digit and have no space, which is quickly seen.
        if record[1][-1:].isdigit() and " " not in record[1]:
            return False
        if not _PROSE.search(record[1].partition(self.table.separator)[0].lstrip('"')):
            return False
        first, *others = self.table.fields(record)
        if any(is_numeric(tidy(cell)) for cell in others):
            return False
        if len(others) + 1 == len(self.table.header) and any(map(tidy, others)):
            return False
        self.set_aside.append(f'the note "{tidy(first)[:40]}"')
        return True

    def _collect_late_text(self, values: Floats, lines: list[int]) -> None:
        for column, words in self._words.items():
            numbers = values[self.values.index(column)]
            if np.isfinite(numbers).sum() > len(words):
                line, word = next(iter(words.items()))
                raise self._not_a_number(word, line, column)
            written = ["" if np.isnan(number) else f"{number:g}" for number in numbers]
            self.late_text[column] = list(map(words.get, lines, written))

    def _expected_rows(self, read: int) -> float | None:
        fraction = self.table.stream.fraction
        enough = read * len(self.values) > VALUES_TO_ESTIMATE and fraction > SHARE_TO_ESTIMATE
        return read / fraction if enough else None

    def _divide(self, record: Record) -> tuple[list[str], str]:
        """A row's labels, and its values as one text. Usually these need not be split apart."""
        line, separator, first = record[1], self.table.separator, self.values[0]
        if first + len(self.values) == len(self.table.header) and separator != " ":
            *cells, numbers = line.split(separator, first)
            if '"' in line:
                cells = [cell[1:-1] if cell[:1] == cell[-1:] == '"' else cell for cell in cells]
            if len(cells) == first and '"' not in numbers and '"' not in "".join(cells):
                return [tidy(cells[index]) for index in self.labels], numbers
        cells = self.table.cells(record)
        numbers = separator.join([cells[index] for index in self.values])
        return [tidy(cells[index]) for index in self.labels], numbers

    def _quickly(self, lines: list[str]) -> Floats | None:
        """None for a block with anything but plain numbers and the usual marks of a gap."""
        separator = self.table.separator
        if "," in self.notation.decimals:
            if separator == "," or "." in "".join(lines):
                return None
            lines = [line.replace(",", ".") for line in lines]
        block = _parse(lines, separator) if all(map(str.strip, lines)) else None
        if block is None:
            block = _parse([_gaps_as_nan(line, separator) for line in lines], separator)
        if block is None or block.shape != (len(lines), len(self.values)):
            return None
        return None if (np.abs(block) > LARGEST).any() else block

    def _carefully(self, record: Record) -> list[float]:
        cells = self.table.cells(record)
        return [self._number(tidy(cells[index]), record[0], index) for index in self.values]

    def _number(self, cell: str, line: int, column: int) -> float:
        if is_gap(cell):
            self.has_failed_wells |= is_failed_well(cell)
            return np.nan
        text = self.notation.with_point(cell)
        if text is not None and abs(number := float(text)) <= LARGEST:
            return number
        file, place = self.table.name, self.table.place(line, self.table.header[column])
        if text is not None or cell.lower().lstrip("+-") in ("inf", "infinity"):
            fix = "If it is the logarithm of zero, use the values from before they were logged."
            raise InputError(file, f'"{cell}" is infinite.', fix, place=place)
        if is_numeric(cell):
            raise unclear_number(file, place, cell)
        if column not in self._words and not all(map(is_gap, self.table.column(column))):
            raise self._not_a_number(cell, line, column)
        self._words.setdefault(column, {})[line] = cell
        return np.nan

    def _not_a_number(self, cell: str, line: int, column: int) -> InputError:
        return InputError(
            self.table.name,
            f'"{cell[:40]}" is not a number.',
            "Correct it or leave the cell empty. If the column holds no expression values, name "
            "it as an annotation column.",
            place=self.table.place(line, self.table.header[column]),
            setting="annotation_columns",
        )


def _blocks(records: Iterator[Record]) -> Iterator[list[Record]]:
    block, size = [], 0
    for record in records:
        block.append(record)
        size += len(record[1])
        if size > BLOCK_CHARACTERS or len(block) == BLOCK_ROWS:
            yield block
            block, size = [], 0
    yield block


def _parse(lines: list[str], separator: str) -> Floats | None:
    try:
        return np.loadtxt(lines, delimiter=separator, comments=None, ndmin=2)
    except ValueError:
        return None


def _gaps_as_nan(line: str, separator: str) -> str:
    empty, filled = separator * 2, f"{separator}nan{separator}"
    line = f"{separator}{line}{separator}".replace("NA", "nan").replace("null", "nan")
    return line.replace(empty, filled).replace(empty, filled)[1:-1]
