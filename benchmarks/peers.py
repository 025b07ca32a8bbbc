"""Speed against the tools in use today: python -m benchmarks.peers [NAME...]

The R peers need Rscript with ConsensusClusterPlus, cluster, NMF and sigclust; the Python one needs
`pip install consensusclustering`. A peer that is too slow for the whole job runs a part of it, and
its time is scaled up; the table says where.
"""

import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.cluster import AgglomerativeClustering, SpectralClustering

from benchmarks.common import real_cohort, show, timed
from benchmarks.speed import command_line
from subtypist.cluster.evidence.gap import gap_statistic
from subtypist.cluster.evidence.sigclust import sigclust_p
from subtypist.cluster.geometry import compact
from subtypist.cluster.methods.nmf import factorise
from subtypist.cluster.run import cluster
from subtypist.core.progress import QUIET
from subtypist.preprocess.prepare import prepare
from subtypist.settings import DiscoverSettings, PrepareSettings, Settings

COHORT = "breast_GSE96058"
RNG = np.random.default_rng(0)
# No option turns its heatmaps off, so it gets a function that draws an empty page.
CCP = (
    "library(ConsensusClusterPlus); imports <- parent.env(environment(ConsensusClusterPlus)); "
    "unlockBinding('heatmap', imports); assign('heatmap', function(...) plot.new(), imports)"
)


@cache
def top_genes():
    return prepare(real_cohort(COHORT), PrepareSettings())


def in_r(values, setup, call, result="0"):
    """Seconds for `call` alone, on the matrix x, and the number that `result` gives after it."""
    with tempfile.TemporaryDirectory() as folder:
        values.astype(float).tofile(Path(folder, "x"))
        read = f"x <- matrix(readBin('x', 'double', {values.size}), {len(values)}, byrow = TRUE)"
        timing = f"seconds <- system.time({call})[['elapsed']]; cat('', seconds, {result})"
        command = ["Rscript", "-e", f"{setup}; pdf(NULL); set.seed(1); {read}; {timing}"]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return [float(word) for word in done.stdout.split()[-2:]]


def consensus_seconds(**options):
    settings = DiscoverSettings("consensus", linkage="average")
    return timed(cluster, top_genes(), replace(settings, **options), QUIET)[1]


def consensus_hierarchical():
    from consensusclustering import ConsensusClustering

    values, work = top_genes().for_clustering(), "Consensus, hierarchical, 1,000 resamples"
    ours = consensus_seconds(runs=1000, distance="pearson")
    in_ccp, _ = in_r(values, CCP, "ConsensusClusterPlus(t(x), maxK = 10, reps = 1000)")
    yield work, "ConsensusClusterPlus", in_ccp, ours
    inner = AgglomerativeClustering(metric="correlation", linkage="average")
    peer = ConsensusClustering(inner, 2, 10, n_resamples=10, resample_frac=0.8)
    yield work, "consensusclustering, 10 scaled up", 100 * timed(peer.fit, values)[1], ours
    whole = "Default study, files to"
    yield (
        f"{whole} tables",
        "ConsensusClusterPlus, as above",
        in_ccp,
        command_line(COHORT, "--no-report"),
    )
    yield f"{whole} report", "ConsensusClusterPlus, as above", in_ccp, command_line(COHORT)


def consensus_kmeans():
    call = "ConsensusClusterPlus(t(x), 10, reps = 20, clusterAlg = 'km', distance = 'euclidean')"
    peer, _ = in_r(top_genes().for_clustering(), CCP, call)
    ours = consensus_seconds(runs=100, inner="kmeans", distance="euclidean")
    yield "Consensus, k-means, 100 resamples", "ConsensusClusterPlus, 20 scaled up", 5 * peer, ours


def gap():
    values = top_genes().for_clustering()
    peer, _ = in_r(values, "library(cluster)", "clusGap(x, kmeans, K.max = 6, B = 5, d.power = 2)")
    # On every component and with one start, as clusGap has it here.
    _, ours = timed(lambda: gap_statistic(compact(values), 6, RNG, QUIET, starts=1))
    yield "Gap statistic, k = 1 to 6, 50 references", "clusGap, 5 scaled up", peer * 51 / 6, ours


