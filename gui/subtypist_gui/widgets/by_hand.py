"""The controls that split a subtype, merge two, and take that back."""

from PySide6.QtWidgets import QSpinBox, QWidget

from subtypist.pipeline import Subtyping
from subtypist_gui.widgets.basics import Note, button, choice, column, fill, row, tooltip
from subtypist_gui.workspace import Workspace


class SplitAndMerge(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.subtype = choice("Subtype to split or merge", lambda _: self._enable())
        self.other = choice("Subtype to merge it with", lambda _: self._enable())
        self.parts = QSpinBox(minimum=1, maximum=20)
        self.parts.setSpecialValueText("automatic")
        self.parts.setAccessibleName("Number of parts")
        self.parts.setToolTip(tooltip("How many parts to split it into."))
        self.split = button(
            "Split into",
            lambda: workspace.split(self.subtype.currentIndex(), self._parts()),
            "Look for groups within this subtype, on genes chosen among its patients alone.",
        )
        self.merge = button(
            "Merge with",
            lambda: workspace.merge(self.subtype.currentIndex(), self.other.currentIndex()),
            "Make one subtype of the two.",
        )
        self.undo = button(
            "Back to the subtypes as found",
            workspace.undo_edits,
            "The edited result stays among the study's runs.",
        )
        title = Note("", "Split or merge by hand")
        rows = row(self.split, self.parts), row(self.merge, self.other)
        self.setLayout(column(title, self.subtype, *rows, self.undo))

    def show_subtyping(self, subtyping: Subtyping | None) -> None:
        self.setVisible(subtyping is not None)
        if subtyping:
            for box, usual in ((self.subtype, 0), (self.other, 1)):
                names, current = subtyping.subtypes.names, box.currentText()
                fill(box, names, names.index(current) if current in names else usual)
            self.undo.setVisible(bool(subtyping.edits))
            self._enable()

    def _parts(self) -> int:
        return 0 if self.parts.value() == self.parts.minimum() else self.parts.value()

    def _enable(self) -> None:
        different = self.subtype.currentIndex() != self.other.currentIndex()
        self.merge.setEnabled(different and self.subtype.count() > 2)
