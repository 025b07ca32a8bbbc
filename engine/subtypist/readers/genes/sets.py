"""Lists of genes and GMT collections of gene sets."""

import re
from pathlib import Path

from subtypist.errors import InputError
from subtypist.readers import limits
from subtypist.readers.genes.symbols import current_symbols
from subtypist.readers.names import unique, without_format
from subtypist.readers.tables.cells import tidy
from subtypist.readers.tables.shape import Rows, find_separator, split
from subtypist.readers.tables.table import open_stream, sheets_to_try
from subtypist.readers.vocabulary import names_features, names_ids


def read_gene_list(path: Path) -> tuple[str, ...]:
    """One gene a line, or the gene column of a table, or all on one line."""
    return _listed(_rows(path))


def read_gene_sets(path: Path) -> dict[str, tuple[str, ...]]:
    """A GMT line holds a name, a description and genes. A plain list is one set."""
    rows = _rows(path)
    if all(len(row) == 1 for row in rows):
        return {without_format(path.name): _listed(rows)}
    ids = list({gene for row in rows for gene in row[2:] if gene})
    if not ids:
        fix = "Give each line a name, a description and its genes, separated by tabs (GMT)."
        raise InputError(path.name, "No line holds a gene set.", fix)
    symbols = dict(zip(ids, current_symbols(ids), strict=True))
    sets = [tuple(dict.fromkeys(symbols[gene] for gene in row[2:] if gene)) for row in rows]
    names = unique([row[0] for row in rows])
    return {name: genes for name, genes in zip(names, sets, strict=True) if genes}


def _listed(rows: Rows) -> tuple[str, ...]:
    named = [index for index, cell in enumerate(rows[0]) if names_features(cell)]
    column = named[0] if named else 0
    cells = rows[0] if len(rows) == 1 else [row[column] for row in rows if column < len(row)]
    genes = [cell for cell in cells if cell and not names_ids(cell)]
    return tuple(dict.fromkeys(current_symbols(genes)))


def _rows(path: Path) -> Rows:
    stream = open_stream(path, sheets_to_try(path, "", "")[0])
    lines = []
    for line in stream.lines():
        if re.search(r"\w", line) and not line.startswith("#"):
            lines.append(line)
            limits.check_count(stream.name, len(lines), limits.MOST_ROWS, "lines")
    if not lines:
        raise InputError(stream.name, "It names no genes.", "Check that it is the right file.")
    separator = find_separator(lines[:60])
    return [[tidy(cell) for cell in split(line, separator)] for line in lines]
