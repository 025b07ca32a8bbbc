"""What a validation cohort inherits, and the two verdicts on it."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks import common, simulate
from subtypist import api
from subtypist.narrative.methods import paragraph
from subtypist.narrative.overview import findings
from subtypist.narrative.validation import validation_headline
from tests.helpers import run
from tests.real_data import needs_real_data

RNG = np.random.default_rng(0)
VALUES, LABELS = simulate.planted(RNG, 3, 600, 300)
EXPRESSION = pd.DataFrame(VALUES).rename(index="P{}".format, columns="G{}".format)
QUICK = {"method": "kmeans", "k": 3, "max_k": 3, "runs": 10, "gene_sets": "none"}


def endpoint(name, effect):
    survival = simulate.survival(RNG, 600, effect * (LABELS - 1))
    return {f"{name}_months": survival.time, f"{name}_event": survival.event.astype(int)}


CLINICAL = pd.DataFrame(
    endpoint("os", -0.8)
    | endpoint("dfs", 0.8)
    | {"stage": RNG.integers(1, 5, 600), "age": RNG.integers(40, 85, 600), "label": LABELS},
    EXPRESSION.index,
)


def cohort(part, clinical=CLINICAL, expression=EXPRESSION, **reading):
    rows = slice(200 * part, 200 * part + 200)
    return api.cohort(expression[rows].T, clinical[rows], f"cohort {part}", **reading)


@pytest.fixture(scope="module")
def study():
    discovery = cohort(0, filter="stage=2,3,4", endpoint="dfs")
    return api.discover(discovery, cut_off_months=60, covariates=["age", "stage"], **QUICK)


def verdicts(analysis):
    found = api.summary(analysis)["validations"][-1]
    return found["biology"], found["prognosis"]


def test_the_filter_endpoint_cut_off_and_covariates_are_inherited(study):
    validated = api.validate(study, cohort(1))
    found, tables = api.summary(validated)["validations"][0], api.tables(validated)
    chosen = CLINICAL[200:400].query("stage > 1")
    assert (found["samples"], found["filter"]) == (len(chosen), "stage=2,3,4")
    assert found["endpoint"] == "Disease-free survival, first 60 months"
    assert found["events"] == chosen.query("dfs_months <= 60").dfs_event.sum()
    assert set(tables["validation1_Cox"].factor) == {"subtype", "age", "stage"}
    assert tables["validation1_Cross table"].iloc[:3, 1:].max(axis=1).sum() == len(chosen)
    assert findings(validated.results)[0] == "In cohort 1, the biology and the prognosis both hold."
    assert "stage=2,3,4 in cohort 1" in paragraph(validated.results)
    assert any(line.startswith("Validation of") for line in validated.study.tried)
    assert any("filter stage=2,3,4" in line for line in validated.study.tried)


def test_another_choice_of_survival_reaches_the_validation(study):
    changed = api.explain(api.validate(study, cohort(1)), outcome="Overall survival")
    assert api.summary(changed)["validations"][0]["endpoint"].startswith("Overall survival")
    assert verdicts(changed) == ("holds", "holds")


def test_survival_that_differs_the_other_way_round_fails(study):
    swapped = CLINICAL.assign(dfs_months=CLINICAL.os_months, dfs_event=CLINICAL.os_event)
    validated = api.validate(study, cohort(1, swapped))
    assert api.summary(validated)["validations"][0]["logrank_p"] < 0.001
    assert verdicts(validated) == ("holds", "fails")
    assert findings(validated.results)[0].endswith("biology holds, but the prognosis does not.")


@pytest.mark.parametrize(
    ("dropped", "prognosis", "said"),
    [
        (["dfs_months", "dfs_event"], "undecided", "only Overall survival"),
        (["dfs_months", "dfs_event", "os_months", "os_event"], "undecided", "no survival data"),
        (["stage"], "holds", "filter stage=2,3,4 could not be applied"),
        (["age"], "holds", "could not be adjusted for age"),
    ],
)
def test_what_cannot_be_inherited_is_said_in_the_verdict(study, dropped, prognosis, said):
    validated = api.validate(study, cohort(1, CLINICAL.drop(columns=dropped)))
    assert verdicts(validated) == ("holds", prognosis)
    assert said in validation_headline(validated.validations[0])
    assert ("validation1_Hazard ratios" in api.tables(validated)) == (prognosis == "holds")


def test_a_filter_holds_without_one_of_its_values_and_gives_way_to_the_cohorts_own(study):
    lower = cohort(1, CLINICAL.assign(stage=CLINICAL.stage.clip(upper=3)))
    first, second = api.validate(study, [lower, cohort(2, filter="age>60")]).validations
    assert set(first.classification.calls.cohort.clinical.stage) == {"2", "3"}
    assert "a filter of its own, age>60" in validation_headline(second)


@pytest.mark.parametrize("kind", ["shuffled genes", "other subtypes", "no subtypes"])
def test_the_biology_fails_where_the_subtypes_are_not(study, kind):
    rng, levels = np.random.default_rng(1), VALUES.mean(axis=0)
    values = {
        "shuffled genes": VALUES[:, rng.permutation(300)],
        "other subtypes": levels + (VALUES - levels)[:, rng.permutation(300)],
        "no subtypes": levels + rng.normal(size=VALUES.shape) * VALUES.std(axis=0),
    }[kind]
    other = cohort(1, expression=pd.DataFrame(values, EXPRESSION.index, EXPRESSION.columns))
    assert verdicts(api.validate(study, other)) == ("fails", "undecided")


def test_the_biology_does_not_hold_without_one_subtype_or_for_slices_of_a_continuum(study):
    whole = cohort(1)
    lacking = replace(whole.keep(LABELS[200:400] != 0, "not wanted"), exclusions=())
    assert verdicts(api.validate(study, lacking))[0] == "undecided"
    cloud = EXPRESSION * 0 + simulate.under_trend(np.random.default_rng(2), 1, 600, 300)[0]
    sliced = api.discover(*(cohort(part, expression=cloud) for part in (0, 1)), **QUICK)
    assert (sliced.subtyping.verdict, verdicts(sliced)[0]) == ("continuum", "undecided")


def test_several_cohorts_are_pooled_but_not_one_of_another_endpoint(study):
    without = cohort(2, CLINICAL.drop(columns=["dfs_months", "dfs_event"]))
    validated = api.validate(study, [cohort(1), cohort(2), without])
    summary = api.summary(validated)
    ratios = [each["order_ratio"]["hazard_ratio"] for each in summary["validations"][:2]]
    assert summary["pooled"]["cohorts"] == 2
    assert min(ratios) < summary["pooled"]["hazard_ratio"] < max(ratios)
    assert "prognosis holds in 2 and is undecided in 1" in summary["validation_headline"]
    assert "pooled" in api.figures(validated)


@needs_real_data
def test_colorectal_subtypes_hold_in_another_cohort_but_not_their_prognosis(tmp_path, capsys):
    expression, clinical = common.files("colorectal_GSE17536")
    options = ["--k", 4, "--max-k", 4, "--filter", "stage=2,3", "--endpoint", "dfs", "--no-report"]
    options += ["--validation", *common.files("colorectal_GSE39582"), "--out", tmp_path]
    assert run("discover", expression, "--clinical", clinical, *options) == 0
    (found,) = json.loads((tmp_path / "summary.json").read_text("utf-8"))["validations"]
    assert (found["samples"], found["biology"]) == (469, "holds")
    assert found["prognosis"] != "holds"
    assert "the biology holds, but the prognosis" in capsys.readouterr().out.splitlines()[0]
