"""Clinical columns, which are text, as numbers or as categories."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from subtypist.characterize.column_kinds import set_aside
from subtypist.core.arrays import Flags, Floats, Ints
from subtypist.core.cohort import Cohort
from subtypist.core.words import natural_order

# Stages and grades are often written as numbers, but their steps are not equal.
MOST_NUMBERED_LEVELS = 6
MOST_LEVELS = 40
NUMERIC_SHARE = 0.9


@dataclass(frozen=True, eq=False, repr=False)
class Variable:
    """`values` index the `levels`, or are the numbers themselves where there are no levels. NaN is
    missing."""

    name: str
    values: Floats
    levels: tuple[str, ...] = ()

    @property
    def known(self) -> Flags:
        known: Flags = ~np.isnan(self.values)
        return known

    @property
    def codes(self) -> Ints:
        return np.where(self.known, self.values, -1).astype(int)

    @property
    def median(self) -> float:
        return float(np.median(self.values[self.known]))

    def level(self, name: str) -> int | None:
        """The index of a level, by its name in any letter case."""
        folded = [level.casefold() for level in self.levels]
        return folded.index(name.casefold()) if name.casefold() in folded else None

    def position(self, cut: str) -> float:
        """Where a cut lies among the values; NaN if it is no level or number of this variable."""
        if not self.levels:
            return float(_numbers(pd.Series([cut]))[0])
        level = self.level(cut)
        return np.nan if level is None else level

    def cut_at(self, cut: str) -> "Variable":
        """As two classes: below this value or level, and from it on."""
        position, names = self.position(cut), (f"< {cut}", f"≥ {cut}")
        if self.levels:
            names = _span(self.levels[: int(position)]), _span(self.levels[int(position) :])
        return Variable(self.name, np.where(self.known, self.values >= position, np.nan), names)


def variables(cohort: Cohort) -> dict[str, Variable]:
    """The columns that describe patients: not outcomes, bookkeeping, free text or constants."""
    aside, columns = set_aside(cohort), cohort.clinical.columns
    found = (_variable(name, cohort.clinical[name]) for name in columns if name not in aside)
    return {each.name: each for each in found if each}


def _variable(name: str, entries: "pd.Series[str]") -> Variable | None:
    given, numbers = entries[entries != ""], _numbers(entries)
    parsed = numbers[~np.isnan(numbers)]
    if len(np.unique(parsed)) > MOST_NUMBERED_LEVELS and len(parsed) >= NUMERIC_SHARE * len(given):
        return Variable(name, numbers)
    # "Male" and "male" are one level, under its commonest spelling.
    spellings = {level.casefold(): level for level in given.value_counts().index[::-1]}
    levels = sorted(spellings.values(), key=float if len(parsed) == len(given) else natural_order)
    if not 2 <= len(levels) <= min(MOST_LEVELS, max(len(given) // 2, 2)):
        return None
    codes = {level.casefold(): code for code, level in enumerate(levels)}
    return Variable(name, entries.str.casefold().map(codes).to_numpy(float), tuple(levels))


def _numbers(entries: "pd.Series[str]") -> Floats:
    numbers = pd.to_numeric(entries, errors="coerce").to_numpy(float)
    return np.where(np.isfinite(numbers), numbers, np.nan)


def _span(levels: tuple[str, ...]) -> str:
    return ", ".join(levels) if len(levels) < 3 else f"{levels[0]} to {levels[-1]}"
