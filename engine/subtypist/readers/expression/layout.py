"""Which of a table's columns hold IDs, annotation and values."""

import re
from dataclasses import dataclass

from subtypist.errors import InputError
from subtypist.readers import vocabulary
from subtypist.readers.expression.measure_names import measures_many_samples
from subtypist.readers.expression.orientation import orientation_by_names, sample_share
from subtypist.readers.expression.summaries import named_summaries
from subtypist.readers.genes.symbols import (
    are_entrez,
    are_transcripts,
    feature_share,
    is_current,
    symbol_of,
)
from subtypist.readers.names import choose, items_of, plain, words_of
from subtypist.readers.tables.cells import is_gap, is_missing, is_numeric
from subtypist.readers.tables.table import Table
from subtypist.settings import AUTO, ReadSettings

_ROW_NUMBERS = ("", "x", "no", "nr", "row", "unnamed0")


@dataclass(frozen=True)
class Layout:
    """`genes_in` is "rows", "columns", or "auto" where only the table's shape can tell."""

    genes_in: str
    ids: int
    annotation: list[int]
    values: list[int]


def find_layout(table: Table, settings: ReadSettings, fixed_annotation: int = 0) -> Layout:
    """`fixed_annotation` is the number of leading columns that the format says are not values."""
    header = table.header
    used = [index for index, name in enumerate(header) if name or any(table.column(index))]
    text = _text_columns(table, used)
    ids = _id_column(table, settings, used, text)
    genes_in = settings.orientation
    if genes_in == AUTO:
        genes_in = "rows"
        if table.is_plain and not measures_many_samples(header):
            genes_in = orientation_by_names(table, ids, used, text)

    annotation = {ids, *text, *range(fixed_annotation)} | {
        header.index(choose(name, header, table.name, "column", "annotation_columns"))
        for name in items_of(settings.annotation_columns)
    }
    if plain(header[used[0]]) in _ROW_NUMBERS and all(map(str.isdigit, table.column(used[0]))):
        annotation.add(used[0])
    if table.format.startswith("GEO") and any(name.startswith("GSM") for name in header):
        annotation |= {index for index in used if not header[index].startswith("GSM")}
    if genes_in == "columns" or (genes_in == AUTO and vocabulary.names_samples(header[ids])):
        annotation |= {index for index in used if _is_clinical(table, index)}
    else:
        annotation |= {index for index in used if vocabulary.describes_genes(header[index])}
        annotation |= {index for index in used[:5] + used[-2:] if _holds_entrez(table, index, ids)}
    values = [index for index in used if index not in annotation]
    summaries = named_summaries([header[index] for index in values])
    annotation |= {values[position] for position in summaries}
    values = [index for index in values if index not in annotation]
    return Layout(genes_in, ids, sorted(annotation - {ids}), values)


def _text_columns(table: Table, used: list[int]) -> list[int]:
    """A sample with a few words in it is not annotation: it is reported when it is read."""
    text = []
    for index in used:
        described = index == used[0] or vocabulary.describes_genes(table.header[index])
        if described or not is_numeric(table.head[-1][index]):
            numeric = [is_numeric(cell) for cell in table.column(index) if not is_gap(cell)]
            if sum(numeric) < (0.5 if described else 0.1) * len(numeric):
                text.append(index)
    return text


def _id_column(table: Table, settings: ReadSettings, used: list[int], text: list[int]) -> int:
    header, first = table.header, used[0]
    if settings.gene_column:
        return header.index(
            choose(settings.gene_column, header, table.name, "column", "gene_column")
        )
    by_gene = first not in text or vocabulary.names_genes(header[first])
    if by_gene and not vocabulary.names_probes(header[first]):
        for index in text:
            if _lists_transcripts(table, index):
                return index
    # Programs number the rows from zero, often beside the real IDs.
    numbers_rows = plain(header[first]) in ("", "id") and _counts_from_zero(table, first)
    if vocabulary.names_ids(header[first]) and not numbers_rows:
        return first
    if first in text and (not header[first] or _share_of_ids(table.column(first)) > 0.3):
        return first
    named = [i for i in sorted({*text, used[-1]}) if vocabulary.names_ids(header[i])]
    recognised = [index for index in text if _share_of_ids(table.column(index)) > 0.3]
    measured = first not in text and not _holds_numbered_ids(table, first, used[1:])
    dotted = any(re.search(r"[.,]", cell) for cell in table.column(first))
    if found := named + recognised + (text if measured or dotted else []):
        return found[0]
    distinct = [index for index in text if len(set(table.column(index))) == len(table.head)]
    if distinct and numbers_rows and not header[first]:
        return distinct[0]
    if measured:
        raise InputError(
            table.name,
            "No column holds gene IDs.",
            "Add them as the first column, or name the column that holds them.",
            place=table.place(table.header_line),
            setting="gene_column",
        )
    return first


def _counts_from_zero(table: Table, index: int) -> bool:
    return table.column(index) == [str(row) for row in range(len(table.head))]


def _lists_transcripts(table: Table, index: int) -> bool:
    """One transcript a row. RSEM's tables of genes list all of a gene's transcripts instead."""
    cells = table.column(index)
    return (
        vocabulary.names_transcripts(table.header[index])
        and are_transcripts(cells)
        and len(set(cells)) == len(cells)
        and not any(re.search("[,;]", cell) for cell in cells)
    )


def _holds_numbered_ids(table: Table, index: int, others: list[int]) -> bool:
    """Whether a column of numbers shows that it holds IDs, and not a sample's counts."""
    name, cells = table.header[index], table.column(index)
    if any(re.search(r"[.,]", cell) for cell in cells):
        return False
    if plain(name) in _ROW_NUMBERS or name.endswith("ID") or "id" in words_of(name):
        return True
    names = [table.header[other] for other in others]
    alike = 2 * sum(_pattern(other) == _pattern(name) for other in names) > len(names)
    if alike or (is_current(name) and feature_share(names) > 0.5):
        return False
    numbers = [int(cell) for cell in cells if cell.isdecimal()]
    if len(set(numbers)) < 0.9 * len(cells):
        return False
    return numbers == sorted(numbers) or len(set(map(len, cells))) == 1 or are_entrez(cells)


def _pattern(name: str) -> str:
    return re.sub(r"\d+", "0", name)


def _share_of_ids(names: list[str]) -> float:
    return max(feature_share(names), sample_share(names))


def _holds_entrez(table: Table, index: int, ids: int) -> bool:
    """Whatever its name, a column that repeats the genes as Entrez IDs is no sample."""
    pairs = [(row[index], row[ids]) for row in table.head if row[index].isdigit()]
    if 2 * len(pairs) <= len(table.head):
        return False
    symbols = [
        (symbol_of(one, entrez=True), symbol_of(other, entrez=False)) for one, other in pairs
    ]
    return 2 * sum(one is not None and one == other for one, other in symbols) > len(pairs)


def _is_clinical(table: Table, index: int) -> bool:
    name = table.header[index]
    if is_current(name):
        return False
    if vocabulary.describes_patients(name) or vocabulary.names_samples(name):
        return True
    return all(map(is_missing, table.column(index))) and vocabulary.describes_genes(name)
