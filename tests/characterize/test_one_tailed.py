"""Reference numbers are from R 4.2.2's t.test, with var.equal = TRUE."""

from dataclasses import astuple

import numpy as np
from pytest import approx

from subtypist import api
from subtypist.characterize.one_tailed import each_against_rest
from tests.characterize.reference_data import patients
from tests.helpers import planted_cohort


def test_each_subtype_against_the_rest_equals_r():
    _, subtype, age, _ = patients()
    known = ~np.isnan(age)
    assert [astuple(each) for each in each_against_rest(age[known], subtype[known], 3)] == [
        approx((-1.175438596491, -0.459355996528, 0.323442522849, 0.676557477151)),
        approx((-2.602224779440, -0.996186911678, 0.160672846236, 0.839327153764)),
        approx((3.370407819346, 1.382150204388, 0.915137116236, 0.084862883764)),
    ]


def test_a_subtype_of_one_patient_is_tested_as_in_r():
    alone, _ = each_against_rest(np.array([9.0, 1, 2, 4]), np.array([0, 1, 1, 1]), 2)
    assert alone.higher_p == approx(0.0317070942092)


def test_a_score_that_varies_within_neither_side_is_not_tested():
    first, _ = each_against_rest(np.array([0.1, 0.1, 0.1, 2]), np.array([0, 0, 0, 1]), 2)
    assert first.difference == approx(-1.9)
    assert np.isnan([first.t, first.lower_p, first.higher_p]).all()


def test_the_tests_are_saved_and_reported_under_the_subtypes_names(tmp_path):
    cohort = planted_cohort()
    values, inside = cohort.expression.values, (cohort.clinical["label"] == "type 1").to_numpy()
    lowest = np.argsort(values[inside].mean(axis=0) - values[~inside].mean(axis=0))[:2]
    signatures = {"lost": [cohort.expression.genes[each] for each in lowest]}
    found = api.discover(cohort, labels="label", signatures=signatures, gene_sets="none")
    api.save_study(found, tmp_path / "a.subtypestudy")
    reopened = api.load_study(tmp_path / "a.subtypestudy")
    row = api.tables(reopened)["Signature tests"].set_index("subtype").loc["type 1"]
    assert row["lower_p"] < 1e-6 and row["higher_p"] > 0.999
    api.save_report(reopened, tmp_path / "report.html")
    report = (tmp_path / "report.html").read_text("utf-8")
    assert "Lower, one-tailed p" in report and "compared with the rest by one-tailed" in report
