"""A pandas frame as a table, so that it is read by the same rules as a file."""

from pathlib import Path

import numpy as np
import pandas as pd
from pandas.api.types import is_float_dtype, is_integer_dtype

from subtypist.core.arrays import Floats
from subtypist.errors import InputError
from subtypist.readers.clinical.geo import by_key
from subtypist.readers.clinical.sheet import UNNAMED, Sheet
from subtypist.readers.clinical.trials import by_parameter
from subtypist.readers.expression.numbers import LARGEST, Body
from subtypist.readers.names import unique
from subtypist.readers.tables.cells import tidy
from subtypist.readers.tables.streams import Stream
from subtypist.readers.tables.table import DATA_FRAME, HEAD_ROWS, Record, Table
from subtypist.readers.vocabulary import names_ids

HEAD_CELLS = 20_000


class FrameTable(Table):
    """The index is the first column, and a record is a row's position and its label.

    Numeric columns stay in `numbers`, which is (rows, numeric columns), at the places that
    `numeric` gives. `texts` holds the other columns.
    """

    def __init__(self, frame: pd.DataFrame, name: str) -> None:
        _check(frame, name)
        frame = frame.infer_objects()
        self.title = name
        self.texts = {0: _texts(frame.index)}
        self.numeric: dict[int, int] = {}
        for column, dtype in enumerate(frame.dtypes, 1):
            if is_float_dtype(dtype) or is_integer_dtype(dtype):
                self.numeric[column] = len(self.numeric)
            else:
                self.texts[column] = _texts(frame.iloc[:, column - 1])
        numbers = frame.iloc[:, [column - 1 for column in self.numeric]]
        self.numbers: Floats = numbers.to_numpy(dtype=float, na_value=np.nan)

        header = [_index_name(frame), *_texts(frame.columns)]
        if self.texts[0] == _row_numbers(frame) and _holds_ids(header[1:]):
            self.texts[0] = [""] * len(frame)
        records = list(enumerate(self.texts[0]))
        super().__init__(
            Stream(Path(name)), "", DATA_FRAME, [], "\t", header, -1, [], iter(records)
        )
        seen = np.clip(HEAD_CELLS // len(header), *HEAD_ROWS)
        self.head = [self.fields(record) for record in records[:seen]]

    @property
    def name(self) -> str:
        return self.title

    def place(self, line: int, column: str = "") -> str:
        if line == self.header_line:
            return "column names"
        row = f'row "{self.texts[0][line] or line}"'
        return f'{row}, column "{column}"' if column else row

    def fields(self, record: Record) -> list[str]:
        return [self.cell(record[0], column) for column in range(len(self.header))]

    def cell(self, row: int, column: int) -> str:
        """One cell as a file would have it."""
        if column in self.texts:
            return self.texts[column][row]
        number = self.numbers.item(row, self.numeric[column])
        return repr(number).removesuffix(".0").replace("nan", "")


class FrameBody(Body):
    """Takes a frame's numbers as they are, and parses only the cells of its other columns."""

    table: FrameTable

    def _written_columns(self) -> list[int]:
        return [column for column in self.values if column in self.table.texts]

    def _take_footnote(self, record: Record) -> bool:
        return bool(np.isnan(self.table.numbers[record[0]]).all()) and super()._take_footnote(
            record
        )

    def _divide(self, record: Record) -> tuple[list[str], str]:
        return [self.table.cell(record[0], column) for column in self.labels], ""

    def _expected_rows(self, read: int) -> float:
        return len(self.table.numbers)

    def _numbers(self, records: list[Record], texts: list[str]) -> Floats:
        table, rows = self.table, [row for row, _ in records]
        places = np.array([table.numeric.get(column, -1) for column in self.values])
        block = np.empty((len(rows), len(places)))
        block[:, places >= 0] = table.numbers[rows][:, places[places >= 0]]
        # Parsing an infinite value gives the usual error.
        to_parse = (places < 0) | (np.abs(block) > LARGEST)
        for at, position in np.argwhere(to_parse).tolist():
            row, column = rows[at], self.values[position]
            block[at, position] = self._number(table.cell(row, column), row, column)
        return block


def clinical_sheet(frame: pd.DataFrame, name: str, samples: list[str]) -> Sheet:
    """The frame's columns as text, after its index unless that only numbers the rows."""
    _check(frame, name)
    titles = _texts(frame.columns)
    columns = [_texts(column) for _, column in frame.items()]
    index, title = _texts(frame.index), _index_name(frame)
    numbered = index == _row_numbers(frame) and index != samples and _holds_ids(titles)
    if title or not (numbered or "sample" in titles):
        titles, columns = [title or "sample", *titles], [index, *columns]
    named = dict(zip(unique([each or UNNAMED for each in titles]), columns, strict=True))
    return Sheet(name, by_parameter(by_key(named)), DATA_FRAME, separator="\t")


def _check(frame: pd.DataFrame, name: str) -> None:
    if not isinstance(frame, pd.DataFrame):
        problem = f"It is a {type(frame).__name__}, not a data frame."
        raise InputError(name, problem, "Give a pandas DataFrame.")
    for place, labels in (("index", frame.index), ("column names", frame.columns)):
        if isinstance(labels, pd.MultiIndex):
            fix = "Keep one level of names, with droplevel or reset_index."
            raise InputError(name, "It has a MultiIndex.", fix, place=place)
    if len(frame) == 0:
        raise InputError(name, "It has no rows.", "Check that it is the right frame.")


def _holds_ids(titles: list[str]) -> bool:
    # reset_index calls an unnamed index "index".
    return titles[:1] == ["index"] or any(map(names_ids, titles))


def _index_name(frame: pd.DataFrame) -> str:
    return "" if frame.index.name is None else tidy(str(frame.index.name))


def _row_numbers(frame: pd.DataFrame) -> list[str]:
    """The labels of a default index; none if the index has a name."""
    return [] if _index_name(frame) else [str(row) for row in range(len(frame))]


def _texts(cells: "pd.Index[str] | pd.Series[str]") -> list[str]:
    """Blank for a missing value. Whole numbers lose the ".0" that a gap in the column adds."""
    texts = [
        "" if gap else tidy(text) for text, gap in zip(cells.astype(str), cells.isna(), strict=True)
    ]
    return [text.removesuffix(".0") for text in texts] if is_float_dtype(cells) else texts
