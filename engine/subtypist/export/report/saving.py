"""Write a report in the formats that its files' names ask for."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from subtypist.core.progress import QUIET, Progress
from subtypist.errors import InputError
from subtypist.export.report.content import Report
from subtypist.export.report.page import save_html
from subtypist.export.report.pdf import save_pdf
from subtypist.figures.render import picture

WRITERS = {".html": save_html, ".pdf": save_pdf}


def save_report(
    report: Report,
    paths: Sequence[Path],
    progress: Progress = QUIET,
    drawn: Mapping[str, bytes] | None = None,
) -> None:
    """`drawn` holds the pictures that have been made already, by name."""
    for path in paths:
        if path.suffix.lower() not in WRITERS:
            fix = f"End its name with {' or '.join(WRITERS)}."
            raise InputError(str(path), "A report cannot be saved in this format.", fix)
    pictures = {
        figure.name: (drawn or {}).get(figure.name) or picture(figure)
        for figure, _ in progress.part(0, 0.7, "Drawing figures").each(report.figures)
    }
    for path, _ in progress.part(0.7, 1, "Writing the report").each(paths):
        WRITERS[path.suffix.lower()](report, pictures, path)
