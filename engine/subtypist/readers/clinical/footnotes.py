"""The notes and summary rows under a clinical table."""

import re
from collections.abc import Iterator

from subtypist.readers.names import words_of
from subtypist.readers.survival.headings import heading_of
from subtypist.readers.survival.legends import BRACKETS
from subtypist.readers.tables.cells import is_numeric, tidy
from subtypist.readers.tables.shape import split
from subtypist.readers.tables.table import Record, Table

LONGEST_FOOT = 100
_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|mean|median|average|range|minimum|maximum|count|summary"
    r"|st(andar)?d\.? ?dev\w*)\b\D*(\d+\W*)?|\(?n ?= ?\d+.*",
    re.IGNORECASE,
)
# These could also be a patient's initials or name.
_SHORT_SUMMARY = re.compile(r"n|sd|sem?|iqr|min|max|avg|%", re.IGNORECASE)
_MARKS = "*†‡§¶¹²³⁴ᵃᵇᶜ"
_NOTE = re.compile(
    rf"[{_MARKS}]|#\s|.*[:=]|(notes?|legend|key|abbreviations?|source)$", re.IGNORECASE
)


def without_footnotes(table: Table, notes: list[str]) -> Iterator[Record]:
    """The table's rows up to its last patient. What stands below is added to `notes`."""
    last: list[Record] = []
    for record in table.records:
        last.append(record)
        if len(last) > LONGEST_FOOT:
            yield last.pop(0)
    end = len(last)
    while end > 1 and _is_foot(table, last[:end]):
        end -= 1
    yield from last[:end]
    notes += [" ".join(_filled(table, text)) for _, text in last[end:]]


def with_notes(name: str, notes: list[str]) -> str:
    """A column's name, with any legend or unit that a footnote gives it by its mark or name."""
    mark = name[len(name.rstrip(_MARKS)) :] or name
    for note in notes:
        match = re.fullmatch(rf"{re.escape(mark)}(?![\w]*[{_MARKS}])\W*(.+)", note, re.IGNORECASE)
        if mark and match:
            remark = BRACKETS.sub(" ", match[1]).strip(" .")
            heading = heading_of(f"({remark})")
            if heading.legend or (heading.unit and not heading_of(name).unit):
                return f"{name} ({remark})"
    return name


def _is_foot(table: Table, records: list[Record]) -> bool:
    """Whether the last of some rows is a note or a summary."""
    cells = _filled(table, records[-1][1])
    if not cells:
        return True
    patients = table.head[: max(1, len(table.head) // 2)]
    ids = [row[0] for row in patients]
    numbered = all(re.search(r"\d", name) for name in ids)
    label = cells[0]
    if _SUMMARY.fullmatch(label) and not _SUMMARY.fullmatch(ids[0]):
        return numbered or len(words_of(label)) == 1 or len(cells) == 1
    if numbered and _SHORT_SUMMARY.fullmatch(label):
        return True
    if len(cells) == 1 and len(table.header) > 1:
        wordy = len(label.split()) > 1 + max(len(name.split()) for name in ids)
        if wordy or (_NOTE.match(label) and not any(map(_NOTE.match, ids))):
            return True
    # Below an empty row, whatever has no ID like those above is not a patient.
    apart = records[-1][0] - records[0][0] >= len(records)
    first = tidy(split(records[-1][1], table.separator)[0])
    if numbered and not first:
        return apart or all(map(is_numeric, cells))
    return numbered and apart and not re.search(r"\d", first) and len(cells) <= 2


def _filled(table: Table, text: str) -> list[str]:
    """A comma before a space is that of a sentence, unless the table's rows have them too."""
    cells = split(text, table.separator)
    if table.separator in ",;" and not any(is_numeric(cell.strip()) for cell in cells):
        prose = text.strip(table.separator + '" ')
        if prose.count(table.separator) == prose.count(f"{table.separator} ") and " " in cells[0]:
            cells = [prose]
    return list(filter(None, map(tidy, cells)))
