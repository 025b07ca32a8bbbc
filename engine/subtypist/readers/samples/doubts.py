"""Samples that stay, although something suggests that they are not tumours."""

import re

from subtypist.core.notices import Notice, caution
from subtypist.readers.expression.matrix import Columns
from subtypist.readers.names import plain
from subtypist.readers.samples.sample_names import unpaired_normals
from subtypist.readers.samples.tissue import NOT_TUMOURS, Tissue, suggests_no_tumour, tissues_in
from subtypist.readers.samples.tissue_columns import Topic, tissues_in_column, topic_of
from subtypist.readers.tables.cells import canonical

MOST_KINDS = 20


def doubt_notices(samples: list[str], columns: Columns) -> list[Notice]:
    """One notice at most, for the first source that gives cause."""
    for column, cells in columns.items():
        if doubted := _doubted(samples, column, cells):
            return [caution("column doubts tumour", column=column, samples=doubted)]
    if doubted := unpaired_normals(samples) or _doubted(samples, "sample", samples):
        return [caution("id doubts tumour", samples=doubted)]
    return []


def _doubted(samples: list[str], column: str, cells: list[str]) -> list[str]:
    values, topic = list(set(cells)), topic_of(column)
    if topic in (Topic.SPECIMEN, Topic.NAME):
        doubted = set(filter(suggests_no_tumour, values))
    elif len(values) > MOST_KINDS:
        return []
    elif re.fullmatch("tumou?r|cancer", plain(column)):
        doubted = {value for value in values if canonical(value) in ("0", "no", "false")}
    elif topic:
        tissues = dict(zip(values, tissues_in(values, of_tissue=True), strict=True))
        doubted = {value for value in values if tissues[value] is Tissue.NORMAL}
    else:
        found = tissues_in_column(column, values, Topic.GROUP)
        tissues = dict(zip(values, found, strict=True))
        doubted = {value for value in values if tissues[value] in NOT_TUMOURS}
        # Under any other name, only a column that holds nothing but kinds of tissue gives cause.
        if Tissue.TUMOUR not in found or not all(tissues[value] for value in values if value):
            return []
    return [sample for sample, cell in zip(samples, cells, strict=True) if cell in doubted]
