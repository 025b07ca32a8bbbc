"""Follow-up in months, from columns of times or of dates."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from math import isinf, nan

from subtypist.core.notices import Notice, caution
from subtypist.errors import InputError
from subtypist.readers.clinical.columns import Clinical
from subtypist.readers.survival import dates, units
from subtypist.readers.survival.endpoints import Endpoint
from subtypist.readers.survival.headings import heading_of
from subtypist.readers.survival.states import code_of
from subtypist.readers.tables.cells import Notation, is_numeric, unclear_number
from subtypist.settings import AUTO

Rows = list[list[dict[str, str]]]
_NEGATIVE_CODE = re.compile(r"-9+(\.0*)?")


@dataclass
class Clock:
    """`months` gives the value of each cell of each column; for dates, since a fixed day. It is NaN
    for cells that are `void`: impossible times, and codes for a missing one. `doubted` cells are
    used, but lie far beyond the rest."""

    unit: str = ""
    months: dict[tuple[str, str], float] = field(default_factory=dict)
    void: set[tuple[str, str]] = field(default_factory=set)
    doubted: set[tuple[str, str]] = field(default_factory=set)

    def read(self, row: dict[str, str], column: str) -> float:
        """NaN where the row has no usable value."""
        return self.months.get((column, row.get(column, "")), nan)


def read_clock(clinical: Clinical, endpoint: Endpoint, rows: Rows, *, in_use: bool) -> Clock:
    """The user's unit holds for the endpoint in use, and for columns that name none."""
    columns = [endpoint.time, *endpoint.contacts]
    if endpoint.start:
        return _read_dates(clinical, [endpoint.start, *columns], rows)
    numbers = {column: _numbers(clinical, column, rows) for column in columns}
    named = heading_of(endpoint.time).unit
    clock = Clock(clinical.settings.time_unit)
    if clock.unit == AUTO or (named and not in_use):
        clock.unit = units.find_unit(clinical, endpoint.time)
    for column in columns:
        own = heading_of(column).unit
        unit = own if own and own != named else clock.unit
        _add_times(clock, clinical, column, numbers[column], unit)
    return clock


def odd_time_notices(clock: Clock, samples: list[str], rows: Rows) -> list[Notice]:
    """Name each patient whose time is void or doubted, with the value."""
    void: dict[str, list[str]] = defaultdict(list)
    doubted: dict[str, list[str]] = defaultdict(list)
    for sample, own in zip(samples, rows, strict=True):
        for column, cell in dict.fromkeys(pair for row in own for pair in row.items()):
            if (column, cell) in clock.void:
                void[column].append(f"{sample} ({cell})")
            elif (column, cell) in clock.doubted:
                doubted[column].append(f"{sample} ({cell})")
    notices = [caution("times not used", column=name, times=times) for name, times in void.items()]
    for name, times in doubted.items():
        notices.append(caution("times far beyond the rest", column=name, times=times))
    return notices


def _add_times(
    clock: Clock, clinical: Clinical, column: str, numbers: dict[str, float], unit: str
) -> None:
    times = units.times_in(clinical.whole[column])
    codes = units.missing_codes(times)
    times = [time for time in times if time not in codes]
    limit = units.MOST_MONTHS * units.PER_MONTH[unit]
    if sum(time > limit for time in times) > max(2, len(times) / 10):
        problem = f"The times reach {times[-1]:g}, which is too long for {unit}."
        raise units.unit_question(clinical, column, problem)
    strays = units.strays(times)
    for cell, number in numbers.items():
        coded = number in codes or (number < -9 and _NEGATIVE_CODE.fullmatch(cell))
        if coded or number > limit:
            clock.void.add((column, cell))
            continue
        clock.months[column, cell] = number / units.PER_MONTH[unit]
        if number in strays:
            clock.doubted.add((column, cell))


def _cells(clinical: Clinical, column: str, rows: Rows) -> dict[str, str]:
    """Each value that is in use, with the place where it first stands."""
    samples: dict[str, str] = {}
    for sample, own in zip(clinical.samples, rows, strict=True):
        for row in own:
            samples.setdefault(row.get(column, ""), sample)
    return {c: f'column "{column}", sample {s}' for c, s in samples.items() if code_of(c)}


def _numbers(clinical: Clinical, column: str, rows: Rows) -> dict[str, float]:
    numbers = {}
    for cell, place in _cells(clinical, column, rows).items():
        text = Notation().with_point(cell)
        if column in clinical.unclear and re.search("[.,]", cell):
            text = None
        if text is None and is_numeric(cell):
            raise unclear_number(clinical.file_of(column), place, cell)
        if text is None or isinf(float(text)):
            raise InputError(
                clinical.file_of(column),
                f'"{cell}" is not a length of time.',
                "Correct it or leave it empty. If the column holds dates, give a start date too.",
                place=place,
                setting="time_column",
            )
        numbers[cell] = float(text)
    return numbers


def _read_dates(clinical: Clinical, columns: list[str], rows: Rows) -> Clock:
    clock, order = Clock(), dates.date_order(clinical, columns)
    for column in columns:
        for cell, place in _cells(clinical, column, rows).items():
            day = dates.day_number(cell, order)
            if day is None:
                fix = "Write it as 2019-03-25, or leave it empty."
                problem = f'"{cell}" is not a date.'
                raise InputError(clinical.file_of(column), problem, fix, place=place)
            clock.months[column, cell] = day / units.PER_MONTH["days"]
    return clock
