"""Which clinical columns make up each outcome."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from subtypist.readers.expression.matrix import Columns
from subtypist.readers.names import plain
from subtypist.readers.survival.headings import (
    ENDED_BY_DEATH,
    METASTASIS_FREE,
    OVERALL,
    SPECIFIC,
    SURVIVAL,
    heading_of,
)
from subtypist.readers.survival.states import State, code_of, state_of, tells_cause
from subtypist.readers.tables.cells import mostly_numeric

MOST_STATES = 8
# Enough different values to tell times from codes.
VALUES_SEEN = 50
_CODES = {"0", "1", "2", "9", "99"}
_TIME_WORD = re.compile(r"(fu|surv)?time|duration|delay|follow(up)?|fu|aval")
_EVENT_WORD = re.compile(r"events?|(fu)?stat(us)?|ind(icator)?|cens(or(ed|ing)?)?|cnsr")
_FILLER = re.compile(
    r"surv(ival)?|to|of|in|up|at|from|the|or|until|last|contact|any|cause|patient|outcome"
    r"|ch|[01est]|yes|no|not|is|free|distant|first|current"
    r"|puf|ncdb|naaccr|seer|recode|classification|dx|lastcontact"
)
_CALENDAR = re.compile(r"(year|month|day)( of .*)?|(death|relapse|recurrence) (year|month|day)")
_SPAN = "(days|months|years|time)"
_DEATH_TIME = re.compile(rf"{_SPAN}todeath{_SPAN}?[xy]?|deathdaysto")
_LAST_SEEN = re.compile(
    rf"{_SPAN}(to(last)?|last)(followup|contact|knownalive){_SPAN}?[xy]?|lastcontactdaysto"
)


@dataclass(frozen=True)
class Endpoint:
    """Column names. With `start`, `time` holds dates. The latest of `follow_up` and `also_seen`
    takes the place of `time` for patients without the event. With no `event`, having a `time` is
    the event."""

    title: str
    time: str
    event: str
    follow_up: str = ""
    start: str = ""
    also_seen: tuple[str, ...] = ()

    @property
    def contacts(self) -> list[str]:
        return [name for name in (self.follow_up, *self.also_seen) if name]

    @property
    def columns(self) -> list[str]:
        return [name for name in (self.time, self.event, self.start, *self.contacts) if name]


def find_endpoints(columns: Columns) -> list[Endpoint]:
    """The default comes first. A title recurs where several columns could play one part."""
    times, events = time_columns(columns), _event_columns(columns)
    death = [name for name in columns if _DEATH_TIME.fullmatch(plain(heading_of(name).text))]
    seen = [name for name in columns if _LAST_SEEN.fullmatch(plain(heading_of(name).text))]
    in_two = death + seen if death and seen else []
    partners = _partners(times, events)
    endpoints = []
    for title in dict.fromkeys((SURVIVAL, OVERALL, *times)):
        own = [name for name in times.get(title, []) if name not in in_two]
        if title == SURVIVAL and times.get(OVERALL):
            own = [name for name in own if name not in seen]
        partner = partners.get(title, title)
        named = partner if title == SURVIVAL else title
        endpoints += [Endpoint(named, time, e) for time in own for e in events.get(partner, [])]
    if in_two and not any(endpoint.title == OVERALL for endpoint in endpoints):
        event = (events.get(OVERALL) or events.get(SURVIVAL) or [""])[0]
        time = max(death, key=lambda name: sum(map(bool, columns[name])))
        first = sum(endpoint.title == SURVIVAL for endpoint in endpoints)
        endpoints.insert(first, Endpoint(OVERALL, time, event, seen[0], also_seen=tuple(seen[1:])))
    contacts = seen or [name for name in times.get(SURVIVAL, []) if _is_follow_up(name)]
    endpoints = [_with_contacts(endpoint, contacts, columns) for endpoint in endpoints]
    return endpoints + _by_cause_of_death(columns, endpoints, events)


def unpaired_columns(columns: Columns) -> dict[str, list[str]]:
    """The "time" and the "event" columns that belong to no endpoint."""
    paired = {name for each in find_endpoints(columns) for name in each.columns}
    return {
        part: [name for names in found.values() for name in names if name not in paired]
        for part, found in (("time", time_columns(columns)), ("event", _event_columns(columns)))
    }


def time_columns(columns: Columns) -> Columns:
    """The names of the columns of times, by outcome."""
    return _best([name for name, cells in columns.items() if _part(name, cells) == "time"], "time")


def status_columns(columns: Columns) -> list[str]:
    """The columns that are named as an event, and any other that says who is dead and who alive."""
    return [
        name
        for name, cells in columns.items()
        if _part(name, cells) == "event" or {s.dead for s in states_in(cells)} == {True, False}
    ]


def states_in(cells: list[str]) -> list[State]:
    """What each value says, in a column of few values."""
    values = set(cells)
    if len(values) > MOST_STATES:
        return []
    return [state_of(value) for value in values if code_of(value)]


def _event_columns(columns: Columns) -> Columns:
    statuses = status_columns(columns)
    found = _best([name for name in statuses if _part(name, columns[name])], "event")
    unnamed = [name for name in statuses if not _part(name, columns[name])]
    if unnamed and not found.keys() & {SURVIVAL, OVERALL}:
        found[OVERALL] = unnamed
    return found


def _part(name: str, cells: list[str]) -> str:
    """Whether the column is named as a "time", as an "event", or as neither."""
    heading = heading_of(name)
    timing, telling = ({*filter(p.fullmatch, heading.rest)} for p in (_TIME_WORD, _EVENT_WORD))
    understood = all(map(_FILLER.fullmatch, heading.rest - timing - telling))
    if not understood or not any(cells) or _CALENDAR.fullmatch(heading.text):
        return ""
    values = {code_of(value) for value in list(dict.fromkeys(cells))[:VALUES_SEEN]} - {""}
    if heading.says("cause of") or any(value.startswith("public on") for value in values):
        return ""  # GEO's "status" is that of the record.
    few, numeric = len(values) <= MOST_STATES, mostly_numeric(values)
    if few and values & heading.legend.keys():
        return "event"
    if heading.unit and numeric and not values <= _CODES:
        return "time"  # Even "Relapse Free Status (Months)", as METABRIC has it.
    if (timing or heading.unit) and telling <= {"event"}:
        if plain(name) == "time" or (numeric and values != {"0", "1"}):
            return "time"
        # As in "Alive at last follow-up".
        return (
            "event" if heading.title != SURVIVAL and len(values) == 2 and not heading.unit else ""
        )
    if telling:
        return "event"
    if heading.title == SURVIVAL and "survival" not in heading.rest:
        return ""
    if numeric and not values <= _CODES:
        return "time"
    return "event" if few else ""


def _best(names: list[str], usual: str) -> Columns:
    """By outcome. OS_STATUS is more to the point than vital_status or "5-year OS status"."""

    def rank(name: str) -> tuple[bool, bool, bool]:
        heading = heading_of(name)
        return plain(name) == usual, not heading.landmark, heading.abbreviated

    found = defaultdict(list)
    for name in names:
        found[heading_of(name).title].append(name)
    return {
        title: [name for name in own if rank(name) == max(map(rank, own))]
        for title, own in found.items()
    }


def _partners(times: Columns, events: Columns) -> dict[str, str]:
    """For outcomes with a time but no event column, the outcome whose event column they take."""
    spare = [title for title in events if title not in times]
    lacking = [title for title in times if title not in events]
    unlike = (*ENDED_BY_DEATH, METASTASIS_FREE)
    wanting, offered = ([each for each in some if each not in unlike] for some in (lacking, spare))
    partners = {}
    if len(wanting) == len(offered) == 1:
        partners[wanting[0]] = offered[0]
        spare.remove(offered[0])
    for title in lacking:
        if title == SURVIVAL and (OVERALL in spare or len(spare) == 1):
            partners[title] = OVERALL if OVERALL in spare else spare[0]
        elif SURVIVAL in spare and (title == OVERALL or len(times) == 1):
            partners.setdefault(title, SURVIVAL)
    return partners


def _is_follow_up(name: str) -> bool:
    return heading_of(name).says("follow|followup|fu")


def _with_contacts(endpoint: Endpoint, contacts: list[str], columns: Columns) -> Endpoint:
    """A "time to relapse" that only some patients have leaves the others to the follow-up."""
    partial = heading_of(endpoint.time).says("to|until") and not all(columns[endpoint.time])
    if not partial or not contacts or endpoint.follow_up or endpoint.time in contacts:
        return endpoint
    return replace(endpoint, follow_up=contacts[0], also_seen=tuple(contacts[1:]))


def _by_cause_of_death(columns: Columns, found: list[Endpoint], events: Columns) -> list[Endpoint]:
    """Disease-specific survival has the times of overall survival, so it needs only a status."""
    overall = [each for each in found if each.title == OVERALL]
    if not overall or any(each.title == SPECIFIC for each in found):
        return []
    telling = [name for name in status_columns(columns) if tells_cause(states_in(columns[name]))]
    causes = events.get(SPECIFIC) or telling
    return [replace(overall[0], title=SPECIFIC, event=name) for name in causes]
