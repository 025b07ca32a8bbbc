"""A one-page PDF for each classified patient."""

import shutil
import string
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import cast

import numpy as np

from subtypist import __version__
from subtypist.classify.calling import AMBIGUOUS, Calls
from subtypist.core.progress import QUIET, Progress
from subtypist.export.document import Document, Style, Typeface
from subtypist.figures.marks import shorten
from subtypist.narrative.calls import describe_scaling
from subtypist.narrative.wording import sentence, sentences
from subtypist.storage.files import DRAFT_SUFFIX, whole_file

NOTICE = "For research use only. Subtypist is not a medical device."
WARNING, SAMPLE = Style(11, bold=True, colour="#b2182b"), Style(13)
CALL, DETAIL = Style(26, bold=True), Style(12)
CAPTION, SMALL = Style(10, bold=True), Style(9)
SMALLEST_TYPE = 4
NAME_WIDTH, BAR_WIDTH, CHART_HEIGHT, TALLEST_ROW = 150, 300, 240, 36

Paragraphs = list[tuple[str, Style]]


def save_patient_sheets(calls: Calls, folder: Path, progress: Progress = QUIET) -> None:
    """Write a page for each patient into `folder`."""
    patients = range(len(calls.cohort.samples))
    text = _all_text(calls, patients)
    fonts = folder / f"fonts{DRAFT_SUFFIX}"
    fonts.mkdir(parents=True, exist_ok=True)
    try:
        typeface = Typeface.for_text(text).trimmed(text, fonts)
        taken: set[str] = set()
        for patient, _ in progress.part(0, 1, "Writing a page for each patient").each(patients):
            stem = sheet_name(calls.cohort.samples[patient])
            # Different IDs can reduce to one file name, and some disks ignore letter case.
            while stem.casefold() in taken:
                stem += f"_{patient + 1}"
            taken.add(stem.casefold())
            with whole_file(folder / f"{stem}.pdf") as draft:
                draft.write_bytes(_sheet(calls, patient, typeface).output())
    finally:
        shutil.rmtree(fonts, ignore_errors=True)


def sheet_name(sample: str) -> str:
    """A file stem that every system accepts."""
    stem = "".join(letter if _is_safe(letter) else "_" for letter in sample[:60])
    return "page_for_" + stem.encode()[:200].decode(errors="ignore")


def _is_safe(letter: str) -> bool:
    # Hindi and Thai write vowels as marks.
    return letter.isalnum() or letter in ".-" or unicodedata.category(letter) in ("Mn", "Mc")


def _all_text(calls: Calls, patients: Sequence[int]) -> str:
    texts = [string.printable, "…", *calls.model.subtypes.names]
    for patient in patients:
        texts += [text for text, _ in _heading(calls, patient)] + _about(calls, patient)
    return " ".join(texts)


def _sheet(calls: Calls, patient: int, typeface: Typeface) -> Document:
    sheet = Document(f"Sample {calls.cohort.samples[patient]}", typeface)
    sheet.add_page()
    sheet.set_auto_page_break(False, sheet.b_margin)
    for text, style in _heading(calls, patient):
        sheet.paragraph(text, style, space_after=8)
    if calls.doubts[patient] in ("", AMBIGUOUS):
        _add_chances(sheet, calls, patient)
    sheet.ln(24)
    _add_small_print(sheet, _about(calls, patient))
    return sheet


def _heading(calls: Calls, patient: int) -> Paragraphs:
    doubt = calls.doubts[patient]
    nearest = shorten(calls.model.subtypes.names[calls.nearest[patient]], 60)
    confidence = _percent(calls.confidence[patient])
    call, detail = nearest, f"Confidence: {confidence}"
    if doubt:
        call, detail = "Unclassified", f"Reason: {doubt}."
    if doubt == AMBIGUOUS:
        detail += f" The nearest is {nearest}, at {confidence}."
    sample = f"Sample: {shorten(calls.cohort.samples[patient], 60)}"
    return [(NOTICE, WARNING), (sample, SAMPLE), (call, CALL), (detail, DETAIL)]


def _add_chances(sheet: Document, calls: Calls, patient: int) -> None:
    subtypes, chances = calls.model.subtypes, calls.probabilities[patient]
    row = min(CHART_HEIGHT / len(subtypes), TALLEST_ROW)
    sheet.ln(16)
    sheet.paragraph("Place among the subtypes: the probability of each", CAPTION, space_after=8)
    for name, colour, chance in zip(subtypes.names, subtypes.colours, chances, strict=True):
        sheet.use(SMALL, [name])
        label = sheet.plain(name)
        while sheet.get_string_width(label) > NAME_WIDTH - 8:
            label = shorten(label, min(len(label) - 1, 40))
        sheet.cell(NAME_WIDTH, row, label)
        for fill, share in (("#eef1f4", 1), (colour, chance)):
            sheet.set_fill_color(fill)
            sheet.rect(sheet.x, sheet.y + 0.15 * row, BAR_WIDTH * share, 0.7 * row, style="F")
        sheet.cell(BAR_WIDTH + 32, row, _percent(chance), align="R")
        sheet.ln(row)


def _add_small_print(sheet: Document, lines: Sequence[str]) -> None:
    """In smaller type if need be: every warning must be on the one page."""
    text = "\n".join(map(sheet.plain, lines))
    room = sheet.page_break_trigger - sheet.y
    for size in range(int(SMALL.size), SMALLEST_TYPE - 1, -1):
        style = Style(size)
        sheet.use(style, lines)
        height = sheet.multi_cell(0, style.leading, text, dry_run=True, output="HEIGHT")
        if cast(float, height) <= room:
            break
    sheet.multi_cell(0, style.leading, text, align="L")


def _percent(chance: float) -> str:
    return f"{min(chance, 0.99):.0%}"


def _about(calls: Calls, patient: int) -> list[str]:
    model, origin = calls.model, calls.model.provenance
    measured = int((~np.isnan(calls.scaled.scores[patient])).sum())
    sizes = ", ".join(
        f"{name} {size}" for name, size in zip(model.subtypes.names, model.sizes, strict=True)
    )
    return [
        f"Model {model.identity}, trained on {origin.cohort} ({shorten(sizes, 180)}).",
        f"Subtypes from: {origin.subtypes_from}. {sentence(origin.finding)}",
        f"Cross-validated accuracy: {model.cross_validation.accuracy:.0%}.",
        f"Genes measured in this sample: {measured} of {len(model.genes)}.",
        describe_scaling(calls),
        *sentences(calls.notices),
        f"Read from {calls.cohort.name} by Subtypist {__version__}.",
    ]
