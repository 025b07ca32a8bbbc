"""How the subtypes differ in survival, alone and beside clinical factors."""

from dataclasses import replace

from subtypist.export import tables
from subtypist.figures import catalogue
from subtypist.narrative import warnings
from subtypist.narrative.survival import survival_detail, survival_headline
from subtypist.pipeline import Subtyping
from subtypist.settings import SurvivalSettings
from subtypist.settings.explain import Covariate
from subtypist_gui.widgets.covariates import CovariatePicker
from subtypist_gui.widgets.explaining_page import ExplainingPage
from subtypist_gui.widgets.settings_form import SettingsForm
from subtypist_gui.workspace import Workspace


class SurvivalPage(ExplainingPage):
    title = "Survival"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._offered: Subtyping | None = None
        self.form = SettingsForm(SurvivalSettings(), workspace.choose)
        self.covariates = CovariatePicker(self._set_covariates)
        self.add_side(self.form, self.covariates)

    def refresh(self) -> None:
        self._show_choices()
        analysis = self.explained()
        if analysis is None or analysis.prognosis is None:
            return
        subtyping, prognosis = analysis.subtyping, analysis.prognosis
        detail = survival_detail(subtyping, prognosis)
        self.present(
            survival_headline(subtyping, prognosis),
            detail if prognosis.survival else "Add a clinical table on the Data page.",
            notices=warnings.of_verdict(subtyping)
            + warnings.of_search(subtyping)
            + warnings.of_prognosis(prognosis, subtyping.subtypes),
            figures=catalogue.of_prognosis(subtyping, prognosis),
            tables=tables.of_prognosis(subtyping, prognosis),
            subtypes=subtyping.subtypes,
        )

    def _show_choices(self) -> None:
        study = self.workspace.study
        subtyping = study.run.analysis.subtyping if study.run else None
        survival = subtyping.cohort.survival if subtyping else None
        if subtyping is not self._offered:
            self._offered = subtyping
            self.covariates.offer(subtyping.lookup().variables if subtyping and survival else {})
        self.covariates.show_covariates(study.survival.covariates)
        self.form.setEnabled(subtyping is not None)
        endpoints = [each.endpoint for each in subtyping.cohort.endpoints] if subtyping else []
        self.form.show_settings(
            study.survival,
            detected={"outcome": survival.endpoint, "reference": "largest"} if survival else {},
            choices={"outcome": endpoints},
            subtypes=subtyping.subtypes if subtyping else None,
        )

    def _set_covariates(self, covariates: tuple[Covariate, ...]) -> None:
        self.workspace.choose(replace(self.workspace.study.survival, covariates=covariates))
