"""Whether a table's genes are in its rows or in its columns."""

import re

from subtypist.errors import InputError
from subtypist.readers import vocabulary
from subtypist.readers.genes.symbols import feature_share
from subtypist.readers.tables.table import DATA_FRAME, Table
from subtypist.settings import AUTO

# One side must have this much more evidence than the other. A side wholly of known IDs counts 1.
CLEAR_LEAD = 0.3
# P04637 is a protein's accession.
_SAMPLE_ID = re.compile(
    r"TCGA[-._]\w\w[-._].+|GSM\d+.*|[SED]RR\d+|(?!P\d{5}$)(?i:sample|patient|pt?|s)\W?_?\d+"
)


def orientation_by_names(table: Table, ids: int, used: list[int], text: list[int]) -> str:
    """Where the genes are: "rows", "columns", or "auto" if the names do not tell.

    `ids` is the column of IDs, `used` the columns that are not empty, and `text` those of text.
    """
    corner, down = table.header[ids], table.column(ids)
    across = [table.header[index] for index in sorted(set(used) - {ids, *text})]
    for_rows = feature_share(down) + sample_share(across)
    if vocabulary.names_features(corner):
        for_rows += 0.5
    if any(vocabulary.names_features(table.header[index]) for index in used[:5] if index != ids):
        for_rows += 1
    for_columns = feature_share(across) + sample_share(down)
    if abs(for_rows - for_columns) >= CLEAR_LEAD:
        return "rows" if for_rows > for_columns else "columns"
    nothing_tells = for_columns < CLEAR_LEAD and not vocabulary.names_samples(corner)
    return "rows" if nothing_tells and table.format == DATA_FRAME else AUTO


def orientation_by_shape(table: Table, ids: int, rows: int, columns: int) -> str:
    """With no telling names, only the usual layout of more genes than samples is assumed."""
    by_sample = vocabulary.names_samples(table.header[ids])
    if by_sample and rows < columns:
        return "columns"
    if not by_sample and rows >= columns:
        return "rows"
    raise InputError(
        table.name,
        f"It is not clear whether its {rows:,} rows or its {columns:,} columns are the genes.",
        "Say whether the genes are in rows or in columns.",
        setting="orientation",
    )


def sample_share(names: list[str]) -> float:
    """How many of the first names are recognisably those of samples."""
    some = names[:200]
    return sum(bool(_SAMPLE_ID.fullmatch(name)) for name in some) / max(len(some), 1)
