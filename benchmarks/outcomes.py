"""Claims about outcome: python -m benchmarks.outcomes [pairs] [shuffled] [verdicts] [pooled]"""

import sys
from dataclasses import replace

import numpy as np
import pandas as pd

from benchmarks import simulate
from benchmarks.common import DATA, real_cohort, show
from subtypist import pipeline
from subtypist.characterize.cox import concordance
from subtypist.characterize.risk_order import risk_order
from subtypist.export import tables
from subtypist.narrative.validation import overall
from subtypist.settings import DiscoverSettings, Settings, Source

BOTH_WAYS = (
    ("breast_GSE25055", "breast_GSE25065"),
    ("colorectal_GSE17536", "colorectal_GSE39582"),
    ("dlbcl_GSE10846-CHOP", "dlbcl_GSE10846-RCHOP"),
    ("ovarian_TCGA", "ovarian_GSE51088"),
)
PAIRS = (
    *BOTH_WAYS,
    *(pair[::-1] for pair in BOTH_WAYS),
    ("breast_GSE96058", "breast_GSE1992"),
    ("colorectal_GSE24549", "colorectal_GSE24550"),
    ("colorectal_GSE17536", "colorectal_GSE24549"),
)


def three_groups(method, **others):
    return Settings(discover=DiscoverSettings(method=method, k=3, max_k=3, **others))


def on_shared_genes(cohort, other):
    layer, theirs = cohort.expression, set(other.expression.genes)
    shared = [at for at, gene in enumerate(layer.genes) if gene in theirs]
    features, genes = (tuple(each[at] for at in shared) for each in (layer.features, layer.genes))
    kept = replace(layer, features=features, genes=genes, values=layer.values[:, shared])
    return replace(cohort, layers=(kept,))


def validated_c_index(method, discovery, other):
    """Of every patient's nearest group, and of those who were called, by risk in discovery."""
    analysis = pipeline.analyse(on_shared_genes(discovery, other), three_groups(method), [other])
    subtyping, (validation,) = analysis.subtyping, analysis.validations
    if validation.classification is None:
        return np.nan, np.nan
    study = subtyping.cohort.survival, subtyping.labels
    rank = np.arange(3) if subtyping.is_prognostic else np.argsort(risk_order(study, study).order)
    calls, survival = validation.classification.calls, other.survival
    risk = rank[[subtyping.subtypes.keys.index(key) for key in calls.model.subtypes.keys]]
    return tuple(
        concordance(survival.keep(used), risk[calls.nearest][used])
        for used in (survival.known, survival.known & (calls.labels >= 0))
    )


def pairs():
    cohorts, rows = {name: real_cohort(name) for pair in PAIRS for name in pair}, {}
    for one, other in sorted(PAIRS):
        blind, _ = validated_c_index("ensemble", cohorts[one], cohorts[other])
        everyone, called = validated_c_index("prognostic", cohorts[one], cohorts[other])
        row = {"`ensemble`": blind, "`prognostic`": everyone, "Its called patients": called}
        rows[f"{one} to {other}"] = row
    table = pd.DataFrame(rows).T
    table.loc["Mean"] = table.fillna(0.5).mean()
    show(table.rename_axis("Cohorts").reset_index(), "C-index in the other cohort; a blank is 0.5")


def with_shuffled_survival(cohort, rng):
    order, survival = rng.permutation(len(cohort.samples)), cohort.survival
    shuffled = replace(survival, time=survival.time[order], event=survival.event[order])
    return replace(cohort, survival=shuffled, endpoints=(shuffled,))


def shuffled():
    rng, rows = np.random.default_rng(2030), []
    for name in ("breast_GSE25065", "dlbcl_GSE10846-CHOP"):
        cohort, settings = real_cohort(name), three_groups("prognostic", permutations=199)
        found = [
            pipeline.find_subtypes(with_shuffled_survival(cohort, rng), settings)
            for _ in range(100)
        ]
        plain = sum(each.survival.logrank_p < 0.05 for each in found)
        rows.append((name, sum(each.logrank_p < 0.05 for each in found), plain))
    columns = ["Cohort", "Reported p < 0.05", "Plain log-rank p < 0.05"]
    show(pd.DataFrame(rows, columns=columns), "`prognostic` on 100 shuffles of survival")


def simulated_verdict(rng, effect, n=300):
    """Where the other cohort has `effect` times the study's log hazard ratios."""
    k = int(rng.integers(2, 6))
    risks = rng.permutation(np.linspace(-0.45, 0.45, k))
    study, other = (rng.integers(k, size=size) for size in (200, n))
    return risk_order(
        (simulate.survival(rng, 200, risks[study]), study),
        (simulate.survival(rng, n, effect * risks[other]), other),
    ).verdict


def verdicts():
    rng, rows = np.random.default_rng(2031), {}
    for name, effect in (("The same", 1), ("Half as strong", 0.5), ("None", 0), ("Reversed", -1)):
        found = pd.Series([simulated_verdict(rng, effect) for _ in range(1000)])
        rows[name] = found.value_counts().reindex(["holds", "undecided", "fails"], fill_value=0)
    table = pd.DataFrame(rows).T.rename_axis("Effect in the other cohort").reset_index()
    show(table, "The prognosis verdict, in 1,000 pairs of cohorts each")


def pooled():
    folders = sorted((DATA / "outcomes").glob("ovarian_*"))
    cohorts = {
        each.name: pipeline.load(Source((each / "expression.tsv.gz",), (each / "clinical.tsv",)))
        for each in folders
    }
    discovery = cohorts.pop("ovarian_TCGA")
    analysis = pipeline.analyse(discovery, Settings().changed({"k": 4}), [*cohorts.values()])
    show(tables.of_validations(analysis)["Verdicts"], overall(analysis))


if __name__ == "__main__":
    parts = {"pairs": pairs, "shuffled": shuffled, "verdicts": verdicts, "pooled": pooled}
    for part in sys.argv[1:] or parts:
        parts[part]()
