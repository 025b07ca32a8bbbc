"""Biology: what sets the subtypes apart: genes, pathways, signatures, clinical variables."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from subtypist.characterize.association import Association, Overlap, associate, overlap
from subtypist.characterize.gene_sets import Enrichment, enrich, shipped
from subtypist.characterize.lookup import Lookup
from subtypist.characterize.markers import Markers, find_markers
from subtypist.characterize.one_tailed import OneTailed, each_against_rest
from subtypist.characterize.variables import Variable
from subtypist.core.notices import Notice, caution
from subtypist.core.parallel import stream
from subtypist.core.progress import QUIET, Progress
from subtypist.core.words import listing
from subtypist.errors import InputError
from subtypist.pipeline.subtyping import Subtyping
from subtypist.readers import read_gene_sets
from subtypist.settings import BiologySettings
from subtypist.settings.explain import NO_GENE_SETS, OWN_GENE_SETS, GeneSets, Signature

USUAL_TRACKS = 4


@dataclass(frozen=True, eq=False, repr=False)
class Score:
    """The mean log expression of `genes`. The cohort lacks the signature's `absent` ones.
    `against_rest` has a test for each subtype, except in a study of 0.1.0."""

    association: Association
    genes: tuple[str, ...]
    absent: tuple[str, ...]
    against_rest: tuple[OneTailed, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Biology:
    """`refusal` says why gene sets that were asked for could not be tested. `notices` tell of other
    choices that these data do not allow."""

    settings: BiologySettings
    markers: Markers
    enrichment: Enrichment | None
    refusal: Notice | None
    clinical: tuple[Association, ...]
    known: Overlap | None
    scores: tuple[Score, ...]
    gene: Score | None
    tracks: tuple[Variable, ...]
    subtype_shown: int | None
    set_shown: int | None
    notices: tuple[Notice, ...]


def with_gene_sets(settings: BiologySettings, path: Path) -> BiologySettings:
    """With the sets of a GMT file."""
    own = GeneSets(path.name, read_gene_sets(path))
    return replace(settings, gene_sets=OWN_GENE_SETS, own_sets=own, set_shown="")


def study_biology(
    subtyping: Subtyping,
    settings: BiologySettings,
    progress: Progress = QUIET,
    earlier: Biology | None = None,
    *,
    strict: bool = False,
) -> Biology:
    """`earlier` is a result for the same subtypes. What the settings leave alone comes from it."""
    lookup = subtyping.lookup(strict=strict)
    if earlier:
        markers, clinical = earlier.markers, earlier.clinical
    else:
        markers = find_markers(subtyping.prepared.values, subtyping.labels, subtyping.k)
        clinical = tuple(_associate(each, subtyping) for each in lookup.variables.values())
    if earlier and _set_choices(earlier.settings) == _set_choices(settings):
        enrichment, refusal = earlier.enrichment, earlier.refusal
    else:
        testing = progress.part(0.1, 1, "Testing gene sets")
        enrichment, refusal = _test_sets(subtyping, markers, settings, testing)
    if refusal and strict and settings.gene_sets == OWN_GENE_SETS:
        raise InputError("", str(refusal.values["reason"]), "Or leave the file out.", setting="gmt")
    scores = [_score(each, subtyping, lookup, "signatures") for each in settings.signatures]
    gene = Signature(settings.gene_shown, (settings.gene_shown,))
    tracks = [lookup.variable(each, "tracks") for each in settings.tracks]
    by_p = sorted(clinical, key=lambda each: np.nan_to_num(each.p, nan=1))
    tested = enrichment.names if enrichment else ()
    return Biology(
        settings,
        markers,
        enrichment,
        refusal,
        clinical,
        _known_labels(subtyping, settings.known_labels, lookup),
        tuple(filter(None, scores)),
        _score(gene, subtyping, lookup, "gene_shown") if gene.name else None,
        tuple(filter(None, tracks)) or tuple(each.variable for each in by_p[:USUAL_TRACKS]),
        lookup.subtype(settings.subtype_shown, "subtype_shown"),
        lookup.index(settings.set_shown, tested, "tested gene set", "set_shown"),
        (*lookup.notices,),
    )


def _set_choices(settings: BiologySettings) -> object:
    return settings.gene_sets, settings.own_sets, settings.set_shuffles


def _test_sets(
    subtyping: Subtyping, markers: Markers, settings: BiologySettings, progress: Progress
) -> tuple[Enrichment | None, Notice | None]:
    if settings.gene_sets == NO_GENE_SETS:
        return None, None
    own = settings.own_sets if settings.gene_sets == OWN_GENE_SETS else None
    collection, prepared = own or shipped(settings.gene_sets), subtyping.prepared
    rng = stream(subtyping.seed, "gene sets")
    data = prepared.values, prepared.genes, subtyping.labels, markers
    try:
        return enrich(*data, collection, settings.set_shuffles, rng, progress), None
    except InputError as error:
        return None, caution("refused", reason=str(error))


def _associate(variable: Variable, subtyping: Subtyping) -> Association:
    rng = stream(subtyping.seed, f"tables of {variable.name}")
    return associate(variable, subtyping.labels, subtyping.k, rng)


def _score(
    signature: Signature, subtyping: Subtyping, lookup: Lookup, setting: str
) -> Score | None:
    found = {gene: lookup.gene(gene) for gene in signature.genes}
    columns = list(dict.fromkeys(column for column in found.values() if column is not None))
    if not columns:
        problem = f"The cohort has no usable gene called {listing(signature.genes)}."
        lookup.refuse(problem, "Check the spelling, and the removed genes.", setting)
        return None
    prepared = subtyping.prepared
    variable = Variable(signature.name, prepared.values[:, columns].mean(axis=1, dtype=float))
    genes = tuple(prepared.cohort.expression.genes[column] for column in prepared.columns[columns])
    absent = tuple(gene for gene, column in found.items() if column is None)
    tests = each_against_rest(variable.values, subtyping.labels, subtyping.k)
    return Score(_associate(variable, subtyping), genes, absent, tests)


def _known_labels(subtyping: Subtyping, column: str, lookup: Lookup) -> Overlap | None:
    classes = [name for name, each in lookup.variables.items() if each.levels]
    titled = [name for name in classes if "label" in name.lower() or "subtype" in name.lower()]
    chosen = lookup.index(column, classes, "clinical column of classes called", "known_labels")
    if chosen is None and not titled:
        return None
    variable = lookup.variables[titled[0] if chosen is None else classes[chosen]]
    return overlap(variable, subtyping.labels, subtyping.k)
