"""The columns that may hold survival, for a user who has to name them."""

import re

from subtypist.core.words import listing
from subtypist.readers.expression.matrix import Columns
from subtypist.readers.names import words_of
from subtypist.readers.survival.endpoints import states_in, unpaired_columns
from subtypist.readers.survival.headings import SURVIVAL, heading_of
from subtypist.readers.survival.states import code_of
from subtypist.readers.tables.cells import to_number
from subtypist.readers.vocabulary import names_ids

_ABOUT_SURVIVAL = r"surv\w*|follow\w*|fu|events?|cens\w*|cnsr|outcome|time|contact|seen"
_OTHER_FACTS = {"age", "birth", "sex", "gender", "id", "submission", "update"}
_DATE = re.compile(r"\d{1,4}[-/. ]\w{1,9}[-/. ]\d{2,4}\b.*")
_ANSWERS = ({"0", "1"}, {"1", "2"}, {"yes", "no"}, {"y", "n"}, {"true", "false"})


def likely_columns(columns: Columns) -> dict[str, list[str]]:
    """Columns that could be a "time", an "event" or a "date", the likeliest first. Empty if there
    is no sign of survival."""
    unpaired = unpaired_columns(columns)
    likely: dict[str, list[str]] = {"time": [], "event": [], "date": []}
    telling = {name for names in unpaired.values() for name in names}
    for name, cells in columns.items():
        if names_ids(name) or _OTHER_FACTS & set(words_of(name)) or not (part := _fit(cells)):
            continue
        likely[part].append(name)
        heading = heading_of(name)
        named = heading.title != SURVIVAL or heading.unit or heading.says(_ABOUT_SURVIVAL)
        if named or any(state.dead for state in states_in(cells)):
            telling.add(name)
    for part, names in unpaired.items():
        likely[part] = list(dict.fromkeys(names + likely[part]))
    if not telling and not ((likely["time"] or likely["date"]) and likely["event"]):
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


def _fit(cells: list[str]) -> str:
    codes = {code_of(cell) for cell in set(cells)} - {""}
    spoken = any(state.dead for state in states_in(cells))
    if len(codes) > 1 and (codes in _ANSWERS or spoken):
        return "event"
    if 2 * sum(bool(_DATE.fullmatch(code)) for code in codes) > len(codes):
        return "date"
    numbers = [number for number in map(to_number, codes) if number is not None and number >= 0]
    varied = len(numbers) > min(5, len(cells) - 1)
    return "time" if varied and len(numbers) > 0.9 * len(codes) else ""
