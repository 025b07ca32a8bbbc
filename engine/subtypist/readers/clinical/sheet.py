"""One clinical file as named columns of text."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from subtypist.core.notices import Notice
from subtypist.errors import InputError
from subtypist.readers.clinical.footnotes import with_notes, without_footnotes
from subtypist.readers.clinical.geo import by_key, series_fields
from subtypist.readers.clinical.trials import by_parameter
from subtypist.readers.expression.matrix import Columns
from subtypist.readers.names import unique
from subtypist.readers.tables.cells import (
    Notation,
    find_notation,
    is_missing,
    is_numeric,
    mostly_numeric,
    tidy,
)
from subtypist.readers.tables.shape import SEPARATORS
from subtypist.readers.tables.table import Table, open_table

UNNAMED = "(unnamed)"
_UNIT = re.compile(r"\W*(?:in )?(days?|weeks?|months?|years?)\W*", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Sheet:
    """A clinical table. `name` is its file's, and `sheet` the worksheet's, if any."""

    name: str
    columns: Columns
    format: str = ""
    sheet: str = ""
    separator: str = ""
    notices: tuple[Notice, ...] = ()

    @property
    def detected(self) -> dict[str, str]:
        """How the file was read, as `inspect` shows it."""
        if self.sheet:
            return {"format": self.format, "sheet": self.sheet}
        return {"format": self.format, "separator": SEPARATORS.get(self.separator, "space")}

    @property
    def rows(self) -> int:
        return len(next(iter(self.columns.values()), []))

    def turned(self) -> "Sheet":
        """The same table, for one that has a column for each sample."""
        corner, *samples = self.columns
        rows = zip(*(self.columns[sample] for sample in samples), strict=True)
        fields = dict(zip(unique(self.columns[corner]), map(list, rows), strict=False))
        return replace(self, columns=by_key({corner: samples} | fields))

    def values(self, column: str, decimal: str) -> tuple[list[str], bool]:
        """A column with blanks for missing values and one spelling for each number or word, and
        whether it is clear what its numbers mean."""
        cells = self.columns[column]
        present = [cell for cell, _ in Counter(cells).most_common() if not is_missing(cell)]
        notation: Notation | None = Notation()
        if mostly_numeric(present):
            notation = find_notation(
                present, decimal, spreadsheet=bool(self.sheet), separator=self.separator
            )
            meaning = {cell: (notation and notation.with_point(cell)) or cell for cell in present}
        else:
            usual: dict[str, str] = {}
            meaning = {cell: usual.setdefault(_spelling(cell), cell) for cell in present}
        return [meaning.get(cell, "") for cell in cells], notation is not None


def _spelling(cell: str) -> str:
    """Male, male and "male." are one value. Short codes such as Aa and AA are not."""
    return cell.casefold().rstrip(".") if len(cell) > 2 else cell


def read_sheet(path: Path, sheet: str) -> Sheet:
    """GEO's characteristics and a trial's endpoints get columns of their own."""
    with open_table(path, sheet) as table:
        series = table.format == "GEO series matrix"
        columns = series_fields(table) if series else _columns(table)
    result = Sheet(table.name, by_parameter(by_key(columns)), table.format, sheet, table.separator)
    if not result.rows:
        fix = "Give it a row of column names, and below that one row for each patient."
        raise InputError(table.name, "It has no rows of patients.", fix)
    return result


def _columns(table: Table) -> Columns:
    notes: list[str] = []
    body = replace(table, records=without_footnotes(table, notes))
    rows = [[tidy(cell) for cell in row] for row in body.text_rows(ragged=table.separator == "\t")]
    header = [with_notes(name, notes) for name in table.header]
    if rows and _holds_units(rows[0]):
        units = map(_UNIT.fullmatch, rows.pop(0))
        header = [f"{n} ({unit[1]})" if unit else n for n, unit in zip(header, units, strict=True)]
    columns = zip(header, zip(*rows, strict=True), strict=False)
    used = [(name or UNNAMED, list(cells)) for name, cells in columns if name or any(cells)]
    return dict(zip(unique([name for name, _ in used]), (cells for _, cells in used), strict=True))


def _holds_units(row: list[str]) -> bool:
    """A row of units may have only dashes, where no column has one."""
    if all(map(is_missing, row)):
        return True
    return not any(map(is_numeric, row)) and any(map(_UNIT.fullmatch, row))
