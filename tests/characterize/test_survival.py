"""Reference numbers are from R's survival 3.5: survdiff, survfit (log-log bands) and coxph."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lifelines.statistics import multivariate_logrank_test

from benchmarks import simulate
from subtypist.characterize.survival import by_subtype
from subtypist.core.cohort import Survival
from subtypist.core.logrank import logrank

TIMES = """1 2 2 3 5 5 5 8 12 12 20 36 40 61 70   0 2 4 4 5 9 9 12 15 30 36 36 48 65
    3 5 12 18 24 24 36 50 62 80 80 90"""
EVENTS = "110111011011010" + "11101111011011" + "010101010100"
TIED = Survival(np.array(TIMES.split(), dtype=float), np.array(list(EVENTS)) == "1")
GROUPS = np.repeat([0, 1, 2], [15, 14, 12])
# At risk, survival, lower and upper limit, for each group at 5, 36 and 60 months.
R_CURVES = [
    [11, 0.650000000000, 0.3512710897929, 0.837461893936],
    [4, 0.292500000000, 0.0768446785109, 0.554925219155],
    [2, 0.292500000000, 0.0768446785109, 0.554925219155],
    [10, 0.707142857143, 0.3938050042179, 0.879103317079],
    [4, 0.282857142857, 0.0733210839574, 0.543179519759],
    [1, 0.141428571429, 0.0102953267291, 0.433422741428],
    [11, 0.909090909091, 0.5080802057699, 0.986673822668],
    [6, 0.707070707071, 0.3373289496726, 0.895329782351],
    [4, 0.565656565657, 0.2005293623612, 0.817062765999],
]


def test_logrank_with_ties_equals_r():
    chi_square, p = logrank(TIED, GROUPS[None])
    assert (chi_square[0], p[0]) == pytest.approx((6.9499193987355, 0.0309630816298), rel=1e-8)


def test_curves_bands_and_numbers_at_risk_equal_r():
    curves = by_subtype(TIED, GROUPS).curves
    found = [[curve.at_risk(time), *curve.at(time)] for curve in curves for time in (5, 36, 60)]
    np.testing.assert_allclose(found, R_CURVES, rtol=1e-9)
    assert [curve.median for curve in curves] == [12, 12, 80]


def test_hazard_ratios_equal_r():
    ratios = by_subtype(TIED, GROUPS).hazard_ratios
    expected = [
        [1.134330738001, 0.4801455554051, 2.679825333567, 0.7738425053746],
        [0.277440231788, 0.0861350129423, 0.893632909375, 0.0316815644601],
    ]
    np.testing.assert_allclose(
        [[*ratios[at].estimate, ratios[at].p] for at in (1, 2)], expected, 1e-6
    )


def test_a_curve_resting_at_one_half_has_its_median_midway_as_in_r():
    result = by_subtype(Survival(np.arange(1.0, 5), np.ones(4, dtype=bool)), np.zeros(4, dtype=int))
    assert result.curves[0].median == 2.5


def test_survival_is_not_claimed_beyond_follow_up():
    assert np.isnan(by_subtype(TIED, GROUPS).curves[0].at(71)).all()


def test_a_subtype_without_events_has_no_hazard_ratio_and_leaves_the_others():
    result = by_subtype(Survival(TIED.time, TIED.event & (GROUPS != 2)), GROUPS)
    assert list(result.hazard_ratios) == [1]


def test_patients_without_survival_or_subtype_are_ignored():
    padded = Survival(np.r_[TIED.time, np.nan, 3], np.r_[TIED.event, True, True])
    assert by_subtype(padded, np.r_[GROUPS, 0, -1]).logrank_p == by_subtype(TIED, GROUPS).logrank_p


@given(st.integers(0, 10_000), st.integers(2, 6))
def test_batched_logrank_equals_lifelines(seed, k):
    rng = np.random.default_rng(seed)
    survival = simulate.survival(rng, 80)
    labels = rng.permuted(np.tile(np.arange(80) % k, (2, 1)), axis=1)
    expected = [
        multivariate_logrank_test(survival.time, row, survival.event).p_value for row in labels
    ]
    np.testing.assert_allclose(logrank(survival, labels)[1], expected, rtol=1e-7)
