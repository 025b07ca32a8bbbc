import numpy as np
import pytest

from benchmarks import simulate
from benchmarks.common import known_labels
from subtypist import pipeline
from subtypist.cluster import consensus, kmeans, nystrom
from subtypist.cluster.agreement import adjusted_rand
from subtypist.cluster.methods import METHODS
from subtypist.core import parallel
from subtypist.errors import InputError
from subtypist.narrative import warnings
from subtypist.settings import METHOD_TITLES, SUBTYPING_METHODS, Settings
from tests.helpers import planted_cohort, quick

COHORT = planted_cohort()
VARIANTS = [
    *({"method": method} for method in SUBTYPING_METHODS),
    {"method": "consensus", "inner": "pam", "distance": "manhattan"},
    {"method": "consensus", "inner": "kmeans", "gene_fraction": 0.8},
    {"method": "consensus", "distance": "spearman", "gene_fraction": 0.5},
]


def test_every_method_has_a_title():
    assert list(METHODS) == list(METHOD_TITLES)


@pytest.mark.parametrize(
    "changes", VARIANTS, ids=lambda changes: "-".join(map(str, changes.values()))
)
def test_clear_subtypes_are_found_with_the_same_result_on_any_number_of_threads(
    changes, monkeypatch
):
    results = []
    for threads in (1, 3):
        monkeypatch.setattr(parallel, "THREADS", threads)
        results.append(pipeline.find_subtypes(COHORT, quick(**changes, runs=20)))
    one, several = (each.clustering.partitions for each in results)
    assert adjusted_rand(one[3].labels, known_labels(COHORT))[0] > 0.95
    assert one[3].confidence.mean() > 0.9
    assert all((one[k].confidence == several[k].confidence).all() for k in one)
    assert results[0].evidence.structure_p == results[1].evidence.structure_p


@pytest.mark.parametrize("k", [2, 3])
def test_a_few_outlying_samples_do_not_become_a_subtype(k):
    rng = np.random.default_rng(k)
    values, _ = simulate.planted(rng, 2, 100, 400, effect=4)
    values[:3] += 6 * rng.normal(size=400)
    subtyping = pipeline.find_subtypes(simulate.as_cohort(values), quick("ensemble", runs=60))
    assert np.bincount(subtyping.clustering.partitions[k].labels).min() >= 5
    assert subtyping.evidence.recommended_k == 2


def test_beyond_the_anchors_and_the_landmark_pool_patients_still_find_their_subtype(monkeypatch):
    monkeypatch.setattr(consensus, "MOST_ANCHORS", 60)
    monkeypatch.setattr(nystrom, "POOL", 60)
    cohort = planted_cohort(n=300)
    found = pipeline.find_subtypes(cohort, quick("ensemble", runs=30, max_landmarks=25))
    assert adjusted_rand(found.clustering.partitions[3].labels, known_labels(cohort))[0] > 0.95


def test_elm_cc_as_published_shows_its_three_features_and_owns_up_to_luck():
    cohort = simulate.as_cohort(simulate.cloud(np.random.default_rng(0), 60, 500))
    analysis = pipeline.begin(cohort, Settings.preset("elm-cc", as_published=True))
    subtyping = analysis.subtyping
    assert subtyping.clustering.features.shape == (60, 3)
    assert subtyping.k == subtyping.evidence.gap.best_k
    assert "single run" in [notice.kind for notice in warnings.of_analysis(analysis)]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"k": 1}, "cannot be split into 1 subtype"),
        ({"k": 20}, "45 patients cannot be split into 20 subtypes. Ask for 2 to 15"),
        ({"distance": "canberra"}, "cannot use the canberra distance"),
        ({"labels": "grade"}, "no clinical column grade. Choose one of label"),
    ],
)
def test_impossible_settings_are_refused_by_name(changes, message):
    with pytest.raises(InputError, match=message) as refusal:
        pipeline.find_subtypes(planted_cohort(n=45), quick(**changes))
    assert refusal.value.setting in changes


def test_a_method_that_cannot_scale_is_refused_with_an_estimate():
    cohort = simulate.as_cohort(np.random.default_rng(0).normal(size=(6000, 5)))
    with pytest.raises(
        InputError, match="limited to 3,000 patients; 6,000 would take about 8 minutes"
    ):
        pipeline.find_subtypes(cohort, quick("spectral"))


def test_fitting_k_means_to_a_sample_still_labels_everyone(monkeypatch):
    monkeypatch.setattr(kmeans, "MOST_FITTED", 40)
    labels = pipeline.find_subtypes(COHORT, quick()).clustering.partitions[3].labels
    assert adjusted_rand(labels, known_labels(COHORT))[0] > 0.95
