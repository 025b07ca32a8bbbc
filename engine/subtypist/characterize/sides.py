"""A treatment or response column as two sides: treated or control, responded or not."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from subtypist.core.arrays import Floats
from subtypist.core.words import listing, natural_order

# Takes a problem, its fix and the setting that settles it, as `Lookup.refuse` does.
Refuse = Callable[[str, str, str], None]

_UNKNOWN = re.compile(
    r"unk(nown)?|u|n ?[ade]|not (known|reported|available|evaluable|evaluated|assessed|recorded"
    r"|applicable|specified)|(un|in|non ?)evaluable|indeterminate|missing|pending"
)
_YES = r"y|yes|1|t|true|ja|oui|si"
_NO = r"n|no|0|f|false|nein|non"
_TREATED = re.compile(rf"{_YES}|treated|given|received|active|experimental|intervention")
_CONTROL = re.compile(
    rf"{_NO}|none|untreated|(no|not|non|without) .*|control|ctrl|placebo|observation|obs"
    r"|surveillance|surgery (alone|only)|standard( of care)?|soc|(best )?supportive care|bsc"
)
_RESPONDED = re.compile(
    rf"{_YES}|r|[pcn]?cr|cr[iu]|(vg)?pr|cr ?pr|respon(se|ders?|ded)|sensitive|remission"
    r"|(pathologic(al)? )?(complete|partial) (remission ?)?(response|remission)"
)
_NOT_RESPONDED = re.compile(
    rf"{_NO}|nr|rd|sd|pd|sd ?pd|n ?pcr|none|(no|not|non) ?(p?cr|respon\w+|remission)|resistant"
    r"|refractory|insensitive|progression|(clinical )?(residual|stable|progressive)( disease)?"
)


@dataclass(frozen=True)
class Sides:
    """The values of a `column` that count as `yes` (treated, or responded) and as `no`. They are
    `guessed` if neither the values nor the user said which side is which."""

    column: str
    yes: tuple[str, ...]
    no: tuple[str, ...]
    guessed: bool = False

    def of(self, cells: "pd.Series[str]") -> Floats:
        """1 for yes, 0 for no, and NaN for any other value."""
        codes = {_key(each): 1.0 for each in self.yes} | {_key(each): 0.0 for each in self.no}
        return np.array([codes.get(_key(cell), np.nan) for cell in cells])


def values_in(cells: "pd.Series[str]") -> list[str]:
    """Each value in its commonest spelling, less those that mean "not known"."""
    spellings = {_key(value): value for value in cells.value_counts().index[::-1]}
    # Registries write 9 for "not known" beside 0 and 1.
    codes = {"9", "99", "-1"} if spellings.keys() - {"9", "99", "-1"} == {"0", "1"} else set()
    known = (key for key in spellings if key not in {"", *codes})
    found = (spellings[key] for key in known if not _UNKNOWN.fullmatch(_phrase(key)))
    return sorted(found, key=natural_order)


def arms_of(cells: "pd.Series[str]", treated: str, control: str, refuse: Refuse) -> Sides | None:
    """With one arm named, all other values are the other arm. With both, the others are left
    out."""
    column, values = str(cells.name), values_in(cells)
    if not _has_two(column, values, "treatment", refuse):
        return None
    yes = _named(treated, column, values, "treated", refuse)
    no = _named(control, column, values, "control", refuse)
    if yes is None or no is None:
        return None
    if yes or no:
        yes, no = yes or _rest(values, no), no or _rest(values, yes)
        if not yes or not no or set(yes) & set(no):
            fix = f"Give each arm its own values of {listing(values, 12)}."
            refuse(f"The two arms of {column} must differ.", fix, "treated")
            return None
        return Sides(column, yes, no)
    if found := _recognised(column, values, _TREATED, _CONTROL):
        return found
    if len(values) > 2:
        problem = f"{column} has {len(values)} values: {listing(values, 12)}."
        fix = "Choose the control arm, and the treated arm unless it is all the others."
        refuse(problem, fix, "control")
        return None
    first, second = values
    if _adds_to(first, second) or _adds_to(second, first):
        shorter, longer = sorted(values, key=len)
        return Sides(column, (longer,), (shorter,))
    found = _recognised(column, values, _RESPONDED, _NOT_RESPONDED)
    return found or Sides(column, (second,), (first,), guessed=True)


def responses_of(cells: "pd.Series[str]", responders: str, refuse: Refuse) -> Sides | None:
    """Never a guess, as a response read upside down would mislead."""
    column, values = str(cells.name), values_in(cells)
    if not _has_two(column, values, "response", refuse):
        return None
    yes = _named(responders, column, values, "responders", refuse)
    if yes is None:
        return None
    found = Sides(column, yes, _rest(values, yes))
    if not yes:
        found = _recognised(column, values, _RESPONDED, _NOT_RESPONDED) or found
    if found.yes and found.no:
        return found
    problem = f"It is not clear which values of {column} mean a response."
    refuse(problem, f"Name some, but not all, of {listing(values, 12)}.", "responders")
    return None


def _has_two(column: str, values: list[str], setting: str, refuse: Refuse) -> bool:
    if len(values) < 2:
        has = f"only the value {values[0]}" if values else "no values"
        fix = "A blank counts as not known. Where it means no, write no in the clinical table."
        refuse(f"{column} has {has} in these patients.", fix, setting)
    return len(values) >= 2


def _named(
    text: str, column: str, values: list[str], setting: str, refuse: Refuse
) -> tuple[str, ...] | None:
    """One value, which may hold commas, or several with commas between them."""
    by_key = {_key(value): value for value in values}
    wanted = [text] if _key(text) in by_key else [each for each in text.split(",") if each.strip()]
    if absent := [each.strip() for each in wanted if _key(each) not in by_key]:
        fix = f"Choose from {listing(values, 12)}."
        refuse(f"{column} has no value {listing(absent)}.", fix, setting)
        return None
    return tuple(dict.fromkeys(by_key[_key(each)] for each in wanted))


def _recognised(
    column: str, values: list[str], yes: re.Pattern[str], no: re.Pattern[str]
) -> Sides | None:
    """Every value must be understood; but of two, one that means no settles the other."""
    ayes = tuple(each for each in values if yes.fullmatch(_phrase(each)))
    noes = tuple(each for each in values if no.fullmatch(_phrase(each)))
    if ayes and noes and len(ayes) + len(noes) == len(values):
        return Sides(column, ayes, noes)
    if len(values) == 2 and len(noes) == 1 and no is _CONTROL:
        return Sides(column, _rest(values, noes), noes)
    return None


def _adds_to(longer: str, shorter: str) -> bool:
    """As R-CHOP adds to CHOP."""
    return set(_phrase(shorter).split()) < set(_phrase(longer).split())


def _rest(values: list[str], taken: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in values if each not in taken)


def _key(value: str) -> str:
    """One text for Yes and yes, and for 1 and 1.0."""
    return re.sub(r"^(-?\d+)\.0+$", r"\1", value.strip().casefold())


def _phrase(value: str) -> str:
    return re.sub(r"(?<=.)[\W_]+|^[\[(]", " ", _key(value)).strip()
