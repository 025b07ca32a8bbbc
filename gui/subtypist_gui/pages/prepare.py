"""Preprocessing: its settings, what each step did, and a look at the data's quality."""

from dataclasses import replace

from PySide6.QtGui import QShowEvent

from subtypist import pipeline
from subtypist.core.cohort import Cohort
from subtypist.core.progress import Progress
from subtypist.errors import InputError
from subtypist.export import tables
from subtypist.figures import catalogue
from subtypist.narrative import warnings
from subtypist.narrative.data import NOT_PREPARED, describe_preparation
from subtypist.pipeline import Quality
from subtypist.settings import PrepareSettings
from subtypist_gui.widgets.basics import Note, choice, fill
from subtypist_gui.widgets.page import ResultPage
from subtypist_gui.widgets.settings_form import SettingsForm
from subtypist_gui.workspace import Workspace

CHECKING = "Checking the data"


class PreparePage(ResultPage):
    title = "Prepare"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._checked: tuple[Cohort, PrepareSettings] | None = None
        self._outcome: Quality | InputError | None = None
        self._column = ""
        self.form = SettingsForm(PrepareSettings(), self._set_settings)
        self.colour_by = choice("Colour the components by", self._colour)
        self.add_side(Note("", "Colour the components by"), self.colour_by, self.form)

    def shows(self) -> object:
        study = self.workspace.study
        return study.input, study.settings.prepare

    def showEvent(self, event: QShowEvent) -> None:
        # Afresh each time, so that a check that was cancelled starts again.
        self.invalidate()

    def refresh(self) -> None:
        cohort, settings = self.workspace.study.input.cohort, self.workspace.study.settings.prepare
        columns = list(cohort.clinical.columns) if cohort else []
        outcome = self._outcome if self._checked == (cohort, settings) else None
        self._column = self._column if self._column in columns else ""
        fill(self.colour_by, ["—", *columns], ["", *columns].index(self._column))
        flagged = outcome.setting if isinstance(outcome, InputError) else ""
        self.form.show_settings(settings, columns, flagged=flagged)
        if cohort is None:
            self.analysis_or_hint()
        elif outcome is None:
            self.present("Checking the data…")
            self._check(cohort, settings)
        elif isinstance(outcome, InputError):
            self.present(NOT_PREPARED, problem=str(outcome))
        else:
            self._show(outcome)

    def _check(self, cohort: Cohort, settings: PrepareSettings) -> None:
        def check(progress: Progress) -> Quality | InputError:
            try:
                return pipeline.check_quality(cohort, settings, progress)
            except InputError as error:
                return error

        def keep(outcome: Quality | InputError) -> None:
            self._checked, self._outcome = (cohort, settings), outcome
            self.invalidate()

        self.workspace.jobs.start(CHECKING, check, keep)

    def _show(self, quality: Quality) -> None:
        prepared = quality.prepared
        self.present(
            *describe_preparation(prepared),
            notices=warnings.of_quality(quality),
            figures=catalogue.of_quality(quality, self._column),
            tables={
                "Steps": tables.preprocessing(prepared),
                "Removed genes": tables.removed_genes(prepared),
            },
        )

    def _colour(self, index: int) -> None:
        self._column = self.colour_by.itemText(index) if index else ""
        self.invalidate()

    def _set_settings(self, prepare: PrepareSettings) -> None:
        self.workspace.set_settings(replace(self.workspace.study.settings, prepare=prepare))
