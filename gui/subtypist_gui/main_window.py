"""The one window: steps down the left, a page beside them, and progress below."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar, cast

from PySide6.QtCore import QByteArray, QSettings, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QListWidget, QMainWindow, QStackedWidget

from subtypist.core.software import preload
from subtypist.errors import InputError
from subtypist.settings import DiscoverSettings, PrepareSettings
from subtypist.storage.files import MODEL_SUFFIX, STUDY_SUFFIX
from subtypist.study import Study
from subtypist_gui import failures
from subtypist_gui.menus import Controls, add_menus
from subtypist_gui.pages.biology import BiologyPage
from subtypist_gui.pages.classify import ClassifyPage
from subtypist_gui.pages.compare import ComparePage
from subtypist_gui.pages.data import DataPage
from subtypist_gui.pages.discover import DiscoverPage
from subtypist_gui.pages.prepare import PreparePage
from subtypist_gui.pages.report import ReportPage
from subtypist_gui.pages.start import StartPage
from subtypist_gui.pages.survival import SurvivalPage
from subtypist_gui.pages.validate import ValidatePage
from subtypist_gui.study_actions import StudyActions
from subtypist_gui.widgets import basics
from subtypist_gui.widgets.basics import button, choice, column, fill, holder, row
from subtypist_gui.widgets.page import Page
from subtypist_gui.widgets.status import JobStatus
from subtypist_gui.workspace import RUNNING, Workspace

Kind = TypeVar("Kind", bound=Page)
STEPS: tuple[type[Page], ...] = (
    StartPage,
    DataPage,
    PreparePage,
    DiscoverPage,
    ComparePage,
    SurvivalPage,
    BiologyPage,
    ValidatePage,
    ReportPage,
    ClassifyPage,
)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.resize(QSize(1340, 720).boundedTo(self.screen().availableSize()))
        self.restoreGeometry(cast(QByteArray, QSettings().value("geometry", QByteArray())))
        self.workspace = workspace = Workspace(self)
        self.studies = StudyActions(self, workspace)
        self._pages: dict[type[Page], Page] = {}
        self._stack = QStackedWidget()
        self.steps = QListWidget()
        self.steps.setObjectName("steps")
        self.steps.setAccessibleName("Steps")
        self.steps.addItems([step.title for step in STEPS])
        self.steps.currentRowChanged.connect(
            lambda index: self._stack.setCurrentWidget(self.page(STEPS[index]))
        )
        self.run_button = button("Run", workspace.run, "Find subtypes (Ctrl+R)", role="primary")
        self.runs = choice("Runs", lambda index: workspace.switch_to(workspace.study.runs[index]))
        self.runs.setToolTip("Go back to an earlier run, with its data and settings")
        self.runs.setPlaceholderText("Earlier runs")
        side = holder(column(self.run_button, self.runs, self.steps))
        side.setFixedWidth(9 * max(self.fontMetrics().height(), 15))
        layout = row(side, self._stack)
        layout.setContentsMargins(10, 10, 10, 0)
        layout.setSpacing(14)
        self.setCentralWidget(holder(layout))
        self.status = JobStatus(workspace.jobs)
        self.setStatusBar(self.status)
        add_menus(
            Controls(
                self,
                workspace,
                self.studies,
                self.steps,
                run=self.run_button.click,
                open_example=self.open_example,
                choose_files=self.choose_files,
                choose_model=self.choose_model,
            )
        )

        self.studies.document.changed.connect(self._show_state)
        self.studies.opened.connect(self._show_opened)
        workspace.jobs.busy_changed.connect(self._show_state)
        workspace.jobs.failed.connect(self._job_failed)
        workspace.finished_run.connect(self._show_results)
        workspace.said.connect(lambda text: self.status.showMessage(text, 10_000))
        start = self.go_to(StartPage)
        start.wants_files.connect(self.choose_files)
        start.wants_example.connect(self.open_example)
        start.wants_study.connect(self.studies.open)
        start.wants_recovery.connect(lambda path: self.studies.open(path, recovering=True))
        start.wants_model.connect(self.choose_model)
        self._show_state()

    def page(self, kind: type[Kind]) -> Kind:
        """Pages are built when first needed, so that the window opens sooner."""
        if kind not in self._pages:
            self._pages[kind] = kind(self.workspace)
            self._stack.addWidget(self._pages[kind])
        page = self._pages[kind]
        assert isinstance(page, kind)
        return page

    def warm_up(self) -> None:
        """Load what the first steps need while the user is still reading the start page."""
        if self.isVisible():
            self.page(DataPage)
            self.workspace.jobs.quietly(preload)

    @property
    def current(self) -> Page:
        return self.page(STEPS[self.steps.currentRow()])

    def go_to(self, kind: type[Kind]) -> Kind:
        self.steps.setCurrentRow(STEPS.index(kind))
        return self.page(kind)

    def open_example(self) -> None:
        self.studies.begin(Study.example())

    def choose_files(self) -> None:
        if paths := basics.ask_to_open(self, "Choose the expression table and the clinical table"):
            self.open_files(paths)

    def choose_model(self) -> None:
        self.go_to(ClassifyPage).choose_model()

    def open_files(self, paths: Sequence[Path]) -> None:
        if studies := [path for path in paths if path.suffix == STUDY_SUFFIX]:
            self.studies.open(studies[0])
            return
        if any(path.suffix == MODEL_SUFFIX for path in paths):
            self.go_to(ClassifyPage)
        cohort = self.workspace.study.input.cohort
        try:
            if self.current.take_files(paths):
                return
            # Real data never joins the example's study.
            if not (cohort and cohort.simulated) or self.studies.begin(Study()):
                self.workspace.add_files(paths)
                self.go_to(DataPage)
        except InputError as error:
            failures.report(self, error)

    def _show_state(self) -> None:
        study, document = self.workspace.study, self.studies.document
        self.setWindowTitle(f"{document.path.stem if document.path else 'Untitled'}[*] – Subtypist")
        self.setWindowModified(document.unsaved)
        self.run_button.setEnabled(
            bool(study.input.cohort) and not self.workspace.jobs.running(RUNNING)
        )
        names, index = (
            [run.name for run in study.runs],
            study.runs.index(study.run) if study.run else -1,
        )
        if [self.runs.itemText(at) for at in range(self.runs.count())] != names:
            fill(self.runs, names, index)
        self.runs.setCurrentIndex(index)
        self.runs.setVisible(any(run is not study.run for run in study.runs))

    def _show_opened(self) -> None:
        study = self.workspace.study
        self.go_to(DiscoverPage if study.run else DataPage if study.input.cohort else StartPage)

    def _show_results(self) -> None:
        if isinstance(self.current, StartPage | DataPage | PreparePage):
            self.go_to(DiscoverPage)

    def _job_failed(self, kind: str, error: Exception) -> None:
        if kind != RUNNING or not isinstance(error, InputError):
            failures.report(self, error)
        else:
            self.workspace.update(self.workspace.study, error)
            if error.setting in DiscoverSettings.options():
                self.go_to(DiscoverPage)
            else:
                self.go_to(PreparePage if error.setting in PrepareSettings.options() else DataPage)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.open_files(
            [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.studies.may_leave():
            event.ignore()
            return
        QSettings().setValue("geometry", self.saveGeometry())
        self.workspace.jobs.close()
        self.studies.close()
