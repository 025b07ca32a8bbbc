"""The order of risk in another cohort, and pooling. Reference numbers are from R."""

import numpy as np
import pytest

from benchmarks import outcomes, simulate
from subtypist.characterize.cox import concordance
from subtypist.characterize.fit import Z_95, HazardRatio
from subtypist.characterize.pooling import pool
from subtypist.characterize.risk_order import risk_order
from subtypist.core.cohort import Survival
from subtypist.core.logrank import expected_events

SURVIVAL = Survival(
    np.array([5.0, 8, 8, 12, 15, 20, 20, 22, 30, 31, 35, 40]),
    np.array([1, 1, 1, 0, 1, 1, 0, 1, 0, 1, 0, 0], dtype=bool),
)
GROUPS = np.array([2, 2, 1, 0, 2, 1, 1, 0, 2, 0, 1, 0])


def test_residuals_the_order_and_the_c_index_equal_those_of_survival():
    # residuals(coxph(Surv(t, e) ~ 1, ties = "breslow"))
    residuals = (SURVIVAL.event - expected_events(SURVIVAL))[[0, 1, 3, 6, 11]]
    assert residuals == pytest.approx([0.916667, 0.734848, -0.265152, -0.533009, -1.066342], 1e-5)
    # coxph on survdiff's log((obs + 0.5) / (exp + 0.5)), scaled from 0 to 1
    found = risk_order((SURVIVAL, GROUPS), (SURVIVAL, GROUPS))
    assert (found.order, found.promised) == ((0, 1, 2), pytest.approx(2.5781425))
    assert found.ratio.estimate == pytest.approx((3.7861186, 0.61875258, 23.167085), 1e-5)
    assert concordance(SURVIVAL, GROUPS) == pytest.approx(0.72916667)


@pytest.mark.parametrize(
    ("logs", "expected"),
    [
        (
            [0.9, 0.1, 0.55, -0.2, 1.1],
            [1.586128, 1.025923, 2.452233, 0.03797807, 0.1590892, 0.6646668, 0.02252325],
        ),
        ([0.5, 0.4, 0.45, 0.6, 0.35], [1.566075, 1.231546, 1.991473, 0.000253528, 0, 0, 0.9873509]),
    ],
)
def test_pooling_equals_rma_of_metafor(logs, expected):
    errors = np.outer([0.3, 0.2, 0.25, 0.35, 0.4], [0, -Z_95, Z_95])
    found = pool([HazardRatio(tuple(each)) for each in np.exp(np.array(logs)[:, None] + errors)])
    spread = found.between, found.inconsistency, found.heterogeneity_p
    assert [*found.ratio.estimate, found.ratio.p, *spread] == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(("effect", "least", "most"), [(1, 0.8, 1), (0, 0, 0.07), (-1, 0, 0)])
def test_the_prognosis_holds_for_true_effects_and_seldom_otherwise(effect, least, most):
    rng = np.random.default_rng(0)
    holds = [outcomes.simulated_verdict(rng, effect) == "holds" for _ in range(100)]
    assert least <= np.mean(holds) <= most


def test_one_subtype_that_stays_worst_does_not_hide_two_that_have_changed_places():
    rng, labels = np.random.default_rng(1), np.arange(900) % 3
    study, other = (
        (simulate.survival(rng, 900, np.array(risks)[labels]), labels)
        for risks in ([-0.5, 0, 1.5], [0, -0.5, 1.5])
    )
    found = risk_order(study, other)
    assert found.ratio.estimate[1] > 1
    assert (found.verdict, found.opposed) == ("fails", (0, 1))
    assert risk_order(study, other, singled_out=2).verdict == "holds"
