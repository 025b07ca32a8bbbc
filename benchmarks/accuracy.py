"""Agreement with published classes: python -m benchmarks.accuracy [METHOD...]"""

import sys

import pandas as pd

from benchmarks.common import DATA, known_labels, real_cohort, show
from subtypist import pipeline
from subtypist.cluster.agreement import adjusted_rand
from subtypist.settings import METHOD_TITLES, DiscoverSettings, Settings

SEEDS = (1, 2)
BEST_PEER = "ccp_ward"
# Cohorts that hold one of these come from one study, and must stay on one side of the split.
SHARED_STUDIES = ("pomeroy", "golub", "alizadeh", "tomlins", "colorectal_tcga", "breast_gse250")


def study_of(cohort):
    name = cohort.lower()
    return next((each for each in SHARED_STUDIES if each in name), name.removeprefix("desouto_"))


def held_out(cohorts):
    """Every second study, alphabetically. Defaults are developed on the others alone."""
    studies = sorted(set(map(study_of, cohorts)))
    return [cohort for cohort in cohorts if study_of(cohort) in studies[1::2]]


def score(cohort, method, k):
    runs = [
        pipeline.find_subtypes(
            cohort, Settings(discover=DiscoverSettings(method=method, seed=seed))
        )
        for seed in SEEDS
    ]
    truth = known_labels(runs[0].cohort)
    given = [run.clustering.partitions[k].labels for run in runs]
    chosen = [run.clustering.partitions[run.evidence.recommended_k].labels for run in runs]
    return {
        "given": sum(adjusted_rand(labels, truth)[0] for labels in given) / len(runs),
        "chosen": sum(adjusted_rand(labels, truth)[0] for labels in chosen) / len(runs),
        "seeds": adjusted_rand(*given)[0],
    }


def main(methods):
    peers = pd.read_csv(DATA / "peer_scores.tsv", sep="\t", index_col="cohort")
    unseen = held_out(peers.index)

    def summary(name, given, **others):
        gain = (given - peers[BEST_PEER])[unseen].groupby(study_of).mean()
        return {
            "Method": name,
            "ARI, k given": given.mean(),
            "Development half": given.drop(unseen).mean(),
            "Held-out half": given[unseen].mean(),
            "Held-out gain a study": f"{gain.mean():+.3f} ± {gain.sem():.3f}",
        } | others

    cohorts = {name: real_cohort(name) for name in peers.index}
    rows = []
    for method in methods:
        scores = pd.DataFrame(
            {name: score(cohorts[name], method, k) for name, k in peers.k.items()}
        ).T
        others = {"ARI, k chosen": scores.chosen.mean(), "Two seeds": scores.seeds.mean()}
        rows.append(summary(f"`{method}`", scores.given, **others))
        print(rows[-1], file=sys.stderr)
    rows += [summary(f"peer {peer}", peers[peer]) for peer in peers.columns.drop("k")]
    title = f"{len(peers)} cohorts, {len(unseen)} held out; gain over {BEST_PEER} ± standard error"
    show(pd.DataFrame(rows), title)


if __name__ == "__main__":
    main(sys.argv[1:] or METHOD_TITLES)
