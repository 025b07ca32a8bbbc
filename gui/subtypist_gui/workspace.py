"""What the window is showing, and everything that the user can do to it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from subtypist import pipeline
from subtypist.core.progress import Progress
from subtypist.core.subtypes import Subtypes
from subtypist.errors import InputError
from subtypist.pipeline import Analysis, Subtyping
from subtypist.settings import BiologySettings, Settings, Source, SurvivalSettings
from subtypist.study import Input, Run, Study
from subtypist_gui.jobs import JobRunner
from subtypist_gui.selection import Selection

RUNNING = "Finding subtypes"
READING = "Reading"
COMPLETING = "Completing the analysis"
EXPLAINING = "Comparing the subtypes"
COMPARING = "Comparing methods"
DESIGNING = "Designing a panel"


class Workspace(QObject):
    """`problem` is why the last run could not be made; the page that owns its setting shows it."""

    changed = Signal()
    finished_run = Signal()
    said = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs = JobRunner(self)
        self.selection = Selection(self)
        self.study = Study()
        self._last_explained: object = None
        self.problem: InputError | None = None

    def update(self, study: Study, problem: InputError | None = None) -> None:
        self.study, self.problem = study, problem
        self.changed.emit()

    def start_over(self, study: Study) -> None:
        self.jobs.cancel()
        self.selection.select(())
        self.update(study)

    def add_files(self, paths: Sequence[Path]) -> None:
        self.set_source(pipeline.with_files(self.study.input.source, paths))

    def set_source(self, source: Source) -> None:
        pending = Input(source)
        self.jobs.cancel(RUNNING)
        self.jobs.cancel(READING)
        self.update(replace(self.study, input=pending, settings=self.study.settings.unedited))
        if source.expression:
            self.jobs.start(
                READING, pending.read, lambda read: self.update(replace(self.study, input=read))
            )

    def set_validation(self, old: Input | None, source: Source | None) -> None:
        """Add a cohort (no `old`), change one, or remove one (no `source`)."""
        self._swap_validation(old, Input(source) if source else None)
        self._read_validations()

    def _read_validations(self) -> None:
        """Read the first validation cohort that is still unread, and then the next."""
        cohort, inputs = self.study.input.cohort, self.study.validation_inputs
        pending = next((each for each in inputs if each.unread), None)

        def keep(read: Input) -> None:
            self._swap_validation(pending, read)
            self._read_validations()

        if pending:
            work = partial(pending.read, rma=cohort.expression.rma if cohort else None)
            self.jobs.start(f"{READING} a validation cohort", work, keep)

    def _swap_validation(self, old: Input | None, new: Input | None) -> None:
        inputs = [new if each is old else each for each in (*self.study.validation_inputs, None)]
        self.update(replace(self.study, validation_inputs=tuple(each for each in inputs if each)))
        self.complete()

    def set_settings(self, settings: Settings) -> None:
        """Edits by hand belong to one result, so other settings start without them."""
        run, settings = self.study.run, settings.unedited
        changed = replace(self.study, settings=settings)
        self.jobs.cancel(RUNNING)
        if run is None or changed.run or not _differs_only_in_computed_k(run, settings):
            self.update(changed)
            self.complete()
            return
        self.jobs.cancel(COMPLETING)

        def show(analysis: Analysis) -> None:
            if current := self.study.run:
                analysis = self.study.recognising(analysis)
                if current.analysis.subtyping.edits:
                    study = self.study.with_run(current.input, analysis)
                else:
                    study = self.study.with_changed(current.key, analysis)
                self.update(replace(study, settings=settings))
                self.complete()

        k = settings.discover.k
        self.jobs.start(RUNNING, lambda progress: pipeline.with_k(run.analysis, k, progress), show)

    def split(self, label: int, parts: int) -> None:
        self._edit(lambda subtyping, progress: pipeline.split(subtyping, label, parts, progress))

    def merge(self, one: int, other: int) -> None:
        self._edit(lambda subtyping, progress: pipeline.merge(subtyping, one, other, progress))

    def undo_edits(self) -> None:
        self.set_settings(self.study.settings)

    def _edit(self, change: Callable[[Subtyping, Progress], Subtyping]) -> None:
        """The result is a run of its own, so that the one before it is not lost."""
        if (run := self.study.run) is None:
            return

        def show(subtyping: Subtyping) -> None:
            study = replace(self.study, settings=subtyping.settings)
            self.update(
                study if study.run else study.with_run(run.input, run.analysis.regrouped(subtyping))
            )
            self.complete()

        self.jobs.start(RUNNING, partial(change, run.analysis.subtyping), show)

    def run(self) -> None:
        source, settings = self.study.input, self.study.settings
        cohort = source.cohort

        def show(analysis: Analysis | None) -> None:
            study = self.study
            if analysis:
                analysis = study.recognising(analysis)
                study = study.keeping_reference(analysis).with_run(source, analysis)
            self.update(study)
            self.finished_run.emit()
            self._read_validations()
            self.complete()

        if self.study.run:
            show(None)
        elif cohort:
            self.jobs.start(
                RUNNING, lambda progress: pipeline.begin(cohort, settings, progress), show
            )

    def switch_to(self, run: Run) -> None:
        self.jobs.cancel(RUNNING)
        self.jobs.cancel(READING)
        self.update(self.study.switched_to(run))
        self.complete()

    def complete(self) -> None:
        """Follow the subtypes with the slower parts: classifier, pairwise tests, validations."""
        analysis, cohorts = self.study.analysis, self.study.validation_cohorts
        survival = self.study.survival
        if analysis is None or analysis.is_complete(cohorts, survival):
            return

        def keep(done: Analysis) -> None:
            self.amend(
                done.subtyping,
                lambda now: now.adding(
                    model=done.model, sigclust=done.sigclust, validations=done.validations
                ),
            )

        self.jobs.start(
            COMPLETING,
            lambda progress: pipeline.complete(analysis, cohorts, progress, survival),
            keep,
        )

    def choose(self, choices: SurvivalSettings | BiologySettings) -> None:
        """The page that shows them asks for the results, by `explain`."""
        if isinstance(choices, SurvivalSettings):
            self.update(replace(self.study, survival=choices))
            self.complete()
        else:
            self.update(replace(self.study, biology=choices))

    def explain(self) -> None:
        """Work out survival and biology, as far as today's choices have changed them."""
        run, survival, biology = self.study.run, self.study.survival, self.study.biology
        if run is None or self._explaining == (run.analysis.subtyping, survival, biology):
            return

        def keep(done: Analysis) -> None:
            self.amend(
                done.subtyping,
                lambda now: now.adding(prognosis=done.prognosis, biology=done.biology),
            )

        self.jobs.start(
            EXPLAINING, partial(pipeline.explain, run.analysis, survival, biology), keep
        )
        self._last_explained = run.analysis.subtyping, survival, biology

    @property
    def _explaining(self) -> object:
        return self._last_explained if self.jobs.running(EXPLAINING) else None

    def rename_subtypes(self, subtypes: Subtypes) -> None:
        if run := self.study.run:
            self.update(self.study.with_changed(run.key, run.analysis.labelled_as(subtypes)))
            # A job begun under the old names can no longer find its run.
            self.complete()

    def compare(self) -> None:
        if self.study.analysis is None:
            return
        subtyping = self.study.analysis.subtyping

        def keep(comparison: pipeline.Comparison) -> None:
            # By the prepared data, not the subtyping: k may have been changed meanwhile.
            for run in self.study.runs:
                if run.analysis.subtyping.prepared is subtyping.prepared:
                    self.amend(
                        run.analysis.subtyping, lambda now: now.adding(comparison=comparison)
                    )

        self.jobs.start(COMPARING, partial(pipeline.compare_methods, subtyping), keep)

    def design_panel(self, most: int) -> None:
        def keep(done: Analysis) -> None:
            self.amend(done.subtyping, lambda now: now.adding(lab_panel=done.lab_panel))

        if analysis := self.study.analysis:
            self.jobs.start(DESIGNING, partial(pipeline.with_panel, analysis, most), keep)

    def amend(self, subtyping: Subtyping, change: Callable[[Analysis], Analysis]) -> None:
        """Change the run that has these subtypes, if there still is one."""
        for run in self.study.runs:
            if run.analysis.subtyping is subtyping:
                self.update(self.study.with_changed(run.key, change(run.analysis)), self.problem)

    def save(self, path: Path, write: Callable[[Progress], object]) -> None:
        self.jobs.start(f"Saving {path.name}", write, lambda _: self.said.emit(f"Saved {path}"))


def _differs_only_in_computed_k(run: Run, settings: Settings) -> bool:
    old, new = run.settings.discover, settings.discover
    computed = (0, *run.analysis.subtyping.ks)
    return (
        replace(settings, discover=replace(new, k=old.k)) == run.settings.unedited
        and new.k in computed
        and max(old.k, new.k) <= old.max_k
    )
