import os
import subprocess
import sys
from dataclasses import replace

import pytest

from subtypist import pipeline
from subtypist.storage.formats import STUDY_FILE
from subtypist.study import Input, Study
from tests.helpers import part_of, planted_cohort, quick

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
    opened = STUDY_FILE.load(path).input.cohort
    assert (opened.expression.values == study.input.cohort.expression.values).all()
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
    return Study(given, (other,), settings).with_run(given, analysis)


def test_only_what_depends_on_a_change_goes_out_of_date(study):
    assert replace(study, settings=quick("csiscn", max_k=3, seed=2)).analysis is None
    assert replace(study, input=replace(study.input)).analysis is None
    without_validation = replace(study, validation_inputs=()).analysis
    assert without_validation.subtyping is study.analysis.subtyping
    assert without_validation.validations == ()


def test_a_deleted_run_stays_among_those_tried_and_its_key_is_not_used_again(study, tmp_path):
    STUDY_FILE.save(study.without("run1"), tmp_path / "study")
    emptied = STUDY_FILE.load(tmp_path / "study")
    assert (emptied.runs, emptied.tried) == ((), study.tried)
    assert [run.key for run in emptied.with_run(study.input, study.analysis).runs] == ["run2"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork, to kill many savers quickly")
def test_being_killed_at_fifty_random_moments_of_saving_never_loses_the_study(study, tmp_path):
    STUDY_FILE.save(study, tmp_path / "study")
    subprocess.run([sys.executable, "-c", KILLED_WHILE_SAVING, tmp_path / "study"], check=True)
