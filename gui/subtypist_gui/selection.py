"""The patients or genes picked in one view, for all the others to show."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal


class Selection(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.names: frozenset[str] = frozenset()

    def select(self, names: Iterable[str]) -> None:
        names = frozenset(names)
        if names != self.names:
            self.names = names
            self.changed.emit()
