"""Which clinical columns hold times, and which hold events, going by their names and values."""

import re
from collections import defaultdict

from subtypist.readers.expression.matrix import Columns
from subtypist.readers.names import plain
from subtypist.readers.survival.headings import (
    OVERALL,
    SURVIVAL,
    Heading,
    heading_of,
)
from subtypist.readers.survival.states import State, code_of, state_of
from subtypist.readers.tables.cells import mostly_numeric

MOST_STATES = 8
# Enough different values to tell times from codes.
VALUES_SEEN = 50
_CODES = {"0", "1", "2", "9", "99"}
_TIME_WORD = re.compile(r"(fu|surv)?time|dur(ation)?|delay|interval|follow(up)?|fu|aval|ttc")
_EVENT_WORD = re.compile(r"eve?nts?|(fu)?stat(us)?|ind(icator)?|cens(or(ed|ing)?)?|cnsr")
# A name with any other word, such as "days to treatment", is about something else.
_FILLER = re.compile(
    r"surv(ival)?|to|of|in|up|at|from|the|or|until|last|contact|any|cause|outcome|length"
    r"|ch|[01est]|yes|no|not|is|free|first|current|patient|donor|distant"
    r"|puf|ncdb|naaccr|seer|recode|classification|dx|lastcontact"
)
# These fit only beside an outcome: "tumour recurrence" is one, and "tumour status" is not.
_QUALIFIER = re.compile(r"tumou?r|biochemical|before|visit|determined|even|[px]")
_CALENDAR = re.compile(r"(year|month|day)( of .*)?|(death|relapse|recurrence) (year|month|day)")


def time_columns(columns: Columns) -> Columns:
    """The names of the columns of times, by outcome."""
    return _best([name for name, cells in columns.items() if _role(name, cells) == "time"], "time")


def status_columns(columns: Columns) -> list[str]:
    """The columns that are named as an event, and any other that says who is dead and who alive."""
    return [
        name
        for name, cells in columns.items()
        if _role(name, cells) == "event" or {s.dead for s in states_in(cells)} == {True, False}
    ]


def states_in(cells: list[str]) -> list[State]:
    """What each value says, in a column of few values."""
    values = set(cells)
    if len(values) > MOST_STATES:
        return []
    return [state_of(value) for value in values if code_of(value)]


def event_columns(columns: Columns) -> Columns:
    """The names of the columns of events, by outcome."""
    statuses = status_columns(columns)
    found = _best([name for name in statuses if _role(name, columns[name])], "event")
    unnamed = [name for name in statuses if not _role(name, columns[name])]
    if unnamed and not found.keys() & {SURVIVAL, OVERALL}:
        found[OVERALL] = unnamed
    return found


def _role(name: str, cells: list[str]) -> str:
    """Whether the column is named as a "time", as an "event", or as neither."""
    heading = heading_of(name)
    timing = set(filter(_TIME_WORD.fullmatch, heading.rest))
    telling = set(filter(_EVENT_WORD.fullmatch, heading.rest))
    others = heading.rest - timing - telling - _qualifiers(heading)
    understood = all(map(_FILLER.fullmatch, others))
    if not understood or not any(cells) or _CALENDAR.fullmatch(heading.text):
        return ""
    values = {code_of(value) for value in list(dict.fromkeys(cells))[:VALUES_SEEN]} - {""}
    if heading.says("cause of") or any(value.startswith("public on") for value in values):
        return ""  # GEO's "status" is that of the record.
    few, numeric = len(values) <= MOST_STATES, mostly_numeric(values)
    if few and values & heading.legend.keys():
        return "event"
    # "Interval" and "days since diagnosis" may as well end at the biopsy.
    vague = heading.names_start or heading.says("interval")
    if vague and heading.title == SURVIVAL and not heading.says(r"surv\w*|follow\w*|fu"):
        return ""
    if heading.unit and numeric and not values <= _CODES:
        return "time"  # Even "Relapse Free Status (Months)", as METABRIC has it.
    if (timing or heading.unit) and telling <= {"event"}:
        if plain(name) == "time" or (numeric and values != {"0", "1"}):
            return "time"
        # As in "Alive at last follow-up".
        answers = heading.title != SURVIVAL and len(values) == 2 and not heading.unit
        return "event" if answers else ""
    if telling:
        return "event"
    if heading.title == SURVIVAL and "survival" not in heading.rest:
        return ""
    if numeric and not values <= _CODES:
        return "time"
    return "event" if few else ""


def _qualifiers(heading: Heading) -> set[str]:
    if heading.title == SURVIVAL:
        return set()
    return set(filter(_QUALIFIER.fullmatch, heading.rest))


def _best(names: list[str], usual: str) -> Columns:
    """By outcome. OS_STATUS is more to the point than vital_status or "5-year OS status"."""

    def rank(name: str) -> tuple[bool, ...]:
        heading = heading_of(name)
        qualified = heading.names_start or bool(_qualifiers(heading))
        return plain(name) == usual, not heading.landmark, not qualified, heading.abbreviated

    found = defaultdict(list)
    for name in names:
        found[heading_of(name).title].append(name)
    return {
        title: [name for name in own if rank(name) == max(map(rank, own))]
        for title, own in found.items()
    }
