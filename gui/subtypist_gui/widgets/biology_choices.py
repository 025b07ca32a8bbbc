"""Editors for the subtypes' names and colours, for signatures and for a list of columns."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from subtypist.core.subtypes import Subtypes
from subtypist.errors import InputError
from subtypist.settings.explain import Signature
from subtypist_gui.widgets.basics import Note, button, column, row, tooltip


def _short_list(name: str, help: str) -> QListWidget:
    made = QListWidget()
    made.setAccessibleName(name)
    made.setToolTip(tooltip(help))
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return made


def _fit(listed: QListWidget) -> None:
    listed.setFixedHeight(min(listed.count(), 6) * max(listed.sizeHintForRow(0), 0) + 8)
    listed.setVisible(listed.count() > 0)


class SubtypeEditor(QWidget):
    def __init__(self, changed: Callable[[Subtypes], None]) -> None:
        super().__init__()
        self._changed, self._subtypes = changed, Subtypes.named(())
        self.names = _short_list("Subtype names", "Double-click a name, or press F2, to change it.")
        # Queued, as the change refills the list that is still reporting it.
        self.names.itemChanged.connect(self._renamed, Qt.ConnectionType.QueuedConnection)
        self.problem = Note("problem")
        actions = row(
            button("Rename", lambda: self.names.editItem(self.names.currentItem())),
            button("Colour…", self._choose_colour, "Used in every figure, table and export."),
        )
        self.setLayout(column(Note("heading", "Subtypes"), self.names, actions, self.problem))

    def show_subtypes(self, subtypes: Subtypes) -> None:
        if subtypes == self._subtypes:
            return
        self._subtypes, current = subtypes, self.names.currentRow()
        self.names.clear()
        for name, colour in zip(subtypes.names, subtypes.colours, strict=True):
            item = QListWidgetItem(name)
            item.setData(Qt.ItemDataRole.DecorationRole, QColor(colour))
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            self.names.addItem(item)
        self.names.setCurrentRow(current if 0 <= current < len(subtypes) else 0)
        _fit(self.names)

    def recolour(self, index: int, colour: str) -> None:
        colours = self._subtypes.colours
        self._offer(
            replace(self._subtypes, colours=(*colours[:index], colour, *colours[index + 1 :]))
        )

    def _choose_colour(self) -> None:
        index = self.names.currentRow()
        colour = QColorDialog.getColor(QColor(self._subtypes.colours[index]), self)
        if colour.isValid():
            self.recolour(index, colour.name())

    def _renamed(self) -> None:
        names = (self.names.item(index).text().strip() for index in range(self.names.count()))
        self._offer(replace(self._subtypes, names=tuple(names)))

    def _offer(self, subtypes: Subtypes) -> None:
        self.problem.say("")
        try:
            self._changed(subtypes)
        except InputError as error:
            self.problem.say(str(error))
            kept, self._subtypes = self._subtypes, subtypes
            self.show_subtypes(kept)


class SignatureEditor(QWidget):
    def __init__(self, changed: Callable[[tuple[Signature, ...]], None]) -> None:
        super().__init__()
        self._changed = changed
        self._signatures: tuple[Signature, ...] = ()
        self.listed = _short_list("Signatures", "")
        self.name = QLineEdit(placeholderText="Name, such as TP53 activity")
        self.genes = QLineEdit(placeholderText="Genes, such as CDKN1A, MDM2")
        self.name.setAccessibleName("Signature name")
        self.genes.setAccessibleName("Signature genes")
        self.genes.returnPressed.connect(self.add)
        actions = row(button("Add", self.add), button("Remove", self._remove))
        heading = Note("heading", "Own signatures")
        self.setLayout(column(heading, self.listed, self.name, self.genes, actions))
        self.setToolTip(tooltip("Score each patient by the mean log expression of some genes."))

    def show_signatures(self, signatures: tuple[Signature, ...]) -> None:
        self._signatures = signatures
        self.listed.clear()
        self.listed.addItems([f"{each.name}: {', '.join(each.genes)}" for each in signatures])
        self.listed.setCurrentRow(len(signatures) - 1)
        _fit(self.listed)

    def add(self) -> None:
        new = Signature.listing(self.name.text(), self.genes.text())
        if new.genes:
            self.name.clear()
            self.genes.clear()
            self._changed((*(each for each in self._signatures if each.name != new.name), new))

    def _remove(self) -> None:
        index = self.listed.currentRow()
        self._changed(tuple(each for at, each in enumerate(self._signatures) if at != index))


class ColumnTicks(QWidget):
    def __init__(self, title: str, help: str, changed: Callable[[tuple[str, ...]], None]) -> None:
        super().__init__()
        self.listed = _short_list(title, help)
        edited = partial(self._edited, changed)
        self.listed.itemChanged.connect(lambda _: edited())
        self.setLayout(column(Note("heading", title), self.listed))

    @property
    def _items(self) -> list[QListWidgetItem]:
        return [self.listed.item(index) for index in range(self.listed.count())]

    def show_columns(self, columns: Sequence[str], ticked: Sequence[str]) -> None:
        self.listed.blockSignals(True)
        if [item.text() for item in self._items] != list(columns):
            self.listed.clear()
            self.listed.addItems(columns)
        for item in self._items:
            item.setCheckState(Qt.CheckState(2 * (item.text() in ticked)))
        self.listed.blockSignals(False)
        _fit(self.listed)
        self.setVisible(bool(columns))

    def _edited(self, changed: Callable[[tuple[str, ...]], None]) -> None:
        ticked = (each for each in self._items if each.checkState() == Qt.CheckState.Checked)
        changed(tuple(each.text() for each in ticked))
