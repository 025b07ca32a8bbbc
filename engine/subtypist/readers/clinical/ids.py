"""When two IDs name the same sample, or the same patient."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from subtypist.readers.names import without_endings
from subtypist.readers.samples.barcodes import barcode


def match_ids(samples: Sequence[str], ids: Sequence[str]) -> list[list[int]]:
    """For each sample, the positions of its ID. Looser spellings count only where they are
    unambiguous: 7 matches 007, unless either list holds both."""
    positions = defaultdict(list)
    for position, each in enumerate(ids):
        positions[each].append(position)
    positions.pop("", None)
    found = {sample: sample for sample in samples if sample in positions}
    distinct = list(dict.fromkeys(samples))
    for key in (_as_r_writes, _without_zeros):
        if len(found) < len(distinct):
            theirs = _unambiguous(list(positions), key)
            ours = _unambiguous(distinct, key)
            found = {ours[each]: theirs[each] for each in ours.keys() & theirs.keys()} | found
    found |= _by_barcode([sample for sample in distinct if sample not in found], list(positions))
    return [positions[found[sample]] if sample in found else [] for sample in samples]


def _as_r_writes(name: str) -> str:
    """R turns punctuation into dots and puts an X before a digit."""
    name = re.sub(r"^(GSM\d+)[_.-].*", r"\1", without_endings(name))
    return re.sub(r"^x(?=\d)", "", re.sub(r"[\W_]+", ".", name.casefold()).strip("."))


def _without_zeros(name: str) -> str:
    """Spreadsheets drop the zeros before a number, and pandas adds one after it."""
    return re.sub(r"^0*(\d+)(\.0)?$", r"\1", _as_r_writes(name))


def _unambiguous(names: list[str], key: Callable[[str], str]) -> dict[str, str]:
    keys = [key(name) for name in names]
    times = Counter(keys)
    return {each: name for each, name in zip(keys, names, strict=True) if each and times[each] == 1}


def _by_barcode(samples: list[str], ids: list[str]) -> dict[str, str]:
    """The same sample of the same patient, or else the patient."""
    ours = {sample: code for sample in samples if (code := barcode(sample))}
    patients = defaultdict(list)
    for each in ids if ours else ():
        if code := barcode(each):
            patients[code.patient].append((code, each))
    found = {}
    for sample, own in ours.items():
        options = [
            (not code.sample, not own.rest.startswith(code.rest), code.rank, each)
            for code, each in patients[own.patient]
            if code.sample in (own.sample, "") or not own.sample
        ]
        if options:
            found[sample] = min(options)[-1]
    return found
