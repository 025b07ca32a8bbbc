"""Files saved by release 0.1.0, against what that release showed for them."""

import json
from dataclasses import replace

import pandas as pd
import pytest

from subtypist import api
from subtypist.export import summary, tables
from subtypist.export.report.sections import compose
from subtypist.figures import catalogue
from subtypist.narrative import methods
from subtypist.narrative.calls import describe_scaling
from subtypist.narrative.data import describe_cohort
from subtypist.pipeline import classify_cohort
from subtypist.settings import METHOD_TITLES
from subtypist.settings.explain import Covariate
from subtypist.storage.formats import MODEL_FILE, STUDY_FILE, load_recipe
from subtypist.study import Input, Recipe
from subtypist.study.conduct import finish
from tests.readers import small_chip
from tests.storage.saved_files import SAVED, as_lists, assert_shows, expected

STUDIES = ["format_1_methods", "format_1_validated", "format_1_cel"]


def opened(name):
    return STUDY_FILE.load(SAVED / f"{name}.subtypestudy")


@pytest.mark.parametrize("saved_again", [False, True])
@pytest.mark.parametrize("name", STUDIES)
def test_every_run_shows_the_tables_and_summary_that_it_did(name, saved_again, tmp_path):
    study, wanted = opened(name), expected(name)
    if saved_again:
        STUDY_FILE.save(study, tmp_path / "study")
        study = STUDY_FILE.load(tmp_path / "study")
    assert [run.name for run in study.runs] == list(wanted["runs"])
    assert study.run.name == wanted["current"]
    for run in study.runs:
        shown, found = wanted["runs"][run.name], summary.of_analysis(run.analysis)
        assert_shows(as_lists(tables.everything(run.analysis)), shown["tables"])
        # Warnings are now ordered by severity.
        old = shown["summary"]
        for before, after in zip(
            [old, *old["validations"]], [found, *found["validations"]], strict=True
        ):
            assert set(before.pop("warnings")) <= set(after["warnings"])
        assert_shows(found, old)


def test_the_samples_hold_every_method_of_that_release():
    used = {run.settings.discover.method for run in opened("format_1_methods").runs}
    assert len(used) == 8 and used <= set(METHOD_TITLES)


@pytest.mark.parametrize("name", ["format_1", "format_1_validated", "format_1_cel"])
def test_a_finished_study_computes_nothing_again_and_cites_its_own_release(name):
    study = opened(name)
    analysis = finish(study).analysis
    assert analysis is study.run.analysis
    assert "Analyses used Subtypist 0.1.0 with" in methods.paragraph(analysis)
    assert compose(analysis).notice.startswith("Subtypist 0.1.0.")
    assert all(make().rows for make in catalogue.everything(analysis).values())


def test_what_is_computed_later_cites_both_releases():
    analysis = api.load_study(SAVED / "format_1_validated.subtypestudy")
    analysis = api.explain(analysis, against_rest="hot")
    assert api.summary(analysis)["version"] == "0.1.0"
    assert "Subtypist 0.1.0 and Subtypist " in methods.paragraph(analysis.results)


def test_an_earlier_run_is_current_again_with_the_subtype_that_was_chosen_by_name():
    # Its subtypes were renamed S2, S3 and S1, and "s1" was chosen. The later run has other names.
    study = opened("format_1_validated")
    earlier = study.switched_to(study.runs[0])
    assert earlier.analysis.is_explained
    afresh = earlier.with_changed("run1", replace(earlier.analysis, prognosis=None, biology=None))
    analysis = finish(afresh).analysis
    assert (analysis.prognosis.singled_out, analysis.biology.subtype_shown) == (2, 1)


def test_a_study_with_a_comparison_opens_whole():
    study = opened("format_1")
    wanted = json.loads((SAVED / "format_1_study.json").read_text("utf-8"))
    found = tables.everything(study.analysis)
    assert [run.name for run in study.runs] == wanted["runs"]
    assert list(study.tried) == wanted["tried"]
    assert {title: len(found[title]) for title in wanted["rows"]} == wanted["rows"]
    assert found["Subtypes"].to_dict("list") == wanted["subtypes"]
    assert study.analysis.subtyping.logrank_p == wanted["logrank_p"]


def test_a_cohort_whose_scale_would_now_be_asked_about_can_still_be_described():
    cohort = opened("format_1_methods").input.cohort
    cycles = replace(cohort.expression, values=35 - cohort.expression.values)
    given = Input(cohort=replace(cohort, layers=(cycles,)))
    assert "Scale: log." in describe_cohort(given.cohort, given.scale)[1]


def test_a_saved_calibration_still_calls_a_few_patients():
    wanted = expected("format_1_calibrated")
    model = MODEL_FILE.load(SAVED / "format_1_calibrated.subtypemodel")
    result = classify_cohort(model, api.cohort(pd.DataFrame(wanted["expression"])))
    assert describe_scaling(result.calls) == wanted["scaling"]
    assert_shows(as_lists(tables.of_classification(result)), wanted["tables"])


def test_a_model_from_cel_files_still_calls_new_arrays(tmp_path):
    model, arrays = opened("format_1_cel").analysis.model, []
    for number in range(2):
        arrays.append(tmp_path / f"new{number}.CEL")
        arrays[-1].write_bytes(small_chip.binary_cel(small_chip.intensities(number)))
    (tmp_path / "Tiny.CDF").write_bytes(small_chip.cdf())
    result = classify_cohort(
        model, api.cohort(arrays, annotation=tmp_path / "Tiny.CDF", model=model)
    )
    assert_shows(as_lists(tables.of_classification(result)), expected("format_1_cel")["calls"])


def test_a_settings_file_still_replays():
    path, study = SAVED / "format_1_settings.json", opened("format_1_validated")
    recipe = load_recipe(path)
    assert recipe.survival.covariates[:2] == (Covariate("age", "65"), Covariate("sex", "", "male"))
    assert replace(recipe, survival=study.survival) == Recipe.of(study)
    replayed = api.discover(
        study.input.cohort, settings=path, names=["S3", "S2", "S1"], signatures=[]
    )
    assert replayed.subtyping.settings == study.settings
    assert list(replayed.subtyping.labels) == list(study.analysis.subtyping.labels)
    assert replayed.results.prognosis.singled_out == 2
