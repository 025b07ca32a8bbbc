"""Treatment, response, competing risks and restricted means, from the settings to the exports."""

import json
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from subtypist import api
from subtypist.errors import InputError
from subtypist.export.report.content import Paragraph
from subtypist.export.report.sections import compose
from subtypist.pipeline.survival import study_survival
from subtypist.settings import SurvivalSettings
from subtypist.settings.explain import Covariate
from tests.helpers import read_tsv, run, values_of, write_files
from tests.real_data import DATA, needs_real_data
from tests.trial import trial_cohort

CHOSEN = {
    "treatment": "arm",
    "response": "response",
    "covariates": ["age"],
    "restricted_months": 24,
}


def discover(cohort, **choices):
    return api.discover(cohort, labels="label", gene_sets="none", **choices)


@pytest.fixture(scope="module")
def plain():
    return discover(trial_cohort())


@pytest.fixture(scope="module")
def trial(plain):
    return api.explain(plain, **CHOSEN)


def test_the_subtype_that_benefits_is_found(plain, trial):
    assert api.summary(plain)["treatment_p"] is None
    summary, table = api.summary(trial), api.tables(trial)["Benefit"].set_index("subtype")
    assert summary["treatment_p"] == table.loc["all patients", "interaction_p"] < 0.01
    assert summary["treatment"] == {"column": "arm", "treated": ("drug",), "control": ("placebo",)}
    assert table["treatment_hr_high"].lt(1).tolist()[1:] == [False, True]
    assert values_of(trial.notices, "treatment confounded") == [{"column": "arm"}]


def test_the_other_control_inverts_the_ratios_and_keeps_the_test(trial):
    before, after = (
        api.tables(each)["Benefit"] for each in (trial, api.explain(trial, control="drug"))
    )
    assert after["treatment_hr"].to_numpy() == approx(1 / before["treatment_hr"].to_numpy())
    assert after["interaction_p"][0] == approx(before["interaction_p"][0])


def test_the_treatment_is_not_adjusted_for_itself(trial):
    again = api.explain(trial, covariates=["age", "arm"])
    assert api.tables(again)["Benefit"].equals(api.tables(trial)["Benefit"])


def test_the_report_has_each_result_its_method_and_its_line_among_those_tried(trial):
    other = api.explain(trial, covariates=["age@60"])
    sections = {
        each.title: each.blocks for each in compose(other.results, other.study.tried).sections
    }
    text = {
        title: " ".join(each.text for each in blocks if isinstance(each, Paragraph))
        for title, blocks in sections.items()
    }
    assert {"Restricted mean survival", "Competing risks", "Response"} <= text.keys()
    assert "confounded" in text["Who benefits"] and "randomised" in text["Summary"]
    for words in ("Gray 1988", "restricted to 24 months", "drug against placebo", "logistic"):
        assert words in text["Methods"]
    assert text["Analyses tried"].count("interaction p") == 4
    assert "Gray's p" in text["Analyses tried"] and "restricted" in text["Analyses tried"]


def test_a_saved_study_gives_the_same_tables_under_new_names(trial, tmp_path):
    api.save_study(trial, tmp_path / "a.subtypestudy")
    names = ["<b>cold", "$hot$"]
    saved = api.explain(api.load_study(tmp_path / "a.subtypestudy"), names=names)
    found, wanted = api.tables(saved), api.tables(api.explain(trial, names=names))
    for title in ("Benefit", "Response benefit", "Response", "Incidence", "Restricted mean"):
        assert found[title].equals(wanted[title]) and set(names) <= set(found[title]["subtype"])


def test_a_response_needs_no_survival():
    found = discover(replace(trial_cohort(), survival=None), treatment="arm", response="response")
    summary = api.summary(found)
    assert summary["treatment_p"] == summary["response_treatment_p"] < 0.05
    assert {"Response", "Response benefit"} <= api.tables(found).keys()
    assert "Benefit" not in api.tables(found)


