"""The discovery cohort: its files, what was detected in them, and which patients count."""

from subtypist.export import tables
from subtypist.narrative import warnings
from subtypist.narrative.data import describe_cohort, problem_headline
from subtypist_gui.widgets.cohort_files import CohortFiles
from subtypist_gui.widgets.page import ResultPage
from subtypist_gui.workspace import READING, Workspace


class DataPage(ResultPage):
    title = "Data"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.files = CohortFiles(workspace.set_source)
        self.add_side(self.files)

    def shows(self) -> object:
        workspace = self.workspace
        return workspace.study.input, workspace.problem, workspace.jobs.running(READING)

    def refresh(self) -> None:
        given, failed = self.workspace.study.input, self.workspace.problem
        self.files.show_input(given)
        if given.cohort:
            self.present(
                *describe_cohort(given.cohort, given.scale),
                problem=str(failed or ""),
                notices=warnings.of_cohort(given.cohort),
                tables=tables.of_cohort(given.cohort) | dict(given.previews),
            )
        elif given.problem:
            self.present(
                problem_headline(given.setting), problem=given.problem, tables=dict(given.previews)
            )
        elif self.workspace.jobs.running(READING):
            self.present("Reading…")
        elif given.source.expression:
            self.present(
                "Reading was cancelled.", "Drop the files again, or choose them on the right."
            )
        else:
            self.present("Give an expression table.", "Drop it here, or choose it on the right.")
