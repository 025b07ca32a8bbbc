"""Find subtypes, explain them, and carry them to other cohorts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from subtypist import pipeline
from subtypist.api.keywords import documenting
from subtypist.core.cohort import Cohort
from subtypist.core.notices import Notice
from subtypist.narrative import overview, warnings
from subtypist.narrative.subtypes import headline
from subtypist.pipeline import Model, Subtyping
from subtypist.settings import (
    BiologySettings,
    DiscoverSettings,
    PrepareSettings,
    Settings,
    SurvivalSettings,
)
from subtypist.settings.explain import GENE_SET_TITLES, OWN_GENE_SETS, GeneSets, Signature
from subtypist.study import Input, Study
from subtypist.study.conduct import conduct, finish

# Names, each with its genes.
GeneLists = Mapping[str, Sequence[str]]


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


@documenting(PrepareSettings, DiscoverSettings, SurvivalSettings, BiologySettings)
def discover(
    cohort: Cohort,
    validation: Cohort | Sequence[Cohort] = (),
    *,
    as_published: bool = False,
    genes: str | Path | Sequence[str] | None = None,
    compare: bool = False,
    gene_filter: str | None = None,
    top_genes: int | None = None,
    mad_threshold: float | None = None,
    max_missing: float | None = None,
    quantile: bool | None = None,
    batch: str | None = None,
    centre_patients: bool | None = None,
    zscore: bool | None = None,
    method: str | None = None,
    k: int | None = None,
    labels: str | None = None,
    seed: int | None = None,
    max_k: int | None = None,
    runs: int | None = None,
    sample_fraction: float | None = None,
    distance: str | None = None,
    merge_runs: bool | None = None,
    sigmas: Sequence[float] | None = None,
    relative_sigma: bool | None = None,
    max_landmarks: int | None = None,
    permutations: int | None = None,
    hidden_nodes: int | None = None,
    inner: str | None = None,
    linkage: str | None = None,
    final_linkage: str | None = None,
    gene_fraction: float | None = None,
    outcome: str | None = None,
    cut_off_months: int | None = None,
    reference: str | None = None,
    against_rest: str | None = None,
    covariates: Sequence[str] | None = None,
    subtype_shown: str | None = None,
    gene_shown: str | None = None,
    gene_sets: str | Path | GeneLists | None = None,
    set_shown: str | None = None,
    known_labels: str | None = None,
    set_shuffles: int | None = None,
    signatures: Sequence[str] | GeneLists | None = None,
    tracks: Sequence[str] | None = None,
    gmt: str | Path | None = None,
    names: Sequence[str] | None = None,
    colours: Sequence[str] | None = None,
) -> Analysis:
    """Find subtypes, with their survival, biology and classifier, as `subtypist discover` does.

    The subtypes are called in each `validation` cohort. `as_published` starts from the paper's own
    settings. `genes`, a list or a file, restricts the classifier. `compare` also runs every other
    method. `explain` describes `gene_sets`, `signatures`, `gmt`, `names` and `colours`.
    """
    given = dict(locals())
    settings = Settings().changed(given, as_published=as_published)
    study = _with_choices(Study(Input(cohort=cohort), _inputs(validation), settings), given)
    if isinstance(genes, str | Path):
        genes = pipeline.read_gene_list(Path(genes))
    panel = None if genes is None else tuple(pipeline.current_symbols(list(genes)))
    labelling = {"names": names, "colours": colours}
    return Analysis(conduct(study, panel=panel, labels=labelling, compare=compare))


@documenting(SurvivalSettings, BiologySettings)
def explain(
    analysis: Analysis,
    *,
    outcome: str | None = None,
    cut_off_months: int | None = None,
    reference: str | None = None,
    against_rest: str | None = None,
    covariates: Sequence[str] | None = None,
    subtype_shown: str | None = None,
    gene_shown: str | None = None,
    gene_sets: str | Path | GeneLists | None = None,
    set_shown: str | None = None,
    known_labels: str | None = None,
    set_shuffles: int | None = None,
    signatures: Sequence[str] | GeneLists | None = None,
    tracks: Sequence[str] | None = None,
    gmt: str | Path | None = None,
    names: Sequence[str] | None = None,
    colours: Sequence[str] | None = None,
) -> Analysis:
    """The same subtypes under other choices of survival and biology. Those not given stay as they
    were, and nothing is clustered again.

    `gene_sets` may also be a GMT file, as `gmt` is, or a dictionary of gene lists; so may
    `signatures` be such a dictionary. `names` and `colours` label the subtypes, in order.
    """
    study = _with_choices(analysis.study, dict(locals()))
    return Analysis(finish(study, labels={"names": names, "colours": colours}, strict=True))


def validate(analysis: Analysis, validation: Cohort | Sequence[Cohort]) -> Analysis:
    """The same analysis, with one or more further validation cohorts."""
    inputs = (*analysis.study.validation_inputs, *_inputs(validation))
    return Analysis(finish(replace(analysis.study, validation_inputs=inputs)))


def _inputs(cohorts: Cohort | Sequence[Cohort]) -> tuple[Input, ...]:
    listed = [cohorts] if isinstance(cohorts, Cohort) else cohorts
    return tuple(Input(cohort=each) for each in listed)


def _with_choices(study: Study, given: dict[str, Any]) -> Study:
    biology, sets = study.biology, given["gmt"] or given["gene_sets"]
    if isinstance(sets, Mapping):
        own = {str(name): tuple(pipeline.current_symbols([*sets[name]])) for name in sets}
        biology = replace(
            biology, gene_sets=OWN_GENE_SETS, own_sets=GeneSets("your gene sets", own), set_shown=""
        )
        given["gene_sets"] = None
    elif given["gmt"] or (sets and sets not in GENE_SET_TITLES and Path(sets).suffix):
        biology, given["gene_sets"] = pipeline.with_gene_sets(biology, Path(sets)), None
    if isinstance(scores := given["signatures"], Mapping):
        given["signatures"] = [Signature(name, tuple(scores[name])) for name in scores]
    return replace(study, survival=study.survival.changed(given), biology=biology.changed(given))
