"""Subtypes under continuous programmes."""

import numpy as np
import pytest

from benchmarks import simulate
from subtypist import pipeline
from subtypist.cluster.agreement import adjusted_rand
from subtypist.cluster.clear_groups import clear_groups
from subtypist.cluster.mixture import Mixtures, refined
from subtypist.cluster.trends import find_trends
from subtypist.core.progress import QUIET
from subtypist.figures import catalogue
from subtypist.narrative.subtypes import explanation
from tests.helpers import quick


def subtyping_of(values):
    settings = quick("ensemble", runs=90, max_k=8)
    return pipeline.find_subtypes(simulate.as_cohort(values), settings)


def centred(values):
    return (values - values.mean(axis=0)).astype(np.float32)


@pytest.mark.parametrize(
    ("k", "shape"), [(2, "normal"), (3, "uniform"), (5, "skewed"), (6, "normal")]
)
def test_subtypes_under_a_stronger_trend_are_found_and_the_trend_is_shown(k, shape):
    rng = np.random.default_rng(k)
    values, truth = simulate.under_trend(rng, k, genes=600, trend=1.2, shape=shape)
    found = subtyping_of(values)
    assert (found.k, found.verdict) == (k, "distinct")
    assert adjusted_rand(found.labels, truth)[0] > 0.99
    assert found.trends.share > 0.5
    assert "set aside" in explanation(found)
    ((panel,),) = catalogue.of_tree(found)["trends"]().rows
    assert sorted(panel.marks[0].names) == sorted(found.cohort.samples)


def test_programmes_alone_are_no_subtypes():
    found = subtyping_of(simulate.under_trend(np.random.default_rng(0), 1, genes=600)[0])
    assert (found.verdict, found.trends) == ("continuum", None)


def test_the_search_finds_no_clear_groups_where_there_are_none():
    rng = np.random.default_rng(1)
    for n in (12, 16, 25, 40, 80, 150):
        for make in (simulate.cloud, simulate.gradient) * 3:
            assert clear_groups(centred(make(rng, n, 300)), min(n // 3, 5), rng, QUIET) is None


@pytest.mark.parametrize(("genes", "found"), [(15, False), (60, True)])
def test_a_sharp_division_in_a_few_genes_such_as_sex_is_not_a_subtype(genes, found):
    rng = np.random.default_rng(2)
    values = simulate.under_trend(rng, 1, genes=600)[0]
    values[::2, :genes] += 6
    assert (clear_groups(centred(values), 4, rng, QUIET) is not None) == found


def test_overlapping_subtypes_that_run_through_two_batches_are_not_flattened():
    rng = np.random.default_rng(3)
    values = rng.normal(size=(300, 400)) + np.outer(np.arange(300) % 2, rng.normal(size=400))
    assert clear_groups(centred(values), 6, rng, QUIET).max() == 1
    values += 0.25 * rng.normal(size=(3, 400))[np.arange(300) % 3]
    assert clear_groups(centred(values), 6, rng, QUIET).max() == 1
    assert find_trends(centred(values), 6, rng, QUIET) is None


def test_a_programme_within_a_clear_subtype_does_not_divide_it():
    rng = np.random.default_rng(4)
    labels = np.arange(150) % 3
    values = rng.normal(size=(3, 300))[labels] + rng.normal(size=(150, 300))
    values += np.outer(rng.normal(size=150) * (labels == 0), rng.normal(0, 0.8, 300))
    assert subtyping_of(values).k == 3


def test_the_mixture_gives_the_posteriors_of_lda_in_r():
    # predict(MASS::lda(x[1:11, ], g[1:11], method = "mle"), x[c(9, 12), ])$posterior
    points = np.array(
        [[1, 2, 3, 2.5, 6, 7, 8, 5.5, 4, 4.5, 3.5, 5], [2, 1, 4, 3, 5, 7, 6, 6.5, 9, 8, 10, 4]]
    ).T
    labels = np.array([[0, 0, 0, 0, 1, 1, 1, 1, 1, 2, 2, -1]])
    odds = np.exp(Mixtures.fit(points, labels, 3, shrinkage=0).scores[0].T[[8, 11]])
    expected = [[0, 0.115875, 0.884125], [0.092194, 0.903748, 0.004058]]
    np.testing.assert_allclose(odds / odds.sum(axis=1, keepdims=True), expected, atol=2e-6)


def test_refining_moves_a_border_to_where_unequal_groups_meet():
    rng = np.random.default_rng(5)
    truth = (np.arange(200) < 40).astype(int)
    points = centred(rng.normal(size=(200, 4)) + np.outer(truth, [7, 0, 0, 0]))
    too_wide = (points[:, 0] > np.quantile(points[:, 0], 0.7)).astype(int)
    assert (refined(points, too_wide, smallest=5) == truth).all()
    assert np.bincount(refined(points, too_wide, smallest=45)).min() >= 45
