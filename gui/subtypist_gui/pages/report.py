"""The written report, and everything else that a paper needs, as files."""

from collections.abc import Callable
from pathlib import Path

import pandas as pd

from subtypist import pipeline
from subtypist.core.progress import Progress
from subtypist.export.folder import write_analysis, write_report
from subtypist.export.report import methods, sections
from subtypist.pipeline import Analysis, findings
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
            self.present(
                findings.headline(analysis.subtyping),
                "The report follows your choices on the Survival and Biology pages.",
                warnings=sections.warnings(analysis),
                tables={
                    "Analyses tried": pd.DataFrame({"analysis": self.workspace.study.tried}),
                    "Settings": methods.settings(analysis),
                    "Input files": methods.checksums(analysis),
                },
            )

    def _save(self, suffix: str) -> None:
        if path := basics.ask_to_save(self, "report", [suffix]):
            tried = self.workspace.study.tried
            self._write(path, lambda whole, part: write_report(whole, [path], part, tried))

    def _export(self) -> None:
        if folder := basics.ask_for_folder(self, "A folder for the results"):
            study = self.workspace.study
            sources = [each.source for each in (study.input, *study.validation_inputs)]
            inputs = [path for source in sources for path in source.paths]
            self._write(
                folder,
                lambda whole, part: write_analysis(
                    whole, folder, part, tried=study.tried, export_all=True, inputs=inputs
                ),
            )

    def _write(self, path: Path, write: Callable[[Analysis, Progress], None]) -> None:
        study = self.workspace.study
        if (analysis := study.analysis) is None:
            return

        def finish_and_write(progress: Progress) -> None:
            whole = pipeline.complete(analysis, study.validation_cohorts, progress.part(0, 0.1))
            whole = pipeline.explain(whole, study.survival, study.biology, progress.part(0.1, 0.2))
            write(whole, progress.part(0.2, 1))

        self.workspace.save(path, finish_and_write)
