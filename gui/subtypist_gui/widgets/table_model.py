"""A data frame for Qt's views. Sorting and searching are done by pandas, so that they stay fast."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from subtypist.export.display import cell_text, column_title, shown_columns
from subtypist.narrative.glossary import COLUMN_HELP
from subtypist_gui.widgets.basics import tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()


class TableModel(QAbstractTableModel):
    """`visible` holds the rows that pass the search, in the order shown."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.table = self.visible = pd.DataFrame()
        self.columns: list[str] = []
        self._colours: Mapping[str, str] = {}
        self._query = ""
        self._order: tuple[str, bool] | None = None

    def set_table(self, table: pd.DataFrame, colours: Mapping[str, str]) -> None:
        self.table, self._colours, self._order = table, colours, None
        self._arrange()

    def search(self, query: str) -> None:
        self._query = query.strip()
        self._arrange()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if 0 <= column < len(self.columns):
            self._order = self.columns[column], order == Qt.SortOrder.AscendingOrder
            self._arrange()

    def _arrange(self) -> None:
        self.beginResetModel()
        rows = self.table
        if self._query:
            found = np.zeros(len(rows), dtype=bool)
            for _, texts in rows.select_dtypes(exclude="float").items():
                found |= (
                    texts.astype(str).str.contains(self._query, case=False, regex=False).to_numpy()
                )
            rows = rows.loc[found]
        if self._order:
            name, ascending = self._order
            rows = rows.sort_values(name, ascending=ascending, kind="stable", key=_by_number)
        self.visible, self.columns = rows, shown_columns(rows)
        self._cells = {name: rows[name].to_numpy() for name in rows.columns}
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.visible)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in (Role.DisplayRole, Role.ToolTipRole, Role.DecorationRole):
            return None
        name = self.columns[index.column()]
        text = cell_text(self._cells, name, index.row())
        if role == Role.DecorationRole:
            coloured = name in ("subtype", "other", "nearest") and text in self._colours
            return QColor(self._colours[text]) if coloured else None
        return text if role == Role.DisplayRole else tooltip(text[:1000] if len(text) > 40 else "")

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical or section >= len(self.columns):
            return None
        name = self.columns[section]
        if role == Role.ToolTipRole:
            return tooltip(COLUMN_HELP.get(name, ""))
        return column_title(name) if role == Role.DisplayRole else None


def _by_number(values: "pd.Series[Any]") -> "pd.Series[Any]":
    """Clinical columns are text, but 9 should still come before 10."""
    if values.dtype != object:
        return values
    numbers = pd.to_numeric(values, errors="coerce")
    return numbers if numbers.count() == (values != "").sum() else values.astype(str)
