"""What a status in words says about a patient, and whether that is an endpoint's event."""

import re
from dataclasses import dataclass
from functools import lru_cache

from subtypist.readers.names import words_of
from subtypist.readers.survival import headings
from subtypist.readers.tables.cells import canonical

_UNKNOWN = re.compile(
    r"unknown|unk|nd|n/a .*|not (reported|available|known|applicable|evaluated|assessed)"
)
_SPELLED_OUT = {
    "ned": "alive without disease",
    "aned": "alive without disease",
    "aun": "alive",
    "awod": "alive without disease",
    "awd": "alive with disease",
    "dod": "dead of disease",
    "dwd": "dead with disease",
    "doc": "dead of other cause",
    "dooc": "dead of other cause",
    "dod other": "dead of other cause",
    "dned": "dead without disease",
    "dwod": "dead without disease",
    "dun": "dead of unknown cause",
    "duc": "dead of unknown cause",
    "ltfu": "censored",
    "lfu": "censored",
    "no evidence of disease": "alive without disease",
    "diseasefree": "disease free",
    "local": "local relapse",
    "regional": "regional relapse",
    "locoregional": "locoregional relapse",
    "distant": "distant relapse",
    "pd": "progression",
}
_NOT = r"\b(no|not|non|never|without|free (of|from))\b( \w+){0,3}? "
_DEAD = r"(dead|deaths?|died|deceased|expired|passed away)\b"
_ALIVE = r"(alive|living|live|surviv(ed|or|ing|al))\b"
_RELAPSE = r"(recur|relaps|progress|metasta)\w*"
_DISEASE = rf"({_RELAPSE}|disease|tumou?r|cancer)\b"
_OTHER_CAUSE = r"\b(other|another|unrelated|intercurrent)\b"
_CENSORED = re.compile(r"(.* )?(censor(ed|ing)?|no event|event free)( .*)?|lost\b.*|none")
_EVENT = re.compile(r"(not |un)censored|(\w+ )?events?( occurred| observed)?")
_ENDED_BY_ANY_DEATH = (headings.DISEASE_FREE, headings.PROGRESSION_FREE, headings.EVENT_FREE)


@dataclass(frozen=True)
class State:
    """Each is None where the words do not say. In the dead, `disease` is the cause. `event` is for
    words that fit any endpoint, such as "censored"."""

    dead: bool | None = None
    disease: bool | None = None
    event: bool | None = None
    cause_unknown: bool = False
    local: bool = False


@lru_cache(maxsize=65536)
def code_of(cell: str) -> str:
    """One spelling for a value, and blank where it says that nothing is known."""
    code = canonical(cell)
    return "" if _UNKNOWN.fullmatch(code) else code


def spelled_out(value: str) -> str:
    """A status as plain words. Digits are passed over, as in 1:DECEASED, and so is the gloss in
    "NED (no evidence of disease)"."""
    text = " ".join(word for word in words_of(value) if not word.isdigit())
    text = re.sub(r"^(non|no)(?=recur|relaps|progress|metasta|surviv)", r"\1 ", text)
    abbreviation = value.partition("(")[0].strip().casefold()
    if "other" not in text and abbreviation in _SPELLED_OUT:
        return _SPELLED_OUT[abbreviation]
    return _SPELLED_OUT.get(text, text)


@lru_cache(maxsize=4096)
def state_of(value: str) -> State:
    """What a value of a status column says."""
    text = spelled_out(value)
    if _EVENT.fullmatch(text) and not text.startswith(("no ", "non ", "without ")):
        return State(event=True)
    dead, disease = _is_dead(text), _has_disease(text)
    if not dead and not disease and _CENSORED.fullmatch(text):
        return State(event=False)
    return State(
        dead,
        disease,
        cause_unknown=bool(dead and re.search(r"\b(unknown|unk|missing)\b", text)),
        local=bool(re.search(r"\b(local|loco|regional)", text)) and "distant" not in text,
    )


def is_event(state: State, title: str, beside: list[State]) -> bool | None:
    """None where it cannot be told. `beside` holds the states of all of the column's values."""
    if state.event is not None:
        return state.event
    if title == headings.OVERALL or (title == headings.SURVIVAL and any(s.dead for s in beside)):
        return state.dead
    if title == headings.SPECIFIC:
        return _died_of_disease(state, beside)
    if title == headings.SURVIVAL and state.dead is False:
        return False
    return _relapsed(state, title)


def tells_cause(states: list[State]) -> bool:
    """Whether deaths from the disease are set apart from other deaths."""
    return {True, False} <= {state.disease for state in states if state.dead}


def _is_dead(text: str) -> bool | None:
    if re.search(_NOT + _DEAD, text) and not re.search(_DISEASE, text):
        return False
    if re.match(rf"not? (\w+ ){{0,2}}{_DEAD}", text) and " or " not in text:
        return None  # "Not dead of disease" leaves other deaths open.
    if re.match(f"(not|non|did not) ({_ALIVE}|survive)", text):
        return True
    dead, alive = (bool(re.search(rf"\b{words}", text)) for words in (_DEAD, _ALIVE))
    # "No relapse or death" denies both.
    if dead and re.search(rf"{_NOT}n?or {_DEAD}", text):
        return False
    return None if dead == alive else dead


def _has_disease(text: str) -> bool | None:
    if re.search(rf"{_NOT}{_DISEASE}|{_DISEASE} free\b|\bned\b|\bremission\b", text):
        return False
    if re.search(_OTHER_CAUSE, text) and re.search(_DEAD, text):
        return False
    if "stable" in text:
        return None
    return True if re.search(rf"\b{_DISEASE}", text) else None


def _died_of_disease(state: State, beside: list[State]) -> bool | None:
    if state.dead is False or state.disease is False:
        return False
    if state.dead and (state.disease or not any(s.dead and s.disease for s in beside)):
        return True
    return None


def _relapsed(state: State, title: str) -> bool | None:
    if state.disease:
        return None if state.local and title == headings.METASTASIS_FREE else True
    if not state.dead:
        return None if state.dead is None and state.disease is None else False
    if state.disease is None or title in _ENDED_BY_ANY_DEATH:
        return True
    # An interval censors a death without relapse. For the other outcomes, studies differ.
    return False if title.endswith("interval") else None
