"""What the first rows of an expression table show."""

from dataclasses import dataclass

from subtypist.errors import InputError
from subtypist.readers.expression import dialects
from subtypist.readers.expression.layout import Layout, find_layout
from subtypist.readers.expression.matrix import Columns
from subtypist.readers.expression.measures import Measure, one_measure
from subtypist.readers.nanostring import nsolver
from subtypist.readers.tables.table import Table
from subtypist.settings import ReadSettings


@dataclass(frozen=True)
class Heading:
    """What a table's first rows show. `across` names the columns of values, `about` holds what the
    rows above the values say of them, and `classes` is NanoString's column of code classes."""

    layout: Layout
    across: list[str]
    measure: Measure
    about: Columns
    classes: int | None


def read_heading(table: Table, settings: ReadSettings) -> Heading:
    """Take the rows above the values off the table, and find the columns to read."""
    is_gct = table.format.startswith("GCT")
    _, _, gene_fields, sample_fields = dialects.gct_sizes(table) if is_gct else (0, 0, 0, 0)
    about_samples = dialects.take_rows(table, sample_fields) + nsolver.take_lane_rows(table)
    dialects.use_assay_names(table)
    dialects.supply_header(table)
    measures = dialects.take_measures(table)
    about_samples += dialects.take_descriptions(table)
    if not table.head or table.format == "GEO platform":
        raise no_values(table)
    layout = find_layout(table, settings, 1 + gene_fields if is_gct else 0)
    if not layout.values:
        raise no_values(table)
    layout, across, measure = one_measure(table, layout, measures, settings.value_column)
    about = {row[0]: [row[index] for index in layout.values] for row in about_samples}
    return Heading(layout, across, measure, about, nsolver.class_column(table))


def no_values(table: Table) -> InputError:
    """The error for a table in which no numbers were found."""
    fix = "Choose a table with a row of sample IDs, a column of gene IDs and numbers between them."
    if table.format.startswith("GEO"):
        fix = "Use the series matrix or, for sequencing, the series' supplementary files."
    place = table.place(table.header_line)
    return InputError(table.name, "It holds no expression values.", fix, place=place)
