"""One whole analysis. The subtypes come first, so that the window can show them at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from subtypist.classify.model import Model
from subtypist.classify.training import too_small
from subtypist.cluster.evidence.sigclust import sigclust_p
from subtypist.core.cohort import Cohort
from subtypist.core.parallel import stream
from subtypist.core.progress import QUIET, Progress
from subtypist.core.words import listing
from subtypist.pipeline.biology import Biology, study_biology
from subtypist.pipeline.comparison import Comparison
from subtypist.pipeline.discovery import discover
from subtypist.pipeline.findings import cohort_warnings, subtyping_warnings
from subtypist.pipeline.prognosis import Prognosis, study_survival
from subtypist.pipeline.subtyping import Subtyping, subtype
from subtypist.pipeline.validation import Validation, train_model, validate
from subtypist.settings import BiologySettings, Settings, SurvivalSettings

SIGCLUST_SIMULATIONS = 199
SIGCLUST_PATIENTS = 300
SIGCLUST_PAIRS = 190


@dataclass(frozen=True, eq=False)
class Analysis:
    """`model` is None until `complete`, and also where fewer than two subtypes are large enough.
    `sigclust` has a p-value for each of the subtyping's pairs. `panel` restricts the classifier.
    `prognosis` and `biology` are None until `explain`."""

    subtyping: Subtyping
    panel: tuple[str, ...] | None = None
    model: Model | None = None
    sigclust: tuple[float, ...] = ()
    validations: tuple[Validation, ...] = ()
    comparison: Comparison | None = None
    prognosis: Prognosis | None = None
    biology: Biology | None = None

    @property
    def is_explained(self) -> bool:
        return self.prognosis is not None and self.biology is not None

    def is_complete(self, cohorts: Sequence[Cohort]) -> bool:
        return bool(self.sigclust) and [each.cohort for each in self.validations] == list(cohorts)

    @property
    def numbered_validations(self) -> list[tuple[str, Validation]]:
        """Each with the prefix of its files' names."""
        return [(f"validation{n}_", each) for n, each in enumerate(self.validations, start=1)]

    @property
    def warnings(self) -> list[str]:
        found = [*cohort_warnings(self.subtyping.cohort), *subtyping_warnings(self.subtyping)]
        if self.model and self.panel:
            known = {gene.casefold() for gene in self.subtyping.discovery.prepared.genes}
            if absent := [gene for gene in self.panel if gene.casefold() not in known]:
                found.append(f"Genes of the list that the cohort lacks: {listing(absent)}.")
        return found


def begin(
    cohort: Cohort,
    settings: Settings,
    progress: Progress = QUIET,
    panel: tuple[str, ...] | None = None,
) -> Analysis:
    discovery = discover(cohort, settings, progress.part(0, 0.85))
    return Analysis(subtype(discovery, progress.part(0.85, 1, "Comparing survival")), panel)


def with_k(analysis: Analysis, k: int, progress: Progress = QUIET) -> Analysis:
    """Another computed k, or with 0 the recommended one. Only what depends on the subtypes is
    dropped."""
    discovery = analysis.subtyping.discovery
    settings = replace(discovery.settings, discover=replace(discovery.settings.discover, k=k))
    subtyping = subtype(replace(discovery, settings=settings), progress)
    return Analysis(subtyping, analysis.panel, comparison=analysis.comparison)


def complete(
    analysis: Analysis, cohorts: Sequence[Cohort] = (), progress: Progress = QUIET
) -> Analysis:
    """Add whatever is still missing: the classifier, SigClust, and a validation in each cohort."""
    subtyping, model = analysis.subtyping, analysis.model
    large = subtyping.k - len(too_small(subtyping.labels, subtyping.subtypes))
    if model is None and large > 1:
        model = train_model(
            subtyping, progress.part(0, 0.3, "Training the classifier"), analysis.panel
        )
    sigclust = analysis.sigclust or _sigclust(subtyping, progress.part(0.3, 0.6, "Testing pairs"))
    done = {id(validation.cohort): validation for validation in analysis.validations}
    validations = []
    for cohort, part in progress.part(0.6, 1, "Validating").each(cohorts):
        if id(cohort) in done:
            validations.append(done[id(cohort)])
        elif model is None:
            refusal = "There is no classifier: fewer than two subtypes have enough patients."
            validations.append(Validation(cohort, refusal=refusal))
        else:
            validations.append(validate(subtyping, model, cohort, part, analysis.panel))
    return replace(analysis, model=model, sigclust=sigclust, validations=tuple(validations))


def explain(
    analysis: Analysis,
    survival: SurvivalSettings,
    biology: BiologySettings,
    progress: Progress = QUIET,
    *,
    strict: bool = False,
) -> Analysis:
    """Add survival and biology, or redo what these choices change. A choice that the data do not
    allow is an error if `strict`, and is otherwise skipped with a warning."""
    subtyping, prognosis, found = analysis.subtyping, analysis.prognosis, analysis.biology
    if prognosis is None or prognosis.settings != survival:
        prognosis = study_survival(subtyping, survival, strict=strict)
    if found is None or found.settings != biology:
        found = study_biology(subtyping, biology, progress, found, strict=strict)
    return replace(analysis, prognosis=prognosis, biology=found)


def analyse(
    cohort: Cohort,
    settings: Settings,
    validation_cohorts: Sequence[Cohort] = (),
    progress: Progress = QUIET,
    panel: tuple[str, ...] | None = None,
) -> Analysis:
    started = begin(cohort, settings, progress.part(0, 0.75), panel)
    return complete(started, validation_cohorts, progress.part(0.75, 1))


def _sigclust(subtyping: Subtyping, progress: Progress) -> tuple[float, ...]:
    if len(subtyping.pairs) > SIGCLUST_PAIRS:
        return (np.nan,) * len(subtyping.pairs)
    values, labels = subtyping.discovery.prepared.for_clustering(), subtyping.labels
    rng = stream(subtyping.discovery.settings.discover.seed, "sigclust")
    found = []
    for pair, part in progress.each(subtyping.pairs):
        members = np.flatnonzero(np.isin(labels, [pair.first, pair.second]))
        members = rng.permutation(members)[:SIGCLUST_PATIENTS]
        sides = (labels[members] == pair.second).astype(int)
        testable = np.bincount(sides, minlength=2).min() > 1 and np.ptp(values[members], 0).any()
        p = (
            sigclust_p(values[members], sides, SIGCLUST_SIMULATIONS, rng, part)
            if testable
            else np.nan
        )
        found.append(p)
    return tuple(found)
