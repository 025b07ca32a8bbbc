"""The written report, and everything else that a paper needs, as files."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from subtypist.core.progress import Progress
from subtypist.export import provenance
from subtypist.export.folder import write_report, write_study
from subtypist.narrative import methods, warnings
from subtypist.narrative.subtypes import headline
from subtypist.narrative.validation import overall
from subtypist.storage.files import STUDY_SUFFIX
from subtypist.study import Study
from subtypist.study.conduct import finish
from subtypist_gui.widgets import basics
from subtypist_gui.widgets.basics import STRETCH, button, row
from subtypist_gui.widgets.explaining_page import ExplainingPage
from subtypist_gui.workspace import Workspace


class ReportPage(ExplainingPage):
    title = "Report"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.pdf = button(
            "Save the report as PDF…", lambda: self._save(".pdf"), "For printing.", role="primary"
        )
        self.html = button(
            "Save as HTML…", lambda: self._save(".html"), "One file, for any web browser."
        )
        self.export = button(
            "Export all…",
            self._export,
            "A folder with the report, the model, one workbook of every table, and every figure "
            "as PDF, SVG and PNG with its source data.",
        )
        self.methods = basics.Note()
        self._actions = basics.holder(row(self.pdf, self.html, self.export, STRETCH))
        self.add_below_text(basics.column(self._actions, self.methods))

    def refresh(self) -> None:
        analysis = self.explained()
        self._actions.setVisible(self.workspace.study.run is not None)
        self.methods.say(f"Methods. {methods.paragraph(analysis)}" if analysis else "")
        if analysis:
            study = self.workspace.study
            done = analysis.is_complete(study.validation_cohorts, study.survival)
            judged = overall(analysis) if done else ""
            self.present(
                f"{judged} {headline(analysis.subtyping)}".strip(),
                "The report follows your choices on the Survival and Biology pages.",
                notices=warnings.of_every_cohort(analysis),
                tables={
                    "Analyses tried": pd.DataFrame({"analysis": study.tried}),
                    "Settings": provenance.settings(analysis),
                    "Input files": provenance.checksums(analysis),
                },
            )

    def _save(self, suffix: str) -> None:
        def write(study: Study, path: Path, progress: Progress) -> None:
            assert study.analysis
            write_report(study.analysis, [path], progress, study.tried)

        self._write(basics.ask_to_save(self, "report", [suffix]), write)

    def _export(self) -> None:
        def write(study: Study, folder: Path, progress: Progress) -> None:
            # A study in this folder may be the one that is open, so it stays where it is.
            studies = list(folder.glob(f"*{STUDY_SUFFIX}"))
            write_study(study, folder, progress, export_all=True, with_study=False, inputs=studies)

        self._write(basics.ask_for_folder(self, "A folder for the results"), write)

    def _write(self, path: Path | None, write: Callable[[Study, Path, Progress], None]) -> None:
        study = self.workspace.study
        if path is None or study.run is None:
            return

        def finish_and_write(progress: Progress) -> None:
            write(finish(study, progress.part(0, 0.2)), path, progress.part(0.2, 1))

        self.workspace.save(path, finish_and_write)
