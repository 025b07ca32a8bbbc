"""The controls that design a small gene panel, and save its model."""

from collections.abc import Callable

from PySide6.QtWidgets import QSpinBox, QWidget

from subtypist.narrative.panel import panel_headline
from subtypist.pipeline import Analysis, Model, Panel
from subtypist_gui.widgets.basics import Note, button, column, row, tooltip


class GenePanel(QWidget):
    def __init__(self, design: Callable[[int], None], save: Callable[[Model], None]) -> None:
        super().__init__()
        self._panel: Panel | None = None
        self.most = QSpinBox(minimum=4, maximum=300, value=50, suffix=" genes")
        self.most.setAccessibleName("Most genes in the panel")
        self.most.setToolTip(tooltip("The most that your laboratory can measure."))
        self.design = button(
            "Design",
            lambda: design(self.most.value()),
            "Find the fewest genes that call the subtypes about as well as the full model.",
        )
        self.result = Note("quiet")
        self.save = button(
            "Save the panel's model…",
            lambda: save(self._panel.model) if self._panel else None,
            "It classifies files that hold only the panel's genes.",
        )
        title = Note("", "A gene panel of at most")
        self.setLayout(column(title, row(self.most, self.design), self.result, self.save))

    def show_analysis(self, analysis: Analysis | None) -> None:
        self._panel = analysis.lab_panel if analysis else None
        self.setVisible(bool(analysis and analysis.model))
        self.result.say(panel_headline(self._panel) if self._panel else "")
        self.save.setVisible(self._panel is not None)
