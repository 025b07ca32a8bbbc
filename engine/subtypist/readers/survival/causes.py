"""The kinds of event that a file tells apart, such as deaths from the disease and from others."""

import re
from collections import Counter

import numpy as np

from subtypist.core.arrays import Flags
from subtypist.core.cohort import Causes
from subtypist.readers.clinical.columns import Clinical
from subtypist.readers.survival.endpoints import Endpoint
from subtypist.readers.survival.headings import ENDED_BY_DEATH, OVERALL, SURVIVAL, heading_of
from subtypist.readers.survival.roles import MOST_STATES, states_in
from subtypist.readers.survival.states import code_of, spelled_out, state_of, tells_cause

UNKNOWN_CAUSE = "Unknown cause"
# A column that calls more of the patients with the event alive is about another outcome.
MOST_ALIVE = 0.1
_SYNONYMS = {
    "dead": r"deaths?|died|deceased|expired",
    "relapse": r"(recur|relaps)\w*",
    "progression": r"progress\w*",
    "disease": r"cancer|tumou?r",
    "": r"of|from|due|to|the|causes?",
}
_ONLY_THAT_IT_HAPPENED = {"event", "yes", "y", "true"}


def find_causes(
    clinical: Clinical, endpoint: Endpoint, statuses: list[str], event: Flags
) -> Causes | None:
    """From the `statuses` that counted, one for each sample, or else from a cause of death.

    None unless the events are of two named kinds or more.
    """
    fatal = endpoint.title in ENDED_BY_DEATH
    causes = _causes(endpoint.event, statuses, event, fatal=fatal)
    if endpoint.title in (SURVIVAL, OVERALL):
        for column in _cause_columns(clinical):
            if not causes and column != endpoint.event:
                causes = _causes(column, clinical.columns[column], event, fatal=True)
    return causes


def _cause_columns(clinical: Clinical) -> list[str]:
    """Those that set the disease apart from other causes come first."""
    telling = [name for name, cells in clinical.columns.items() if tells_cause(states_in(cells))]
    return telling + [name for name in clinical.columns if _names_cause(name)]


def _names_cause(column: str) -> bool:
    heading = heading_of(column)
    if heading.says("source|other|specific"):
        return False
    return heading.says("(cause|reason) (of|for) death|death (cause|reason)|cod")


def _causes(column: str, cells: list[str], event: Flags, *, fatal: bool) -> Causes | None:
    """The commonest cause comes first, under its commonest spelling."""
    legend = heading_of(column).legend
    values = [legend.get(code_of(cells[index]), cells[index]) for index in np.flatnonzero(event)]
    alive = sum(state_of(value).dead is False for value in values)
    if fatal and alive > MOST_ALIVE * len(values):
        return None
    kind_of = {value: _kind(value, fatal=fatal) for value in set(values)}
    names: dict[str, str] = {}
    for value, _ in Counter(values).most_common():
        if kind_of[value]:
            names.setdefault(kind_of[value], value)
    if not 2 <= len(names) <= MOST_STATES:
        return None
    if "" in kind_of.values():
        names[""] = UNKNOWN_CAUSE
    kinds = list(names)
    codes = np.full(len(event), -1, dtype=np.int64)
    codes[event] = [kinds.index(kind_of[value]) for value in values]
    return Causes(tuple(names.values()), codes)


def _kind(value: str, *, fatal: bool) -> str:
    """One text for all spellings of a cause, and blank where none is given."""
    state = state_of(value)
    if not code_of(value) or state.cause_unknown or (fatal and state.dead is False):
        return ""
    text = spelled_out(value)
    if not text:
        return code_of(value)  # A number that the user called an event.
    for usual, spellings in _SYNONYMS.items():
        text = re.sub(rf"\b({spellings})\b", usual, text)
    # Among deaths, "died of disease" and "disease" are one cause, and "dead" names none.
    words = [word for word in text.split() if not (fatal and word == "dead")]
    kind = " ".join(words)
    return "" if kind in _ONLY_THAT_IT_HAPPENED else kind
