"""How the subtypes differ in survival, alone and beside clinical factors, and who benefits."""

from dataclasses import replace

from subtypist.export import tables
from subtypist.figures import catalogue
from subtypist.narrative import outcomes, warnings
from subtypist.narrative.survival import survival_detail, survival_headline
from subtypist.narrative.treatment import sides_used
from subtypist.pipeline import Lookup, Prognosis, Subtyping, treatment_choices
from subtypist.settings import SurvivalSettings
from subtypist.settings.explain import Covariate
from subtypist_gui.widgets.covariates import CovariatePicker
from subtypist_gui.widgets.explaining_page import ExplainingPage
from subtypist_gui.widgets.settings_form import SettingsForm
from subtypist_gui.workspace import Workspace

# The table that goes with a figure.
TABLES = {
    "benefit": "Benefit",
    "arms": "Benefit",
    "response_benefit": "Response benefit",
    "response": "Response",
    "incidence": "Incidence",
    "survival": "Survival",
    "forest": "Cox",
}


class SurvivalPage(ExplainingPage):
    title = "Survival"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._offered: Subtyping | None = None
        self._lookup: Lookup | None = None
        self._answers: dict[str, tuple[str, str]] = {}
        self._presented = SurvivalSettings()
        self.form = SettingsForm(SurvivalSettings(), self._choose)
        self.covariates = CovariatePicker(self._set_covariates)
        self.add_side(self.form, self.covariates)
        self.figures.tabs.currentChanged.connect(self._follow_figure)

    def refresh(self) -> None:
        self._show_choices()
        analysis = self.explained()
        if analysis is None or analysis.prognosis is None:
            return
        subtyping, prognosis = analysis.subtyping, analysis.prognosis
        detail = "Add a clinical table on the Data page."
        if prognosis.survival:
            parts = (
                survival_detail(subtyping, prognosis),
                outcomes.restricted_sentence(subtyping, prognosis),
            )
            detail = " ".join(filter(None, parts))
        self._answers = outcomes.answers(subtyping, prognosis)
        self._answers["survival"] = survival_headline(subtyping, prognosis), detail
        self.present(
            *self._answers["survival"],
            notices=warnings.of_verdict(subtyping)
            + warnings.of_search(subtyping)
            + warnings.of_prognosis(prognosis, subtyping.subtypes),
            figures=catalogue.of_prognosis(subtyping, prognosis),
            tables=tables.of_prognosis(subtyping, prognosis),
            subtypes=subtyping.subtypes,
        )
        self._open_new_answer(prognosis)
        self._say_answer()

    def _open_new_answer(self, prognosis: Prognosis) -> None:
        """What was just asked for comes into view."""
        now, before = prognosis.settings, self._presented
        self._presented, key = now, ""
        if now.response and (now.response, now.responders) != (before.response, before.responders):
            key = "response_benefit" if prognosis.therapy.response_benefit else "response"
        if now.treatment and (now.treatment, now.treated, now.control) != (
            before.treatment,
            before.treated,
            before.control,
        ):
            key = "benefit" if prognosis.therapy.benefit else "response_benefit"
        if key:
            self.figures.choose(key)
            self._open_table(TABLES[key])
        elif now.restricted_months != before.restricted_months:
            self.figures.choose("survival")
            self._open_table("Restricted mean")

    def _follow_figure(self) -> None:
        self._say_answer()
        self._open_table(TABLES.get(self._figure, ""))

    @property
    def _figure(self) -> str:
        figure = self.figures.view.figure
        return figure.key if figure and self.figures.tabs.titles else ""

    def _say_answer(self) -> None:
        """The headline answers the question of the figure in view."""
        key = "benefit" if self._figure == "arms" else self._figure
        headline, detail = self._answers.get(key, self._answers["survival"])
        self.headline.say(headline)
        self.detail.say(detail)

    def _open_table(self, title: str) -> None:
        if title in self.tables.tabs.titles:
            self.tables.tabs.choose(title)

    def _show_choices(self) -> None:
        study = self.workspace.study
        subtyping = study.run.analysis.subtyping if study.run else None
        survival = subtyping.cohort.survival if subtyping else None
        if subtyping is not self._offered:
            self._offered, self._lookup = subtyping, subtyping.lookup() if subtyping else None
            self.covariates.offer(self._lookup.variables if self._lookup else {})
        self.covariates.setVisible(bool(survival or study.survival.response))
        self.covariates.show_covariates(study.survival.covariates)
        self.form.setEnabled(subtyping is not None)
        endpoints = [each.endpoint for each in subtyping.cohort.endpoints] if subtyping else []
        detected = {"outcome": survival.endpoint, "reference": "largest"} if survival else {}
        choices = treatment_choices(self._lookup, study.survival) if self._lookup else {}
        self.form.show_settings(
            study.survival,
            detected=detected | sides_used(study.analysis.prognosis if study.analysis else None),
            choices={"outcome": endpoints} | choices,
            subtypes=subtyping.subtypes if subtyping else None,
        )

    def _choose(self, chosen: SurvivalSettings) -> None:
        """One column's values mean nothing in another."""
        before = self.workspace.study.survival
        if chosen.treatment != before.treatment:
            chosen = replace(chosen, treated="", control="")
        if chosen.response != before.response:
            chosen = replace(chosen, responders="")
        self.workspace.choose(chosen)

    def _set_covariates(self, covariates: tuple[Covariate, ...]) -> None:
        self.workspace.choose(replace(self.workspace.study.survival, covariates=covariates))
