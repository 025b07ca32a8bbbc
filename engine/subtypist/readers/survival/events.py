"""Which values of an event column mean that the event happened."""

from collections import Counter

from subtypist.core.notices import Notice, caution, note
from subtypist.core.words import listing
from subtypist.errors import InputError
from subtypist.readers.clinical.columns import Clinical
from subtypist.readers.names import items_of, words_of
from subtypist.readers.survival.codes import Reading, known_codes, read_codes
from subtypist.readers.survival.endpoints import Endpoint
from subtypist.readers.survival.headings import heading_of
from subtypist.readers.survival.states import code_of
from subtypist.readers.survival.witnesses import witnessed_code

_REGISTRIES = {"puf", "ncdb", "naaccr"}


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
    """Whether each code is the event, and notices. Codes for "not known" are left out."""
    column = endpoint.event
    counts = tally(clinical.whole[column])
    codes = set(known_codes(column, list(counts)))

    def question(problem: str) -> InputError:
        return InputError(
            clinical.file_of(column),
            f"{problem} It holds {listing((f'{v} ({n:,})' for v, n in counts.items()), 8)}.",
            "Say which value means the event, or choose another column.",
            place=f'column "{column}"',
            setting="event_value",
        )

    if chosen:
        present = set(map(code_of, counts))
        wanted = {code_of(chosen)} & present or set(map(code_of, items_of(chosen)))
        if len(present) > 1 and not wanted & present:
            raise question(f'No patient has the value "{chosen}".')
        return {code: code in wanted for code in codes | wanted}, []
    reading = read_codes(column, list(counts), endpoint.title)
    reading = reading or _as_registries_write(clinical, column, codes)
    shown, witness = witnessed_code(clinical, endpoint, codes)
    if reading and reading.events.get(shown, True):
        if reading.custom and "2" in codes and not shown:
            return reading.events, [caution("event coded as in r", column=column)]
        return reading.events, []
    if not shown:
        raise question("It is not clear which value means that the event happened.")
    if reading and not reading.custom:
        raise question(f'For most patients it says the opposite of "{witness}".')
    notice = note("event shown by another column", column=column, value=shown, witness=witness)
    return {code: code == shown for code in codes}, [notice]


def _as_registries_write(clinical: Clinical, column: str, codes: set[str]) -> Reading | None:
    """In NAACCR's vital status, 0 is dead."""
    heading = heading_of(column)
    if heading.says("vital") and not heading.legend and codes <= {"0", "1"}:
        words = {word for name in clinical.columns for word in words_of(name)}
        if words & _REGISTRIES:
            return Reading({"0": True, "1": False})
    return None
