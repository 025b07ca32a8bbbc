"""Several rows about one patient: which of them describe the tumour, and whether they agree."""

import re
from collections.abc import Iterable

from subtypist.core.notices import Notice, caution
from subtypist.readers.expression.matrix import Columns
from subtypist.readers.names import words_of
from subtypist.readers.survival.states import code_of
from subtypist.readers.vocabulary import names_ids

# For each sample, its rows in a sheet.
Matches = list[list[int]]

_YES = re.compile(r"true|yes|y|1", re.IGNORECASE)
_PRIMARY = re.compile(r"(primary|initial)( (diagnosis|tumou?r|disease|cancer))?", re.IGNORECASE)
_SORTS_DIAGNOSES = {"classification", "diagnosis", "tumor", "tumour", "disease", "type", "record"}
_BOOKKEEPING = {"id", "uuid", "barcode", "datetime", "timepoint", "visit", "seq", "unnamed"}


def primary_rows(columns: Columns, matches: Matches) -> Matches:
    """Each sample's rows about the primary diagnosis, or all of its rows if none is marked so."""
    if all(len(rows) < 2 for rows in matches):
        return matches
    words = {name: set(words_of(name)) for name in columns}
    marks = [(name, _YES) for name in columns if _flags_primary(words[name])]
    marks += [(name, _PRIMARY) for name in columns if words[name] & _SORTS_DIAGNOSES]
    for name, mark in marks:
        cells = columns[name]
        matches = [[row for row in rows if mark.fullmatch(cells[row])] or rows for rows in matches]
    return matches


def agreed(cells: Iterable[str]) -> str | None:
    """The one value that the cells give; None if they disagree. "Unknown" yields to a value."""
    distinct = list(dict.fromkeys(filter(None, cells)))
    if len(distinct) > 1:
        distinct = [cell for cell in distinct if code_of(cell)]
    if len(distinct) > 1 and len(set(map(code_of, distinct))) > 1:
        return None
    return distinct[0] if distinct else ""


def dispute_notices(disputed: dict[str, list[str]]) -> list[Notice]:
    """`disputed` gives, for each column, the samples whose rows disagree about it."""
    telling = [
        name
        for name, samples in disputed.items()
        if samples and not names_ids(name) and not _BOOKKEEPING & set(words_of(name))
    ]
    if not telling:
        return []
    # The many columns that describe a treatment or a visit differ for everyone, and matter least.
    telling.sort(key=lambda name: len(disputed[name]))
    samples = dict.fromkeys(sample for name in telling for sample in disputed[name])
    return [caution("values disagree", columns=telling, samples=samples)]


def _flags_primary(words: set[str]) -> bool:
    """As GDC's diagnosis_is_primary_disease does."""
    return "primary" in words and words <= {"primary", "is", "diagnoses", "flag", *_SORTS_DIAGNOSES}
