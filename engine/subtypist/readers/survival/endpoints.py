"""Which clinical columns make up each outcome."""

import re
from dataclasses import dataclass, replace
from itertools import product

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
from subtypist.readers.survival.roles import event_columns, states_in, status_columns, time_columns
from subtypist.readers.survival.states import tells_cause

_SPAN = "(days|months|years|time)"
_DEATH_TIME = re.compile(rf"{_SPAN}to(dateof)?death{_SPAN}?[xy]?|deathdaysto")
_LAST_SEEN = re.compile(
    rf"{_SPAN}(to(dateof)?(last)?|last)(followup|contact|knownalive){_SPAN}?[xy]?"
    r"|lastcontactdaysto|donorintervaloflastfollowup"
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
        """The columns of last follow-up."""
        return [name for name in (self.follow_up, *self.also_seen) if name]

    @property
    def columns(self) -> list[str]:
        """Every column that is read."""
        return [name for name in (self.time, self.event, self.start, *self.contacts) if name]


def find_endpoints(columns: Columns) -> list[Endpoint]:
    """The default comes first. A title recurs where several columns could play one part."""
    times, events = time_columns(columns), event_columns(columns)
    deaths, seen = _named(_DEATH_TIME, columns), _named(_LAST_SEEN, columns)
    # GDC has one column for the dead and another for the living.
    in_two = deaths + seen if deaths and seen else []
    partners = _partners(times, events)
    endpoints = []
    for title in dict.fromkeys((SURVIVAL, OVERALL, *times)):
        own = [name for name in times.get(title, []) if name not in in_two]
        if title == SURVIVAL and (times.get(OVERALL) or set(own) - set(seen)):
            own = [name for name in own if name not in seen]
        partner = partners.get(title, title)
        named = partner if title == SURVIVAL else title
        for time, event in product(own, events.get(partner, [])):
            endpoints.append(Endpoint(named, time, event))
    if in_two and not any(endpoint.title == OVERALL for endpoint in endpoints):
        event = (events.get(OVERALL) or events.get(SURVIVAL) or [""])[0]
        time = max(deaths, key=lambda name: sum(map(bool, columns[name])))
        first = sum(endpoint.title == SURVIVAL for endpoint in endpoints)
        endpoints.insert(first, Endpoint(OVERALL, time, event, seen[0], also_seen=tuple(seen[1:])))
    fatal_times = times.get(SURVIVAL, []) + times.get(OVERALL, [])
    contacts = seen or list(filter(_is_follow_up, fatal_times))
    endpoints = [_with_contacts(endpoint, contacts, columns) for endpoint in endpoints]
    return endpoints + _by_cause_of_death(columns, endpoints, events)


def unpaired_columns(columns: Columns) -> dict[str, list[str]]:
    """The "time" and the "event" columns that belong to no endpoint."""
    paired = {name for each in find_endpoints(columns) for name in each.columns}
    return {
        part: [name for names in found.values() for name in names if name not in paired]
        for part, found in (("time", time_columns(columns)), ("event", event_columns(columns)))
    }


def _named(pattern: re.Pattern[str], columns: Columns) -> list[str]:
    return [name for name in columns if pattern.fullmatch(plain(heading_of(name).text))]


def _partners(times: Columns, events: Columns) -> dict[str, str]:
    """For outcomes with a time but no event column, the outcome whose event column they take."""
    spare = [title for title in events if title not in times]
    lacking = [title for title in times if title not in events]
    unlike = (*ENDED_BY_DEATH, METASTASIS_FREE)
    wanting = [title for title in lacking if title not in unlike]
    offered = [title for title in spare if title not in unlike]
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
    return heading_of(name).says("follow|followup|fu|last contact")


def _with_contacts(endpoint: Endpoint, contacts: list[str], columns: Columns) -> Endpoint:
    """A "time to relapse" that only some patients have leaves the others to the follow-up. So
    do ICGC's donor_survival_time and donor_relapse_interval."""
    partial = heading_of(endpoint.time).says("to|until|donor") and not all(columns[endpoint.time])
    if not partial or not contacts or endpoint.follow_up or endpoint.time in contacts:
        return endpoint
    return replace(endpoint, follow_up=contacts[0], also_seen=tuple(contacts[1:]))


def _by_cause_of_death(columns: Columns, found: list[Endpoint], events: Columns) -> list[Endpoint]:
    """Disease-specific survival has the times of overall survival, so it needs only a status."""
    telling = [name for name in status_columns(columns) if tells_cause(states_in(columns[name]))]
    overall = [
        each
        for each in found
        if each.title == OVERALL or (each.title == SURVIVAL and each.event in telling)
    ]
    if not overall or any(each.title == SPECIFIC for each in found):
        return []
    causes = events.get(SPECIFIC) or telling
    return [replace(overall[0], title=SPECIFIC, event=name) for name in causes]
