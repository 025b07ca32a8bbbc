"""What an event column's own name and values say about which of the values is the event."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from subtypist.readers.survival import headings
from subtypist.readers.survival.headings import Heading, heading_of
from subtypist.readers.survival.states import State, code_of, is_event, state_of

_WORDS = {"yes": True, "y": True, "no": False, "n": False}
_WORDS |= {"present": True, "positive": True, "absent": False, "negative": False}
_TRUTHS = {"true": True, "t": True, "false": False, "f": False}
_DIGITS = {"1": True, "0": False}
_ANSWERS = _WORDS | _TRUTHS
# Dead beside alive or living.
_INITIALS = ({"d", "a"}, {"d", "l"})
_NOT_KNOWN = re.compile(r"-?9+|-1|88+")
_SPARED = "cens(or(ed|ing)?)?|alive|living|survived|survivor|ned|remission"
_DENIED = "free|no|not|non|without"
_HAPPENED = (
    r"events?|e|death|dead|died|deceased|dod|mortality|(recur|relaps|progress|metasta)\w*|meta|mets"
)
_STATUS = "(fu)?stat(us)?|ind(icator)?"


class Basis(Enum):
    """What a reading rests on. Only the first cannot be overruled by other columns."""

    STATED = auto()
    CUSTOM = auto()
    # The opposite is met too, so the user is told unless something bears the reading out.
    COMMONER_CUSTOM = auto()


@dataclass(frozen=True)
class Reading:
    """Whether each code is the event. Codes for "not known" are left out."""

    events: dict[str, bool]
    basis: Basis = Basis.STATED


def known_codes(column: str, values: list[str]) -> dict[str, str]:
    """Each code with a spelling of it, without those such as 9 and 99 that mean "not known"."""
    legend = heading_of(column).legend
    codes = {code_of(value): value for value in values if code_of(value)}
    return {
        code: value
        for code, value in codes.items()
        if (code_of(legend[code]) if code in legend else not _NOT_KNOWN.fullmatch(code))
    }


def read_codes(column: str, values: list[str], title: str) -> Reading | None:
    """None where the column alone does not settle it."""
    heading, codes = heading_of(column), known_codes(column, values)
    if heading.legend.keys() & codes.keys():
        return _by_legend(heading, codes, title)
    if all(code.isdigit() for code in codes):
        return _by_number(heading, set(codes))
    if codes.keys() <= _TRUTHS.keys() and _is_indicator(heading):
        return Reading({code: _TRUTHS[code] for code in codes}, Basis.CUSTOM)
    if codes.keys() <= {"yes", "no", "y", "n"} and _is_short_status(heading):
        return Reading({code: _WORDS[code] for code in codes}, Basis.COMMONER_CUSTOM)
    if codes.keys() in _INITIALS and title in headings.ENDED_BY_DEATH:
        return Reading({code: code == "d" for code in codes}, Basis.CUSTOM)
    return _by_words(heading, codes, title)


def _by_legend(heading: Heading, codes: dict[str, str], title: str) -> Reading | None:
    reading = _by_words(heading, {c: w for c, w in heading.legend.items() if code_of(w)}, title)
    if reading is None:
        return None
    events, unnamed = reading.events, codes.keys() - heading.legend.keys()
    if len(events) == len(unnamed) == 1:
        events = events | {unnamed.pop(): not any(events.values())}
    if unnamed or (len(events) > 1 and len(set(events.values())) == 1):
        return None
    return Reading(events)


def _by_words(heading: Heading, words: dict[str, str], title: str) -> Reading | None:
    states = {code: state_of(text) for code, text in words.items()}
    about_life = all(state.dead is not None and state.disease is None for state in states.values())
    if about_life and title not in (heading.title, *headings.ENDED_BY_DEATH):
        return None  # Being alive says nothing about relapse.
    events = {}
    for code, state in states.items():
        if title == headings.SPECIFIC and state.cause_unknown:
            continue
        event = is_event(state, title, list(states.values()))
        answer = _ANSWERS.get(words[code].casefold())
        if answer is not None and (yes := _yes_is_event(heading)) is not None:
            event = answer == yes
        if event is None and re.match("[01]:", code) and heading.title == title:
            event = _DIGITS[code[0]]  # cBioPortal's way.
        if event is None and title == headings.EVENT_FREE and State(event=False) in states.values():
            event = True  # Beside "censored", TARGET's first event names each kind of failure.
        if event is None:
            return None
        events[code] = event
    return Reading(events)


def _by_number(heading: Heading, codes: set[str]) -> Reading | None:
    if heading.says("cnsr"):
        # CDISC gives each reason for censoring a positive code. Some published trials, such as
        # CheckMate's, keep the name but give 1 to the event.
        basis = Basis.COMMONER_CUSTOM if codes <= _DIGITS.keys() else Basis.STATED
        return Reading({code: code == "0" for code in codes}, basis)
    if any(re.fullmatch(_SPARED, word) for word in heading.remarks):
        return None  # Under "status (dead/alive)", the order may be that of the codes.
    if codes == {"1", "2"} and (_is_indicator(heading) or heading.says("events?(?! free)|vital")):
        # As in R's survival package. Under "death" or "relapse", forms give yes 1 and no 2.
        return Reading({"1": False, "2": True}, Basis.COMMONER_CUSTOM)
    if not codes <= _DIGITS.keys():
        return None
    events = {code: _DIGITS[code] for code in codes}
    if _yes_is_event(heading):
        return Reading(events)
    if _is_indicator(heading):
        return Reading(events, Basis.CUSTOM)
    if heading.says("vital"):
        return Reading(events, Basis.COMMONER_CUSTOM)  # Cancer registries give the dead 0.
    return None


def _yes_is_event(heading: Heading) -> bool | None:
    """True under "relapse", False under "relapse-free", and None under "RFS"."""
    if heading.says("eve?nts?(?! free)") and not heading.says(f"no|not|{_SPARED}"):
        return True
    if heading.says("survival|surv|interval") and not heading.says("death|dead|died"):
        return False if heading.says(_SPARED) else None
    spared, happened = heading.says(_SPARED), heading.says(_HAPPENED)
    if heading.says(_DENIED):
        return heading.says("not (alive|censored)")
    return None if spared == happened else happened


def _is_short_status(heading: Heading) -> bool:
    """As OS_status is. Under plain OS, yes may well mean that the patient survived."""
    return heading.abbreviated and heading.says(_STATUS) and _is_indicator(heading)


def _is_indicator(heading: Heading) -> bool:
    """Whether 1 is the event by custom. Not so in a vital status, where registries give the dead
    0, nor where the name can be read as "survived" or "free of relapse"."""
    if heading.says(f"vital|{_SPARED}") or heading.landmark:
        return False
    if heading.says(_DENIED):
        return heading.says("survival|interval") and heading.says(_STATUS)
    return heading.says(_STATUS) or (heading.abbreviated and not heading.says("survival"))
