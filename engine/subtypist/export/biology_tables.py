"""Markers, gene sets, scores and clinical characteristics as tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from subtypist.characterize.association import Association, Overlap, cross_table, quartiles
from subtypist.characterize.gene_sets import Enrichment, RunningScore
from subtypist.characterize.markers import Markers
from subtypist.characterize.multiple import false_discovery_rates
from subtypist.core.subtypes import Subtypes
from subtypist.pipeline import Subtyping
from subtypist.pipeline.biology import Biology, Score

# A worksheet holds little more than this.
MOST_ROWS = 1_000_000


def markers(found: Markers, subtyping: Subtyping) -> pd.DataFrame:
    """Each subtype's genes, from the most raised to the most lowered."""
    genes, parts = np.array(subtyping.prepared.genes, dtype=object), []
    for subtype, name in enumerate(subtyping.subtypes.names):
        order, end = found.strongest(subtype), MOST_ROWS // subtyping.k // 2
        order = np.delete(order, slice(end, -end))
        numbers = {
            "log2_difference": found.difference,
            "t": found.t,
            "p": found.p,
            "fdr": found.fdr,
        }
        columns = {title: values[subtype, order] for title, values in numbers.items()}
        parts.append(pd.DataFrame({"gene": genes[order], "subtype": name, **columns}))
    return pd.concat(parts, ignore_index=True)


def gene_sets(
    found: Enrichment, ranking: Markers, subtyping: Subtyping, top: int | None = None
) -> pd.DataFrame:
    """A row for each subtype and gene set, in order of rank; or only the `top` ones."""
    genes, rows = np.array(subtyping.prepared.genes, dtype=object), []
    for subtype, name in enumerate(subtyping.subtypes.names):
        places = ranking.places(subtype)
        for index in found.ranked(subtype)[:top]:
            walk = RunningScore.of(found.genes_of(index), ranking.t[subtype], places)
            tests = (each[subtype, index] for each in (found.z, found.p, found.fdr))
            edge = ", ".join(genes[walk.leading_edge])
            rows.append((name, found.names[index], len(walk.genes), walk.score, *tests, edge))
    columns = ["subtype", "gene_set", "genes", "enrichment_score", "z", "p", "fdr", "leading_edge"]
    return pd.DataFrame(rows, columns=columns)


def characteristics(found: Sequence[Association], subtyping: Subtyping) -> pd.DataFrame:
    """A paper's first table: counts and percentages, or medians and quartiles, by subtype."""
    labels, k, rows = subtyping.labels, subtyping.k, []
    for each, fdr in zip(found, false_discovery_rates([each.p for each in found]), strict=True):
        variable, lines = each.variable, []
        if variable.levels:
            counts = cross_table(variable, labels, k)
            shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
            for level, ns, parts in zip(variable.levels, counts.T, shares.T, strict=True):
                lines.append([level, *map("{} ({:.0%})".format, ns, parts)])
        else:
            cells = [
                "" if np.isnan(median) else f"{median:.3g} ({low:.3g} to {high:.3g})"
                for low, median, high in quartiles(variable, labels, k)
            ]
            lines.append(["median (quartiles)", *cells])
        if not variable.known.all():
            lines.append(["missing", *map(str, np.bincount(labels[~variable.known], minlength=k))])
        rows.append([variable.name, *lines[0], each.test, each.p, fdr])
        rows += [[variable.name, *line, "", np.nan, np.nan] for line in lines[1:]]
    sizes = zip(subtyping.subtypes.names, np.bincount(labels, minlength=k), strict=True)
    headings = [f"{name} (n = {size})" for name, size in sizes]
    return pd.DataFrame(rows, columns=["variable", "level", *headings, "test", "p", "fdr"])


def known_labels(known: Overlap, subtypes: Subtypes) -> pd.DataFrame:
    """A row for each subtype and known class: their overlap, and its tests."""
    return pd.DataFrame(
        {
            "subtype": np.repeat(subtypes.names, len(known.variable.levels)).tolist(),
            "known_class": known.variable.levels * len(subtypes),
            "patients": known.counts.ravel(),
            "expected": known.expected.ravel(),
            "hypergeometric_p": known.hypergeometric_p.ravel(),
            "fdr": known.fdr.ravel(),
            "fisher_p": known.fisher_p.ravel(),
        }
    )


def signature_tests(scores: Sequence[Score], subtypes: Subtypes) -> pd.DataFrame:
    """A row for each signature and subtype: Student's t against the rest, in either direction."""
    rows = [
        (
            score.association.variable.name,
            name,
            test.difference,
            test.t,
            test.lower_p,
            test.higher_p,
        )
        for score in scores
        for name, test in zip(subtypes.names, score.against_rest, strict=False)
    ]
    columns = ["signature", "subtype", "log2_difference", "student_t", "lower_p", "higher_p"]
    return pd.DataFrame(rows, columns=columns)


def patient_scores(scores: Sequence[Score], subtyping: Subtyping) -> pd.DataFrame:
    """A row for each patient, and a column for each signature."""
    names = subtyping.subtypes.names_of(subtyping.labels)
    variables = (score.association.variable for score in scores)
    columns = {f"{each.name} score": each.values for each in variables}
    return pd.DataFrame({"sample": subtyping.cohort.samples, "subtype": names, **columns})


def of_biology(biology: Biology, subtyping: Subtyping) -> dict[str, pd.DataFrame]:
    """The Biology page's tables, by title."""
    tables = {"Markers": markers(biology.markers, subtyping)}
    if biology.enrichment:
        tables["Gene sets"] = gene_sets(biology.enrichment, biology.markers, subtyping)
    if biology.clinical:
        tables["Characteristics"] = characteristics(biology.clinical, subtyping)
    if biology.known:
        tables["Known labels"] = known_labels(biology.known, subtyping.subtypes)
    if biology.scores:
        tests = [score.association for score in biology.scores]
        tables["Signatures"] = characteristics(tests, subtyping)
        if len(one_tailed := signature_tests(biology.scores, subtyping.subtypes)):
            tables["Signature tests"] = one_tailed
        tables["Scores"] = patient_scores(biology.scores, subtyping)
    return tables
