"""Subtypes are judged by how they come back in patients whom a run left out."""

import numpy as np
import pytest

from benchmarks import common, simulate
from subtypist import pipeline
from subtypist.cluster.held_out import Comeback, held_out_calls
from subtypist.narrative.subtypes import explanation, headline
from subtypist.settings import PUBLISHED, ReadSettings, Settings, Source
from tests.helpers import planted_cohort
from tests.real_data import needs_real_data


def test_a_held_out_patient_takes_the_subtype_of_the_group_that_they_are_nearest():
    points = np.array([[-5.0], [-4], [-4.5], [4], [5], [3.5]])
    labels = np.array([0, 0, 0, 1, 1, 0])
    votes = np.array([[1, 1, 1, 0, 0, -1], [-1, 0, 0, 1, 1, -1], [0, 0, 0, -1, 1, 1]])
    calls = held_out_calls(points, votes[:2], labels)
    assert calls.tolist() == [[1, 0], [0, 0], [0, 0], [0, 0], [0, 0], [0, 2]]
    assert Comeback.of(labels, calls).each[0] == pytest.approx(1 / 3)


def test_every_subtype_all_patients_and_the_runs_agreement_must_pass():
    good = Comeback(np.array([[90.0, 10], [15, 85]]))
    assert (good.overall, good.between((0,), (1,))) == (0.875, 0.85)
    assert good.holds(agreement=0.6) and not good.holds(agreement=0.47)
    assert not Comeback(np.array([[110.0, 0], [1, 1]])).holds(agreement=0.9)
    assert not Comeback(np.array([[75.0, 25], [25, 75]])).holds(agreement=0.9)


def test_the_halves_of_pure_noise_do_not_come_back():
    values = np.random.default_rng(0).normal(size=(80, 500))
    found = pipeline.find_subtypes(simulate.as_cohort(values), Settings().changed({"max_k": 4}))
    assert not any(each.holds_in_part for each in found.clustering.comebacks())
    assert (found.k, found.evidence.rule) == (2, "fewest")


@pytest.mark.parametrize("name", ["csiscn", "spectral"])
def test_a_method_that_runs_on_everyone_is_judged_on_held_out_patients_too(name):
    settings = PUBLISHED[name].changed({"k": 3, "max_k": 3})
    found = pipeline.find_subtypes(planted_cohort(), settings)
    assert found.held_out.sum() == 25 * 18
    assert found.comeback.each.min() > 0.9


@needs_real_data
def test_one_large_group_and_three_outliers_are_not_called_reproducible():
    expression, clinical = common.files("colorectal_GSE17536")
    reading = ReadSettings(filter="stage=2,3")
    cohort = pipeline.load(Source((expression,), (clinical,), settings=reading))
    found = pipeline.find_subtypes(cohort, PUBLISHED["csiscn"].changed({"k": 4, "max_k": 4}))
    assert np.bincount(found.labels)[0] > 105
    assert found.verdict == "unstable"
    assert headline(found).startswith("Only 1 of these 4 groups comes back")
    assert "stably" not in headline(found) + explanation(found)
