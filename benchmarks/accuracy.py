"""Agreement with published classes: python -m benchmarks.accuracy [layers | METHOD...]"""

import sys

import numpy as np
import pandas as pd

from benchmarks.common import DATA, known_labels, real_cohort, show
from subtypist import pipeline
from subtypist.cluster.agreement import adjusted_rand
from subtypist.settings import SUBTYPING_METHODS, DiscoverSettings, Settings, Source

SEEDS = (1, 2)
BEST_PEER = "ccp_ward"
# Cohorts that hold one of these come from one study.
SHARED_STUDIES = ("pomeroy", "golub", "alizadeh", "tomlins", "colorectal_tcga", "breast_gse250")
# Cohorts of these cancers are labelled by molecular subtype, and the others by histology or tissue.
MOLECULAR = (
    *("bladder", "breast", "colorectal", "gastric"),
    *("glioma", "lung", "medulloblastoma", "ovarian"),
)


def study_of(cohort):
    name = cohort.lower()
    return next((each for each in SHARED_STUDIES if each in name), name.removeprefix("desouto_"))


def score(cohort, method, k):
    runs = [
        pipeline.find_subtypes(
            cohort, Settings(discover=DiscoverSettings(method=method, seed=seed))
        )
        for seed in SEEDS
    ]
    truth = known_labels(runs[0].cohort)
    given = [run.clustering.partitions[k].labels for run in runs]
    return {
        "given": np.mean([adjusted_rand(labels, truth)[0] for labels in given]),
        "chosen": np.mean([adjusted_rand(run.labels, truth)[0] for run in runs]),
        "near": np.mean([abs(run.k - k) <= 1 for run in runs]),
        "seeds": adjusted_rand(*given)[0],
        "seeds chosen": adjusted_rand(*(run.labels for run in runs))[0],
        "k": runs[0].k,
    }


def main(methods):
    peers = pd.read_csv(DATA / "peer_scores.tsv", sep="\t", index_col="cohort")
    molecular = [name for name in peers.index if name.startswith(MOLECULAR)]

    def summary(name, given, **others):
        gain = (given - peers[BEST_PEER]).groupby(study_of).mean()
        gained = f"{gain.mean():+.3f} ± {gain.sem():.3f}"
        return {"Method": name, "ARI, k given": given.mean(), "Gain a study": gained} | others

    cohorts = {name: real_cohort(name) for name in peers.index}
    rows = []
    for method in methods:
        scores = pd.DataFrame(
            {name: score(cohorts[name], method, k) for name, k in peers.k.items()}
        ).T
        others = {
            "ARI, k chosen": scores.chosen.mean(),
            "k within one": f"{scores.near[molecular].mean():.0%}",
            "Two seeds, k given": scores.seeds.mean(),
            "Two seeds, k chosen": scores["seeds chosen"].mean(),
        }
        rows.append(summary(f"`{method}`", scores.given, **others))
        print(rows[-1], file=sys.stderr)
    rows += [summary(f"peer {peer}", peers[peer]) for peer in peers.columns.drop("k")]
    title = f"{len(peers)} cohorts, {len(molecular)} molecular; gain over {BEST_PEER} ± its error"
    show(pd.DataFrame(rows), title)


def layers():
    """The default method on the expression of cohorts that had no part in its design."""
    peers, rows = pd.read_csv(DATA / "layers" / "peer_scores.tsv", sep="\t", index_col=0), {}
    for name, k in peers.k.items():
        folder = DATA / "layers" / name
        cohort = pipeline.load(Source((folder / "expression.tsv.gz",), (folder / "clinical.tsv",)))
        found = score(cohort, "ensemble", k)
        rows[name] = {
            "Published k": k,
            "Chosen k": found["k"],
            "ARI, k chosen": found["chosen"],
            "ARI, k given": found["given"],
            "0.1.0, k given": peers.subtypist_expression[name],
        }
    table = pd.DataFrame(rows).T
    table.loc["mean"] = table.mean()
    show(table.rename_axis("Cohort").reset_index(), "TCGA cohorts, from expression alone")


if __name__ == "__main__":
    if sys.argv[1:] == ["layers"]:
        layers()
    else:
        main(sys.argv[1:] or SUBTYPING_METHODS)
