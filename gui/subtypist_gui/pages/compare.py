"""Every method on the same data."""

from subtypist.export import tables
from subtypist.figures import catalogue
from subtypist.narrative.subtypes import COMPARISON_CAVEAT, comparison_headline
from subtypist_gui.widgets.basics import STRETCH, button, row
from subtypist_gui.widgets.page import ResultPage
from subtypist_gui.workspace import COMPARING, Workspace


class ComparePage(ResultPage):
    title = "Compare"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.start = button("Compare all methods", workspace.compare, role="primary")
        self.add_below_text(row(self.start, STRETCH))

    def shows(self) -> object:
        return super().shows(), self.workspace.jobs.running(COMPARING)

    def refresh(self) -> None:
        analysis, running = self.analysis_or_hint(), self.workspace.jobs.running(COMPARING)
        self.start.setVisible(bool(analysis and not analysis.comparison and not running))
        if analysis and analysis.comparison:
            self.present(
                comparison_headline(analysis.comparison),
                COMPARISON_CAVEAT,
                figures=catalogue.of_comparison(analysis.comparison, analysis.subtyping.level),
                tables={"Methods": tables.methods(analysis.comparison)},
            )
        elif analysis:
            self.present(
                "Comparing methods…" if running else "Would another method find the same groups?",
                "Runs every method on the same genes, at every number of groups.",
            )
