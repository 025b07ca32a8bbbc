"""The report as one HTML file, which holds its own pictures and styles."""

from base64 import b64encode
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from subtypist.export.report.content import Report
from subtypist.storage.files import whole_file


def save_html(report: Report, pictures: Mapping[str, bytes], path: Path) -> None:
    source = (files("subtypist_resources") / "report.html").read_text(encoding="utf-8")
    environment = Environment(autoescape=True, trim_blocks=True, undefined=StrictUndefined)
    encoded = {name: b64encode(png).decode() for name, png in pictures.items()}
    text = environment.from_string(source).render(report=report, pictures=encoded)
    with whole_file(path) as draft:
        draft.write_text(text, encoding="utf-8", errors="replace")
