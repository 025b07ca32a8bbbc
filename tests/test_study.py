import json
import os
import subprocess
import sys
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from subtypist import pipeline
from subtypist.export import tables
from subtypist.export.report.sections import compose
from subtypist.figures import catalogue
from subtypist.storage.formats import STUDY_FILE
from subtypist.study import Input, Study
from tests.helpers import part_of, planted_cohort, quick

SAVED = Path(__file__).parent / "saved"
WHOLE = planted_cohort(genes=40)
KILLED_WHILE_SAVING = """
import os, random, signal, sys, time
from dataclasses import replace
from pathlib import Path
from subtypist.storage.files import clear_drafts
from subtypist.storage.formats import STUDY_FILE

path = Path(sys.argv[1])
study, interrupted = STUDY_FILE.load(path), 0
random.seed(0)
for attempt in range(50):
    if (child := os.fork()) == 0:
        while True:
            STUDY_FILE.save(replace(study, tried=(str(attempt),)), path)
    time.sleep(random.uniform(0, 0.08))
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    assert (STUDY_FILE.load(path).input.cohort.expression.values == study.input.cohort.expression.values).all()
    interrupted += len(list(path.parent.iterdir())) > 1
    clear_drafts(path)
    assert list(path.parent.iterdir()) == [path]
assert interrupted > 10, interrupted
"""


@pytest.fixture(scope="module")
def study():
    given, other = (Input(cohort=part_of(WHOLE, each)) for each in (slice(0, 60), slice(60, None)))
    settings = quick("csiscn", max_k=3)
    analysis = pipeline.analyse(given.cohort, settings, [other.cohort])
    analysis = replace(analysis, comparison=pipeline.compare_methods(analysis.subtyping))
    return Study(given, (other,), settings).with_run(given, analysis)


def assert_same(first, second):
    if is_dataclass(first):
        assert type(first) is type(second)
        for each in fields(first):
            assert_same(getattr(first, each.name), getattr(second, each.name))
    elif isinstance(first, dict):
        assert_same(tuple(sorted(first.items())), tuple(sorted(second.items())))
    elif isinstance(first, tuple):
        for pair in zip(first, second, strict=True):
            assert_same(*pair)
    elif isinstance(first, pd.DataFrame):
        pd.testing.assert_frame_equal(
            first, second, check_index_type=False, check_column_type=False
        )
    else:
        np.testing.assert_equal(first, second)


def test_a_saved_study_comes_back_whole_with_its_run_still_current(study, tmp_path):
    STUDY_FILE.save(study, tmp_path / "study")
    opened = STUDY_FILE.load(tmp_path / "study")
    assert_same(study, opened)
    assert opened.analysis.is_complete(opened.validation_cohorts)
    assert opened.analysis.subtyping.cohort is opened.input.cohort


def test_a_study_of_format_1_still_opens_whole():
    study = STUDY_FILE.load(SAVED / "format_1.subtypestudy")
    expected = json.loads((SAVED / "format_1_study.json").read_text("utf-8"))
    analysis, found = study.analysis, tables.everything(study.analysis)
    assert [run.name for run in study.runs] == expected["runs"]
    assert list(study.tried) == expected["tried"]
    assert analysis.is_complete(study.validation_cohorts) and analysis.is_explained
    assert {title: len(found[title]) for title in expected["rows"]} == expected["rows"]
    assert found["Subtypes"].to_dict("list") == expected["subtypes"]
    assert analysis.subtyping.logrank_p == expected["logrank_p"]
    assert all(make().rows for make in catalogue.everything(analysis))
    assert compose(analysis, study.tried)


def test_only_what_depends_on_a_change_goes_out_of_date(study):
    assert replace(study, settings=quick("csiscn", max_k=3, seed=2)).analysis is None
    assert replace(study, input=replace(study.input)).analysis is None
    without_validation = replace(study, validation_inputs=()).analysis
    assert without_validation.subtyping is study.analysis.subtyping
    assert without_validation.validations == ()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork, to kill many savers quickly")
def test_being_killed_at_fifty_random_moments_of_saving_never_loses_the_study(study, tmp_path):
    STUDY_FILE.save(study, tmp_path / "study")
    subprocess.run([sys.executable, "-c", KILLED_WHILE_SAVING, tmp_path / "study"], check=True)
