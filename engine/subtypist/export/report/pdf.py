"""The report as a PDF."""

from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path

from fpdf import Align

from subtypist.export.document import PAGE_COUNT, Document, Style, Typeface
from subtypist.export.report.content import Block, Paragraph, Report, Table
from subtypist.export.report.pdf_tables import add_table
from subtypist.figures.marks import Figure
from subtypist.storage.files import whole_file

TITLE, HEADING = Style(16, bold=True), Style(12, bold=True, colour="#0b4f7c")
FOOTER = Style(7, colour="#555555")
ROLES = {
    "text": Style(9),
    "item": Style(9),
    "lead": Style(10.5, bold=True),
    "note": Style(8.5, colour="#555555"),
}
ROOM_FOR_A_SECTION = 200
INDENT = 12


def save_pdf(report: Report, pictures: Mapping[str, bytes], path: Path) -> None:
    """`pictures` holds each figure as a PNG, by name."""
    document = _ReportDocument(report)
    document.add_page()
    document.paragraph(report.title, TITLE)
    document.paragraph(report.notice, ROLES["note"])
    for section in report.sections:
        document.ln(12)
        if document.will_page_break(ROOM_FOR_A_SECTION):
            document.add_page()
        document.start_section(document.plain(section.title))
        document.paragraph(section.title, HEADING)
        for block in section.blocks:
            _add(document, block, pictures)
    with whole_file(path) as draft:
        draft.write_bytes(document.output())


class _ReportDocument(Document):
    def __init__(self, report: Report) -> None:
        super().__init__(report.title, Typeface.for_text(" ".join(_texts(report))))
        self._notice = self.plain(report.notice)

    def footer(self) -> None:
        self.set_y(-34)
        with self.local_context():
            self.use(FOOTER)
            self.cell(text=f"{self._notice} Page {self.page_no()} of {PAGE_COUNT}")


def _texts(report: Report) -> Iterator[str]:
    yield from (report.title, report.notice)
    for section in report.sections:
        yield section.title
        for block in section.blocks:
            if isinstance(block, Paragraph):
                yield block.text
            elif isinstance(block, Table):
                yield block.title
                yield from (cell for row in (block.headings, *block.rows) for cell in row)


def _add(document: Document, block: Block, pictures: Mapping[str, bytes]) -> None:
    match block:
        case Paragraph():
            style = ROLES[block.role]
            if block.role == "item":
                document.use(style)
                document.cell(INDENT, style.leading, "•")
            document.paragraph(block.text, style)
        case Table():
            add_table(document, block)
        case Figure():
            _add_picture(document, pictures[block.key], block.aspect)


def _add_picture(document: Document, png: bytes, aspect: float) -> None:
    height = min(0.9 * document.epw * aspect, document.eph)
    # A slightly smaller picture is better than half a blank page.
    if document.will_page_break(0.8 * height):
        document.add_page()
    height = min(height, document.page_break_trigger - document.y)
    document.image(BytesIO(png), x=Align.C, y=document.y, w=height / aspect, h=height)
    document.ln(height + 10)
