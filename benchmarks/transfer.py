"""Calls on other platforms and tissues: python -m benchmarks.transfer [calls] [tissues]"""

import sys
from dataclasses import replace
from functools import cache
from itertools import combinations, permutations

import numpy as np
import pandas as pd
from sklearn.feature_selection import f_classif
from sklearn.neighbors import NearestCentroid

from benchmarks.classifier import trained
from benchmarks.common import real_cohort, show
from subtypist.classify.calling import call
from subtypist.core.arrays import standardise
from subtypist.errors import InputError
from subtypist.preprocess.prepare import prepare
from subtypist.settings import PrepareSettings

ARRAY, COUNTS = "colorectal_GSE17536", "colorectal_TCGA-counts"
GLIOBLASTOMA = [f"glioblastoma_{name}" for name in ("Walsh", "Kwom", "Vital", "Li")]
ARRAYS = list(permutations(GLIOBLASTOMA, 2))
PAIRS = {
    "Array to RNA-seq": [(ARRAY, COUNTS)],
    "Between arrays": ARRAYS[:6],
    "RNA-seq to array, held out": [(COUNTS, ARRAY)],
    "Between arrays, held out": ARRAYS[6:],
}
# Each model is given the cohorts of every other tissue.
TISSUES = [ARRAY, COUNTS, *GLIOBLASTOMA, "medulloblastoma_GSE10327", "breast_GSE96058"]
UNLABELLED = ["colorectal_GSE24549", "breast_GSE1992", "ovarian_GSE51088"]
CENTRED = ["breast_GSE25055", "glioma_TCGA-Verhaak"]
LONE_SAMPLES = 20
# TCGA's CMS4 tumours vary as much as a whole cohort does, so these files can pass for one.
HARD_MIXES = (["CMS4"], ["CMS1", "CMS4"])
cohort_of = cache(real_cohort)


@cache
def model_of(name):
    return trained(cohort_of(name))


@cache
def logs_of(name):
    prepared = prepare(cohort_of(name), PrepareSettings())
    return pd.DataFrame(prepared.values, prepared.cohort.samples, prepared.genes)


def labels_of(name):
    return cohort_of(name).clinical["label"].replace("", None).dropna()


def part(cohort, samples):
    return cohort.keep(np.isin(cohort.samples, samples), "not in this file")


def files_of(name, kind):
    """Lists of samples, each to be classified as one file."""
    labels = labels_of(name)
    return {
        "Lone patients": [[sample] for sample in labels.index],
        "One subtype": [labels.index[labels == each] for each in labels.unique()],
        "One subtype lacking": [labels.index[labels != each] for each in labels.unique()],
        "Whole cohorts": [cohort_of(name).samples],
    }[kind]


@cache
def peers(training, new):
    """Nearest centroid on the 500 shared genes of highest F, z-scored within each file; and a vote
    of the 25 top-scoring pairs among those genes, for each two subtypes."""
    labels = labels_of(training)
    known = logs_of(training).loc[labels.index]
    known = known[known.columns.intersection(logs_of(new).columns)]
    genes = known.columns[np.argsort(-np.nan_to_num(f_classif(known, labels)[0]))[:500]]
    values, names = known[genes].to_numpy(), np.unique(labels)
    centroids = NearestCentroid().fit(standardise(values), labels)
    above = [
        (values[labels == name, :, None] > values[labels == name, None]).mean(axis=0)
        for name in names
    ]
    duels = {
        (first, second): np.unravel_index(
            np.argsort(above[second] - above[first], axis=None)[:25], (len(genes),) * 2
        )
        for first, second in combinations(range(len(names)), 2)
    }

    def predict(samples):
        values = logs_of(new).loc[samples, genes].to_numpy()
        votes = np.zeros((len(values), len(names)))
        for (first, second), (high, low) in duels.items():
            won = (values[:, high] > values[:, low]).mean(axis=1)
            votes[:, first] += won
            votes[:, second] += 1 - won
        return centroids.predict(standardise(values)), names[votes.argmax(axis=1)]

    return predict


def outcomes(training, new, samples):
    """A row for each labelled patient. A refusal counts as wrong, and as no call."""
    cohort = part(cohort_of(new), samples)
    truth = cohort.clinical["label"].to_numpy()
    centroid, pairs = peers(training, new)(list(cohort.samples))
    rows = pd.DataFrame({"centroid": centroid == truth, "pairs": pairs == truth})
    try:
        calls = call(model_of(training), cohort)
    except InputError:
        return rows.assign(right=False, called=False, confidence=0.0)[truth != ""]
    right = calls.model.subtypes.names_of(calls.nearest) == truth
    rows = rows.assign(right=right, called=calls.labels >= 0, confidence=calls.confidence)
    return rows[truth != ""]


def summary(rows, kind):
    called = rows[rows.called]
    return {
        # One patient has no z-scores.
        "Nearest centroid": np.nan if kind == "Lone patients" else rows.centroid.mean(),
        "Top-scoring pairs": rows.pairs.mean(),
        "`nearest` right": rows.right.mean(),
        "Called": rows.called.mean(),
        "Right among called": called.right.mean(),
        "Their mean confidence": called.confidence.mean(),
    }


def calls():
    table = []
    for kind in ("Lone patients", "One subtype", "One subtype lacking", "Whole cohorts"):
        for title, pairs in PAIRS.items():
            rows = [
                outcomes(training, new, samples)
                for training, new in pairs
                for samples in files_of(new, kind)
            ]
            table.append({"Files": kind, "Pairs": title, **summary(pd.concat(rows), kind)})
    show(pd.DataFrame(table), "On another platform, against the published label")
    labels, table = labels_of(COUNTS), []
    for subtypes in HARD_MIXES:
        rows = outcomes(ARRAY, COUNTS, labels.index[labels.isin(subtypes)])
        table.append({"Given": " and ".join(subtypes), **summary(rows, "Hard mixes")})
    show(pd.DataFrame(table), "Array to RNA-seq, in the hardest mixes")


def given_a_subtype(model, cohort):
    try:
        return float((call(model, cohort).labels >= 0).mean())
    except InputError:
        return 0.0


def gene_shuffled(cohort):
    """The cohort with each patient's values dealt to the genes at random."""
    values = np.random.default_rng(0).permuted(cohort.expression.values, axis=1)
    return replace(cohort, layers=(replace(cohort.expression, values=values),))


def tissues():
    rows = []
    for training in (*TISSUES, *CENTRED):
        model = model_of(training)
        others = [name for name in (*TISSUES, *UNLABELLED) if name[:4] != training[:4]]
        given = [("Another tissue", cohort_of(name)) for name in others]
        for title, cohort in (*given, ("Genes shuffled", gene_shuffled(cohort_of(training)))):
            lone = [part(cohort, [sample]) for sample in cohort.samples[:LONE_SAMPLES]]
            alone = np.mean([given_a_subtype(model, each) for each in lone])
            rows.append((title, given_a_subtype(model, cohort), alone))
    table = pd.DataFrame(rows, columns=["Given", "In a cohort", "Alone"]).groupby("Given")
    worst = table.max().add_suffix(", at worst")
    show(
        pd.concat([table.size().rename("Pairs"), table.mean(), worst], axis=1).reset_index(),
        "Given a subtype",
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or ("calls", "tissues"):
        {"calls": calls, "tissues": tissues}[name]()
