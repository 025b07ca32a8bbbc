"""Write a small cohort in each format of expression file, without the readers' help."""

import bz2
import gzip
import lzma
import zipfile
from collections.abc import Callable, Iterable
from io import BytesIO

Rows = list[list[str]]


def text(rows: Iterable[Iterable[object]], separator: str = "\t") -> str:
    """Rows as delimited lines."""
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def _zipped(members: dict[str, str]) -> bytes:
    content = BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def _xlsx(rows: Rows) -> bytes:
    from xlsxwriter import Workbook

    content = BytesIO()
    with Workbook(content, {"strings_to_numbers": True}) as workbook:
        sheet = workbook.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return content.getvalue()


def _ods(rows: Rows) -> bytes:
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, r))}</table:table-row>" for r in rows
    )
    table = f'<table:table table:name="values">{body}</table:table>'
    return _zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{table}</office:document-content>",
        }
    )


def _gct(rows: Rows) -> str:
    (_, *samples), *genes = rows
    body = ([gene, "na", *values] for gene, *values in genes)
    return text([["#1.2"], [len(genes), len(samples)], ["Name", "Description", *samples], *body])


def _series_matrix(rows: Rows) -> str:
    (_, *samples), *genes = rows
    head = [["!Series_title", "Example"], ["!Sample_geo_accession", *samples]]
    table = [["!series_matrix_table_begin"], ["ID_REF", *samples], *genes]
    return text([*head, *table, ["!series_matrix_table_end"]])


def _soft(rows: Rows) -> str:
    (_, *samples), *genes = rows
    head = [["^DATASET = GDS0"], ["!dataset_table_begin"], ["ID_REF", "IDENTIFIER", *samples]]
    return text([*head, *([row[0], *row] for row in genes), ["!dataset_table_end"]])


WRITERS: dict[str, Callable[[Rows], str | bytes]] = {
    "tsv": text,
    "csv": lambda rows: text(rows, ";").replace(".", ","),
    "utf16.txt": lambda rows: text(rows).encode("utf-16"),
    "tsv.gz": lambda rows: gzip.compress(text(rows).encode()),
    "tsv.bz2": lambda rows: bz2.compress(text(rows).encode()),
    "tsv.xz": lambda rows: lzma.compress(text(rows).encode()),
    "zip": lambda rows: _zipped({"values.tsv": text(rows)}),
    "xlsx": _xlsx,
    "ods": _ods,
    "gct": _gct,
    "series_matrix.txt": _series_matrix,
    "soft": _soft,
}
