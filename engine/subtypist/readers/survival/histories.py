"""One time and one status for a patient, from all of the patient's rows."""

from dataclasses import dataclass
from math import isnan, nan

from subtypist.readers.survival import headings
from subtypist.readers.survival.endpoints import Endpoint

# Two records of one death differ by rounding, in months.
SAME_DEATH = 0.1
# A last contact is often the day on which the death was learned of, in months.
LATE_NEWS = 3.0


@dataclass(frozen=True)
class Entry:
    """One row, in months. `contact` is the last follow-up, where that has a column of its own."""

    time: float
    contact: float
    event: bool | None


@dataclass(frozen=True)
class History:
    """`contradiction` says why the rows cannot all be true."""

    time: float
    event: bool | None
    contradiction: str = ""


def history_of(entries: list[Entry], endpoint: Endpoint, *, only_events_timed: bool) -> History:
    """The event counts, or else the latest follow-up. With `only_events_timed`, the time column is
    one of event times, such as days_to_death."""
    statuses = {entry.event for entry in entries}
    times = _known([entry.time for entry in entries])
    if True in statuses:
        return _until_event(entries, endpoint)
    status = False if False in statuses else None
    fatal = endpoint.title in (headings.SURVIVAL, headings.OVERALL)
    if status is False and fatal and only_events_timed and any(time > 0 for time in times):
        return History(nan, status, "alive, but with a time of death")
    contacts = _known([entry.contact for entry in entries])
    if only_events_timed and fatal:
        times = contacts
    elif endpoint.title == headings.SPECIFIC and only_events_timed:
        times = times or contacts  # A death from another cause ends the follow-up.
    else:
        # A row with no status does not show that the patient was still free of the event.
        times = _known([entry.time for entry in entries if entry.event is False]) or times
        times = [time for time in times if time or not contacts] or contacts
    return History(max(times, default=nan), status)


def _until_event(entries: list[Entry], endpoint: Endpoint) -> History:
    times = _known([entry.time for entry in entries if entry.event])
    if endpoint.contacts:
        times = _known([entry.time for entry in entries])
    elif not times:
        # The status is in one file, and the visits are in another.
        visits = _known([entry.time for entry in entries if entry.event is None])
        if len(set(visits)) > 1 and endpoint.title not in headings.ENDED_BY_DEATH:
            return History(nan, True, "several times for one event")
        times = [max(visits)] if visits else []
    if not times:
        return History(nan, True)
    time = min(times)
    if endpoint.title not in headings.ENDED_BY_DEATH:
        return History(time, True)
    if max(times) > time + SAME_DEATH:
        return History(nan, True, "several times for one event")
    for entry in entries:
        later = any(seen > time + SAME_DEATH for seen in (entry.time, entry.contact))
        if (later and entry.event is False) or entry.contact > time + LATE_NEWS:
            return History(nan, True, "followed up after death")
    return History(time, True)


def _known(times: list[float]) -> list[float]:
    return [time for time in times if not isnan(time)]
