"""The papers' results beside ours: python -m benchmarks.papers [csiscn] [elm-cc]

Both methods change with the seed, so each finding is tried under many. A row gives our median, and
the tries in which the finding holds.
"""

import sys

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from benchmarks import simulate
from benchmarks.common import COHORTS, DATA, show
from subtypist import pipeline
from subtypist.characterize.association import overlap
from subtypist.cluster.agreement import agreement_between_runs
from subtypist.cluster.elm_silhouette import elm_silhouettes
from subtypist.cluster.methods.spectral import published_kernel
from subtypist.cluster.nystrom import split_embeddings
from subtypist.core.arrays import simulated_p, squared_distances
from subtypist.core.logrank import best_by_chance, logrank
from subtypist.core.progress import QUIET
from subtypist.settings import ReadSettings, Settings, Source

SIGNIFICANT = 0.05
CSISCN_SEEDS = range(1, 11)
ELM_SEEDS = range(1, 101)
EVERY_K = tuple(range(2, 11))
COLUMNS = ["Cohort", "The paper", "Ours, median", "Holds in"]


def load(folder, **reading):
    probes = tuple(folder.glob("genes.tsv"))
    tables = (folder / "expression.tsv.gz",), (folder / "clinical.tsv",)
    return pipeline.load(Source(*tables, probes, ReadSettings(**reading)))


def published(preset, **changes):
    return Settings().changed({"preset": preset, **changes})


def times(holds):
    return f"{np.sum(holds)} of {np.size(holds)}"


def listed(values):
    return ", ".join(f"{each:.2g}" for each in values)


def searches(cohort, validation=None, validated_ks=()):
    """A row for each seed and k: CSISCN's result, and the raw p of the paper's two comparators."""
    rows = []
    for seed in CSISCN_SEEDS:
        found = {
            preset: pipeline.begin(cohort, published(preset, seed=seed))
            for preset in ("csiscn", "spectral", "consensus")
        }
        for k in EVERY_K:
            at_k = {name: pipeline.with_k(each, k).subtyping for name, each in found.items()}
            own = at_k["csiscn"]
            row = {name: each.survival.logrank_p for name, each in at_k.items()}
            if k in validated_ks:
                validated = pipeline.validate_cohort(own, pipeline.train_model(own), validation)
                row["afresh"] = validated.replication.survival.logrank_p
            largest = np.bincount(own.labels).max() / len(own.labels)
            described = {"corrected": own.logrank_p, "sigma": own.search.sigma, "largest": largest}
            rows.append({"seed": seed, "k": k} | row | described)
    return pd.DataFrame(rows)


def separates(runs, column, ks, finding, measure):
    p = runs[runs["k"].isin(ks)].set_index("k")[column]
    medians = listed(p.groupby("k").median())
    return f"{finding} at k = {span(ks)}", f"{measure} {medians}", times(p < SIGNIFICANT)


def span(ks):
    unbroken = len(ks) > 3 and ks[-1] - ks[0] == len(ks) - 1
    return f"{ks[0]} to {ks[-1]}" if unbroken else ", ".join(map(str, ks))


def beats(runs, rival, ks):
    """By raw p, as in the paper."""
    runs = runs[runs["k"].isin(ks)]
    return (
        f"A smaller p than {rival} clustering at k = {span(ks)}",
        f"raw p {runs['csiscn'].median():.2g} against {runs[rival].median():.2g}",
        times(runs["csiscn"] < runs[rival]),
    )


def chooses(runs, sigma):
    """The paper has one σ for a cancer, so this is the σ of each seed's smallest p at any k."""
    best = runs.loc[runs.groupby("seed")["csiscn"].idxmin(), "sigma"]
    return f"σ = {sigma} is best", f"σ = {best.quantile(0.5, 'lower'):g}", times(best == sigma)


