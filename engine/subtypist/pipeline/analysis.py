"""One whole analysis. The subtypes come first, so that the window can show them at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isnan
from typing import Any

from subtypist.characterize.comparison import Comparison
from subtypist.characterize.fit import HazardRatio
from subtypist.characterize.pooling import Pooled, pool
from subtypist.classify.model import Model
from subtypist.classify.panel import Panel
from subtypist.classify.training import too_small
from subtypist.cluster.evidence.sigclust import sigclust_of_pairs
from subtypist.core.cohort import Cohort
from subtypist.core.parallel import stream
from subtypist.core.progress import QUIET, Progress
from subtypist.core.software import Software
from subtypist.core.subtypes import Subtypes
from subtypist.pipeline.biology import Biology, study_biology
from subtypist.pipeline.by_hand import edited
from subtypist.pipeline.discover import at_k, discover
from subtypist.pipeline.panel import design_panel
from subtypist.pipeline.subtyping import Subtyping
from subtypist.pipeline.survival import Prognosis, study_survival
from subtypist.pipeline.validate import Validation, train_model, validate_cohort, with_prognosis
from subtypist.settings import BiologySettings, Settings, SurvivalSettings


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """`model` is None until `complete`, and also where fewer than two subtypes are large enough.
    `sigclust` has a p-value for each of the subtyping's pairs. `panel` restricts the classifier,
    and `lab_panel` has the few genes that a laboratory would measure, if they were asked for.
    `prognosis` and `biology` are None until `explain`. `software` lists what computed any part,
    the subtypes first."""

    subtyping: Subtyping
    software: tuple[Software, ...] = ()
    panel: tuple[str, ...] | None = None
    model: Model | None = None
    sigclust: tuple[float, ...] = ()
    validations: tuple[Validation, ...] = ()
    comparison: Comparison | None = None
    prognosis: Prognosis | None = None
    biology: Biology | None = None
    lab_panel: Panel | None = None

    @property
    def is_explained(self) -> bool:
        return self.prognosis is not None and self.biology is not None

    def is_complete(self, cohorts: Sequence[Cohort], survival: SurvivalSettings) -> bool:
        judged = [each.cohort for each in self.validations if not each.awaits(survival)]
        return bool(self.sigclust) and judged == list(cohorts)

    @property
    def poolable(self) -> list[tuple[Cohort, HazardRatio]]:
        """The validation cohorts in which the study's order of risk could be measured."""
        orders = (
            (each.cohort, each.prognosis and each.prognosis.order) for each in self.validations
        )
        return [
            (cohort, order.ratio) for cohort, order in orders if order and not isnan(order.ratio.p)
        ]

    @property
    def pooled(self) -> Pooled | None:
        return pool([ratio for _, ratio in self.poolable]) if len(self.poolable) > 1 else None

    @property
    def numbered_validations(self) -> list[tuple[str, Validation]]:
        """Each with the prefix of its files' names."""
        return [(f"validation{n}_", each) for n, each in enumerate(self.validations, start=1)]

    def adding(self, **results: Any) -> "Analysis":
        """With these fields, and with the running software credited if any of them is new."""
        if all(getattr(self, name) == result for name, result in results.items()):
            return self
        software = dict.fromkeys([*self.software, _running(self.subtyping)])
        return replace(self, software=tuple(software), **results)

    def regrouped(self, subtyping: Subtyping) -> "Analysis":
        """Other subtypes of the same data. Only what depends on the subtypes is dropped."""
        kept = Analysis(self.subtyping, self.software, self.panel, comparison=self.comparison)
        return kept.adding(subtyping=subtyping)

    def labelled_as(self, subtypes: Subtypes) -> "Analysis":
        """With other names and colours. Nothing is computed again, as results go by key."""
        subtypes.check()
        return replace(
            self,
            subtyping=replace(self.subtyping, subtypes=subtypes),
            model=self.model and self.model.labelled_as(subtypes),
            lab_panel=self.lab_panel and self.lab_panel.labelled_as(subtypes),
            validations=tuple(each.labelled_as(subtypes) for each in self.validations),
        )


