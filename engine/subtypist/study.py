"""A study: its cohorts, its settings, and every run made in it. Each change gives a new `Study`."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count

import pandas as pd

from subtypist import pipeline
from subtypist.core.cohort import Cohort, RmaReference
from subtypist.core.progress import Progress
from subtypist.core.subtypes import Subtypes
from subtypist.errors import InputError
from subtypist.pipeline import Analysis
from subtypist.pipeline.explanation import attempts
from subtypist.pipeline.renaming import follow
from subtypist.settings import BiologySettings, Settings, Source, SurvivalSettings
from subtypist.storage.archive import Format


@dataclass(frozen=True, eq=False)
class Input:
    """Files and what came of reading them: a cohort, or a problem and the setting to settle it.
    The last four fields show what is in the files, to help with settling it."""

    source: Source = field(default_factory=lambda: Source(()))
    cohort: Cohort | None = None
    problem: str = ""
    setting: str = ""
    previews: tuple[tuple[str, pd.DataFrame], ...] = ()
    clinical_columns: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    clinical_sheets: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return (
            self.cohort.name
            if self.cohort
            else ", ".join(each.name for each in self.source.expression)
        )

    @property
    def unread(self) -> bool:
        return bool(self.source.expression) and not (self.cohort or self.problem)

    @cached_property
    def scale(self) -> str:
        return pipeline.settled_scale(self.cohort) if self.cohort else ""

    def read(self, progress: Progress, rma: RmaReference | None = None) -> "Input":
        source = self.source
        seen = Input(
            source,
            previews=pipeline.previews(source),
            sheets=pipeline.sheets(source.expression),
            clinical_sheets=pipeline.sheets(source.clinical),
        )
        try:
            cohort = pipeline.load(source, progress, rma=rma)
            pipeline.settled_scale(cohort)
            return replace(seen, cohort=cohort)
        except InputError as error:
            columns = pipeline.clinical_columns(source)
            return replace(
                seen, problem=str(error), setting=error.setting, clinical_columns=columns
            )


@dataclass(frozen=True, eq=False)
class Run:
    name: str
    input: Input
    analysis: Analysis

    @property
    def settings(self) -> Settings:
        return self.analysis.subtyping.discovery.settings


@dataclass(frozen=True, eq=False)
class Study:
    """`tried` describes every result that was ever shown, kept or not, for the report to own up
    to."""

    input: Input = field(default_factory=Input)
    validation_inputs: tuple[Input, ...] = ()
    settings: Settings = field(default_factory=Settings)
    runs: tuple[Run, ...] = ()
    tried: tuple[str, ...] = ()
    survival: SurvivalSettings = field(default_factory=SurvivalSettings)
    biology: BiologySettings = field(default_factory=BiologySettings)

    @classmethod
    def example(cls) -> "Study":
        discovery, validation = pipeline.example_cohorts()
        return cls(Input(cohort=discovery), (Input(cohort=validation),))

    @property
    def run(self) -> Run | None:
        """The run made from today's data and settings. Any other is out of date."""
        fitting = (each for each in self.runs if each.input is self.input)
        return next((each for each in fitting if each.settings == self.settings), None)

    @property
    def validation_cohorts(self) -> list[Cohort]:
        return [each.cohort for each in self.validation_inputs if each.cohort]

    @property
    def analysis(self) -> Analysis | None:
        """The current run's results, less those whose validation cohort or choices have changed."""
        if self.run is None:
            return None
        analysis, cohorts = self.run.analysis, self.validation_cohorts
        if analysis.prognosis and analysis.prognosis.settings != self.survival:
            analysis = replace(analysis, prognosis=None)
        if analysis.biology and analysis.biology.settings != self.biology:
            analysis = replace(analysis, biology=None)
        current = tuple(each for each in analysis.validations if each.cohort in cohorts)
        return (
            analysis if current == analysis.validations else replace(analysis, validations=current)
        )

    def with_run(self, source: Input, analysis: Analysis) -> "Study":
        names = (f"{analysis.subtyping.discovery.origin}, run {number}" for number in count(1))
        name = next(each for each in names if each not in [run.name for run in self.runs])
        return replace(self, runs=(*self.runs, Run(name, source, analysis))).noting(analysis)

    def with_changed(self, run: Run, analysis: Analysis) -> "Study":
        runs = tuple(replace(run, analysis=analysis) if each is run else each for each in self.runs)
        return replace(self, runs=runs).noting(analysis)

    def with_renamed(self, run: Run, name: str) -> "Study":
        runs = tuple(replace(run, name=name) if each is run else each for each in self.runs)
        return replace(self, runs=runs)

    def without(self, run: Run) -> "Study":
        """The run stays among the analyses tried."""
        return replace(self, runs=tuple(each for each in self.runs if each is not run))

    def with_subtypes(self, run: Run, new: Subtypes) -> "Study":
        """Other names or colours for a run's subtypes."""
        old = run.analysis.subtyping.subtypes
        return replace(
            self.with_changed(run, pipeline.renamed(run.analysis, new)),
            survival=follow(self.survival, old, new),
            biology=follow(self.biology, old, new),
        )

    def switched_to(self, run: Run) -> "Study":
        return replace(self, input=run.input, settings=run.settings)

    def noting(self, analysis: Analysis) -> "Study":
        return replace(self, tried=tuple(dict.fromkeys([*self.tried, *attempts(analysis)])))


STUDY_FILE = Format("Subtypist study", version=1, content=Study, largest=64_000_000_000)
