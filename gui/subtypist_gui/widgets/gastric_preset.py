"""The choice between the ELM-CC paper's two gene filters."""

from PySide6.QtWidgets import QCheckBox

from subtypist.settings.presets import GASTRIC
from subtypist_gui.widgets.basics import tooltip
from subtypist_gui.workspace import Workspace


class GastricPreset(QCheckBox):
    """Shown only while ELM-CC is set as published."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__("For gastric cancer")
        self._workspace = workspace
        self.setToolTip(
            tooltip(
                "Keep genes with a median absolute deviation above 1, as the paper did for its "
                "RNA-seq cohort of gastric cancer. For ovarian cancer it took 0.5."
            )
        )
        self.clicked.connect(self._choose)
        workspace.changed.connect(self._follow)
        self.hide()

    def _follow(self) -> None:
        preset = self._workspace.study.settings.published_as
        self.setVisible(preset in ("elm-cc", GASTRIC))
        self.setChecked(preset == GASTRIC)

    def _choose(self, gastric: bool) -> None:
        settings, preset = self._workspace.study.settings, GASTRIC if gastric else "elm-cc"
        self._workspace.set_settings(settings.with_preset(preset, as_published=True))
