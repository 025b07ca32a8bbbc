"""Which values of an event column mean that the event happened."""

from collections import Counter

from subtypist.core.notices import Notice, caution, note
from subtypist.core.words import listing
from subtypist.errors import InputError
from subtypist.readers.clinical.columns import Clinical
from subtypist.readers.names import items_of, words_of
from subtypist.readers.survival.codes import Basis, Reading, known_codes, read_codes
from subtypist.readers.survival.endpoints import Endpoint
from subtypist.readers.survival.headings import heading_of
from subtypist.readers.survival.leanings import leaning_of
from subtypist.readers.survival.states import code_of
from subtypist.readers.survival.witnesses import witnessed_code

_REGISTRIES = {"puf", "ncdb", "naaccr"}
_BARE_CODES = {"0", "1", "2", "yes", "no", "y", "n", "true", "false"}
_UNCLEAR = "It is not clear which value means that the event happened."


def tally(cells: list[str]) -> dict[str, int]:
    """How often each value occurs, under its first spelling."""
    spellings: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for cell, times in Counter(cells).items():
        if code := code_of(cell):
            counts[spellings.setdefault(code, cell)] += times
    return dict(counts)


def event_codes(
    clinical: Clinical, endpoint: Endpoint, chosen: str
) -> tuple[dict[str, bool], list[Notice]]:
    """Whether each code is the event, and notices. Codes for "not known" are left out.

    The user's choice goes first, then what the column states, what other columns show, and custom.
    The times can only bear a custom out, cast doubt on it, or stand in where there is none.
    """
    column = endpoint.event
    values = list(tally(clinical.whole[column]))
    codes = set(known_codes(column, values))
    if chosen:
        present = set(map(code_of, values))
        wanted = {code_of(chosen)} & present or set(map(code_of, items_of(chosen)))
        if len(present) > 1 and not wanted & present:
            raise _question(clinical, column, f'No patient has the value "{chosen}".')
        return {code: code in wanted for code in codes | wanted}, []

    reading = _as_registries_write(clinical, column, codes)
    reading = reading or read_codes(column, values, endpoint.title)
    shown, witness = witnessed_code(clinical, endpoint, codes)
    if not shown:
        return _without_witness(clinical, endpoint, codes, reading)
    if reading and reading.events.get(shown, True):
        return reading.events, []
    if reading and reading.basis is Basis.STATED:
        raise _question(clinical, column, f'For most patients it says the opposite of "{witness}".')
    notice = note("event shown by another column", column=column, value=shown, witness=witness)
    return {code: code == shown for code in codes}, [notice]


def _without_witness(
    clinical: Clinical, endpoint: Endpoint, codes: set[str], reading: Reading | None
) -> tuple[dict[str, bool], list[Notice]]:
    if reading and reading.basis is Basis.STATED:
        return reading.events, []
    column, leaning = endpoint.event, leaning_of(clinical, endpoint, codes)
    if reading is None:
        # Any two groups can differ in their times, so unknown words stay a question.
        fits_legend = heading_of(column).legend.keys() <= codes
        if not (leaning.is_clear and codes <= _BARE_CODES and fits_legend):
            raise _question(clinical, column, _UNCLEAR)
        notice = caution("event shown by the times", column=column, value=leaning.code)
        return {code: code == leaning.code for code in codes}, [notice]

    # A whole ADTTE table follows its standard.
    shaky = reading.basis is Basis.COMMONER_CUSTOM and not heading_of(endpoint.time).says("aval")
    doubted = leaning.is_notable and not reading.events[leaning.code]
    if doubted and (shaky or leaning.is_clear):
        problem = f"By custom {leaning.code} means no event, but the times suggest the opposite."
        raise _question(clinical, column, problem)
    usual = [code for code, event in reading.events.items() if event]
    if usual and (doubted or (shaky and not leaning.is_clear)):
        return reading.events, [caution("event taken by custom", column=column, value=usual[0])]
    return reading.events, []


def _question(clinical: Clinical, column: str, problem: str) -> InputError:
    counts = [f"{value} ({times:,})" for value, times in tally(clinical.whole[column]).items()]
    return InputError(
        clinical.file_of(column),
        f"{problem} It holds {listing(counts, 8)}.",
        "Say which value means the event, or choose another column.",
        place=f'column "{column}"',
        setting="event_value",
    )


def _as_registries_write(clinical: Clinical, column: str, codes: set[str]) -> Reading | None:
    """In NAACCR's vital status, 0 is dead."""
    heading = heading_of(column)
    if heading.says("vital") and not heading.legend and codes <= {"0", "1"}:
        words = {word for name in clinical.columns for word in words_of(name)}
        if words & _REGISTRIES:
            return Reading({"0": True, "1": False})
    return None
