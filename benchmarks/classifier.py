"""The classifier on whole cohorts: python -m benchmarks.classifier"""

import numpy as np
import pandas as pd
from sklearn.feature_selection import f_classif
from sklearn.neighbors import NearestCentroid

from benchmarks.common import real_cohort, show
from subtypist import pipeline
from subtypist.core.arrays import standardise
from subtypist.preprocess.prepare import prepare
from subtypist.settings import DiscoverSettings, PrepareSettings, Settings

SEEDS = range(1, 11)
# Training cohort, new cohort, and whether to train on the new cohort's genes alone.
PAIRS = (
    ("breast_GSE25055", "breast_GSE25065", False),
    ("colorectal_GSE17536", "colorectal_TCGA-counts", False),
    ("colorectal_GSE17536", "colorectal_GSE39582", True),
)


def trained(cohort, seed=1, panel=None):
    settings = Settings(discover=DiscoverSettings(labels="label", seed=seed))
    return pipeline.train_model(pipeline.begin(cohort, settings).subtyping, panel=panel)


def nearest_centroid(training, new):
    """On the 500 shared genes of highest F, z-scored within each cohort."""
    first, second = (
        pd.DataFrame(standardise(each.values), each.cohort.samples, each.genes)
        for each in (prepare(cohort, PrepareSettings()) for cohort in (training, new))
    )
    known, truth = (each.clinical["label"].replace("", None).dropna() for each in (training, new))
    first = first.loc[known.index, first.columns.intersection(second.columns)]
    genes = first.columns[np.argsort(-f_classif(first, known)[0])[:500]]
    return NearestCentroid().fit(first[genes], known).score(second.loc[truth.index, genes], truth)


def score(training, new, panel, seed):
    calls = pipeline.classify_cohort(trained(training, seed, panel), new).calls
    truth = new.clinical["label"].to_numpy()
    right, called = calls.model.subtypes.names_of(calls.nearest) == truth, calls.labels >= 0
    labelled = truth != ""
    return {
        "Nearest call right": right[labelled].mean(),
        "Unclassified": 1 - called[labelled].mean(),
        "Right among called": right[labelled & called].mean(),
        "Their mean confidence": calls.confidence[labelled & called].mean(),
    }


def main():
    rows = []
    for first, second, restricted in PAIRS:
        training, new = real_cohort(first), real_cohort(second)
        panel = prepare(new, PrepareSettings()).genes if restricted else None
        scores = pd.DataFrame(score(training, new, panel, seed) for seed in SEEDS).mean()
        baseline = nearest_centroid(training, new)
        rows.append({"Cohorts": f"{first} to {second}", "Nearest centroid": baseline, **scores})
    table = pd.DataFrame(rows)
    table.loc[len(table)] = ["Mean", *table.mean(numeric_only=True)]
    show(table, f"Against the published label, mean of {len(SEEDS)} seeds")


if __name__ == "__main__":
    main()
