"""Tables with a row for each pair of sample and gene, as qPCR instruments and Olink write them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

import pandas as pd

from subtypist.core.notices import caution
from subtypist.readers import limits, vocabulary
from subtypist.readers.expression.heading import no_values
from subtypist.readers.expression.matrix import Matrix
from subtypist.readers.expression.measure_names import SCALES
from subtypist.readers.expression.measures import Measure, with_measure
from subtypist.readers.expression.numbers import Body
from subtypist.readers.genes.symbols import feature_share
from subtypist.readers.names import choose, plain
from subtypist.readers.tables.table import Table
from subtypist.settings import AUTO, ReadSettings

# Some of Applied Biosystems' programs write Ct with a Cyrillic letter.
_OF_INSTRUMENTS = {"ct": "ct", "c\u0442": "ct", "cq": "ct", "crt": "ct", "npx": "log"}
_SCALES = _OF_INSTRUMENTS | SCALES | {"expression": AUTO}
_ASSAY = re.compile(r"(target|detector|assay)(name)?")


@dataclass(frozen=True)
class LongLayout:
    """The columns of samples and of genes, and those of values, the first choice first."""

    samples: int
    genes: int
    measures: list[int]


def find_long_layout(table: Table) -> LongLayout | None:
    """None for a table in which the samples or the genes are the columns."""
    names = [plain(name) for name in table.header]
    measures = [names.index(name) for name in _SCALES if name in names]
    if not measures or not table.is_plain:
        return None
    samples = _finest(table, vocabulary.names_samples)
    genes = _finest(table, lambda name: bool(_ASSAY.fullmatch(plain(name))))
    if genes is None:
        genes = _finest(table, vocabulary.names_features)
    if samples is None or genes is None:
        return None
    if names[measures[0]] not in _OF_INSTRUMENTS and feature_share(table.column(genes)) < 0.3:
        return None
    repeats = any(len(set(table.column(each))) < len(table.head) for each in (samples, genes))
    return LongLayout(samples, genes, measures) if repeats else None


def read_long(
    table: Table, layout: LongLayout, settings: ReadSettings, reader: type[Body]
) -> Matrix:
    """Rows without a sample or gene, such as empty wells, are skipped. Repeats are averaged."""
    measure = table.header[layout.measures[0]]
    if settings.value_column:
        measure = choose(settings.value_column, table.header, table.name, "column", "value_column")
    column = table.header.index(measure)
    labels, values = reader(
        table, [layout.genes, layout.samples], [column], settings.decimal
    ).read()
    rows = pd.DataFrame(labels, columns=["gene", "sample"]).assign(value=values[0])
    rows = rows[(rows["gene"] != "") & (rows["sample"] != "")]
    if rows["value"].isna().all():
        raise no_values(table)
    samples, genes = rows["sample"].unique().tolist(), rows["gene"].unique().tolist()
    limits.check_values(table.name, len(samples) * len(genes))
    wide = rows.pivot_table("value", "sample", "gene", dropna=False).loc[samples, genes]

    detected = {
        "format": "long table",
        "sheet": table.sheet,
        "gene_column": table.header[layout.genes],
    }
    matrix = Matrix(table.name, samples, genes, wide.to_numpy().copy(), detected=detected)
    if repeats := int(rows.duplicated(["gene", "sample"]).sum()):
        matrix = matrix.with_notices(caution("repeats averaged", file=table.name, rows=repeats))
    if scale := _OF_INSTRUMENTS.get(plain(measure)):
        return replace(matrix, scale=scale).noting(value_column=measure)
    return with_measure(matrix, Measure(measure, SCALES.get(plain(measure), AUTO)))


def _finest(table: Table, is_named: Callable[[str], bool]) -> int | None:
    """Among the columns so named, the one that tells the most rows apart."""
    named = [index for index, name in enumerate(table.header) if is_named(name)]
    return max(named, key=lambda index: len(set(table.column(index))), default=None)
