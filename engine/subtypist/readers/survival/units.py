"""The unit of a column of times, and the values in it that are no times."""

from collections import Counter

from subtypist.errors import InputError
from subtypist.readers.clinical.columns import Clinical
from subtypist.readers.names import plain
from subtypist.readers.survival.headings import heading_of, unit_of
from subtypist.readers.tables.cells import to_number

PER_MONTH = {"days": 365.25 / 12, "weeks": 365.25 / 12 / 7, "months": 1.0, "years": 1 / 12}
# No study follows patients for 50 years, and few for more than 30.
MOST_MONTHS, MOST_YEARS = 600, 30
# Among fewer times than this, none stands out.
FEWEST_TO_COMPARE = 5
# A stray is this many times the rest.
STRAY_RATIO = 4
_MISSING_CODES = {888, 999, 999.9, 999.99, 8888, 9998, 9999, 9999.9, 99999, 999999}


def times_in(cells: list[str]) -> list[float]:
    """The positive numbers, in order."""
    return sorted(number for number in map(to_number, cells) if number and number > 0)


def missing_codes(times: list[float]) -> set[float]:
    """999 is a time like any other among days, unless it lies apart or keeps coming back."""
    counts = Counter(times)
    plain_times = counts.keys() - _MISSING_CODES
    longest = max(plain_times, default=0)
    commonest = max((counts[time] for time in plain_times), default=0)
    return {
        code
        for code in counts.keys() & _MISSING_CODES
        if code > 9000 or (longest and (code > 1.5 * longest or counts[code] > 2 * commonest))
    }


def strays(times: list[float]) -> set[float]:
    """The few longest times, if they lie far beyond all others."""
    if len(times) >= FEWEST_TO_COMPARE:
        for few in range(max(1, len(times) // 10), 0, -1):
            if times[-few] > STRAY_RATIO * times[-few - 1]:
                return set(times[-few:])
    return set()


def find_unit(clinical: Clinical, column: str) -> str:
    """From the name, from a column of units, or else from how far the ordinary times reach."""
    if unit := heading_of(column).unit or _stated_unit(clinical):
        return unit
    parts = {file: _ordinary(cells) for file, cells in clinical.parts[column].items()}
    reaches = {file: times[-1] for file, times in parts.items() if times}
    if not reaches:
        return "months"
    times = sorted(time for part in parts.values() for time in part)
    longest = times[-1]
    if short := [file for file, reach in reaches.items() if 5 * reach < longest]:
        raise InputError(
            short[0],
            f"Its times reach {reaches[short[0]]:g}, and those of another file {longest:g}.",
            "Give the times in one unit in all files, and say which it is.",
            place=f'column "{column}"',
            setting="time_unit",
        )
    # A file with a column called time follows our own layout, which is in months.
    if longest <= MOST_MONTHS and any(plain(name) == "time" for name in clinical.columns):
        return "months"
    unit = _unit_by_reach(longest)
    if _rests_on_one(times):
        problem = f"One time is {longest:g} and the others reach {times[-2]:g}"
    elif not unit or (unit == "months" and heading_of(column).says("aval")):
        # Trials count in days as often as in months, and many are short.
        problem = f"The times reach {longest:g}"
    else:
        return unit
    raise unit_question(clinical, column, f"{problem}, and nothing says in which unit.")


def unit_question(clinical: Clinical, column: str, problem: str) -> InputError:
    """Asks for the unit of a column."""
    return InputError(
        clinical.file_of(column),
        problem,
        "Say whether they are days, months or years.",
        place=f'column "{column}"',
        setting="time_unit",
    )


def _stated_unit(clinical: Clinical) -> str:
    named = [name for name in clinical.whole if plain(name) in ("avalu", "timeunit", "timeunits")]
    units = {unit_of(cell) for name in named for cell in set(clinical.whole[name]) if cell}
    return units.pop() if len(units) == 1 else ""


def _ordinary(cells: list[str]) -> list[float]:
    times = times_in(cells)
    for find_odd in (missing_codes, strays):
        odd = find_odd(times)
        times = [time for time in times if time not in odd]
    return times


def _unit_by_reach(longest: float) -> str:
    if longest > MOST_MONTHS:
        return "days"
    return "months" if MOST_YEARS < longest <= 12 * MOST_YEARS else ""


def _rests_on_one(times: list[float]) -> bool:
    """Whether the longest time alone, well clear of the rest, would decide the unit."""
    if len(times) < FEWEST_TO_COMPARE or times[-1] < 1.6 * times[-2]:
        return False
    return times[-2] <= 12 * MOST_YEARS and _unit_by_reach(times[-1]) != _unit_by_reach(times[-2])
