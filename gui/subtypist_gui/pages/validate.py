"""The study's subtypes in other cohorts."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtGui import QShowEvent

from subtypist import pipeline
from subtypist.export import tables
from subtypist.export.panel_tables import of_panel
from subtypist.figures import catalogue
from subtypist.narrative import warnings
from subtypist.narrative.calls import calls_basis
from subtypist.narrative.data import problem_headline
from subtypist.narrative.validation import (
    NOT_INHERITED,
    overall,
    validation_detail,
    validation_headline,
)
from subtypist.narrative.wording import sentences
from subtypist.pipeline import Analysis, Panel, Validation
from subtypist.settings import Source
from subtypist.study import Input
from subtypist_gui.widgets import basics
from subtypist_gui.widgets.basics import button, choice, fill, row
from subtypist_gui.widgets.cohort_files import CohortFiles
from subtypist_gui.widgets.gene_panel import GenePanel
from subtypist_gui.widgets.page import ResultPage
from subtypist_gui.workspace import Workspace


class ValidatePage(ResultPage):
    title = "Validate"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._index = 0
        self.cohorts = choice("Validation cohort", self._pick)
        self.files = CohortFiles(lambda source: workspace.set_validation(self._input, source))
        self.remove = button("Remove", lambda: workspace.set_validation(self._input, None))
        self.save = button(
            "Save the model…",
            self._save_model,
            "Save the classifier, with this cohort's calibration if it needed one, to classify new "
            "patients here or at another site. It holds no patient's data.",
        )
        add = button(
            "Add a cohort…", lambda: self.take_files(basics.ask_to_open(self, "Validation cohort"))
        )
        self.panel = GenePanel(workspace.design_panel, self.save_model)
        self._panel_shown: Panel | None = None
        self.add_side(self.cohorts, row(add, self.remove), self.save, self.panel, self.files)

    @property
    def _input(self) -> Input | None:
        inputs = self.workspace.study.validation_inputs
        return inputs[min(self._index, len(inputs) - 1)] if inputs else None

    @property
    def _validation(self) -> Validation | None:
        analysis, given = self.workspace.study.analysis, self._input
        done = analysis.validations if analysis and given else ()
        return next((each for each in done if given and each.cohort is given.cohort), None)

    def take_files(self, paths: Sequence[Path]) -> bool:
        """An expression file starts a new cohort; other files join the one shown."""
        fresh, given = pipeline.with_files(Source(()), paths), self._input
        if given and not (fresh.expression and (given.source.expression or given.cohort)):
            if paths and not (given.cohort and given.cohort.simulated):
                self.workspace.set_validation(given, pipeline.with_files(given.source, paths))
        elif paths:
            self._index = len(self.workspace.study.validation_inputs)
            self.workspace.set_validation(None, fresh)
        return True

    def shows(self) -> object:
        return super().shows(), self._validation is None and self.workspace.jobs.busy

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not self.workspace.jobs.busy:
            self.workspace.complete()

    def refresh(self) -> None:
        inputs, given = self.workspace.study.validation_inputs, self._input
        fill(self.cohorts, [each.name for each in inputs], inputs.index(given) if given else -1)
        for part in (self.cohorts, self.remove, self.files):
            part.setVisible(given is not None)
        self.files.show_input(given or Input())
        analysis = self.analysis_or_hint(given.problem if given else "")
        self.save.setEnabled(bool(analysis and analysis.model))
        self.panel.show_analysis(analysis)
        if analysis is None:
            return
        if given is None:
            hint = "Drop another cohort's expression and clinical tables here."
            self.present(
                "Do these subtypes hold in other patients?",
                hint,
                figures=catalogue.of_panel(analysis.lab_panel),
                tables=of_panel(analysis.lab_panel),
                subtypes=analysis.subtyping.subtypes,
            )
        elif given.problem:
            self.present(
                problem_headline(given.setting), problem=given.problem, tables=dict(given.previews)
            )
        elif self._validation and not self._validation.awaits(self.workspace.study.survival):
            self._show(analysis, self._validation)
        elif not (given.source.expression or given.cohort):
            self.present("Give this cohort's expression table.")
        elif self.workspace.jobs.busy:
            self.present("Classifying…")
        else:
            self.present("This cohort has not been classified yet.", "Press Run.")
        if analysis.lab_panel is not self._panel_shown:
            self._panel_shown = analysis.lab_panel
            self.figures.choose("panel")

    def _show(self, analysis: Analysis, validation: Validation) -> None:
        result, subtyping = validation.classification, analysis.subtyping
        notices = warnings.of_validation(validation, subtyping.subtypes)
        several = len(analysis.validations) > 1
        detail = [overall(analysis) * several, validation_detail(validation, subtyping.subtypes)]
        self.present(
            validation_headline(validation),
            "\n".join(filter(None, [*detail, calls_basis(result.calls) if result else ""])),
            problem="" if result else " ".join(sentences(notices)),
            notices=[each for each in notices if each.kind not in NOT_INHERITED] if result else (),
            figures=catalogue.of_validation(subtyping, validation, "validation_")
            | catalogue.of_validations(analysis)
            | catalogue.of_panel(analysis.lab_panel),
            tables=tables.of_validation(subtyping, validation)
            | (tables.of_validations(analysis) if several else {})
            | of_panel(analysis.lab_panel),
            subtypes=subtyping.subtypes,
        )

    def _pick(self, index: int) -> None:
        self._index = index
        self.invalidate()

    def _save_model(self) -> None:
        analysis, validation = self.workspace.study.analysis, self._validation
        if validation and validation.classification:
            self.save_model(validation.classification.calls.calibrated_model)
        elif analysis and analysis.model:
            self.save_model(analysis.model)