def to_the_letter(distances, sigma, rng):
    """Steps 1 to 8 with the paper's diagonal of 0, which Subtypist does not use. Their square roots
    are then complex, and the paper does not say what to do: this keeps the real part."""
    order, half = rng.permutation(len(distances)), len(distances) // 2
    top = published_kernel(distances[np.ix_(order, order)], sigma)[:half]
    degrees = top.T @ np.linalg.pinv(top[:, :half]) @ top.sum(axis=1)
    root = np.sqrt(degrees.astype(complex))
    top = top / np.outer(root[:half], root)
    values, vectors = np.linalg.eig(top[:, :half])
    inverse_root = vectors / np.sqrt(values) @ np.linalg.inv(vectors)
    values, vectors = np.linalg.eig(inverse_root @ top @ top.T @ inverse_root)
    embedding = (top.T @ inverse_root @ vectors / np.sqrt(values)).real
    return embedding[np.argsort(order)][:, np.argsort(-values.real)]


def searches_to_the_letter(cohort, ks):
    """As `searches`, with the agreement between the runs at the chosen σ."""
    settings, rows = published("csiscn"), []
    sigmas, runs = settings.discover.sigmas, settings.discover.runs
    points = (
        pipeline.check_quality(cohort, settings.prepare).prepared.for_clustering().astype(float)
    )
    distances = squared_distances(points, points)
    for seed in CSISCN_SEEDS:
        rng = np.random.default_rng(seed)
        embeddings = [to_the_letter(distances, each, rng) for each in np.repeat(sigmas, runs)]
        labels = split_embeddings(np.array(embeddings), ks, rng, starts=1).astype(int)
        for k, candidates in zip(ks, labels, strict=True):
            p = logrank(cohort.survival, candidates)[1]
            null = best_by_chance(cohort.survival, candidates, 1999, rng, QUIET)
            alike = candidates.reshape(len(sigmas), runs, -1)[p.argmin() // runs]
            rows.append((k, p.min(), simulated_p(p.min(), null), agreement_between_runs(alike)))
    return pd.DataFrame(rows, columns=["k", "csiscn", "corrected", "agreement"])


def csiscn():
    validated_ks = (2, 3, 5, 7, 9)
    validation = load(COHORTS / "breast_GSE25065")
    runs = searches(load(COHORTS / "breast_GSE25055"), validation, validated_ks)
    for ks in ((2, 3, 4), (5, 6, 8, 9, 10)):
        yield "GSE25055", *separates(runs, "corrected", ks, "p < 0.05", "corrected p")
    yield "GSE25055", *chooses(runs, 20)
    yield "GSE25055", *beats(runs, "consensus", EVERY_K)
    yield "GSE25055", *beats(runs, "spectral", (2, 4, 6, 8, 9, 10))
    yield "GSE25065", *separates(runs, "afresh", validated_ks, "Clustered afresh, p < 0.05", "p")

    colorectal = load(COHORTS / "colorectal_GSE17536", endpoint="DFS", filter="stage=2,3")
    colorectal = colorectal.keep(colorectal.survival.known, "no follow-up")
    runs = searches(colorectal)
    yield "GSE17536", *separates(runs, "csiscn", (2, 3, 4), "p < 0.05", "raw p")
    yield "GSE17536", *separates(runs, "corrected", (2, 3, 4), "p < 0.05", "corrected p")
    largest = runs.loc[runs["k"] <= 4, "largest"].median()
    yield "GSE17536", "2 to 4 subtypes", f"one group holds {largest:.0%} of the patients", ""
    yield "GSE17536", *chooses(runs, 20)
    yield "GSE17536", *beats(runs, "consensus", EVERY_K[1:])
    runs, name = searches_to_the_letter(colorectal, (2, 3, 4)), "GSE17536, diagonal 0"
    yield name, *separates(runs, "csiscn", (2, 3, 4), "p < 0.05", "raw p")
    yield name, *separates(runs, "corrected", (2, 3, 4), "p < 0.05", "corrected p")
    yield (
        name,
        "2 to 4 subtypes",
        f"two runs agree at an ARI of {runs['agreement'].median():.2f}",
        "",
    )


def draws(cohort, preset, k):
    """A subtyping for each seed. The paper tried up to 6 groups, and further runs would only
    measure stability."""
    settings = (published(preset, seed=seed, k=k, max_k=6, runs=2) for seed in ELM_SEEDS)
    return [pipeline.find_subtypes(cohort, each) for each in settings]


def survival(p, printed, finding="Log-rank"):
    p = np.array(p)
    holds = f"{times(p < SIGNIFICANT)} at 0.05; {np.sum(p <= printed)} at {printed:g}"
    return f"{finding} p = {printed:g}", f"p = {np.median(p):.2g}", holds


def silhouette(found, printed=None):
    own = np.array([elm_silhouettes(each.clustering)[each.k] for each in found])
    genes = np.median([each.evidence.silhouette[each.k] for each in found])
    ours = f"{np.median(own):.2f} in ELM space; {genes:z.2f} over the genes"
    if printed is None:
        return "Not tried", ours, ""
    return f"Silhouette {printed} in ELM space", ours, times(own >= printed)


def gap(found):
    ks = np.array([each.evidence.recommended_k for each in found])
    return "The gap statistic picks k = 4", f"k = {np.median(ks):g}", times(ks == 4)


def steadiness(found):
    agreement = agreement_between_runs(np.array([each.labels for each in found]))
    return "One draw is reported", f"two seeds agree at a mean ARI of {agreement:.2f}", ""


def matches(found, classes):
    """Holds where every subtype overlaps a different class, at an FDR below 0.05."""
    overlaps = [overlap(each.lookup().variables["label"], each.labels, each.k) for each in found]
    beyond_chance = (each.fdr < SIGNIFICANT for each in overlaps)
    holds = [each[linear_sum_assignment(each, maximize=True)].all() for each in beyond_chance]
    agreement = np.median([each.adjusted_rand for each in overlaps])
    return f"The subtypes match {classes}", f"ARI {agreement:.2f}", times(holds)


def sigclust(found):
    completed = (pipeline.complete(pipeline.Analysis(each)) for each in found)
    pairs = np.array([np.sum(np.array(each.sigclust) < SIGNIFICANT) for each in completed])
    return "SigClust separates 4 of 6 pairs", f"{np.median(pairs):g} pairs", times(pairs >= 4)


def carried(found, cohort):
    """Log-rank p of the classifier's calls. NaN where it makes too few."""
    for each in found:
        result = pipeline.validate_cohort(each, pipeline.train_model(each), cohort).classification
        yield result.survival.logrank_p if result and result.survival else np.nan


def elm_cc():
    gastric = draws(load(COHORTS / "gastric_TCGA", endpoint="PFI"), "elm-cc-gastric", 4)
    yield "TCGA-STAD", *survival([each.logrank_p for each in gastric], 0.00046)
    for row in (silhouette(gastric, 0.39), gap(gastric), sigclust(gastric), steadiness(gastric)):
        yield "TCGA-STAD", *row

    ovarian = draws(load(COHORTS / "ovarian_TCGA"), "elm-cc", 4)
    yield "TCGA-OV", *survival([each.logrank_p for each in ovarian], 0.00057)
    classes = matches(ovarian, "TCGA's four")
    for row in (silhouette(ovarian, 0.37), gap(ovarian), classes, steadiness(ovarian)):
        yield "TCGA-OV", *row
    p = np.array([*carried(ovarian, load(DATA / "outcomes" / "ovarian_GSE26712"))])
    yield "GSE26712", *survival(p[~np.isnan(p)], 0.03, "By the classifier,")

    brain = draws(load(COHORTS / "medulloblastoma_GSE10327"), "elm-cc", 5)
    yield "GSE10327", *matches(brain, "Kool's five")
    yield "GSE10327", *steadiness(brain)

    noise = simulate.as_cohort(np.random.default_rng(0).normal(8, 1, size=(300, 2000)))
    yield "Pure noise", *silhouette(draws(noise, "elm-cc", 4))


PAPERS = {"csiscn": csiscn, "elm-cc": elm_cc}

if __name__ == "__main__":
    for name in sys.argv[1:] or PAPERS:
        show(pd.DataFrame(PAPERS[name](), columns=COLUMNS), name)
