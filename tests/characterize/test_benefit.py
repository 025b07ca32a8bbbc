"""The numbers are those of R 4.2's `glm` and survival 3.5.3's `coxph`, compared by `anova`."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from benchmarks.interaction import ARMS, without_interaction
from subtypist.characterize.benefit import response_benefit, survival_benefit
from subtypist.characterize.response import response_by_subtype
from subtypist.characterize.sides import arms_of, responses_of
from subtypist.characterize.variables import Variable
from subtypist.core.subtypes import Subtypes
from subtypist.narrative.treatment import benefit_detail, benefit_headline
from tests.characterize.reference_data import noise, patients

SURVIVAL, SUBTYPE, _AGE, _STAGE = patients()
AGE, STAGE = Variable("age", _AGE), Variable("stage", _STAGE.astype(float), tuple("abcd"))
TREATED = (noise(120, 8) < 0.5).astype(float)
RESPONDED = (noise(120, 9) < 0.3 + 0.15 * SUBTYPE).astype(float)


def ratios(results):
    return [each.ratio.estimate[0] for each in results]


def test_the_adjusted_interaction_and_hazard_ratios_equal_rs():
    found = survival_benefit(SURVIVAL, SUBTYPE, ARMS, TREATED, [AGE, STAGE])
    assert found.interaction_p == approx(0.49127733)
    assert ratios(found.within) == approx([0.306199882, 0.554092374, 0.585283425])
    assert found.within[0].ratio.estimate[1:] == approx((0.127095097, 0.73770248))
    assert found.overall.ratio.estimate == approx((0.477793966, 0.305576716, 0.747069598))
    assert (found.patients, found.lost) == (112, 8)


def test_a_small_p_in_one_subtype_is_not_called_a_difference():
    found = survival_benefit(SURVIVAL, SUBTYPE, ARMS, TREATED, [AGE, STAGE])
    assert found.within[0].ratio.p < 0.01 and found.within[1].ratio.p > 0.05
    assert "does not differ detectably" in benefit_headline(found)
    assert "S1" not in benefit_detail(found, Subtypes.numbered(3))


def test_a_subtype_with_one_arm_has_no_ratio_and_costs_no_degree_of_freedom():
    found = survival_benefit(SURVIVAL, SUBTYPE, ARMS, np.where(SUBTYPE, TREATED, 1), [AGE])
    assert found.interaction_p == approx(0.979375465)
    assert ratios(found.within) == approx([np.nan, 0.53308845, 0.52551514], nan_ok=True)
    assert found.within[0].note == "no patients in the control arm"


def test_an_arm_without_events_has_no_ratio_and_makes_the_headline_doubtful():
    spared = replace(SURVIVAL, event=SURVIVAL.event & ((SUBTYPE > 0) | (TREATED == 1)))
    found = survival_benefit(spared, SUBTYPE, ARMS, TREATED, [])
    assert found.interaction_p == approx(0.00476141674)
    assert ratios(found.within) == approx([np.nan, 0.589722012, 0.695542313], nan_ok=True)
    assert found.sparse == (0,)
    assert "may differ" in benefit_headline(found) and "randomised" in benefit_headline(found)


def test_a_subtype_without_events_is_as_if_it_were_not_there():
    spared = replace(SURVIVAL, event=SURVIVAL.event & (SUBTYPE > 0))
    found = survival_benefit(spared, SUBTYPE, ARMS, TREATED, [AGE])
    without = survival_benefit(SURVIVAL, np.where(SUBTYPE, SUBTYPE, -1), ARMS, TREATED, [AGE])
    assert found.tested == (1, 2) and found.interaction_p == approx(without.interaction_p)


@pytest.mark.parametrize(
    ("treated", "covariates"),
    [
        (SUBTYPE == 1, []),
        (TREATED, [Variable("same", TREATED)] * 2 + [Variable("none", TREATED * np.nan)]),
    ],
)
def test_there_is_no_test_where_no_subtype_has_both_arms(treated, covariates):
    found = survival_benefit(SURVIVAL, SUBTYPE, ARMS, treated.astype(float), covariates)
    assert np.isnan([found.interaction_p, *ratios(found.within)]).all()
    assert "cannot be compared" in benefit_headline(found)


def test_a_covariate_that_repeats_the_treatment_leaves_no_ratio():
    found = survival_benefit(SURVIVAL, SUBTYPE, ARMS, TREATED, [Variable("cycles", 6 * TREATED)])
    assert np.isnan(ratios([found.overall, *found.within])).all()
    assert all("follows the covariates" in each.note for each in found.within)


def test_the_logistic_interaction_and_odds_ratios_equal_rs():
    found = response_benefit("response", RESPONDED, SUBTYPE, ARMS, TREATED, [AGE])
    assert found.interaction_p == approx(0.848551074)
    assert ratios(found.within) == approx([1.2338469, 0.86483872, 1.51973332])
    assert found.within[0].ratio.estimate[1:] == approx((0.203690125, 7.47399104))


def test_response_by_subtype_equals_rs():
    found = response_by_subtype(ARMS, RESPONDED, SUBTYPE, 0, [AGE])
    assert found.p == approx(3.21660739e-06)
    assert ratios(found.rates[1:]) == approx([5.53632912, 12.6160131])
    assert found.rates[0].share == approx((6 / 36, 0.078704476, 0.318907943))


def test_a_subtype_without_responders_is_no_reference():
    found = response_by_subtype(ARMS, RESPONDED * (SUBTYPE > 0), SUBTYPE, 0, [])
    assert found.reference != 0 and found.p < 1e-6
    assert np.isfinite(ratios(found.rates)).sum() == 1


def test_the_interaction_p_is_even_where_treatment_does_the_same_in_every_subtype(monkeypatch):
    from scipy.stats import kstest

    # The curves take most of the time, and play no part in the test.
    monkeypatch.setattr("subtypist.characterize.benefit.kaplan_meier", lambda *_: ())
    rng = np.random.default_rng(0)
    p = [[each.interaction_p for each in without_interaction(rng, 300, 3)] for _ in range(200)]
    for own in np.transpose(p):
        assert (own < 0.05).mean() <= 0.08 and kstest(own, "uniform").pvalue > 0.01


def read(reader, values, *named):
    refused = []
    cells = pd.Series(values.split("|"), name="column")
    sides = reader(cells, *named, lambda _problem, _fix, setting: refused.append(setting))
    if sides is None:
        return refused[0]
    return (
        "".join("-" if np.isnan(each) else str(int(each)) for each in sides.of(cells))
        + "?" * sides.guessed
    )


@pytest.mark.parametrize(
    ("values", "treated", "control", "wanted"),
    [
        ("Y|N||yes|No|NA|Unknown", "", "", "10-10--"),
        ("1|0|1.0|0.0|9", "", "", "1010-"),
        ("TRUE|False", "", "", "10"),
        ("R-CHOP|CHOP", "", "", "10"),
        ("FOLFOX|FOLFOX + bevacizumab", "", "", "01"),
        ("Placebo|Anastrozole", "", "", "01"),
        ("chemo|no chemo|not reported", "", "", "10-"),
        ("None|Cisplatin", "", "", "01"),
        ("ACT|OBS", "", "", "10"),
        ("RD|pCR", "", "", "01"),
        ("A|B", "", "", "01?"),
        ("2|1", "", "", "10?"),
        ("A|B", "", "b", "10"),
        ("none|chemo|radio", "", "", "control"),
        ("none|chemo|radio", "", "none", "011"),
        ("none|chemo|radio", "chemo", "none", "01-"),
        ("none|chemo|radio", "chemo, radio", "", "011"),
        ("A, B|A|B", "A, B", "", "100"),
        ("A|B", "C", "", "treated"),
        ("A|B", "A", "A", "treated"),
        ("yes||", "", "", "treatment"),
    ],
)
def test_arms_are_read_as_people_write_them(values, treated, control, wanted):
    assert read(arms_of, values, treated, control) == wanted


@pytest.mark.parametrize(
    ("values", "responders", "wanted"),
    [
        ("pCR|RD|NA|", "", "10--"),
        ("pCR|non-pCR", "", "10"),
        ("R|NR", "", "10"),
        ("Responder|Non-responder|non_responder", "", "100"),
        ("CR|PR|SD|PD|NE", "", "1100-"),
        ("Complete Remission/Response|Stable Disease|Clinical Progressive Disease", "", "100"),
        ("CR|PR|SD|PD", "CR", "1000"),
        ("good|poor", "", "responders"),
        ("1|2", "", "responders"),
        ("0|1|2", "", "responders"),
        ("good|poor", "good, poor", "responders"),
    ],
)
def test_responses_are_read_or_asked_about_but_never_guessed(values, responders, wanted):
    assert read(responses_of, values, responders) == wanted
