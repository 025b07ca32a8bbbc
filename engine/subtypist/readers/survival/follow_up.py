"""One endpoint's times and events, and the patients who have none."""

from dataclasses import dataclass
from itertools import compress
from math import isnan, nan

import numpy as np

from subtypist.core.arrays import Flags
from subtypist.core.cohort import Survival
from subtypist.core.notices import Notice, caution
from subtypist.readers.clinical.columns import Clinical
from subtypist.readers.names import plain
from subtypist.readers.survival.bias import refuse_bias
from subtypist.readers.survival.causes import find_causes
from subtypist.readers.survival.endpoints import Endpoint
from subtypist.readers.survival.events import event_codes, tally
from subtypist.readers.survival.headings import heading_of
from subtypist.readers.survival.histories import Entry, History, history_of
from subtypist.readers.survival.states import code_of
from subtypist.readers.survival.times import Clock, Rows, odd_time_notices, read_clock
from subtypist.readers.survival.units import MOST_MONTHS
from subtypist.settings import AUTO


@dataclass(frozen=True, eq=False)
class Outcome:
    """`gaps` flags, for each reason, the patients who have no usable survival because of it.
    `settled` gives, by column and sample, the cell that counts among several."""

    survival: Survival
    detected: dict[str, str]
    gaps: dict[str, Flags]
    notices: list[Notice]
    settled: dict[str, dict[int, str]]


def follow(clinical: Clinical, endpoint: Endpoint, *, in_use: bool) -> Outcome:
    """The user's event value holds only for the endpoint in use."""
    rows = clinical.rows_of(endpoint.columns)
    clock = read_clock(clinical, endpoint, rows, in_use=in_use)
    codes: dict[str, bool] = {}
    notices: list[Notice] = []
    if endpoint.event:
        chosen = clinical.settings.event_value if in_use else ""
        codes, notices = event_codes(clinical, endpoint, chosen)
    entries = [_entries(own, endpoint, clock, codes) for own in rows]
    histories = _histories(entries, endpoint)
    refuse_bias(clinical, endpoint, histories)

    gaps = _gaps(histories, void=[any(clock.void & row.items() for row in own) for own in rows])
    contradicted = gaps["contradictory survival"]
    usable = ~np.any(list(gaps.values()), axis=0)
    time = np.where(usable, [history.time for history in histories], np.nan)
    event = usable & np.array([history.event is True for history in histories])
    notices += _column_notices(clinical, endpoint, clock.unit)
    notices += odd_time_notices(clock, clinical.samples, rows)
    if contradicted.any():
        who = compress(clinical.samples, contradicted)
        notices.append(caution("contradictory survival", endpoint=endpoint.title, samples=who))
    settled = _settled(clinical, endpoint, rows, entries, histories)
    statuses = list(clinical.columns.get(endpoint.event, [""] * len(rows)))
    for index, cell in settled.get(endpoint.event, {}).items():
        statuses[index] = cell
    return Outcome(
        Survival(time, event, endpoint.title, find_causes(clinical, endpoint, statuses, event)),
        _detected(clinical, endpoint, clock.unit, codes),
        gaps,
        notices,
        settled,
    )


def _gaps(histories: list[History], void: list[bool]) -> dict[str, Flags]:
    """`void` flags the patients with a time that is impossible, or a code for a missing one."""
    time = np.array([history.time for history in histories])
    untold = np.array([history.event is None for history in histories])
    contradicted = np.array([bool(history.contradiction) for history in histories])
    untimed = np.isnan(time) & ~contradicted
    return {
        "contradictory survival": contradicted,
        "impossible follow-up time": (untimed & np.array(void)) | (time > MOST_MONTHS),
        "no follow-up time": untimed & ~np.array(void),
        "negative follow-up time": time < 0,
        "no event status": untold & (time >= 0),
    }


def _column_notices(clinical: Clinical, endpoint: Endpoint, unit: str) -> list[Notice]:
    notices = []
    if unit == "days" and clinical.settings.time_unit == AUTO and plain(endpoint.time) == "time":
        notices.append(caution("time read as days", column=endpoint.time))
    if heading_of(endpoint.event).landmark and not heading_of(endpoint.time).landmark:
        notices.append(caution("event covers a fixed span", column=endpoint.event))
    return notices


def _entries(
    rows: list[dict[str, str]], endpoint: Endpoint, clock: Clock, codes: dict[str, bool]
) -> list[Entry]:
    start = 0.0
    if endpoint.start:
        starts = {day for row in rows if not isnan(day := clock.read(row, endpoint.start))}
        start = starts.pop() if len(starts) == 1 else nan
    entries = []
    for row in rows:
        time = clock.read(row, endpoint.time) - start
        contacts = [clock.read(row, column) - start for column in endpoint.contacts]
        contact = max((each for each in contacts if not isnan(each)), default=nan)
        if endpoint.event:
            event = codes.get(code_of(row.get(endpoint.event, "")))
        else:
            event = bool(code_of(row.get(endpoint.time, "")))
        entries.append(Entry(time, contact, event))
    return entries


def _histories(entries: list[list[Entry]], endpoint: Endpoint) -> list[History]:
    spared = [own for own in entries if own and not any(entry.event for entry in own)]
    timed = sum(any(entry.time > 0 for entry in own) for own in spared)
    # A column of event times is empty for most of the others, though a small file cannot show it.
    seldom = 2 * timed < len(spared) or (timed < 3 and "death" in plain(endpoint.time))
    of_events = heading_of(endpoint.time).says("to|until|death") or not timed
    only_events = bool(endpoint.contacts) and seldom and of_events
    return [history_of(own, endpoint, only_events_timed=only_events) for own in entries]


def _detected(
    clinical: Clinical, endpoint: Endpoint, unit: str, codes: dict[str, bool]
) -> dict[str, str]:
    values = tally(clinical.whole.get(endpoint.event, []))
    detected = {
        "endpoint": endpoint.title,
        "time_unit": unit,
        "event_column": endpoint.event,
        "end_date_column" if endpoint.start else "time_column": endpoint.time,
        "start_date_column": endpoint.start,
        "follow_up_column": endpoint.follow_up,
        "event_value": ", ".join(value for value in values if codes.get(code_of(value))),
    }
    return {name: value for name, value in detected.items() if value}


def _settled(
    clinical: Clinical,
    endpoint: Endpoint,
    rows: Rows,
    entries: list[list[Entry]],
    histories: list[History],
) -> dict[str, dict[int, str]]:
    """Where a patient's rows differ, the cell of the row that agrees best with the history."""

    def cell(column: str, index: int) -> str:
        history = histories[index]
        ranked = [
            (entry.event == history.event, history.time in (entry.time, entry.contact), row[column])
            for row, entry in zip(rows[index], entries[index], strict=True)
            if row.get(column)
        ]
        return "" if history.contradiction else max(ranked)[-1]

    return {
        column: {index: cell(column, index) for index in clinical.disputed[column]}
        for column in endpoint.columns
        if column != endpoint.start
    }