def find_subtypes(cohort: Cohort, settings: Settings, progress: Progress = QUIET) -> Subtyping:
    """Discover the subtypes, then make any edits that the settings list."""
    share = 1 / (1 + len(settings.discover.edits))
    found = discover(cohort, settings.unedited, progress.part(0, share))
    return edited(found, settings, progress.part(share, 1))


def analyse(
    cohort: Cohort,
    settings: Settings,
    validation_cohorts: Sequence[Cohort] = (),
    progress: Progress = QUIET,
    panel: tuple[str, ...] | None = None,
) -> Analysis:
    """`begin`, then `complete`."""
    started = begin(cohort, settings, progress.part(0, 0.75), panel)
    return complete(started, validation_cohorts, progress.part(0.75, 1))


def begin(
    cohort: Cohort,
    settings: Settings,
    progress: Progress = QUIET,
    panel: tuple[str, ...] | None = None,
) -> Analysis:
    """The subtypes alone."""
    subtyping = find_subtypes(cohort, settings, progress)
    return Analysis(subtyping, (_running(subtyping),), panel)


def with_k(analysis: Analysis, k: int, progress: Progress = QUIET) -> Analysis:
    """Another computed k, or with 0 the recommended one."""
    return analysis.regrouped(at_k(analysis.subtyping, k, progress))


def complete(
    analysis: Analysis,
    cohorts: Sequence[Cohort] = (),
    progress: Progress = QUIET,
    survival: SurvivalSettings | None = None,
) -> Analysis:
    """Add whatever is still missing: the classifier, SigClust, and a validation in each cohort,
    which inherits the choices of `survival`."""
    subtyping, model, panel = analysis.subtyping, analysis.model, analysis.panel
    if model is None and subtyping.k - len(too_small(subtyping.labels, subtyping.subtypes)) > 1:
        model = train_model(subtyping, progress.part(0, 0.3, "Training the classifier"), panel)
    sigclust = analysis.sigclust or sigclust_of_pairs(
        subtyping.values(),
        subtyping.labels,
        stream(subtyping.seed, "sigclust"),
        progress.part(0.3, 0.6, "Testing pairs"),
    )
    done = {validation.cohort: validation for validation in analysis.validations}
    validations = tuple(
        done.get(cohort) or validate_cohort(subtyping, model, cohort, part, panel)
        for cohort, part in progress.part(0.6, 1, "Validating").each(cohorts)
    )
    inherited = survival or SurvivalSettings()
    validations = tuple(with_prognosis(each, subtyping, inherited) for each in validations)
    return analysis.adding(model=model, sigclust=sigclust, validations=validations)


def with_panel(analysis: Analysis, most: int, progress: Progress = QUIET) -> Analysis:
    """With a panel of at most so many genes."""
    subtyping, allowed = analysis.subtyping, analysis.panel
    stage = progress.part(0, 1, "Designing a panel")
    model = analysis.model or train_model(subtyping, stage.part(0, 0.25), allowed)
    panel = design_panel(subtyping, most, stage.part(0.25, 1), allowed, model)
    return analysis.adding(model=model, lab_panel=panel)


def explain(
    analysis: Analysis,
    survival: SurvivalSettings,
    biology: BiologySettings,
    progress: Progress = QUIET,
    *,
    strict: bool = False,
) -> Analysis:
    """Add survival and biology, or redo what these choices change. A choice that the data do not
    allow is an error if `strict`, and is otherwise skipped with a notice."""
    subtyping, prognosis, found = analysis.subtyping, analysis.prognosis, analysis.biology
    if prognosis is None or prognosis.settings != survival:
        prognosis = study_survival(subtyping, survival, strict=strict)
    if found is None or found.settings != biology:
        found = study_biology(subtyping, biology, progress, found, strict=strict)
    return analysis.adding(prognosis=prognosis, biology=found)


def _running(subtyping: Subtyping) -> Software:
    return Software.running(with_survival=subtyping.survival is not None)
