"""What particular tools add to a plain table: more header rows, or none."""

import re
from itertools import chain, takewhile

from subtypist.errors import InputError
from subtypist.readers.expression.measures import STAR, STAR_COLUMNS
from subtypist.readers.genes.symbols import id_type
from subtypist.readers.tables.cells import is_gap, is_missing, is_numeric, mostly_numeric, tidy
from subtypist.readers.tables.shape import COLUMNS_SEEN, Rows
from subtypist.readers.tables.streams import GET_AGAIN
from subtypist.readers.tables.table import DATA_FRAME, Table
from subtypist.readers.vocabulary import names_ids


def gct_sizes(table: Table) -> tuple[int, int, int, int]:
    """Rows, samples, columns that describe genes, and rows that describe samples."""
    sizes = [int(size) for size in re.findall(r"\d{1,12}", table.notes[-1])]
    sizes += [1, 0] if table.format == "GCT 1.2" else [0, 0]
    if len(sizes) < 4:
        fix = "Give the numbers of rows and samples there."
        raise InputError(table.name, "The size of the table is missing.", fix, place="line 2")
    return sizes[0], sizes[1], sizes[2], sizes[3]


def check_gct_size(table: Table, rows: int) -> None:
    """Refuse a GCT file that holds more or less than it says."""
    sizes = gct_sizes(table)
    stated, samples = sizes[:2], sum(map(bool, table.header[1 + sizes[2] :]))
    if stated != (rows, samples):
        raise InputError(
            table.name,
            f"It promises {stated[0]:,} rows and {stated[1]:,} samples, but holds {rows:,} and "
            f"{samples:,}.",
            f"If you edited the table, correct that line. Otherwise: {GET_AGAIN}",
            place="line 2",
        )


def take_rows(table: Table, count: int, *, ragged: bool = False) -> Rows:
    """Remove rows that belong to the header from the top of the table."""
    records = [record for _, record in zip(range(count), table.records, strict=False)]
    rows = [[tidy(cell) for cell in table.cells(record, ragged=ragged)] for record in records]
    del table.head[:count]
    if not table.head and (record := next(table.records, None)):
        table.head = [[tidy(cell) for cell in table.cells(record)]]
        table.records = chain([record], table.records)
    return rows


def put_back(table: Table, rows: Rows) -> None:
    """Return rows of values that were taken for the header."""
    lines = [table.separator.join(f'"{cell}"' for cell in row) for row in rows]
    table.records = chain([(table.header_line, line) for line in lines], table.records)
    table.head[:0] = rows


def take_measures(table: Table) -> list[str]:
    """Firehose's second header row, or a row of units: what each column measures."""
    if len(table.head) < 2:
        return []
    first, *cells = table.head[0]
    heading = names_ids(first) or table.header[0] == "Hybridization REF"
    if any(map(is_numeric, cells)) or (first and (not heading or all(map(is_missing, cells)))):
        return []
    return take_rows(table, 1)[0]


def use_assay_names(table: Table) -> None:
    """Olink's wide export has several rows that could be the header. One names the proteins."""
    rows = {row[0]: row for row in (*table.above, table.header, *table.head[:3])}
    if "OlinkID" in rows and "Assay" in rows:
        table.header = ["Sample ID", *rows["Assay"][1:]]


def take_descriptions(table: Table) -> Rows:
    """Rows of words under the header, such as each sample's tissue or each assay's accession."""
    columns = range(1, min(len(table.header), COLUMNS_SEEN))
    numeric = [column for column in columns if mostly_numeric(table.column(column))]

    def describes(row: list[str]) -> bool:
        cells = [row[column] for column in numeric if not is_gap(row[column])]
        worded = 2 * len(cells) > max(len(numeric), 2) and not any(map(is_numeric, cells))
        return worded and bool(row[0]) and not id_type(row[0])

    return take_rows(table, len(list(takewhile(describes, table.head))))


def supply_header(table: Table) -> None:
    """HTSeq and STAR write no header, so that what was taken for one is the first gene."""
    first, *cells = table.header
    if table.format == DATA_FRAME:
        return
    if not first or names_ids(first) or not cells or not all(map(is_numeric, cells)):
        return
    if len(cells) == 1 or first == "N_unmapped":
        put_back(table, [table.header])
        table.header = ["gene", *["value"] * len(cells)]
        if len(cells) == len(STAR_COLUMNS):
            table.header, table.format = ["gene", *STAR_COLUMNS], STAR
    elif id_type(first) or not all(map(str.isdigit, cells)):
        raise InputError(
            table.name,
            "The first row holds values, so the samples have no names.",
            "Add a row of sample IDs above it.",
            place=table.place(table.header_line),
        )
