"""New patients, by a saved model. Needs no study."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from subtypist import pipeline
from subtypist.core.progress import Progress
from subtypist.errors import InputError
from subtypist.export import tables
from subtypist.figures import catalogue
from subtypist.narrative import warnings
from subtypist.narrative.calls import NO_CALL, calls_detail, calls_headline, describe_model
from subtypist.pipeline import Classification, Model
from subtypist.settings import Source
from subtypist.storage.files import MODEL_SUFFIX
from subtypist.storage.folders import whole_folder
from subtypist.storage.formats import MODEL_FILE
from subtypist.study import Input
from subtypist_gui.widgets import basics
from subtypist_gui.widgets.basics import button
from subtypist_gui.widgets.cohort_files import CohortFiles
from subtypist_gui.widgets.page import ResultPage
from subtypist_gui.workspace import Workspace

CLASSIFYING = "Classifying"


class ClassifyPage(ResultPage):
    title = "Classify"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._model: Model | None = None
        self._input = Input()
        self.result: Classification | None = None
        self.files = CohortFiles(self._classify)
        self.sheets = button(
            "Save a page for each patient…", self._save_sheets, "One PDF a patient."
        )
        self.calibration = button(
            "Save with this calibration…",
            self._save_calibration,
            "Save the model with what this cohort showed of its platform, so that single "
            "patients from it get surer calls.",
        )
        self.add_side(
            button("Open a model…", self.choose_model), self.sheets, self.calibration, self.files
        )

    def shows(self) -> object:
        return self._model, self._input, self.workspace.jobs.running(CLASSIFYING)

    def choose_model(self) -> None:
        if paths := basics.ask_to_open(self, "Open a model", MODEL_SUFFIX):
            self.open_model(paths[0])

    def open_model(self, path: Path) -> None:
        try:
            self._model = MODEL_FILE.load(path)
        except InputError as error:
            self.problem.say(str(error))
        else:
            self._classify(self._input.source)

    def take_files(self, paths: Sequence[Path]) -> bool:
        for path in paths:
            if path.suffix == MODEL_SUFFIX:
                self.open_model(path)
        if others := [path for path in paths if path.suffix != MODEL_SUFFIX]:
            self._classify(pipeline.with_files(self._input.source, others))
        return True

    def _classify(self, source: Source) -> None:
        model, pending = self._model, Input(source)
        self.workspace.jobs.cancel(CLASSIFYING)
        self._keep((pending, None))
        if model is None or not source.expression:
            return

        def work(progress: Progress) -> tuple[Input, Classification | None]:
            read = pending.read(progress, model.rma)
            try:
                return read, pipeline.classify_cohort(model, read.cohort) if read.cohort else None
            except InputError as error:
                return replace(read, problem=str(error), setting=error.setting), None

        self.workspace.jobs.start(CLASSIFYING, work, self._keep)

    def _keep(self, outcome: tuple[Input, Classification | None]) -> None:
        self._input, self.result = outcome
        self.refresh_if_changed()

    def refresh(self) -> None:
        model, result = self._model, self.result
        self.files.show_input(self._input)
        self.sheets.setEnabled(result is not None)
        self.calibration.setVisible(bool(result and result.calls.new_platform))
        if model is None:
            self.present(
                "Classify new patients with a saved model.", f"Drop a {MODEL_SUFFIX} file here."
            )
        elif result:
            self.present(
                calls_headline(result.calls),
                calls_detail(result.calls),
                notices=warnings.of_classification(result),
                figures=catalogue.of_classification(result),
                tables=tables.of_classification(result),
                subtypes=model.subtypes,
            )
        elif self._input.problem:
            self.present(NO_CALL, describe_model(model), problem=self._input.problem)
        elif self.workspace.jobs.running(CLASSIFYING):
            self.present("Classifying…", describe_model(model))
        else:
            self.present(
                "Now drop an expression table of one patient or many.", describe_model(model)
            )

    def _save_sheets(self) -> None:
        result = self.result
        if result and (folder := basics.ask_for_folder(self, "A folder for the patients' pages")):

            def write(progress: Progress) -> None:
                from subtypist.export.patient_sheets import save_patient_sheets

                with whole_folder(folder, adding=True) as draft:
                    save_patient_sheets(result.calls, draft, progress)

            self.workspace.save(folder, write)

    def _save_calibration(self) -> None:
        if self.result:
            self.save_model(self.result.calls.calibrated_model)
