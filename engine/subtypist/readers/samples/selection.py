"""Who is in the study: one tumour sample for each patient that the user's filter lets through."""

import re
from dataclasses import replace

import numpy as np

from subtypist.core.cohort import Cohort
from subtypist.core.notices import caution, note
from subtypist.readers.expression.matrix import Columns
from subtypist.readers.names import find_name, items_of
from subtypist.readers.samples.doubts import doubt_notices
from subtypist.readers.samples.evidence import Evidence, by_column, gather_evidence
from subtypist.readers.samples.filters import apply_filter
from subtypist.readers.samples.preference import preferred
from subtypist.readers.samples.repeats import find_repeats
from subtypist.readers.samples.tissue import GROWN, NOT_TUMOURS, Tissue
from subtypist.settings import ReadSettings

_NUMBERED_REPEAT = re.compile(r".* \(\d+\)")


def select(cohort: Cohort, settings: ReadSettings) -> Cohort:
    """Leave out, and list, the samples that are filtered out, are not tumours, or repeat a patient.

    The filter goes first, so that it can ask for normal tissue or for the metastases.
    """
    evidence = gather_evidence(list(cohort.samples), _columns(cohort))
    chosen = apply_filter(cohort, settings.filter)
    if not settings.keep_normals:
        chosen = _tumours(chosen, evidence, _asked_for(evidence, settings.filter))
    if not settings.keep_repeats:
        indices = _indices(chosen, evidence)
        if settings.repeated_names == "all":
            indices = [i for i in indices if not _NUMBERED_REPEAT.fullmatch(cohort.samples[i])]
        for repeats in find_repeats(cohort, evidence, indices):
            chosen = _best_of_each(chosen, evidence, repeats.groups, repeats.source)
    return chosen


def _tumours(cohort: Cohort, evidence: Evidence, asked_for: set[int]) -> Cohort:
    """Where there are no tumours, what is nearest to them stays."""
    findings = {index: evidence.findings[index] for index in _indices(cohort, evidence)}
    present = {finding and finding.tissue for finding in findings.values()}
    nearest = ((None,), GROWN, (Tissue.NORMAL,), (Tissue.CONTROL,))
    staying = next(kinds for kinds in nearest if present.intersection(kinds))
    leaving: dict[str, set[str]] = {}
    for index, finding in findings.items():
        if finding and finding.tissue not in staying and index not in asked_for:
            reason = f"{finding.tissue.value}, going by {finding.source}"
            leaving.setdefault(reason, set()).add(evidence.samples[index])
    for reason, samples in leaving.items():
        cohort = _without(cohort, samples, reason)

    notices = []
    if staying == GROWN:
        notices = [note("only grown samples")]
    elif Tissue.NORMAL in staying:
        notices = [caution("only normal tissue")]
    elif Tissue.CONTROL in staying:
        notices = [caution("only controls")]
    elif not asked_for and not evidence.all_grown:
        notices = doubt_notices(list(cohort.samples), _columns(cohort))
    return replace(cohort, notices=(*cohort.notices, *notices))


def _asked_for(evidence: Evidence, conditions: str) -> set[int]:
    """The samples that a filter such as tissue=tumour,normal asks for by name."""
    witnesses = {witness.source: witness for witness in evidence.witnesses}
    asked_for = set()
    for name, values in re.findall(r"([^;=!<>]+)==?([^;]+)", conditions):
        column = find_name(name.strip(), evidence.columns) or ""
        if witness := witnesses.get(by_column(column)):
            wanted = {value.casefold() for value in (values.strip(), *items_of(values))}
            for index, cell in enumerate(evidence.columns[column]):
                if cell.casefold() in wanted and witness.tissues[index] in NOT_TUMOURS:
                    asked_for.add(index)
    return asked_for


def _best_of_each(
    cohort: Cohort, evidence: Evidence, patients: list[list[int]], source: str
) -> Cohort:
    present = set(_indices(cohort, evidence))
    patients = [[index for index in samples if index in present] for samples in patients]
    patients = [samples for samples in patients if len(samples) > 1]
    best = set(preferred(evidence, patients))
    others = {evidence.samples[i] for samples in patients for i in samples if i not in best}
    return _without(cohort, others, f"another sample of the same patient, going by {source}")


def _without(cohort: Cohort, samples: set[str], reason: str) -> Cohort:
    return cohort.keep(np.array([sample not in samples for sample in cohort.samples]), reason)


def _indices(cohort: Cohort, evidence: Evidence) -> list[int]:
    """Where the samples that remain stood in the file."""
    remaining = set(cohort.samples)
    return [index for index, sample in enumerate(evidence.samples) if sample in remaining]


def _columns(cohort: Cohort) -> Columns:
    return {name: cohort.clinical[name].tolist() for name in cohort.clinical.columns}
