"""Dates as days since a fixed day."""

import re
from datetime import date

import pandas as pd

from subtypist.errors import InputError
from subtypist.readers.clinical.columns import Clinical
from subtypist.readers.names import words_of
from subtypist.settings import AUTO

_DAY_AND_MONTH = re.compile(r"(\d\d?)[-/. ]+(\d\d?)[-/. ]+\d")
_FULL_YEAR = re.compile(r"\d{4}")


def date_order(clinical: Clinical, columns: list[str]) -> str:
    """A number above 12 shows where the day stands."""
    if clinical.settings.date_order != AUTO:
        return clinical.settings.date_order
    pairs = {
        (column, cell): (int(match[1]), int(match[2]))
        for column in columns
        for cell in clinical.whole[column]
        if (match := _DAY_AND_MONTH.match(cell))
    }
    day_first = any(first > 12 for first, _ in pairs.values())
    month_first = any(second > 12 for _, second in pairs.values())
    differing = [where for where, (first, second) in pairs.items() if first != second]
    if differing and day_first == month_first:
        column, cell = differing[0]
        raise InputError(
            clinical.file_of(column),
            f'It is not clear whether dates such as "{cell}" give the day or the month first.',
            "Say which comes first.",
            place=f'column "{column}"',
            setting="date_order",
        )
    return "day-first" if day_first else "month-first"


def day_number(cell: str, order: str) -> int | None:
    """The day as written, whatever the time zone. None for anything but a whole date."""
    numbers = _DAY_AND_MONTH.match(cell)
    day_first = bool(numbers) and order == "day-first"
    moment = pd.to_datetime(cell, format="mixed", dayfirst=day_first, errors="coerce")
    # The library would fill in a missing day, and swap a day and month that do not fit.
    if pd.isna(moment) or (len(words_of(cell)) < 3 and not re.fullmatch(r"\d{8}", cell)):
        return None
    if numbers and moment.month != int(numbers[2 if day_first else 1]):
        return None
    if moment.date() > date.today() and not _FULL_YEAR.search(cell):
        moment -= pd.DateOffset(years=100)
    return moment.toordinal()
