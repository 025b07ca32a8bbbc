"""Find subtypes, explain them, and carry them to other cohorts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from subtypist import pipeline
from subtypist.api.arguments import (
    File,
    flag_of,
    gene_lists_of,
    path_of,
    recipe_of,
    texts_of,
    whole_of,
)
from subtypist.api.cohorts import checked_cohort
from subtypist.api.keywords import taking
from subtypist.api.result import Analysis, checked
from subtypist.core.cohort import Cohort
from subtypist.settings import BiologySettings, DiscoverSettings, PrepareSettings, SurvivalSettings
from subtypist.settings.explain import OWN_GENE_SETS, GeneSets, Signature
from subtypist.settings.option import entries
from subtypist.study import Input, Study
from subtypist.study.conduct import by_key, conduct, finish, relabelled

# Names, each with its genes.
GeneLists = Mapping[str, Sequence[str]]


@taking(PrepareSettings, DiscoverSettings, SurvivalSettings, BiologySettings)
def discover(
    cohort: Cohort,
    validation: Cohort | Sequence[Cohort] = (),
    *,
    as_published: bool = False,
    preset: str | None = None,
    genes: File | Sequence[str] | None = None,
    compare: bool = False,
    panel: int | None = None,
    settings: File | None = None,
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
    split: str | Sequence[str] | None = None,
    merge: Sequence[str] | None = None,
    seed: int | None = None,
    max_k: int | None = None,
    runs: int | None = None,
    sample_fraction: float | None = None,
    distance: str | None = None,
    kmeans_starts: int | None = None,
    tune_sigma: bool | None = None,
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
    restricted_months: int | None = None,
    treatment: str | None = None,
    treated: str | Sequence[str] | None = None,
    control: str | Sequence[str] | None = None,
    response: str | None = None,
    responders: str | Sequence[str] | None = None,
    subtype_shown: str | None = None,
    gene_shown: str | None = None,
    gene_sets: File | GeneLists | None = None,
    set_shown: str | None = None,
    known_labels: str | None = None,
    set_shuffles: int | None = None,
    signatures: Sequence[str] | GeneLists | None = None,
    tracks: Sequence[str] | None = None,
    gmt: File | None = None,
    names: Sequence[str] | None = None,
    colours: Sequence[str] | None = None,
) -> Analysis:
    """Find subtypes, with their survival, biology and classifier, as `subtypist discover` does.

    The subtypes are called in each `validation` cohort. `as_published` starts from the paper's own
    settings, and `preset` from published ones by name, such as "elm-cc-gastric". `genes`, a list or
    a file, restricts the classifier. `compare` also runs every other method, and `panel` designs a
    panel of at most so many genes. `settings` is a file exported from the window, which the other
    keywords override.
    `explain` describes `gene_sets`, `signatures`, `gmt`, `names` and `colours`.
    """
    given, recipe = dict(locals()), recipe_of(settings)
    chosen = recipe.analysis.changed(given, as_published=flag_of(as_published, "as_published"))
    discovery = Input(cohort=checked_cohort(cohort, "cohort"))
    study = Study(discovery, _inputs(validation), chosen, recipe.survival, recipe.biology)
    study, compare = _with_choices(study, given), flag_of(compare, "compare")
    named = [name for name, each in given.items() if each is not None]
    size = None if panel is None else whole_of(panel, "panel")
    labelling = _labels(given)
    return Analysis(
        conduct(
            study,
            panel=_panel(genes),
            labels=labelling,
            named=named,
            compare=compare,
            panel_size=size,
        )
    )


@taking(SurvivalSettings, BiologySettings)
def explain(
    analysis: Analysis,
    *,
    outcome: str | None = None,
    cut_off_months: int | None = None,
    reference: str | None = None,
    against_rest: str | None = None,
    covariates: Sequence[str] | None = None,
    restricted_months: int | None = None,
    treatment: str | None = None,
    treated: str | Sequence[str] | None = None,
    control: str | Sequence[str] | None = None,
    response: str | None = None,
    responders: str | Sequence[str] | None = None,
    subtype_shown: str | None = None,
    gene_shown: str | None = None,
    gene_sets: File | GeneLists | None = None,
    set_shown: str | None = None,
    known_labels: str | None = None,
    set_shuffles: int | None = None,
    signatures: Sequence[str] | GeneLists | None = None,
    tracks: Sequence[str] | None = None,
    gmt: File | None = None,
    names: Sequence[str] | None = None,
    colours: Sequence[str] | None = None,
) -> Analysis:
    """The same subtypes under other choices of survival and biology. Those not given stay as they
    were, and nothing is clustered again.

    `gene_sets` may also be a GMT file, as `gmt` is, or a dictionary of gene lists; so may
    `signatures` be such a dictionary. `names` and `colours` label the subtypes, in order.
    """
    given = dict(locals())
    study = relabelled(checked(analysis).study, _labels(given))
    return Analysis(finish(_with_choices(study, by_key(study, given)), strict=True))


def validate(analysis: Analysis, validation: Cohort | Sequence[Cohort]) -> Analysis:
    """The same analysis, with one or more further validation cohorts."""
    study = checked(analysis).study
    inputs = (*study.validation_inputs, *_inputs(validation))
    return Analysis(finish(replace(study, validation_inputs=inputs)))


def _inputs(cohorts: Cohort | Sequence[Cohort] | None) -> tuple[Input, ...]:
    listed = [] if cohorts is None else entries(cohorts)
    return tuple(Input(cohort=checked_cohort(each, "validation")) for each in listed)


def _panel(genes: File | Sequence[str] | None) -> tuple[str, ...] | None:
    if genes is None:
        return None
    if isinstance(genes, str | PathLike):
        return pipeline.read_gene_list(path_of(genes, "genes"))
    return _symbols(texts_of(genes, "genes"))


def _symbols(genes: Sequence[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(pipeline.current_symbols(genes)))


def _labels(given: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    parts = (part for part in ("names", "colours") if given[part] is not None)
    return {part: texts_of(given[part], part) for part in parts}


def _with_choices(study: Study, given: Mapping[str, Any]) -> Study:
    biology, choices, sets = study.biology, dict(given), given["gene_sets"]
    if given["gmt"] is not None:
        biology = pipeline.with_gene_sets(biology, path_of(given["gmt"], "gmt"))
    if isinstance(sets, Mapping):
        own = {name: _symbols(genes) for name, genes in gene_lists_of(sets, "gene_sets").items()}
        biology = replace(biology, own_sets=GeneSets("your gene sets", own), set_shown="")
        choices["gene_sets"] = OWN_GENE_SETS
    elif isinstance(sets, PathLike) or (isinstance(sets, str) and Path(sets).suffix):
        biology = pipeline.with_gene_sets(biology, path_of(sets, "gene_sets"))
        choices["gene_sets"] = OWN_GENE_SETS
    if isinstance(given["signatures"], Mapping):
        scores = gene_lists_of(given["signatures"], "signatures")
        choices["signatures"] = [Signature(name, genes) for name, genes in scores.items()]
    survival = study.survival.changed(choices)
    return replace(study, survival=survival, biology=biology.changed(choices))
