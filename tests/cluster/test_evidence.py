"""Quick versions of benchmarks/calibration.py."""

import numpy as np
import pytest

from benchmarks import calibration, simulate
from subtypist import pipeline
from subtypist.cluster.evidence import structure
from subtypist.cluster.evidence.dip import dip_p
from subtypist.narrative.subtypes import explanation, headline
from tests.helpers import planted_cohort, quick


def subtyping_of(values):
    return pipeline.begin(simulate.as_cohort(values), quick("ensemble", runs=60, max_k=7)).subtyping


def test_clouds_of_correlated_genes_are_seldom_significant(monkeypatch):
    monkeypatch.setattr(structure, "SIMULATIONS", 49)
    rng = np.random.default_rng(0)
    found = [calibration.significant(simulate.cloud(rng, 50, 200), rng) for _ in range(100)]
    assert np.mean(found) <= 0.08


def test_noise_is_called_a_continuum():
    subtyping = subtyping_of(simulate.cloud(np.random.default_rng(1), 80, 400))
    assert subtyping.verdict == "continuum"
    assert headline(subtyping).startswith("No subtypes found")
    assert "split of a continuum" in headline(subtyping)


def test_a_gradient_is_not_one_cloud_but_neither_is_it_distinct_subtypes():
    subtyping = subtyping_of(simulate.gradient(np.random.default_rng(2), 200, 400))
    assert subtyping.evidence.structure_p < 0.05
    assert (subtyping.verdict, subtyping.k) == ("trend", 2)
    assert "slices of one continuous trend" in headline(subtyping)
    assert "gradient" in explanation(subtyping)


@pytest.mark.parametrize("k", [2, 4, 6])
def test_planted_subtypes_get_the_right_k_and_are_called_distinct(k):
    subtyping = subtyping_of(planted_cohort(k, n=200, k=k).expression.values)
    assert (subtyping.verdict, subtyping.finding.values["k"]) == ("distinct", k)


def test_clear_subtypes_inside_two_families_are_not_missed():
    rng = np.random.default_rng(3)
    labels = np.arange(120) % 4
    families, members = 3 * rng.normal(size=(2, 300)), 0.7 * rng.normal(size=(4, 300))
    assert (
        subtyping_of(families[labels // 2] + members[labels] + rng.normal(size=(120, 300))).k == 4
    )


def test_arbitrary_groups_in_many_dimensions_show_no_dip():
    rng = np.random.default_rng(4)
    p = [dip_p(*rng.normal(size=(2, 40, 2000))) for _ in range(40)]
    assert np.mean(np.array(p) < 0.05) <= 0.05


def test_small_cohorts_with_unevenly_noisy_patients_are_rarely_significant():
    rng, significant = np.random.default_rng(11), 0
    for _ in range(100):
        values = simulate.cloud(rng, int(rng.integers(20, 45)), 600)
        values += rng.normal(size=values.shape) * rng.choice([0, 1], (len(values), 1))
        significant += calibration.significant(values, rng)
    assert significant <= 8
