"""The study and its runs. They are immutable: each change gives a new `Study`."""

from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from subtypist.core.cohort import Cohort
from subtypist.narrative.overview import attempts
from subtypist.pipeline import Analysis
from subtypist.settings import BiologySettings, Settings, SurvivalSettings
from subtypist.study.example import example_cohorts
from subtypist.study.inputs import Input
from subtypist.study.names import Seen, recognised, remembered


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """`key` is never changed nor used again. `name` is a label for the reader."""

    key: str
    name: str
    input: Input
    analysis: Analysis

    @property
    def settings(self) -> Settings:
        return self.analysis.subtyping.settings


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """`tried` describes every result that was ever shown, kept or not, for the report to own up
    to. `runs_made` counts the deleted runs too. `seen` has the subtypes of all of them, so that
    their names can return."""

    input: Input = field(default_factory=Input)
    validation_inputs: tuple[Input, ...] = ()
    settings: Settings = field(default_factory=Settings)
    survival: SurvivalSettings = field(default_factory=SurvivalSettings)
    biology: BiologySettings = field(default_factory=BiologySettings)
    runs: tuple[Run, ...] = ()
    runs_made: int = 0
    tried: tuple[str, ...] = ()
    seen: tuple[Seen, ...] = ()

    @classmethod
    def example(cls) -> "Study":
        discovery, validation = example_cohorts()
        return cls(Input(cohort=discovery), (Input(cohort=validation),))

    @property
    def run(self) -> Run | None:
        """The run made from today's data and settings. Any other is out of date."""
        fitting = (each for each in self.runs if each.input is self.input)
        return next((each for each in fitting if each.settings == self.settings), None)

    @property
    def paths(self) -> list[Path]:
        """Every input file and folder."""
        return [
            path for each in (self.input, *self.validation_inputs) for path in each.source.paths
        ]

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
        current = tuple(
            replace(each, prognosis=None) if each.prognosis and each.awaits(self.survival) else each
            for each in analysis.validations
            if each.cohort in cohorts
        )
        return (
            analysis if current == analysis.validations else replace(analysis, validations=current)
        )

    def with_run(self, source: Input, analysis: Analysis) -> "Study":
        names = (f"{analysis.subtyping.settings.origin}, run {number}" for number in count(1))
        name = next(each for each in names if each not in [run.name for run in self.runs])
        run = Run(f"run{self.runs_made + 1}", name, source, analysis)
        return replace(self.noting(analysis), runs=(*self.runs, run), runs_made=self.runs_made + 1)

    def with_changed(self, key: str, analysis: Analysis) -> "Study":
        runs = (replace(run, analysis=analysis) if run.key == key else run for run in self.runs)
        return replace(self.noting(analysis), runs=tuple(runs))

    def with_renamed(self, key: str, name: str) -> "Study":
        runs = (replace(run, name=name) if run.key == key else run for run in self.runs)
        return replace(self, runs=tuple(runs))

    def without(self, key: str) -> "Study":
        """It stays among the analyses tried."""
        return replace(self, runs=tuple(run for run in self.runs if run.key != key))

    def switched_to(self, run: Run) -> "Study":
        return replace(self, input=run.input, settings=run.settings)

    def noting(self, analysis: Analysis) -> "Study":
        tried = tuple(dict.fromkeys([*self.tried, *attempts(analysis)]))
        return replace(self, tried=tried, seen=remembered(self._history, analysis.subtyping))

    def recognising(self, analysis: Analysis) -> Analysis:
        """A new result, whose subtypes take the keys, names and colours that their patients had."""
        return replace(analysis, subtyping=recognised(self._history, analysis.subtyping))

    def keeping_reference(self, analysis: Analysis) -> "Study":
        """The reference is by default the largest subtype. Where another is the largest in a new
        result, the one that was shown last becomes the chosen reference."""
        old, new = self.runs[-1].analysis.subtyping if self.runs else None, analysis.subtyping
        if self.survival.reference or not (old and old.survival and new.survival):
            return self
        key = old.subtypes.keys[old.survival.reference]
        if key not in new.subtypes.keys or key == new.subtypes.keys[new.survival.reference]:
            return self
        return replace(self, survival=replace(self.survival, reference=key))

    @property
    def _history(self) -> tuple[Seen, ...]:
        """A study saved in format 1 or 2 has only its runs to go by."""
        return self.seen or tuple(Seen.of(run.analysis.subtyping) for run in self.runs)
