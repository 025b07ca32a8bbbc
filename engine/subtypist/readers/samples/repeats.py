"""Which samples come from one patient."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from subtypist.core.cohort import Cohort
from subtypist.core.words import listing
from subtypist.errors import InputError
from subtypist.readers.names import items_of, plain, words_of
from subtypist.readers.samples.evidence import BY_BARCODE, BY_ID, Evidence, by_column
from subtypist.readers.samples.sample_names import SampleName, parse_names
from subtypist.readers.samples.twins import spread_within
from subtypist.readers.vocabulary import names_patients, names_samples

Groups = list[list[int]]

# A longer run of numbers after one name counts the patients of a group or a batch.
USUAL_REPEATS, MOST_REPEATS = 3, 12
# The squared distance within groups as a share of that between them.
REPLICATES_BELOW, PATIENTS_ABOVE = 0.15, 0.5
_AROUND_NAMES = {"x", "characteristics", "comment", "icgc", "submitted", "original", "study"}
_NO_ID = ("", "0", "unknown", "none", "notreported", "notavailable", "notapplicable")


@dataclass(frozen=True)
class Repeats:
    """Groups of samples that `source` gives to one patient each."""

    source: str
    groups: Groups


def find_repeats(cohort: Cohort, evidence: Evidence, indices: list[int]) -> Iterator[Repeats]:
    """Among the samples at `indices`. Names count only for samples with no patient ID."""
    barcoded = {index: code.patient for index in indices if (code := evidence.barcodes[index])}
    groups = _grouped(evidence, barcoded.items())
    _require_tissue(cohort, evidence, groups)
    yield Repeats(BY_BARCODE, groups)

    identified = set(barcoded)
    if column := _patient_column(evidence):
        cells = evidence.columns[column]
        # A GDC sample sheet repeats the case for each sample that went into a file.
        ids = {i: items_of(cells[i]) for i in indices if plain(cells[i]) not in _NO_ID}
        patients = {index: ", ".join(dict.fromkeys(items)) for index, items in ids.items()}
        yield Repeats(by_column(column), _grouped(evidence, patients.items()))
        # Some tables repeat the sample's name as its patient's.
        identified |= {index for index in patients if cells[index] != evidence.samples[index]}

    for source, texts in _names(evidence).items():
        parsed = parse_names(texts)
        names = {index: parsed[index] for index in indices if index not in identified}
        yield Repeats(source, _replicates(cohort, evidence, names))
        yield Repeats(source, _specimens(evidence, names))


def _grouped(evidence: Evidence, keys: Iterable[tuple[int, str]]) -> Groups:
    """Normal tissue that is kept does not compete with the patient's tumour."""
    groups = defaultdict(list)
    for index, key in keys:
        finding = evidence.findings[index]
        groups[key, finding and finding.tissue].append(index)
    return [group for group in groups.values() if len(group) > 1]


def _require_tissue(cohort: Cohort, evidence: Evidence, groups: Groups) -> None:
    for group in groups:
        codes = [code for index in group if (code := evidence.barcodes[index])]
        hidden = {code.sample for code in codes if code.may_hide_normal}
        if len(hidden) > 1 and not any(w.tissues[i] for w in evidence.witnesses for i in group):
            raise InputError(
                cohort.name,
                f"{listing(evidence.samples[index] for index in group)} come from one patient, "
                "and their IDs do not say which is the tumour.",
                "Add GDC's sample sheet as a clinical file, or keep repeated samples.",
                setting="keep_repeats",
            )


def _holds_patients(column: str) -> bool:
    """Whatever a repository puts around the name, as in icgc_donor_id or "patient:ch1"."""
    words = [word for word in words_of(column) if word not in _AROUND_NAMES]
    return names_patients("".join(words).removeprefix("anon").removesuffix("ch1"))


def _patient_column(evidence: Evidence) -> str | None:
    for column in filter(_holds_patients, evidence.columns):
        values = set(evidence.columns[column])
        numbered = len(values) > 2 and all(re.search(r"\d", value) for value in values if value)
        # With few values, a column called case or patient holds groups, unless it numbers them.
        many = len(values) > max(2, len(evidence.samples) / 4)
        few_each = len(evidence.samples) <= MOST_REPEATS * len(values)
        if "id" in words_of(column) or many or (numbered and few_each):
            return column
    return None


def _names(evidence: Evidence) -> dict[str, list[str]]:
    """GEO's samples and GDC's files have their telling names in a column."""
    return {BY_ID: evidence.samples} | {
        by_column(column): cells
        for column, cells in evidence.columns.items()
        if plain(column) in ("title", "sampletitle")
        or (names_samples(column) and not names_patients(column))
    }


def _replicates(cohort: Cohort, evidence: Evidence, names: dict[int, SampleName]) -> Groups:
    """P1_rep2 repeats a sample, but tumour_rep2 may be the second patient of a group."""
    repeated = {name.specimen for name in names.values() if name.replicate}
    specimens = ((i, name.specimen) for i, name in names.items() if name.specimen in repeated)
    groups = _grouped(evidence, specimens)
    few_each = all(len(group) <= USUAL_REPEATS for group in groups)
    clear, unclear = [], []
    for group in groups:
        name = names[group[0]]
        numbered = name.stem[-1:].isdigit()
        if (name.names_patient and len(group) <= MOST_REPEATS) or (numbered and few_each):
            clear.append(group)
        else:
            unclear.append(group)
    # In an experiment on cell lines, replicates are the samples.
    if not unclear or evidence.all_grown:
        return clear
    spread = spread_within(cohort.expression.values, unclear, list(names))
    if spread > PATIENTS_ABOVE:
        return clear
    if spread < REPLICATES_BELOW:
        return groups
    raise InputError(
        cohort.name,
        f"It is not clear whether {listing(evidence.samples[index] for index in unclear[0])} are "
        "replicates of one sample or different patients.",
        'If they are different patients, keep repeated samples. If not, add a column "patient_id" '
        "to the clinical table.",
        setting="keep_repeats",
    )


def _specimens(evidence: Evidence, names: dict[int, SampleName]) -> Groups:
    """P1_primary and P1_relapse are one patient's, but Batch1_T1 to Batch1_T30 are not."""
    marked = {name.stem for name in names.values() if name.marks}
    stems = ((index, name.stem) for index, name in names.items() if name.stem in marked)
    groups = _grouped(evidence, stems)

    def most_alike(group: list[int]) -> int:
        """How many specimens differ only in a number."""
        numbers = defaultdict(set)
        for index in group:
            numbers[re.sub(r" \d+", "", names[index].marks)].add(names[index].marks)
        return max(map(len, numbers.values()))

    longest_run = max(map(most_alike, groups), default=0)

    def is_one_patient(group: list[int]) -> bool:
        if len({names[index].specimen for index in group}) == 1:
            return False
        most = MOST_REPEATS if names[group[0]].names_patient else USUAL_REPEATS
        return most_alike(group) == 1 or longest_run <= most

    return list(filter(is_one_patient, groups))
