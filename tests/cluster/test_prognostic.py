"""Risk groups, on genes that survival chooses."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks import simulate
from subtypist import pipeline
from subtypist.cluster.prognostic_genes import gene_weights, prediction_p
from subtypist.core.arrays import standardise
from subtypist.core.progress import QUIET
from subtypist.errors import InputError
from subtypist.narrative.subtypes import headline
from subtypist.narrative.survival import survival_headline
from tests.helpers import part_of, quick

SETTINGS = quick("prognostic", runs=20, permutations=199)


def with_weak_risk_genes(seed=0, n=360):
    """Strong subtypes that say nothing of outcome, and 60 quiet genes that do."""
    rng = np.random.default_rng(seed)
    values, risk = simulate.planted(rng, 3, n, 600)[0], rng.normal(size=n)
    values[:, :60] = 8 + rng.normal(size=(n, 60)) + np.outer(risk, [0.7, -0.7] * 30)
    return simulate.as_cohort(values, simulate.survival(rng, n, risk))


def test_risk_groups_are_ordered_held_out_and_carry_to_another_cohort():
    whole = with_weak_risk_genes()
    discovery, other = part_of(whole, slice(200)), part_of(whole, slice(200, None))
    analysis = pipeline.analyse(discovery, SETTINGS, [other])
    found, check = analysis.subtyping, analysis.validations[0].prognosis
    assert (found.k, found.verdict, found.logrank_p) == (3, "prognostic", 0.005)
    assert found.finding.values["c_index"] > 0.65
    assert "held out of the gene selection" in headline(found)
    assert "held-out patients" in survival_headline(found, None)
    assert (check.verdict, check.order.order) == ("holds", (0, 1, 2))
    assert pipeline.find_subtypes(discovery, quick(k=3)).logrank_p > 0.01


def test_a_held_out_patients_survival_has_no_part_in_the_genes():
    cohort, used = with_weak_risk_genes(n=100), np.arange(100) < 80
    scores, survival = standardise(cohort.expression.values), cohort.survival
    other = replace(survival, time=np.where(used, survival.time, 1.0), event=survival.event | ~used)
    weights = gene_weights(scores, survival, used)
    assert np.count_nonzero(weights) == 100
    assert (weights == gene_weights(scores, other, used)).all()


def test_the_p_is_calibrated_where_survival_has_nothing_to_do_with_the_genes():
    rng, p = np.random.default_rng(1), []
    for _ in range(150):
        scores = standardise(simulate.cloud(rng, 60, 200)).astype(np.float32)
        p.append(prediction_p(scores, simulate.survival(rng, 60), 99, rng, QUIET))
    assert np.mean(np.array(p) < 0.05) <= 0.08
    assert np.mean(p) == pytest.approx(0.5, abs=0.07)


def test_noise_does_not_become_risk_groups():
    rng = np.random.default_rng(2)
    cohort = simulate.as_cohort(rng.normal(8, 1, (100, 2000)), simulate.survival(rng, 100))
    found = pipeline.find_subtypes(cohort, SETTINGS)
    assert found.verdict == "not prognostic"
    assert found.finding.values["c_index"] < 0.6


def test_without_enough_events_the_method_is_refused():
    cohort = replace(with_weak_risk_genes(n=40), survival=None)
    with pytest.raises(InputError, match="has 0 events") as refusal:
        pipeline.find_subtypes(cohort, SETTINGS)
    assert refusal.value.setting == "method"
