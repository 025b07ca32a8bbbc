"""Write a report in the formats that its files' names ask for."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from subtypist.core.progress import QUIET, Progress
from subtypist.errors import InputError
from subtypist.export.report.content import Report
from subtypist.export.report.pdf import save_pdf
from subtypist.figures.render import picture
from subtypist.storage.files import whole_file


def save_html(report: Report, pictures: Mapping[str, bytes], path: Path) -> None:
    """One file, which holds its own pictures and styles."""
    source = (files("subtypist_resources") / "report.html").read_text(encoding="utf-8")
    environment = Environment(autoescape=True, trim_blocks=True, undefined=StrictUndefined)
    encoded = {name: b64encode(png).decode() for name, png in pictures.items()}
    text = environment.from_string(source).render(report=report, pictures=encoded)
    with whole_file(path) as draft:
        draft.write_text(text, encoding="utf-8", errors="replace")


WRITERS = {".html": save_html, ".pdf": save_pdf}


def save_report(
    report: Report,
    paths: Sequence[Path],
    progress: Progress = QUIET,
    drawn: Mapping[str, bytes] | None = None,
) -> None:
    """`drawn` holds the pictures that have been made already, by key."""
    for path in paths:
        if path.suffix.lower() not in WRITERS:
            fix = f"End its name with {' or '.join(WRITERS)}."
            raise InputError(str(path), "A report cannot be saved in this format.", fix)
    pictures = {
        figure.key: (drawn or {}).get(figure.key) or picture(figure)
        for figure, _ in progress.part(0, 0.7, "Drawing figures").each(report.figures)
    }
    for path, _ in progress.part(0.7, 1, "Writing the report").each(paths):
        WRITERS[path.suffix.lower()](report, pictures, path)
