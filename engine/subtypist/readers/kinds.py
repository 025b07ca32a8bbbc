"""Tell from a file's first lines what it holds."""

from itertools import islice
from pathlib import Path

from subtypist.errors import InputError
from subtypist.readers import vocabulary
from subtypist.readers.affymetrix.cdf import is_cdf
from subtypist.readers.affymetrix.cel import is_cel
from subtypist.readers.expression.long import find_long_layout
from subtypist.readers.expression.measure_names import measures_many_samples, measures_one_sample
from subtypist.readers.genes.symbols import feature_share
from subtypist.readers.nanostring.nsolver import is_export
from subtypist.readers.nanostring.rcc import is_rcc
from subtypist.readers.tables.cells import is_missing, mostly_numeric
from subtypist.readers.tables.shape import COLUMNS_SEEN
from subtypist.readers.tables.sheets import sheet_names
from subtypist.readers.tables.streams import Stream
from subtypist.readers.tables.table import Table, open_table, sheets_to_try

FEW_COLUMNS = 20
_BY_ENDING = {".gmt": "gene sets", ".cls": "clinical", ".chip": "annotation", ".gtf": "annotation"}


def kind_of(path: Path) -> str:
    """One of "expression", "clinical", "annotation" and "gene sets".

    A folder counts as expression, and so does a file that cannot be read: loading it says why.
    """
    try:
        return "expression" if path.is_dir() else file_kind(path)
    except InputError:
        return "expression"


def file_kind(path: Path, sheet: str = "") -> str:
    """As `kind_of`, but a file that cannot be read is refused."""
    if endings := endings_of(path) & _BY_ENDING.keys():
        return _BY_ENDING[min(endings)]
    if format := array_format(path):
        return "expression" if format == "CEL" else "annotation"
    if is_rcc(path):
        return "expression"
    sheets = sheets_to_try(path, sheet, "sheet")
    if len(sheets) == 1:
        with open_table(path, sheets[0]) as table:
            return table_kind(table) or "clinical"
    return next(filter(None, (_sheet_kind(path, each) for each in sheets)), "clinical")


def endings_of(path: Path) -> set[str]:
    """Its last two endings in lower case, as one may be that of the compression."""
    return {ending.lower() for ending in path.suffixes[-2:]}


def array_format(path: Path) -> str:
    """Either "CEL" or "CDF", or blank for any other file."""
    start = b"" if sheet_names(path) else Stream(path).start(16)
    return "CEL" if is_cel(start) else "CDF" if is_cdf(start) else ""


def sheets_of_kind(path: Path, kind: str, chosen: str, setting: str, most: int = 5) -> list[str]:
    """The sheets that look right, or else the first, whose reading will say what is wrong."""
    sheets = sheets_to_try(path, chosen, setting)
    if len(sheets) == 1:
        return sheets
    fitting = (sheet for sheet in sheets if _sheet_kind(path, sheet) == kind)
    return list(islice(fitting, most)) or sheets[:1]


def _sheet_kind(path: Path, sheet: str) -> str:
    try:
        with open_table(path, sheet) as table:
            return table_kind(table) if len(table.header) > 1 else ""
    except InputError:
        return ""


def table_kind(table: Table) -> str:
    """Blank for a table that is nothing in particular, such as a sheet of notes."""
    if not table.is_plain:
        return "annotation" if table.format == "GEO platform" else "expression"
    if is_export(table) or measures_many_samples(table.header) or find_long_layout(table):
        return "expression"
    header = table.header[:COLUMNS_SEEN]
    if measures_one_sample(header) and not vocabulary.names_samples(header[0]):
        return "expression"
    if len(header) == 1:
        return "gene sets" if feature_share(header + table.column(0)) > 0.3 else ""
    numeric = [
        name
        for index, name in enumerate(header)
        if index
        and not vocabulary.describes_genes(name)
        and (mostly_numeric(cells := table.column(index)) or all(map(is_missing, cells)))
    ]
    clinical = sum(map(vocabulary.describes_patients, header))
    narrow = len(header) <= FEW_COLUMNS
    edges = {*range(min(4, len(header))), len(header) - 1}
    genes_down = any(
        vocabulary.names_features(header[index]) or feature_share(table.column(index)) > 0.5
        for index in edges
    )
    if vocabulary.names_features(header[0]) or (genes_down and not clinical):
        return "expression" if numeric else "annotation"
    if numeric and feature_share(table.header) > 0.5 and not (clinical and narrow):
        return "expression"
    if vocabulary.names_samples(header[0]) and narrow:
        return "clinical"
    if len(numeric) >= max(1, 0.7 * (len(header) - 1)) and clinical <= len(header) // 10:
        return "expression"
    return "clinical" if clinical or any(map(vocabulary.names_samples, header)) else ""
