"""Labels, buttons, layouts and file dialogs, as this program likes them."""

from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFileDialog,
    QHBoxLayout,
    QInputDialog,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

# In a row or a column, takes up the spare room.
STRETCH = None


class Note(QLabel):
    """Wrapped text that hides when empty. It is always plain: it can hold users' names for
    things."""

    def __init__(self, role: str = "", text: str = "") -> None:
        super().__init__(text)
        self.setProperty("role", role)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setWordWrap(True)
        self.setMinimumWidth(1)
        if not text:
            self.hide()

    def say(self, text: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))


def tooltip(text: str) -> str:
    """Qt wraps only rich-text tooltips, and would take users' text for markup."""
    return f"<p>{escape(text)}</p>".replace("\n", "<br>") if text else ""


def button(
    text: str, action: Callable[[], object], help: str = "", *, role: str = ""
) -> QPushButton:
    """A push button. `help` is its tooltip, and `role` picks its style in the theme."""
    made = QPushButton(text)
    made.setProperty("role", role)
    made.setToolTip(tooltip(help))
    made.clicked.connect(lambda: action())
    return made


def choice(name: str, chosen: Callable[[int], object]) -> QComboBox:
    """A drop-down that long entries cannot widen. `chosen` hears only the user's own picks."""
    box = QComboBox()
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(10)
    box.activated.connect(chosen)
    return box


def fill(box: QComboBox, entries: Sequence[str], index: int) -> None:
    """Replace a drop-down's entries, and show the one at `index`."""
    box.clear()
    box.addItems(entries)
    box.setCurrentIndex(index)
    box.view().setMinimumWidth(min(box.view().sizeHintForColumn(0) + 30, 600))


def row(*parts: QWidget | QLayout | None) -> QBoxLayout:
    """Side by side, without margins. A part may be `STRETCH`."""
    return _filled(QHBoxLayout(), parts)


def column(*parts: QWidget | QLayout | None) -> QBoxLayout:
    """One above another, without margins. A part may be `STRETCH`."""
    return _filled(QVBoxLayout(), parts)


def holder(layout: QLayout) -> QWidget:
    """A layout as a widget, so that it can be hidden or sized."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def _filled(layout: QBoxLayout, parts: Sequence[QWidget | QLayout | None]) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)
    return layout


def ask_to_open(parent: QWidget, title: str, suffix: str = "") -> list[Path]:
    """The files chosen, or none for Cancel."""
    names, _ = QFileDialog.getOpenFileNames(parent, title, "", suffix and f"Subtypist (*{suffix})")
    return [Path(name) for name in names]


def ask_for_folder(parent: QWidget, title: str) -> Path | None:
    """The folder chosen, or None for Cancel."""
    name = QFileDialog.getExistingDirectory(parent, title)
    return Path(name) if name else None


def ask_to_save(parent: QWidget, stem: str, suffixes: Sequence[str]) -> Path | None:
    """A path with one of these endings, or None for Cancel. `stem` is the name offered."""
    kinds = {f"{suffix[1:].upper()} (*{suffix})": suffix for suffix in suffixes}
    dialog = QFileDialog(parent, "Save", stem, ";;".join(kinds))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog must add the ending itself, or it would not ask before overwriting that file.
    dialog.setDefaultSuffix(suffixes[0])
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(kinds[kind]))
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def ask(parent: QWidget, question: str, *answers: str) -> str:
    """The answer chosen, or "" for Cancel."""
    box = QMessageBox(QMessageBox.Icon.Question, "Subtypist", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(each, QMessageBox.ButtonRole.AcceptRole) for each in answers]
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(buttons[0])
    box.exec()
    box.deleteLater()
    chosen = (
        each for each, made in zip(answers, buttons, strict=True) if made is box.clickedButton()
    )
    return next(chosen, "")


def ask_for_text(parent: QWidget, label: str, text: str) -> str:
    """The text as edited, or "" for Cancel."""
    answer, accepted = QInputDialog.getText(parent, "Subtypist", label, text=text)
    return answer.strip() if accepted else ""
