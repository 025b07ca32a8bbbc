"""What `discover` returns."""

from dataclasses import dataclass

from subtypist import pipeline
from subtypist.api.arguments import required
from subtypist.core.notices import Notice
from subtypist.narrative import overview, warnings
from subtypist.narrative.subtypes import headline
from subtypist.pipeline import Model, Panel, Subtyping, Validation
from subtypist.study import Study


@dataclass(frozen=True, eq=False)
class Analysis:
    """A finished run, with the `study` that holds its data and settings."""

    study: Study

    def __repr__(self) -> str:
        return f"<Analysis of {self.subtyping.cohort.name!r}: {self.headline}>"

    @property
    def results(self) -> pipeline.Analysis:
        """Every stage's own record."""
        assert self.study.analysis
        return self.study.analysis

    @property
    def subtyping(self) -> Subtyping:
        """Has `k`, `verdict`, and each patient's `labels` and `confidence`."""
        return self.results.subtyping

    @property
    def model(self) -> Model | None:
        """None where fewer than two subtypes are large enough to learn."""
        return self.results.model

    @property
    def panel(self) -> Panel | None:
        """Has `genes` and its own `model`, if `discover` was asked for one."""
        return self.results.lab_panel

    @property
    def validations(self) -> tuple[Validation, ...]:
        """One for each validation cohort, in order."""
        return self.results.validations

    @property
    def headline(self) -> str:
        return headline(self.subtyping)

    @property
    def warnings(self) -> list[str]:
        """In words, the most severe first."""
        return overview.all_warnings(self.results)

    @property
    def notices(self) -> list[Notice]:
        """The discovery cohort's warnings as data: a kind, a severity and values."""
        return warnings.of_analysis(self.results)


def checked(analysis: object) -> Analysis:
    return required(analysis, Analysis, "analysis", "the result of api.discover or api.load_study")
