"""The numbers are those of R's cmprsk 2.2.11 (`cuminc`) and survival 3.5.3 (`survfit`, `coxph`)."""

from dataclasses import replace

import numpy as np
from pytest import approx

from subtypist.characterize.competing import competing_risks, gray_test, incidence
from subtypist.characterize.restricted import restricted_means
from subtypist.characterize.variables import Variable
from subtypist.core.cohort import Causes
from tests.characterize.reference_data import noise, patients

_SURVIVAL, LABELS, AGE, _ = patients()
CODES = np.where(_SURVIVAL.event, noise(120, 10) < 0.2 + 0.15 * LABELS, -1)
SURVIVAL = replace(_SURVIVAL, causes=Causes(("cancer", "other"), CODES))
SUBTYPE = Variable("subtype", LABELS.astype(float), ("S1", "S2", "S3"))


def test_incidence_grays_test_and_cause_specific_ratios_equal_rs_with_tied_times():
    cancer, other = competing_risks(SURVIVAL, SUBTYPE, 0, [(Variable("age", AGE), None)])
    assert (cancer.gray_p, other.gray_p) == approx((0.262907994, 0.149835497))
    share, low, high = np.transpose([each.at(36) for each in cancer.curves])
    assert share == approx([0.502919563, 0.433681943, 0.589542484])
    assert low == approx([0.332774842, 0.25067569, 0.425578868])
    assert high == approx([0.650928187, 0.603832433, 0.721203775])
    assert [each.at(36)[0] for each in other.curves] == approx(
        [0.155959008, 0.35734734, 0.300653595]
    )
    terms = cancer.regression.subtype.adjusted.terms
    assert [each.ratio.estimate[0] for each in terms] == approx([1.07991256, 1.75407521])


def test_incidence_is_unknown_after_follow_up_unless_everyone_has_had_an_event():
    time, cause = np.array([0.0, 2, 3, 4]), np.array([True, False, True, False])
    assert incidence(time, np.ones(4, bool), cause).at(9)[0] == approx(0.5)
    assert np.isnan(incidence(time, cause, cause).at(9)).all()


def test_a_cut_off_that_leaves_one_cause_leaves_nothing_to_compete():
    late = replace(
        SURVIVAL, causes=Causes(("early", "late"), np.where(SURVIVAL.event, SURVIVAL.time > 30, -1))
    )
    assert len(competing_risks(late, SUBTYPE, 0, [])) == 2
    assert competing_risks(late.cut_off(24), SUBTYPE, 0, []) == ()


def test_a_reference_without_events_of_a_cause_gives_way_for_that_cause():
    codes = np.where((LABELS == 0) & (CODES == 1), 0, CODES)
    found = competing_risks(replace(SURVIVAL, causes=Causes(("a", "b"), codes)), SUBTYPE, 0, [])
    assert [each.regression.subtype.reference == "S1" for each in found] == [True, False]


def test_one_group_has_no_grays_test():
    assert np.isnan(gray_test(SURVIVAL.time, SURVIVAL.event, CODES == 0, LABELS * 0))


def test_restricted_means_equal_rs():
    found = restricted_means(SURVIVAL, LABELS, 0, 36)
    assert [each.months for each in found.means] == approx([22.8779206, 21.8599416, 15.8745098])
    assert [each.error for each in found.means] == approx([1.97534667, 2.09528615, 1.63922094])
    gap, error = 15.8745098 - 22.8779206, np.hypot(1.97534667, 1.63922094)
    assert found.means[2].difference == approx(gap + 1.959964 * error * np.array([0, -1, 1]))


def test_a_subtype_without_events_has_a_mean_but_enters_no_test():
    found = restricted_means(replace(SURVIVAL, event=SURVIVAL.event & (LABELS != 1)), LABELS, 0, 36)
    assert found.means[1].months == 36 and np.isnan(found.means[1].p)
    assert found.p == approx(found.means[2].p)