def test_the_command_line_prints_the_answer_and_writes_it(trial, tmp_path, capsys):
    expression, clinical = write_files(trial_cohort(), tmp_path)
    options = ["--labels", "label", "--gene-sets", "none", "--no-report", "--out", tmp_path / "out"]
    options += ["--treatment", "ARM", "--covariates", "age"]
    assert run("discover", expression, "--clinical", clinical, *options) == 0
    summary = json.loads((tmp_path / "out" / "summary.json").read_text("utf-8"))
    assert summary["treatment_p"] == approx(api.summary(trial)["treatment_p"])
    assert len(read_tsv(tmp_path / "out" / "benefit.tsv")) == 3
    assert "interaction p" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("choices", "setting", "words"),
    [
        ({"treatment": "chemo"}, "treatment", "Choose from"),
        ({"treatment": "age"}, "control", "values"),
        ({"treatment": "relapse"}, "treatment", "an outcome"),
        ({"treatment": "arm", "control": "x"}, "control", "drug, placebo"),
        ({"control": "placebo"}, "treatment", "no treatment column"),
        ({"response": "arm"}, "responders", "drug, placebo"),
        ({"treatment": "arm", "response": "arm"}, "response", "both"),
        ({"restricted_months": 900}, "restricted_months", "months or fewer"),
        ({"covariates": (Covariate("relapse"),)}, "covariates", "an outcome"),
    ],
)
def test_a_bad_choice_stops_a_script_and_is_skipped_in_the_window(plain, choices, setting, words):
    with pytest.raises(InputError, match=words) as error:
        study_survival(plain.subtyping, SurvivalSettings(**choices), strict=True)
    assert error.value.setting == setting
    assert values_of(
        study_survival(plain.subtyping, SurvivalSettings(**choices)).notices, "choice not used"
    )


def test_a_response_taken_as_the_treatment_is_warned_of(plain):
    found = study_survival(plain.subtyping, SurvivalSettings(treatment="response"))
    assert found.therapy.benefit.arms.no == ("RD",)
    assert values_of(found.notices, "response as treatment")


def test_restricted_means_come_unasked_where_hazards_cross(plain):
    assert plain.results.prognosis.restricted is None
    cohort = trial_cohort()
    late = (cohort.clinical["label"] == "B").to_numpy()
    time = 30 * np.random.default_rng(0).weibull(np.where(late, 4, 0.7))
    crossing = replace(cohort.survival, time=time, event=np.ones(len(time), bool), causes=None)
    assert api.summary(discover(replace(cohort, survival=crossing)))["restricted_months"] == 36


@needs_real_data
def test_metabric_equals_r():
    folder = DATA / "outcomes" / "breast_METABRIC-8genes"
    cohort = api.cohort(folder / "expression.tsv.gz", folder / "clinical.tsv")
    found = discover(
        cohort, treatment="chemotherapy", covariates=["age", "stage"], restricted_months=120
    )
    summary, tables = api.summary(found), api.tables(found)
    assert summary["treatment_p"] == approx(0.416221136)
    assert summary["gray_p"]["Died of Disease"] == approx(5.17384826e-18, abs=0, rel=1e-6)
    assert summary["gray_p"]["Died of Other Causes"] == approx(3.22496396e-06)
    for title, column, wanted in (
        ("Benefit", "treatment_hr", (1.25221139, 0.764283099, 2.05163947)),
        ("Incidence", "incidence_10_years", (0.153394727, 0.126437288, 0.182768534)),
        (
            "Restricted mean",
            "mean_months",
            104.786872 + 1.1062665 * np.array([0, -1.959964, 1.959964]),
        ),
    ):
        row = tables[title].query("subtype == 'LumA'").iloc[0]
        assert row[[column, f"{column}_low", f"{column}_high"]].tolist() == approx(wanted)
