"""Samples that stay, although something suggests that they are not tumours."""

import re

from subtypist.core.words import count, listing
from subtypist.readers.expression.matrix import Columns
from subtypist.readers.names import plain
from subtypist.readers.samples.evidence import BY_ID, by_column
from subtypist.readers.samples.sample_names import unpaired_normals
from subtypist.readers.samples.tissue import NOT_TUMOURS, Tissue, suggests_no_tumour, tissues_in
from subtypist.readers.samples.tissue_columns import Topic, tissues_in_column, topic_of
from subtypist.readers.tables.cells import canonical

MOST_KINDS = 20


def doubt_notices(samples: list[str], columns: Columns) -> list[str]:
    """One warning at most, for the first source that gives cause."""
    doubts = {
        by_column(column): _doubted(samples, column, cells) for column, cells in columns.items()
    }
    doubts[BY_ID] = unpaired_normals(samples) or _doubted(samples, "sample", samples)
    for source, doubted in doubts.items():
        if doubted:
            return [
                f"Going by {source}, {count(len(doubted), 'sample')} may not be tumour tissue: "
                f"{listing(doubted)}. They are kept. To leave them out, use a patient filter or a "
                'column "tissue" that says tumour or normal.'
            ]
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
