"""Panels in patients who had no part in choosing them: python -m benchmarks.panel [COHORT...]"""

import sys
from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pandas as pd

from benchmarks.common import DATA, real_cohort, show
from subtypist import pipeline
from subtypist.classify.training import FEWEST_PATIENTS
from subtypist.errors import InputError
from subtypist.pipeline.panel import design_panel
from subtypist.settings import DiscoverSettings, Settings

GENES, FOLDS = 30, 3
# The method was chosen on these. The last two share patients with two of the others.
DESIGN = (
    *("all_Chiaretti2004", "breast_GSE25055", "breast_GSE96058", "colorectal_GSE17536"),
    *("colorectal_TCGA-counts", "desouto_su-2001", "desouto_tomlins-2006", "gastric_TCGA"),
    *("lung_Beer2002", "colorectal_TCGA", "desouto_tomlins-2006-v2"),
)


def only(cohort, genes):
    """The cohort as if no other gene had been measured."""
    layer = cohort.expression
    kept = np.flatnonzero(np.isin(layer.genes, genes))
    features, names = (tuple(each[at] for at in kept) for each in (layer.features, layer.genes))
    layer = replace(layer, features=features, genes=names, values=layer.values[:, kept])
    return replace(cohort, layers=(layer,))


def splits(cohort):
    """Training and held-out patients, of the classes that every training part can learn. There are
    none without two such classes."""
    labels = cohort.clinical["label"]
    learnable = labels.map(labels.value_counts()) * (FOLDS - 1) // FOLDS >= FEWEST_PATIENTS
    cohort = cohort.keep((learnable & (labels != "")).to_numpy(), "no class to learn")
    classes = pd.factorize(cohort.clinical["label"])[0]
    folds = np.lexsort((np.random.default_rng(0).random(len(classes)), classes)).argsort() % FOLDS
    for fold in range(FOLDS if classes.any() else 0):
        yield cohort.keep(folds != fold, "held out"), cohort.keep(folds == fold, "trained on")


def scores(model, cohort):
    """The shares whose nearest call is right, who are unclassified, and who are refused."""
    try:
        calls = pipeline.classify_cohort(model, cohort).calls
    except InputError:
        return 0.0, 0.0, 1.0
    right = model.subtypes.names_of(calls.nearest) == cohort.clinical["label"]
    return right.mean(), np.mean(calls.labels < 0), 0.0


def alone(model, cohort):
    """Those scores, with each patient in a file of their own."""
    patients = np.eye(len(cohort.samples), dtype=bool)
    return np.mean([scores(model, cohort.keep(one, "another")) for one in patients], axis=0)


def measure(training, held):
    settings = Settings(discover=DiscoverSettings(labels="label"))
    subtyping = pipeline.begin(training, settings).subtyping
    panel = design_panel(subtyping, GENES)
    # With no smaller size to try, the panel has exactly that many genes.
    with patch("subtypist.classify.panel.SIZES", ()):
        largest = design_panel(subtyping, GENES)
    full, full_unclassified, _ = scores(pipeline.train_model(subtyping), held)
    right, unclassified, _ = scores(panel.model, only(held, panel.genes))
    right_alone, _, refused_alone = alone(panel.model, only(held, panel.genes))
    return {
        "Full model": full,
        f"{GENES} genes": scores(largest.model, only(held, largest.genes))[0],
        "Recommended": right,
        "Each alone": right_alone,
        "Refused alone": refused_alone,
        "Stated": panel.accuracy,
        "Size": panel.size,
        "Unclassified": unclassified,
        "By the full model": full_unclassified,
    }


def main(names):
    rows = {
        name: pd.DataFrame(measure(*split) for split in splits(real_cohort(name))).mean()
        for name in names or sorted(set(pd.read_csv(DATA / "peer_scores.tsv", sep="\t").iloc[:, 0]))
    }
    table = pd.DataFrame(rows).T.dropna().rename_axis("Cohort")
    show(table.reset_index(), f"Held-out patients, mean of {FOLDS} folds")
    groups = np.where(table.index.isin(DESIGN), "Used in design", "Others")
    means = table.groupby(groups).mean()
    means.loc["All"] = table.mean()
    show(means.reset_index(names="Cohorts"), "Means")


if __name__ == "__main__":
    main(sys.argv[1:])
