"""Other columns that show who had the event, such as a date of death."""

from collections import Counter
from collections.abc import Callable, Iterator

from subtypist.readers.clinical.columns import Clinical
from subtypist.readers.survival import headings
from subtypist.readers.survival.codes import Basis, read_codes
from subtypist.readers.survival.endpoints import Endpoint
from subtypist.readers.survival.headings import heading_of
from subtypist.readers.survival.roles import status_columns, time_columns
from subtypist.readers.survival.states import code_of
from subtypist.readers.tables.cells import to_number

# Of patients with the event at least the first share show it, and of others at most the second.
SHOWN_BY_EVENTS, SHOWN_BY_OTHERS = 0.6, 0.15
_DEATH = "death|died|dod"
_RELAPSE = r"(recur|relaps|progress|metasta)\w*"
_DETAIL = "date|dt|time|days|months|years?|age|cause of|site"
_ALSO_WITHOUT = "free|last|follow|followup|contact|censor\\w*|status"

# A witness's name, and for each patient the event column's cell and whether an event shows.
Testimony = tuple[str, list[tuple[str, bool | None]]]


def witnessed_code(clinical: Clinical, endpoint: Endpoint, codes: set[str]) -> tuple[str, str]:
    """Which of two codes another column shows to be the event, and that column; or blanks."""
    for witness, pairs in _testimonies(clinical, endpoint):
        seen = Counter((code_of(cell), shown) for cell, shown in pairs)
        shares = {
            code: seen[code, True] / told
            for code in codes
            if (told := seen[code, True] + seen[code, False])
        }
        if len(shares) == len(codes) == 2:
            other, event = sorted(shares, key=shares.__getitem__)
            clear = shares[event] >= SHOWN_BY_EVENTS and shares[other] <= SHOWN_BY_OTHERS
            if clear and seen[event, True] > 1:
                return event, witness
    return "", ""


def _testimonies(clinical: Clinical, endpoint: Endpoint) -> Iterator[Testimony]:
    def testimony(column: str, shows: Callable[[str], bool | None]) -> Testimony:
        rows = clinical.side_by_side(endpoint.event, column)
        return column, [(cell, shows(code_of(other))) for cell, other in rows]

    fatal = endpoint.title in headings.ENDED_BY_DEATH
    for column in clinical.columns:
        heading = heading_of(column)
        details = heading.says(_DEATH if fatal else _RELAPSE) and heading.says(_DETAIL)
        if details and not heading.says(_ALSO_WITHOUT) and column != endpoint.event:
            yield testimony(column, lambda code: code not in ("", "0", "none", "alive", "no"))
    for column in status_columns(clinical.whole):
        title = heading_of(column).title
        same_kind = (title in headings.ENDED_BY_DEATH) == fatal
        if same_kind and column != endpoint.event:
            reading = read_codes(column, list(set(clinical.whole[column])), title)
            if reading and reading.basis is Basis.STATED:
                yield testimony(column, reading.events.get)
    if not fatal:
        for column in time_columns(clinical.whole).get(headings.OVERALL, []):
            rows = clinical.side_by_side(endpoint.event, endpoint.time, column)
            yield column, [(cell, ends_sooner(own, whole)) for cell, own, whole in rows]


def ends_sooner(time: str, overall: str) -> bool | None:
    """Without a relapse, the time free of it is the whole follow-up."""
    part, whole = to_number(time), to_number(overall)
    return None if part is None or whole is None or part > whole else part < whole
