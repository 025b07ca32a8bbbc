"""The columns that may hold survival, for a user who has to name them."""

import re

from subtypist.core.words import listing
from subtypist.readers.expression.matrix import Columns
from subtypist.readers.names import words_of
from subtypist.readers.survival.endpoints import unpaired_columns
from subtypist.readers.survival.headings import OVERALL, SURVIVAL, heading_of, title_of
from subtypist.readers.survival.roles import states_in
from subtypist.readers.survival.states import code_of
from subtypist.readers.vocabulary import names_ids

_ABOUT_SURVIVAL = (
    r"surv\w*|follow\w*|fu|events?|cens\w*|cnsr|outcome|[dr]?time|contact|seen"
    r"|\w*berleb\w*|monate|tage|verstorben|suivi|mois|jours|superviv\w*|meses|\w*(生存|随访)\w*"
)
_OTHER_FACTS = {
    *("id", "age", "birth", "sex", "gender", "smoked", "smoking", "pack"),
    *("weight", "height", "bmi", "size", "submission", "update"),
}
_DATE = re.compile(r"\d{1,4}[-/. ]\w{1,9}[-/. ]\d{2,4}\b.*")
_LENGTH = re.compile(r"[<>]?\d+(\.\d+)?( ?[+*]| [a-z]+)?")
_ANSWERS = ({"0", "1"}, {"1", "2"}, {"yes", "no"}, {"y", "n"}, {"true", "false"})


def likely_columns(columns: Columns) -> dict[str, list[str]]:
    """Columns that could be a "time", an "event" or a "date", the likeliest first. Empty if there
    is no sign of survival."""
    unpaired = unpaired_columns(columns)
    likely = {"time": list(unpaired["time"]), "event": list(unpaired["event"]), "date": []}
    known = {*unpaired["time"], *unpaired["event"]}
    telling = set(known)
    for name, cells in columns.items():
        if name in known or names_ids(name) or _OTHER_FACTS & set(words_of(name)):
            continue
        if part := _fit(cells):
            likely[part].append(name)
            if _suggests_survival(name, cells):
                telling.add(name)
    # Any table has some number, and some column of two values.
    timed = likely["time"] + likely["date"]
    deaths = any(_tells_deaths(name, columns[name]) for name in likely["event"])
    if not deaths and not telling.intersection(timed):
        return {}
    return {
        part: sorted(names, key=lambda name: name not in telling)
        for part, names in likely.items()
        if names
    }


def hint(columns: Columns) -> str:
    """The likely columns as sentences, each followed by a space."""
    return "".join(
        f"The {part} may be in: {listing(names, 6)}. "
        for part, names in likely_columns(columns).items()
    )


def _tells_deaths(name: str, cells: list[str]) -> bool:
    return title_of(name) == OVERALL or any(state.dead for state in states_in(cells))


def _suggests_survival(name: str, cells: list[str]) -> bool:
    heading = heading_of(name)
    if heading.title != SURVIVAL or heading.unit or heading.says(_ABOUT_SURVIVAL):
        return True
    return _tells_deaths(name, cells)


def _fit(cells: list[str]) -> str:
    codes = {code_of(cell) for cell in set(cells)} - {""}
    spoken = any(state.dead for state in states_in(cells))
    if len(codes) > 1 and (codes in _ANSWERS or spoken):
        return "event"
    if 2 * sum(bool(_DATE.fullmatch(code)) for code in codes) > len(codes):
        return "date"
    # Times are also written as "12+" or "12 months".
    numbers = list(filter(_LENGTH.fullmatch, codes))
    varied = len(numbers) > min(5, len(cells) - 1)
    return "time" if varied and len(numbers) > 0.9 * len(codes) else ""
