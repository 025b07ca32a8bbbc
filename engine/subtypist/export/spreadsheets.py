"""Tables as TSV, CSV and XLSX."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Final

import pandas as pd

from subtypist.errors import InputError
from subtypist.storage.files import whole_file

FORMATS = (".tsv", ".csv", ".xlsx")
AS_TEXT = {"strings_to_formulas": False, "strings_to_urls": False, "strings_to_numbers": False}
# A file's name can hold bytes that are no text. They are written as escapes, such as \udce9.
UNDECODABLE: Final = "backslashreplace"


def save_table(table: pd.DataFrame, path: Path, title: str = "Table") -> None:
    """TSV is for programs, and holds every name exactly. CSV is for spreadsheets."""
    match path.suffix.lower():
        case ".tsv":
            with whole_file(path) as draft:
                table.to_csv(draft, sep="\t", index=False, lineterminator="\n", errors=UNDECODABLE)
        case ".csv":
            with whole_file(path) as draft:
                # Without the byte-order mark, Excel garbles letters outside ASCII.
                harmless(table).to_csv(draft, index=False, encoding="utf-8-sig", errors=UNDECODABLE)
        case ".xlsx":
            save_workbook({title: table}, path)
        case _:
            fix = f"End its name with one of {', '.join(FORMATS)}."
            raise InputError(str(path), "Tables cannot be saved in this format.", fix)


def save_workbook(tables: Mapping[str, pd.DataFrame], path: Path) -> None:
    """One XLSX file, with a sheet for each table."""
    from xlsxwriter import Workbook

    content = BytesIO()
    # Otherwise each sheet is drafted in the system's temporary folder, where a crash leaves it.
    with Workbook(content, AS_TEXT | {"in_memory": True}) as workbook:
        bold = workbook.add_format({"bold": True})
        for title, table in tables.items():
            sheet = workbook.add_worksheet(title[:31])
            for row, cells in enumerate([table.columns, *table.to_numpy(dtype=object)]):
                for column, cell in enumerate(cells):
                    if isinstance(cell, str) or abs(cell) == float("inf"):
                        text = str(cell).encode(errors=UNDECODABLE).decode()
                        sheet.write_string(row, column, text, None if row else bold)
                    elif not pd.isna(cell):
                        sheet.write_number(row, column, cell)
            sheet.freeze_panes(1, 0)
            sheet.autofit(400)
    with whole_file(path) as draft:
        draft.write_bytes(content.getvalue())


def harmless(table: pd.DataFrame) -> pd.DataFrame:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""

    def guard(cell: object) -> object:
        formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{cell}" if formula else cell

    return table.map(guard).set_axis([guard(name) for name in table.columns], axis=1)
