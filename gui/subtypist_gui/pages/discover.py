"""The subtypes, the evidence for them, and the choice of method and k."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox

from subtypist.export import tables
from subtypist.figures import catalogue
from subtypist.narrative import warnings
from subtypist.narrative.subtypes import explanation, headline
from subtypist.settings import PUBLISHED, DiscoverSettings
from subtypist_gui.widgets.basics import tooltip
from subtypist_gui.widgets.by_hand import SplitAndMerge
from subtypist_gui.widgets.gastric_preset import GastricPreset
from subtypist_gui.widgets.page import ResultPage
from subtypist_gui.widgets.settings_form import SettingsForm
from subtypist_gui.workspace import Workspace


class DiscoverPage(ResultPage):
    title = "Discover"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.form = SettingsForm(DiscoverSettings(), self._set_settings)
        self.published = QCheckBox("As published")
        self.published.setToolTip(
            tooltip(
                "Use the paper's own settings, preprocessing included. They often suit other data "
                "badly. For CSISCN, ELM-CC, and consensus and spectral clustering."
            )
        )
        self.published.clicked.connect(self._set_preset)
        self.form.add_after("method", self.published)
        self.gastric = GastricPreset(workspace)
        self.form.add_after("method", self.gastric)
        self.by_hand = SplitAndMerge(workspace)
        self.add_side(self.form, self.by_hand)

    def refresh(self) -> None:
        study = self.workspace.study
        settings, cohort = study.settings, study.input.cohort
        problem, flagged = self.problem_with(DiscoverSettings)
        columns = list(cohort.clinical.columns) if cohort else []
        self.form.show_settings(settings.discover, columns, flagged=flagged)
        self.published.setEnabled(settings.discover.method in PUBLISHED)
        self.published.setChecked(settings.as_published)
        self.by_hand.show_subtyping(study.run.analysis.subtyping if study.run else None)
        if analysis := self.analysis_or_hint(problem):
            subtyping = analysis.subtyping
            self.present(
                headline(subtyping),
                explanation(subtyping),
                problem=problem,
                notices=warnings.of_subtypes(analysis),
                figures=catalogue.of_survival(subtyping)
                | catalogue.of_tree(subtyping)
                | catalogue.of_subtypes(subtyping)
                | catalogue.of_evidence(subtyping),
                tables=tables.of_subtypes(analysis),
                subtypes=subtyping.subtypes,
            )

    def _set_settings(self, discover: DiscoverSettings) -> None:
        settings = self.workspace.study.settings
        if settings.as_published and discover.method != settings.discover.method:
            changed = settings.with_preset(
                discover.method, as_published=discover.method in PUBLISHED
            )
        else:
            changed = replace(settings, discover=discover)
        self.workspace.set_settings(changed)

    def _set_preset(self, as_published: bool) -> None:
        settings = self.workspace.study.settings
        self.workspace.set_settings(
            settings.with_preset(settings.discover.method, as_published=as_published)
        )
