"""The building blocks against R and scikit-learn."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import KMeans
from sklearn.decomposition import NMF
from sklearn.metrics import adjusted_rand_score, silhouette_samples

from subtypist.cluster.agreement import adjusted_rand
from subtypist.cluster.consensus import Consensus
from subtypist.cluster.contract import Task
from subtypist.cluster.evidence.gap import gap_statistic
from subtypist.cluster.evidence.sigclust import null_indices, null_variances, sigclust_p
from subtypist.cluster.evidence.silhouette import silhouettes
from subtypist.cluster.kmeans import kmeans
from subtypist.cluster.methods.consensus_clustering import splitter
from subtypist.cluster.methods.nmf import factorise
from subtypist.cluster.resample import as_votes
from subtypist.cluster.tree import cut_at, large_branches, linkage_tree
from subtypist.core.arrays import unit_rows
from subtypist.core.components import principal_components
from subtypist.core.progress import QUIET
from subtypist.settings import DiscoverSettings
from tests.cluster.reference_data import three_blobs

CCP = json.loads(Path(__file__).with_name("consensusclusterplus.json").read_text())
seeds = st.integers(0, 10_000)


@pytest.mark.parametrize(
    "case", CCP["cases"], ids=lambda case: f"{case['inner']}-{case['distance']}"
)
def test_the_same_resamples_give_consensusclusterplus_matrices_labels_and_areas(case):
    settings = DiscoverSettings(**{name: case[name] for name in ("inner", "distance", "linkage")})
    rng, draws = np.random.default_rng(0), np.array(CCP["draws"])
    task = Task(three_blobs(24, 200, 0.2), (2, 3, 4), len(draws), settings, None, rng, QUIET)
    found = [Consensus(votes) for votes in as_votes(draws, splitter(task)(draws, rng), 24)]
    for consensus, upper, area in zip(found, case["upper"], case["area"], strict=True):
        np.testing.assert_allclose(consensus.matrix[np.triu_indices(24, 1)], upper, atol=1e-6)
        assert consensus.partition(consensus.plain_cut(2)).consensus.area == pytest.approx(area)
    assert adjusted_rand_score(found[1].plain_cut(3), case["labels"]) == 1


def test_gap_agrees_with_clusgap():
    # cluster::clusGap(x, kmeans, K.max = 6, B = 500, d.power = 2, nstart = 20)
    r_gap = [-0.0108, 0.1039, 0.8166, 0.7115, 0.6773, 0.6699]
    r_error = [0.0714, 0.0738, 0.0654, 0.0618, 0.0619, 0.0641]
    components = principal_components(three_blobs(60, 4, 2.5), 4)
    found = gap_statistic(components, 6, np.random.default_rng(0), QUIET, references=500)
    # Three standard errors of the difference between two means of 500.
    np.testing.assert_allclose(found.gap, r_gap, atol=0.014)
    np.testing.assert_allclose(found.error, r_error, atol=0.01)
    assert found.best_k == 3


def test_sigclust_agrees_with_r():
    # sigclust::sigclust(x, 4000, labflag = 1, label = ...), version 1.1.0.1
    values, rng = three_blobs(45, 80, 0.45), np.random.default_rng(0)
    variances = null_variances(values - values.mean(axis=0), 1.067858104)
    assert [*variances[:3], variances.sum()] == pytest.approx(
        [8.191498673, 7.28075213, 3.139342261, 108.9282238], rel=1e-4
    )
    null = null_indices(values, 4000, rng, QUIET)
    assert (null.mean(), null.std()) == pytest.approx((0.92187, 0.00956), abs=0.0006)
    for group, r_p in ((0, 0.06125), (1, 0.13175)):
        labels = (np.arange(45) % 3 == group).astype(int)
        error = np.sqrt(2 * r_p * (1 - r_p) / 4000)
        assert sigclust_p(values, labels, 4000, rng, QUIET) == pytest.approx(r_p, abs=3 * error)


@given(seeds, st.integers(2, 6), st.sampled_from([3, 40]))
def test_kmeans_reports_its_own_objective_and_is_as_good_as_scikit_learn(seed, k, dimensions):
    points = three_blobs(60, dimensions, 1.5, seed)
    (labels,), (within,) = kmeans(points[None], k, np.random.default_rng(seed), starts=20)
    groups = [points[labels == each] for each in range(k)]
    assert within == pytest.approx(sum(((g - g.mean(axis=0)) ** 2).sum() for g in groups), rel=1e-4)
    assert within <= 1.03 * KMeans(k, n_init=3, random_state=0).fit(points).inertia_


def test_nmf_fits_as_well_as_scikit_learn():
    matrix = np.abs(three_blobs(60, 100, 2)).astype(np.float32)
    loadings, metagenes = factorise(matrix, 4, np.random.default_rng(0))
    theirs = NMF(4, max_iter=2000, random_state=0).fit(matrix).reconstruction_err_
    assert min(loadings.min(), metagenes.min()) >= 0
    assert np.linalg.norm(matrix - loadings @ metagenes) <= 1.01 * theirs


@given(seeds, st.sampled_from(["average", "ward", "single"]), st.integers(1, 8))
def test_trees_and_their_cuts_equal_scipys(seed, method, smallest):
    clouds, ks = [three_blobs(20, 5, 1, seed + n) for n in range(3)], tuple(range(1, 21))
    trees = [linkage_tree(squareform(pdist(points)), method) for points in clouds]
    for points, tree, cuts in zip(clouds, trees, cut_at(trees, ks).swapaxes(0, 1), strict=True):
        expected = cut_tree(linkage(points, method), ks[:-1]).T
        assert (adjusted_rand(cuts[:-1], expected) == 1).all()
        assert [max(labels) + 1 for labels in cuts] == list(ks)
        large = [(np.bincount(labels) >= smallest).sum() for labels in cuts]
        assert large_branches(tree, smallest).tolist() == large


def test_trees_equal_scipys():
    distances = pdist(three_blobs(30, 5, 1))
    np.testing.assert_allclose(
        linkage_tree(squareform(distances), "ward"), linkage(distances, "ward")
    )


@given(seeds)
def test_rand_index_and_silhouette_equal_the_libraries(seed):
    points = three_blobs(30, 5, 1, seed)
    two, five = cut_at([linkage(points, "average")], (2, 5))[:, 0]
    assert adjusted_rand(two, five)[0] == pytest.approx(adjusted_rand_score(two, five))
    expected = silhouette_samples(points, five, metric="cosine")
    np.testing.assert_allclose(silhouettes(unit_rows(points), five), expected, atol=1e-5)


@pytest.mark.parametrize("shape", [(30, 80), (80, 30), (1010, 1020)])
def test_principal_components_equal_the_singular_value_decomposition(shape):
    points = three_blobs(*shape, 2)
    left, sizes, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    found = principal_components(points, 2)
    np.testing.assert_allclose(np.abs(found), np.abs(left[:, :2] * sizes[:2]), atol=1e-3)
