"""The Help menu: the guide, the manual, the installation check and the About box."""

import re
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QTextBrowser, QWidget

from subtypist import __version__
from subtypist.core.progress import Progress
from subtypist_gui.jobs import JobRunner
from subtypist_gui.widgets.basics import column, row

RESOURCES = files("subtypist_resources")
FIRST_PAGES = ("first-study.md", "guide.md", "install.md", "input-files.md")
PICTURE_WIDTH = 720


def help_for(title: str) -> str:
    """The guide's section on a page, followed by what holds for every page."""
    sections = {
        section.partition("\n")[0]: f"## {section}"
        for section in (RESOURCES / "guide.md").read_text(encoding="utf-8").split("\n## ")
    }
    return f"{sections[title]}\n{sections['On every page']}"


def about() -> str:
    """The version, licences and credits, as Markdown."""
    notices = [
        f"## Subtypist {__version__}",
        (RESOURCES / "notices.md").read_text(encoding="utf-8"),
        *(each.read_text(encoding="utf-8") for each in _data_credits()),
    ]
    return "\n\n".join(notices)


def _data_credits() -> list[Traversable]:
    credits = (folder / "CREDIT.txt" for folder in RESOURCES.iterdir())
    return sorted((each for each in credits if each.is_file()), key=str)


def manual_pages() -> list[Path]:
    """A wheel or a frozen program has docs/ among its resources; a checkout has it at the top."""
    resources = Path(str(RESOURCES))
    docs = resources / "docs" if (resources / "docs").is_dir() else resources.parents[1] / "docs"
    pages = {path.name: path for path in (resources / "guide.md", *sorted(docs.glob("*.md")))}
    return [pages[name] for name in dict.fromkeys([*FIRST_PAGES, *pages]) if name in pages]


class Manual(QWidget):
    """The pages' titles beside one page. Links that lead outside the manual do nothing."""

    def __init__(self) -> None:
        super().__init__()
        self._pages = manual_pages()
        self.titles, self.text = QListWidget(), _browser("Page")
        self.titles.setAccessibleName("Pages")
        for page in self._pages:
            self.titles.addItem(page.read_text(encoding="utf-8").partition("\n")[0].lstrip("# "))
        self.titles.setSpacing(3)
        self.titles.setFixedWidth(self.titles.sizeHintForColumn(0) + 24)
        self.setLayout(row(self.titles, self.text))
        self.titles.currentRowChanged.connect(self._show_page)
        self.text.anchorClicked.connect(self._follow)
        self.titles.setCurrentRow(0)

    def _show_page(self, index: int) -> None:
        page = self._pages[index]
        markdown = page.read_text(encoding="utf-8")
        self.text.setMarkdown(markdown)
        for name in re.findall(r"!\[.*?\]\((.+?)\)", markdown):
            picture = self._fitted(QImage(str(page.parent / name)))
            self.text.document().addResource(
                QTextDocument.ResourceType.ImageResource, name, picture
            )
        self.text.document().markContentsDirty(0, self.text.document().characterCount())

    def _fitted(self, picture: QImage) -> QImage:
        ratio = self.devicePixelRatio()
        width = round(min(picture.width(), PICTURE_WIDTH) * ratio)
        fitted = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        fitted.setDevicePixelRatio(ratio)
        return fitted

    def _follow(self, link: QUrl) -> None:
        names = [page.name for page in self._pages]
        if link.fileName() in names:
            self.titles.setCurrentRow(names.index(link.fileName()))
        block = self.text.document().begin()
        while block.isValid():
            anchor = re.sub(r"[^\w -]", "", block.text()).lower().replace(" ", "-")
            if block.blockFormat().headingLevel() and anchor == link.fragment():
                # From the end, so that the heading arrives at the top.
                self.text.moveCursor(QTextCursor.MoveOperation.End)
                self.text.setTextCursor(QTextCursor(block))
            block = block.next()


def show_manual(parent: QWidget) -> None:
    """Open the manual in a window of its own."""
    _show(parent, "Manual", Manual(), 1040, 660)


def check_installation(parent: QWidget, jobs: JobRunner) -> None:
    """Run the self-test as a job, and show its outcomes, failures first."""

    def check(progress: Progress) -> str:
        from subtypist import self_test

        outcomes = sorted(self_test.run(progress), key=lambda each: each.passed)
        lines = "\n".join(map(str, outcomes))
        return f"### {self_test.verdict(outcomes)}\n\n```\n{lines}\n```"

    title = "Checking the installation"
    jobs.start(title, check, lambda found: show_text(parent, title, found))


def show_text(parent: QWidget, title: str, markdown: str) -> None:
    """Show Markdown in a window of its own."""
    text = _browser(title)
    text.setMarkdown(markdown)
    _show(parent, title, text, 680, 500)


def _browser(name: str) -> QTextBrowser:
    text = QTextBrowser(openLinks=False)
    text.setAccessibleName(name)
    text.document().setDocumentMargin(14)
    return text


def _show(parent: QWidget, title: str, content: QWidget, width: int, height: int) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    close.rejected.connect(dialog.close)
    layout = column(content, close)
    layout.setContentsMargins(8, 8, 8, 8)
    dialog.setLayout(layout)
    dialog.resize(width, height)
    dialog.show()
