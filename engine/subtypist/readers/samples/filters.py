"""The user's conditions on clinical columns, such as `stage=2,3; age>=50`."""

import operator
import re
from dataclasses import replace

import numpy as np

from subtypist.core.arrays import Flags
from subtypist.core.cohort import Cohort
from subtypist.core.words import listing
from subtypist.errors import InputError
from subtypist.readers.names import choose, find_name, items_of, words_of
from subtypist.readers.tables.cells import canonical, to_number

_CONDITION = re.compile(r"(.+?)\s*(!=|<=|>=|==?|<|>)\s*(.+)")
_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_STAGE = re.compile(r"(?:stage)?\W*(iv|i{1,3}|[0-4])([a-c]?\d?)(?<![0-4]\d)")
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}


def apply_filter(cohort: Cohort, conditions: str) -> Cohort:
    """The patients who meet every condition. The others are listed under the first they fail."""
    for condition in _each(conditions):
        cohort = _kept(cohort, condition, _passing(cohort, condition))
    return cohort


def inherit_filter(cohort: Cohort, conditions: str) -> tuple[Cohort, list[str]]:
    """By another cohort's conditions, as far as they can be applied; and those that cannot."""
    left = []
    for condition in _each(conditions):
        try:
            cohort = _kept(cohort, condition, _passing(cohort, condition, every_value=False))
        except InputError:
            left.append(condition)
    return cohort, left


def _each(conditions: str) -> list[str]:
    # A semicolon in brackets is part of a column's name.
    return [*filter(None, map(str.strip, re.split(r";(?![^(]*\))", conditions)))]


def _kept(cohort: Cohort, condition: str, passing: Flags) -> Cohort:
    conditions = "; ".join(filter(None, (cohort.filter, condition)))
    return replace(cohort.keep(passing, f"outside the filter {condition}"), filter=conditions)


def _passing(cohort: Cohort, condition: str, *, every_value: bool = True) -> Flags:
    """A patient whose value is missing passes no condition. A listed value that no patient has
    is an error if `every_value` must occur, and otherwise only if none does."""

    def refusal(problem: str, fix: str) -> InputError:
        return InputError(cohort.name, problem, fix, place=f"filter {condition}", setting="filter")

    match = _CONDITION.fullmatch(condition)
    if not match:
        raise refusal("This is not a condition.", "Write it like stage=2,3; age>=50; sex!=male.")
    name, relation, wanted = match.groups()
    names = list(cohort.clinical.columns)
    # GDC has a stage column for every system of staging, and fills one.
    filled = [column for column in names if cohort.clinical[column].any()]
    if name not in names and find_name(name, filled):
        names = filled
    column = choose(name, names, cohort.name, "clinical column", "filter")
    cells: list[str] = cohort.clinical[column].tolist()
    present = sorted(set(cells) - {""})
    staged = "stage" in words_of(column)
    holds = f'"{column}" holds {listing(present, 12) or "nothing"}.'
    if relation in _ORDERINGS:
        numbers = {text: _number(text, staged=staged) for text in (wanted, *present)}
        if np.isnan(list(numbers.values())).any():
            raise refusal(f"Only numbers can be compared, and {holds}", "List values after =.")
        passing = {c for c in present if _ORDERINGS[relation](numbers[c], numbers[wanted])}
    else:
        values = [wanted] if wanted.casefold() in map(str.casefold, present) else items_of(wanted)
        found = {value: [c for c in present if _is(c, value, staged=staged)] for value in values}
        absent = [value for value in values if not found[value]]
        if absent and (every_value or len(absent) == len(values)):
            raise refusal(f'No patient has "{absent[0]}": {holds}', "Use those values.")
        passing = {cell for matching in found.values() for cell in matching}
        passing = set(present) - passing if relation == "!=" else passing
    if not passing:
        raise refusal(f"No patient passes: {holds}", "Loosen the filter.")
    return np.array([cell in passing for cell in cells])


def _stage(text: str) -> str:
    """Stage IIA gives 2a. Anything else stays as it is."""
    match = _STAGE.fullmatch(code := canonical(text))
    return _ROMAN.get(match[1], match[1]) + match[2] if match else code


def _is(cell: str, value: str, *, staged: bool) -> bool:
    if staged and _STAGE.fullmatch(canonical(cell)) and _STAGE.fullmatch(canonical(value)):
        return _stage(cell).startswith(_stage(value))
    return canonical(cell) == canonical(value)


def _number(text: str, *, staged: bool) -> float:
    number = to_number(_stage(text)[0] if staged and _STAGE.fullmatch(canonical(text)) else text)
    return np.nan if number is None else number
