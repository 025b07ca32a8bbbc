"""Find the model's genes in a new file."""

from collections import Counter, defaultdict

import numpy as np

from subtypist.classify.model import Model
from subtypist.core.arrays import Floats, Ints
from subtypist.core.cohort import Cohort
from subtypist.core.words import listing
from subtypist.errors import InputError
from subtypist.preprocess.transform import Transform

FEWEST_TO_VARY = 10


def stored_columns(model: Model, features: tuple[str, ...], cohort: Cohort) -> Ints:
    """Each gene's column: the stored probe, else the gene's only probe, else -1."""
    by_feature = {name.casefold(): column for column, name in enumerate(cohort.expression.features)}
    genes = [gene.casefold() for gene in cohort.expression.genes]
    probes = Counter(genes)
    by_gene = {gene: column for column, gene in enumerate(genes) if probes[gene] == 1}

    def column_of(feature: str, gene: str) -> int:
        column = by_feature.get(feature)
        # Numbers serve as IDs on many platforms: one that names another gene here is no match.
        if column is not None and (gene == feature or genes[column] in (gene, feature, "")):
            return column
        return by_gene.get(gene, -1) if feature else -1

    named = zip(features, model.genes, strict=True)
    return np.array([column_of(feature.casefold(), gene.casefold()) for feature, gene in named])


def values_in(values: Floats, columns: Ints) -> Floats:
    """(patients, columns), with NaN for a column of -1."""
    return np.where(columns >= 0, values[:, columns], np.nan)


def model_logs(model: Model, cohort: Cohort, transform: Transform) -> Floats:
    """(patients, model genes) log2 values, on which no other gene or patient has a say. Where the
    training probe is not among a gene's several, each patient has their strongest."""
    layer = cohort.expression
    columns = stored_columns(model, model.platforms[0].features, cohort)
    values = values_in(layer.values, columns).astype(np.float64)
    probes = defaultdict(list)
    for column, gene in enumerate(layer.genes):
        probes[gene.casefold()].append(column)
    strongest = np.fmin if transform.scale == "ct" else np.fmax
    for index in np.flatnonzero(columns < 0):
        if several := probes.get(model.genes[index].casefold()):
            values[:, index] = strongest.reduce(layer.values[:, several], axis=1)
    return transform.apply(values)


def usable_genes(cohort: Cohort) -> set[str]:
    """In lower case. A gene with one value for all of many patients was not really measured."""
    layer = cohort.expression
    varying = np.fmax.reduce(layer.values) > np.fmin.reduce(layer.values)
    usable = varying | (len(cohort.samples) < FEWEST_TO_VARY)
    return {gene.casefold() for gene, kept in zip(layer.genes, usable, strict=True) if kept}


def missing_genes(model: Model, scores: Floats) -> list[str]:
    """The model's genes that no patient has, in (patients, genes) scores."""
    return [model.genes[index] for index in np.flatnonzero(np.isnan(scores).all(axis=0))]


def require_coverage(model: Model, cohort: Cohort, scores: Floats) -> None:
    least, found = model.cross_validation.least_coverage, (~np.isnan(scores)).any(axis=0).mean()
    if found < least:
        raise InputError(
            cohort.name,
            f"It measures {found:.0%} of the model's {len(model.genes):,} genes, and "
            f"{least:.0%} are needed. Missing: "
            f"{listing(missing_genes(model, scores))}. Its own genes look like "
            f"{listing(cohort.expression.features[:3])}.",
            "Add a probe annotation, or train the model on the genes that both have (--genes).",
        )
