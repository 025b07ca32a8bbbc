from dataclasses import replace

import numpy as np
import pytest

from subtypist.core.notices import caution
from subtypist.narrative.wording import sentence
from subtypist.storage.formats import STUDY_FILE, load_recipe, save_recipe
from subtypist.study import Input, Recipe, Study
from tests.helpers import planted_cohort
from tests.storage.saved_files import assert_same
from tests.storage.whole_study import whole_study


@pytest.fixture(scope="module")
def study():
    return whole_study()


@pytest.fixture(scope="module")
def opened(study, tmp_path_factory):
    return saved_and_opened(study, tmp_path_factory.mktemp("saved"))


def saved_and_opened(study, folder):
    STUDY_FILE.save(study, folder / "study")
    return STUDY_FILE.load(folder / "study")


def test_every_value_comes_back(study, opened):
    assert_same(study, opened)


def test_runs_keep_their_keys_edits_and_trends(opened):
    assert [run.key for run in opened.runs] == ["run1", "run2", "run3"]
    assert [edit.after for edit in opened.analysis.subtyping.edits] == [("S1a", "S1b"), ("S2+S3",)]
    assert opened.runs[2].analysis.subtyping.trends.share > 0.4


def test_layers_and_causes_come_back(opened):
    cohort = opened.input.cohort
    assert [layer.kind for layer in cohort.layers] == ["expression", "methylation"]
    assert list(cohort.survival.by_cause()) == ["cancer", "other"]


def test_what_was_one_object_is_one_object_again(opened):
    analysis, cohort = opened.analysis, opened.input.cohort
    assert analysis.is_explained and analysis.is_complete(
        opened.validation_cohorts, opened.survival
    )
    assert opened.run.input is opened.input
    assert analysis.subtyping.cohort is cohort
    assert analysis.model.rma is cohort.expression.rma
    assert analysis.validations[0].classification.calls.model is analysis.model


def test_equal_inputs_stay_apart_so_that_an_old_run_stays_out_of_date(study, tmp_path):
    assert saved_and_opened(replace(study, input=replace(study.input)), tmp_path).run is None


@pytest.mark.parametrize(
    "value",
    [np.nan, np.inf, -np.inf, np.float32("nan"), np.float32(0.25), np.int64(3), 3, "nan", ["a"]],
    ids=repr,
)
def test_a_notice_keeps_its_values_and_its_words(value, tmp_path):
    notice = caution("saved text", text=value)
    cohort = replace(planted_cohort(genes=20), notices=(notice,))
    (found,) = saved_and_opened(Study(Input(cohort=cohort)), tmp_path).input.cohort.notices
    assert_same(notice, found)
    assert sentence(found) == sentence(notice)


def test_settings_come_back_from_their_file(study, tmp_path):
    save_recipe(Recipe.of(study), tmp_path / "settings.json")
    assert load_recipe(tmp_path / "settings.json") == Recipe.of(study)
