"""Tabs of figures and tabs of tables, each with copy and export."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QLineEdit, QTabBar, QTableView, QWidget

from subtypist.core.progress import Progress
from subtypist.core.subtypes import Subtypes
from subtypist.export import spreadsheets
from subtypist.figures.catalogue import TAB_TITLES, Figures
from subtypist.figures.marks import Figure
from subtypist_gui.widgets import basics
from subtypist_gui.widgets.basics import button, column, row
from subtypist_gui.widgets.table_model import TableModel
from subtypist_gui.workspace import Workspace

FIGURE_FORMATS = (".pdf", ".svg", ".png")
WIDEST_COLUMN = 520
WIDEST_SENTENCE = 4000


class Tabs(QTabBar):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setExpanding(False)
        self.setDrawBase(False)
        self.titles: list[str] = []

    @property
    def title(self) -> str:
        return self.titles[self.currentIndex()] if self.titles else ""

    def set_titles(self, titles: Iterable[str]) -> None:
        """Quietly, and staying on the same tab if it is still there."""
        current, self.titles = self.title, list(titles)
        self.blockSignals(True)
        while self.count():
            self.removeTab(0)
        for title in self.titles:
            self.addTab(title.replace("&", "&&"))
        self.setCurrentIndex(self.titles.index(current) if current in self.titles else 0)
        self.blockSignals(False)
        self.updateGeometry()

    def choose(self, title: str) -> None:
        self.setCurrentIndex(self.titles.index(title))


class FigureTabs(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        # Imported with the first page that draws, so that pyqtgraph does not delay the window.
        from subtypist_gui.widgets.figure_view import FigureView

        super().__init__()
        self._workspace = workspace
        self._figures: Figures = {}
        self.tabs, self.view = Tabs("Figures"), FigureView(workspace.selection)
        self.tabs.currentChanged.connect(self._show_current)
        tools = row(
            self.tabs,
            button(
                "Reset",
                self._show_current,
                "Undo zooming and turning. Scroll to zoom, drag to move.",
            ),
            button("Copy", self.copy, "Copy this figure as a picture."),
            button("Export…", self.export, "Save this figure as PDF, SVG or PNG."),
        )
        tools.setStretchFactor(self.tabs, 1)
        layout = column(tools, self.view)
        layout.setStretchFactor(self.view, 1)
        layout.setSpacing(3)
        self.setLayout(layout)

    def show_figures(self, figures: Figures) -> None:
        self._figures = figures
        self.tabs.set_titles(TAB_TITLES[key] for key in figures)
        self.setVisible(bool(figures))
        self._show_current()

    def choose(self, key: str) -> None:
        """Go to this figure, if it is there."""
        if key in self._figures:
            self.tabs.setCurrentIndex(list(self._figures).index(key))

    def _show_current(self) -> None:
        if self._figures:
            self.view.show_figure(list(self._figures.values())[self.tabs.currentIndex()]())

    def copy(self) -> None:
        QApplication.clipboard().setPixmap(self.view.grab())

    def export(self) -> None:
        figure = self.view.figure
        if figure and (path := basics.ask_to_save(self, figure.key, FIGURE_FORMATS)):

            def write(_: Progress, figure: Figure = figure) -> None:
                from subtypist.figures.render import save_figure

                save_figure(figure, path)

            self._workspace.save(path, write)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            # Later: Qt is going through every widget, and redrawing would delete some under it.
            QTimer.singleShot(0, self, self._show_current)


class TableTabs(QWidget):
    """A table whose first column is `sample` or `gene` shares its selection with the figures."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._tables: Mapping[str, pd.DataFrame] = {}
        self._colours: dict[str, str] = {}
        self._following = False
        self.tabs, self.model, self.view = Tabs("Tables"), TableModel(self), QTableView()
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the table")
        self.search.setMaximumWidth(160)
        self._set_up_view()
        self.tabs.currentChanged.connect(self._show_current)
        self.search.textChanged.connect(self.model.search)
        self.model.modelReset.connect(self._follow_selection)
        workspace.selection.changed.connect(self._follow_selection)
        tools = row(
            self.tabs,
            self.search,
            button("Copy", self.copy, "Copy the selected rows, or else all that are shown."),
            button("Export…", self.export, "Save the whole table as XLSX, CSV or TSV."),
        )
        tools.setStretchFactor(self.tabs, 1)
        layout = column(tools, self.view)
        layout.setSpacing(3)
        self.setLayout(layout)

    def _set_up_view(self) -> None:
        view, header = self.view, self.view.horizontalHeader()
        view.setModel(self.model)
        view.setAccessibleName("Table")
        view.setSortingEnabled(True)
        view.setAlternatingRowColors(True)
        view.setShowGrid(False)
        view.setWordWrap(False)
        view.setTabKeyNavigation(False)
        view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        view.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 7)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setResizeContentsPrecision(20)
        header.setHighlightSections(False)
        view.selectionModel().selectionChanged.connect(self._share_selection)
        QShortcut(
            QKeySequence.StandardKey.Copy,
            view,
            self.copy,
            context=Qt.ShortcutContext.WidgetShortcut,
        )

    def show_tables(
        self, tables: Mapping[str, pd.DataFrame], subtypes: Subtypes | None = None
    ) -> None:
        self._tables = tables
        self._colours = dict(zip(subtypes.names, subtypes.colours, strict=True)) if subtypes else {}
        self.tabs.set_titles(tables)
        self.setVisible(bool(tables))
        self._show_current()

    def _show_current(self) -> None:
        self.view.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.model.set_table(self._tables.get(self.tabs.title, pd.DataFrame()), self._colours)
        # A table of one column holds sentences, which need all the room.
        self.view.horizontalHeader().setMaximumSectionSize(
            WIDEST_SENTENCE if len(self.model.columns) == 1 else WIDEST_COLUMN
        )
        self.view.resizeColumnsToContents()
        for index in range(len(self.model.columns)):
            self.view.setColumnWidth(index, self.view.columnWidth(index) + 12)

    def copy(self) -> None:
        rows = self._selected_rows() or slice(None)
        table = spreadsheets.harmless(self.model.visible.iloc[rows])
        QApplication.clipboard().setText(table.to_csv(sep="\t", index=False))

    def export(self) -> None:
        table, title = self.model.table, self.tabs.title
        stem = title.lower().replace(" ", "_")
        if path := basics.ask_to_save(self, stem, spreadsheets.FORMATS[::-1]):
            self._workspace.save(path, lambda _: spreadsheets.save_table(table, path, title))

    def _selected_rows(self) -> list[int]:
        spans = self.view.selectionModel().selection()
        ranges = (
            range(spans.at(at).top(), spans.at(at).bottom() + 1) for at in range(spans.count())
        )
        return sorted({each for rows in ranges for each in rows})

    @property
    def _names(self) -> "pd.Series[str] | None":
        linked = self.model.columns[:1] in (["sample"], ["gene"])
        return self.model.visible.iloc[:, 0] if linked else None

    def _share_selection(self) -> None:
        if self._names is not None and not self._following:
            self._following = True
            self._workspace.selection.select(self._names.to_numpy()[self._selected_rows()])
            self._following = False

    def _follow_selection(self) -> None:
        if self._names is None or self._following:
            return
        rows = np.flatnonzero(self._names.isin(self._workspace.selection.names))
        selection = QItemSelection()
        for run in np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1) if len(rows) else ():
            selection.select(self.model.index(run[0], 0), self.model.index(run[-1], 0))
        flags = QItemSelectionModel.SelectionFlag
        self._following = True
        self.view.selectionModel().select(selection, flags.ClearAndSelect | flags.Rows)
        self._following = False
        if len(rows):
            self.view.scrollTo(self.model.index(rows[0], 0))
