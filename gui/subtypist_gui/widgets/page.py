"""What every step's page has: its answer in a sentence, then figures, then tables."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QSplitter, QWidget

from subtypist.core.notices import Notice
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import count
from subtypist.figures.catalogue import Figures
from subtypist.figures.marks import shorten
from subtypist.narrative.wording import sentences
from subtypist.pipeline import Analysis, Model
from subtypist.settings import SettingsGroup
from subtypist.storage.files import MODEL_SUFFIX
from subtypist.storage.formats import MODEL_FILE
from subtypist_gui.widgets import basics
from subtypist_gui.widgets.basics import STRETCH, Note, column, holder, row
from subtypist_gui.widgets.results import FigureTabs, TableTabs
from subtypist_gui.workspace import RUNNING, Workspace

SIDE_WIDTH_IN_LINES = 16
WARNING_LETTERS = 260


class Page(QWidget):
    """Redraws itself by `refresh`, and only when it is in view and what it `shows` has changed."""

    title = ""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self._shown: object = self
        workspace.changed.connect(self.refresh_if_changed)
        workspace.jobs.busy_changed.connect(self.refresh_if_changed)

    def shows(self) -> object:
        workspace, study = self.workspace, self.workspace.study
        return study, workspace.problem, not study.analysis and workspace.jobs.running(RUNNING)

    def refresh(self) -> None:
        """Show the workspace as it now is."""

    def take_files(self, paths: Sequence[Path]) -> bool:
        """Use dropped files, or leave them (False) for the discovery cohort."""
        return False

    def refresh_if_changed(self) -> None:
        if self.isVisible() and self.shows() != self._shown:
            self._shown = self.shows()
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh_if_changed()

    def invalidate(self) -> None:
        self._shown = self
        self.refresh_if_changed()


class _Splitter(QSplitter):
    """Asks for no more than it needs, so that a page scrolls only on a screen too small for it."""

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()


def _scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setWidget(holder(layout))
    return area


class ResultPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.headline, self.detail = Note("headline"), Note("quiet")
        self.problem, self.warnings = Note("problem"), Note("warning")
        self.figures, self.tables = FigureTabs(workspace), TableTabs(workspace)
        self._splitter = _Splitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self._splitter.addWidget(self.figures)
        self._splitter.addWidget(self.tables)
        self._splitter.setSizes([710, 290])
        self._splitter.setHandleWidth(8)
        main = self._main = column(
            self.headline, self.detail, self.problem, self.warnings, self._splitter
        )
        main.setStretchFactor(self._splitter, 1)
        main.addStretch(0)
        self._columns = row(_scrolling(main))
        self._columns.setSpacing(12)
        self.setLayout(self._columns)

    def add_below_text(self, actions: QLayout) -> None:
        self._main.insertLayout(self._main.indexOf(self._splitter), actions)

    def add_side(self, *parts: QWidget | QLayout) -> None:
        """The page's settings and actions, down the right."""
        layout = column(*parts, STRETCH)
        layout.setContentsMargins(0, 0, 4, 0)
        side = _scrolling(layout)
        side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        side.setFixedWidth(SIDE_WIDTH_IN_LINES * max(self.fontMetrics().height(), 15))
        self._columns.addWidget(side)

    def present(
        self,
        headline: str,
        detail: str = "",
        *,
        problem: str = "",
        notices: Sequence[Notice] = (),
        figures: Figures | None = None,
        tables: Mapping[str, pd.DataFrame] | None = None,
        subtypes: Subtypes | None = None,
    ) -> None:
        self.headline.say(headline)
        self.detail.say(detail)
        self.problem.say(problem)
        warnings = sentences(notices)
        tables, shown = dict(tables or {}), "\n".join(warnings)
        if len(shown) > WARNING_LETTERS or len(warnings) > 2:
            tables["Warnings"] = pd.DataFrame({"warning": warnings})
            first, total = shorten(warnings[0], WARNING_LETTERS), count(len(warnings), "warning")
            shown = f"{first} The Warnings table below has {total} in full."
        self.warnings.say(shown)
        self._splitter.setVisible(bool(figures or tables))
        self.figures.show_figures(figures or {})
        self.tables.show_tables(tables, subtypes)
        self._splitter.refresh()

    def save_model(self, model: Model) -> None:
        """Ask where, and save it."""
        if path := basics.ask_to_save(self, "model", [MODEL_SUFFIX]):
            self.workspace.save(path, lambda _: MODEL_FILE.save(model, path))

    def problem_with(self, settings: type[SettingsGroup]) -> tuple[str, str]:
        """The last run's problem and the setting behind it, if that is one of these."""
        problem = self.workspace.problem
        mine = problem and problem.setting in settings.options()
        return (str(problem), problem.setting) if problem and mine else ("", "")

    def analysis_or_hint(self, problem: str = "") -> Analysis | None:
        """The current results; without any, say on the page how to get some."""
        study = self.workspace.study
        if study.analysis is None:
            if self.workspace.jobs.running(RUNNING):
                hint = "Finding subtypes…", ""
            elif study.input.cohort is None:
                hint = "No data yet.", "Give an expression table on the Data page."
            elif study.runs:
                hint = (
                    "The results are out of date.",
                    "The data or settings have changed. Press Run.",
                )
            else:
                hint = "Press Run to find subtypes.", "The default settings suit most cohorts."
            self.present(*hint, problem=problem)
        return study.analysis