def nmf():
    values = top_genes().for_clustering()
    matrix = values - values.min(axis=0)
    call, error = "fit <- nmf(t(x), 4, 'lee')", "sqrt(sum((t(x) - fitted(fit))^2))"
    peer, their_error = in_r(matrix, "library(NMF)", call, error)
    (loadings, metagenes), ours = timed(factorise, matrix, 4, RNG, tolerance=0)
    ratio = np.linalg.norm(matrix - loadings @ metagenes) / their_error
    yield f"NMF, k = 4, one run (our error is {ratio:.4f} of R's)", "NMF, method lee", peer, ours


def sigclust():
    labels = top_genes().cohort.clinical["label"].to_numpy()
    pair = np.isin(labels, ["LumB", "Basal"])
    values, sides = top_genes().for_clustering()[pair], (labels[pair] == "Basal").astype(int)
    with_labels = np.c_[sides + 1, values - values.mean(axis=0)]
    call = "sigclust(x[, -1], 1000, labflag = 1, label = x[, 1])"
    peer, _ = in_r(with_labels, "library(sigclust)", call)
    _, ours = timed(sigclust_p, values, sides, 1000, RNG, QUIET)
    yield f"SigClust, one pair of {pair.sum()} patients, 1,000 simulations", "sigclust", peer, ours


def csiscn_grid():
    settings = Settings.preset("csiscn", as_published=True)
    prepared = prepare(real_cohort(COHORT), settings.prepare)
    values = prepared.for_clustering()

    def whole_grid():
        for sigma in settings.discover.sigmas * settings.discover.runs:
            for k in range(2, 11):
                SpectralClustering(k, gamma=1 / (2 * sigma**2), random_state=0).fit(values)

    _, ours = timed(cluster, prepared, settings.discover, QUIET)
    work = "CSISCN's grid: 4 σ x 10 runs x 9 k, all 10,000 genes"
    yield work, "scikit-learn's SpectralClustering", timed(whole_grid)[1], ours


def reading():
    """Each reader in a process of its own, for its peak memory."""
    readers = {
        "import pandas": "pandas.read_csv(path, sep='\\t', index_col=0)",
        "from subtypist import readers, settings": "readers.load(settings.Source((path,)))",
    }
    with tempfile.TemporaryDirectory() as folder:
        path, words = Path(folder, "large.tsv"), np.char.mod("%.3f", RNG.normal(8, 2, 50_000))
        with path.open("w") as file:
            print("gene", *(f"P{number}" for number in range(5000)), sep="\t", file=file)
            for number in range(20_000):
                print(
                    f"G{number}", "\t".join(RNG.choice(words, 5000).tolist()), sep="\t", file=file
                )
        (peer, peer_peak), (ours, our_peak) = (in_python(*each, path) for each in readers.items())
    work = (
        f"Reading 20,000 x 5,000 text (our peak memory is {our_peak / peer_peak:.2f} of the peer's)"
    )
    yield work, "pandas.read_csv", peer, ours


def in_python(setup, call, path):
    script = (
        f"{setup}; import pathlib, sys, time; path = pathlib.Path(sys.argv[1]); "
        f"start = time.perf_counter(); {call}; seconds = time.perf_counter() - start; "
        "print(seconds, open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    output = subprocess.check_output([sys.executable, "-c", script, path])
    return [float(word) for word in output.split()]


RACES = (consensus_hierarchical, consensus_kmeans, gap, nmf, sigclust, csiscn_grid, reading)


def main(names):
    rows = []
    for race in (each for each in RACES if each.__name__ in names or not names):
        for work, peer, theirs, ours in race():
            rows.append((work, peer, f"{theirs:.1f}", f"{ours:.2f}", f"{theirs / ours:.1f}x"))
            print(rows[-1], file=sys.stderr)
    show(pd.DataFrame(rows, columns=["Work", "Peer", "Peer, s", "Ours, s", "Ratio"]), COHORT)


if __name__ == "__main__":
    main(sys.argv[1:])
