from dataclasses import replace

import numpy as np
import pytest
from scipy.linalg import sqrtm, subspace_angles

from benchmarks import simulate
from subtypist import pipeline
from subtypist.cluster.methods.spectral import exact_embedding
from subtypist.cluster.nystrom import embed, gaussian_factor
from subtypist.core.arrays import simulated_p, squared_distances
from subtypist.core.logrank import best_by_chance, logrank
from subtypist.core.progress import QUIET
from subtypist.narrative import warnings
from subtypist.settings import Settings
from tests.cluster.reference_data import three_blobs
from tests.helpers import planted_cohort, quick, values_of

POINTS = three_blobs(60, 20, 1)
DISTANCES = squared_distances(POINTS, POINTS)
SIGMA = 5
PUBLISHED = Settings.preset("csiscn", as_published=True)


def test_with_every_patient_a_landmark_the_embedding_spans_the_exact_one():
    nystrom = embed(gaussian_factor(DISTANCES, np.arange(60), SIGMA), 5)
    exact = exact_embedding(np.exp(-DISTANCES / (2 * SIGMA**2)), 5)
    assert subspace_angles(nystrom, exact).max() < 1e-6


def test_with_half_as_landmarks_the_embedding_equals_the_papers_steps():
    similarity = np.exp(-DISTANCES / (2 * SIGMA**2))
    a, b = similarity[:30, :30], similarity[:30, 30:]
    degrees = np.r_[a.sum(1) + b.sum(1), b.sum(0) + b.T @ np.linalg.solve(a, b.sum(1))]
    scaled = similarity[:30] / np.sqrt(np.outer(degrees[:30], degrees))
    a, b = scaled[:, :30], scaled[:, 30:]
    root = np.linalg.inv(sqrtm(a))
    values, vectors = np.linalg.eigh(a + root @ b @ b.T @ root)
    papers = (scaled.T @ root @ vectors / np.sqrt(values))[:, ::-1][:, :4]
    ours = embed(gaussian_factor(DISTANCES[:, :30], np.arange(30), SIGMA), 4)
    np.testing.assert_allclose(np.abs(ours), np.abs(papers), atol=1e-7)


def test_the_reported_p_is_calibrated_over_a_thousand_shuffles_where_the_raw_one_is_not():
    rng = np.random.default_rng(1)
    survival = simulate.survival(rng, 60)
    cohort = simulate.as_cohort(simulate.cloud(rng, 60, 800), survival)
    settings = replace(PUBLISHED, discover=replace(PUBLISHED.discover, max_k=2))
    candidates = pipeline.find_subtypes(cohort, settings).clustering.candidates(2)
    raw, reported = [], []
    for _ in range(1000):
        shuffled = survival.keep(rng.permutation(60))
        raw.append(logrank(shuffled, candidates)[1].min())
        reported.append(simulated_p(raw[-1], best_by_chance(shuffled, candidates, 109, rng, QUIET)))
    assert len(candidates) == 40
    assert 0.025 <= np.mean(np.array(reported) < 0.05) <= 0.075
    assert np.mean(np.array(raw) < 0.05) > 0.2


def test_the_adjusted_p_is_the_one_reported_and_the_rest_is_called_optimistic():
    rng = np.random.default_rng(2)
    cohort = simulate.as_cohort(simulate.cloud(rng, 60, 800), simulate.survival(rng, 60))
    analysis = pipeline.begin(cohort, PUBLISHED)
    subtyping = analysis.subtyping
    assert subtyping.survival.logrank_p == pytest.approx(subtyping.search.scores.min())
    assert subtyping.logrank_p == subtyping.adjusted_p > 1.5 * subtyping.survival.logrank_p
    assert "optimistic" in [notice.kind for notice in warnings.of_analysis(analysis)]


def test_survival_changes_neither_the_candidates_nor_the_choice_of_k():
    rng = np.random.default_rng(3)
    values = simulate.cloud(rng, 60, 300)
    first, second = (
        pipeline.find_subtypes(
            simulate.as_cohort(values, simulate.survival(rng, 60)), quick("csiscn")
        )
        for _ in range(2)
    )
    assert (first.clustering.candidates(3) == second.clustering.candidates(3)).all()
    assert first.evidence.silhouette == second.evidence.silhouette
    assert first.evidence.recommended_k == second.evidence.recommended_k


def test_without_survival_sigma_is_the_most_stable():
    subtyping = pipeline.begin(replace(planted_cohort(), survival=None), quick("csiscn")).subtyping
    assert not subtyping.search.by_survival
    assert subtyping.search.scores[subtyping.search.chosen] == subtyping.search.scores.max()
    assert subtyping.logrank_p is None


@pytest.mark.parametrize("sigma", [0.01, 1.0])
def test_a_collapsed_kernel_is_named(sigma):
    settings = quick("csiscn", sigmas=(sigma,), relative_sigma=False, distance="euclidean")
    notices = warnings.of_analysis(pipeline.begin(planted_cohort(), settings))
    assert values_of(notices, "collapsed kernel") == [{"sigma": sigma}]
