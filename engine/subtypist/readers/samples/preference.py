"""Which of a patient's samples stands for them: the primary tumour, earliest, and frozen."""

import re

from subtypist.readers.names import plain
from subtypist.readers.samples.evidence import Evidence
from subtypist.readers.samples.sample_names import parse_names
from subtypist.readers.samples.tissue import Tissue, any_of, phrase
from subtypist.readers.samples.tissue_columns import topic_of
from subtypist.readers.tables.cells import canonical

_TISSUE_ORDER = {tissue: place for place, tissue in enumerate(Tissue)}
_OF_TIME = re.compile(
    r".*(timepoint|visit|prepost|preorpost|treatment(status|state|phase)"
    r"|(biopsy|sampl(e|ing)|collection)(time|timing|day|week)).*|treatment(ch1)?"
)
_OF_PRESERVATION = re.compile(r".*(preserv|fixation|storage|ffpe|preparation).*")
_BEFORE = any_of(
    r"pre(?:treatment|chemo|op|tx)?",
    r"baseline",
    r"bl",
    r"before",
    r"screening",
    r"diagnosis",
    r"untreated",
    r"naive",
)
_AFTER = any_of(
    r"post(?:treatment|chemo|op|tx)?", r"after", r"end", r"eot", r"relapse", r"progression"
)
_DAYS = {"week": 7, "wk": 7, "w": 7, "month": 30, "year": 365}
_FIXED = any_of(r"ffpe", r"formalin", r"paraffin")


def preferred(evidence: Evidence, patients: list[list[int]]) -> list[int]:
    """The best of each patient's samples, or the first of those that nothing sets apart."""
    if not patients:
        return []
    parsed, names = parse_names(evidence.samples), list(evidence.columns)
    descriptions = [name for name in names if topic_of(name)]
    times = [name for name in names if _OF_TIME.fullmatch(plain(name))]
    preservations = [name for name in names if _OF_PRESERVATION.fullmatch(plain(name))]

    def rank(index: int) -> tuple[object, ...]:
        cell = {
            name: evidence.columns[name][index] for name in descriptions + times + preservations
        }
        marks, replicate = parsed[index].marks, parsed[index].replicate
        described = [marks, *(cell[name] for name in descriptions)]
        code = evidence.barcodes[index]
        return (
            [_TISSUE_ORDER[each.tissues[index] or Tissue.TUMOUR] for each in evidence.witnesses],
            [(_phase(cell[name]), _days(cell[name])) for name in times],
            [_phase(text) for text in described],
            [_is_fixed(name, cell[name]) for name in preservations + descriptions],
            bool(_FIXED.search(marks)),
            _days(marks),
            code.rank if code else (),
            (bool(replicate), _days(replicate)),
        )

    return [min(samples, key=rank) for samples in patients]


def _phase(text: str) -> int:
    words = phrase(text)
    if _AFTER.search(words):
        return 2
    return 0 if _BEFORE.search(words) else 1


def _days(text: str) -> float:
    """The first number, which is in days unless the text says otherwise."""
    words = phrase(text).split()
    number = next((float(word) for word in words if word.isdecimal()), float("inf"))
    return number * max((_DAYS.get(word.removesuffix("s"), 1) for word in words), default=1)


def _is_fixed(column: str, cell: str) -> bool:
    affirmed = "ffpe" in plain(column) and canonical(cell) in ("1", "y", "yes", "true")
    return affirmed or bool(_FIXED.search(phrase(cell)))
