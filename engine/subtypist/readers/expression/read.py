"""One expression table to a matrix."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from subtypist.core.arrays import Floats
from subtypist.core.progress import QUIET, Progress
from subtypist.core.words import listing
from subtypist.errors import InputError
from subtypist.readers import vocabulary
from subtypist.readers.clinical.geo import described_samples
from subtypist.readers.expression import dialects
from subtypist.readers.expression.heading import Heading, no_values, read_heading
from subtypist.readers.expression.layout import Layout
from subtypist.readers.expression.long import find_long_layout, read_long
from subtypist.readers.expression.matrix import Matrix
from subtypist.readers.expression.measures import with_failed_wells, with_measure
from subtypist.readers.expression.numbers import Body
from subtypist.readers.expression.orientation import orientation_by_shape
from subtypist.readers.expression.strays import without_strays
from subtypist.readers.expression.summaries import without_summary_features, without_summary_samples
from subtypist.readers.frames import FrameBody, FrameTable
from subtypist.readers.kinds import sheets_of_kind
from subtypist.readers.names import unique
from subtypist.readers.nanostring import nsolver
from subtypist.readers.nanostring.rcc import is_rcc, read_rcc
from subtypist.readers.tables.shape import SEPARATORS, Rows
from subtypist.readers.tables.table import DATA_FRAME, Table, open_table
from subtypist.settings import AUTO, ReadSettings


def read_matrix(path: Path, settings: ReadSettings, progress: Progress = QUIET) -> Matrix:
    """The values of one table or RCC file, without genes as yet."""
    if is_rcc(path):
        return read_rcc(path)
    sheets = sheets_of_kind(path, "expression", settings.sheet, "sheet")
    if len(sheets) > 1:
        problem = f"Several sheets could hold the expression values: {listing(sheets)}."
        raise InputError(path.name, problem, "Choose the sheet.", setting="sheet")
    with open_table(path, sheets[0], progress) as table:
        return _matrix(table, settings, Body)


def read_frame(frame: pd.DataFrame, name: str, settings: ReadSettings) -> Matrix:
    """The values of a data frame, without genes as yet."""
    return _matrix(FrameTable(frame, name), settings, FrameBody)


def _matrix(table: Table, settings: ReadSettings, reader: type[Body]) -> Matrix:
    if long_layout := find_long_layout(table):
        return read_long(table, long_layout, settings, reader)
    heading = read_heading(table, settings)
    layout = heading.layout
    extra = _gene_columns(table, layout) if layout.genes_in == "rows" else layout.annotation
    classes = [] if heading.classes is None else [heading.classes]
    body = reader(table, [layout.ids, *extra, *classes], layout.values, settings.decimal)
    labels, values = body.read()
    if not labels:
        raise no_values(table)
    if table.format.startswith("GCT") and not settings.annotation_columns:
        dialects.check_gct_size(table, len(labels) + len(body.set_aside))

    if layout.genes_in == AUTO:
        layout = replace(
            layout,
            genes_in=orientation_by_shape(table, layout.ids, len(labels), len(layout.values)),
        )
    if layout.genes_in == "rows":
        matrix = _genes_in_rows(body, heading, labels, values)
    else:
        matrix = _genes_in_columns(body, heading, labels, values)
    _check_named(matrix, layout)

    layout = replace(layout, annotation=sorted({*layout.annotation, *body.late_text}))
    matrix = replace(matrix, measured=_measured(table, layout), set_aside=body.set_aside)
    matrix = matrix.noting(decimal=body.notation.title, **_detected(table, layout))
    matrix = with_measure(matrix, heading.measure)
    code_classes = [row[-1] for row in labels] if classes and layout.genes_in == "rows" else []
    if layout.genes_in == "rows":
        matrix = without_strays(matrix)
    matrix = nsolver.without_controls(without_summary_samples(matrix), code_classes)
    matrix = without_summary_features(matrix)
    return with_failed_wells(matrix) if body.has_failed_wells else matrix


def _genes_in_rows(body: Body, heading: Heading, labels: Rows, values: Floats) -> Matrix:
    table, layout = body.table, heading.layout
    hinted = [body.labels.index(column) for column in _gene_columns(table, layout)]
    matrix = Matrix(
        table.name,
        heading.across,
        [row[0] for row in labels],
        values,
        hints=[[row[at] for at in hinted] for row in labels] if hinted else [],
        clinical=body.clinical | described_samples(table, heading.across) | heading.about,
    )
    return matrix.with_samples(_numeric(body)) if body.late_text else matrix


def _genes_in_columns(body: Body, heading: Heading, labels: Rows, values: Floats) -> Matrix:
    header = body.table.header
    samples, *cells = map(list, zip(*labels, strict=True))
    text = dict(zip(body.labels[1:], cells, strict=True)) | body.late_text
    named = [index for index in text if header[index]]
    titles = unique([header[index] for index in named])
    clinical = {title: text[index] for title, index in zip(titles, named, strict=True)}
    matrix = Matrix(body.table.name, samples, heading.across, values.T.copy(), clinical=clinical)
    return matrix.with_features(_numeric(body)) if body.late_text else matrix


def _numeric(body: Body) -> list[int]:
    return [place for place, index in enumerate(body.values) if index not in body.late_text]


def _measured(table: Table, layout: Layout) -> str:
    names = [table.header[index] for index in (layout.ids, *layout.annotation)]
    if table.format.startswith("GEO") or any(map(vocabulary.names_probes, names)):
        return "probes"
    return "transcripts" if vocabulary.names_transcripts(names[0]) else ""


def _detected(table: Table, layout: Layout) -> dict[str, str]:
    return {
        "format": table.format,
        "separator": ""
        if table.sheet or table.format == DATA_FRAME
        else SEPARATORS[table.separator],
        "sheet": table.sheet,
        "orientation": layout.genes_in,
        "gene_column": table.header[layout.ids],
        "annotation_columns": listing(
            filter(None, (table.header[i] for i in layout.annotation)), 20
        ),
    }


def _check_named(matrix: Matrix, layout: Layout) -> None:
    if "" in matrix.samples:
        index = matrix.samples.index("")
        in_rows = layout.genes_in == "rows"
        raise InputError(
            matrix.name,
            "A sample has values but no name.",
            "Name it or remove it, and check that each name stands by its own values.",
            place=f"column {layout.values[index] + 1}" if in_rows else f"sample {index + 1}",
        )


def _gene_columns(table: Table, layout: Layout) -> list[int]:
    """Columns of symbols, or failing that of gene IDs, that say which gene a row measures."""
    kinds = vocabulary.names_symbols, vocabulary.names_entrez, vocabulary.names_ensembl_genes
    return [index for names in kinds for index in layout.annotation if names(table.header[index])]
