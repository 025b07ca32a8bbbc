"""The whole self-test runs in every build. Here, its checks are shown to pass and to fail."""

import numpy as np
import pytest

from subtypist import cli, pipeline, self_test
from subtypist.core.progress import QUIET, Cancelled, Progress
from subtypist.self_test import analyses, reading
from subtypist.self_test.check import attempt
from subtypist.self_test.trial import Trial
from tests.helpers import with_expression


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    return Trial(tmp_path_factory.mktemp("trial"), QUIET)


def outcome(name, trial):
    return attempt(name, self_test.CHECKS[name], trial)


def test_a_sound_installation_passes(trial):
    slow = ("Report", "Method")
    names = [name for name in self_test.CHECKS if not name.startswith(slow)] + ["Method kmeans"]
    assert [str(each) for name in names if not (each := outcome(name, trial)).passed] == []


def test_a_reader_that_changes_values_fails(trial, monkeypatch):
    load = pipeline.load
    monkeypatch.setattr(
        pipeline,
        "load",
        lambda s: with_expression(load(s), values=load(s).expression.values + 0.001),
    )
    assert "0 values read back; expected 240" in outcome("Read .xlsx", trial).detail


def test_a_method_that_misses_the_subtypes_fails(trial, monkeypatch):
    monkeypatch.setattr(analyses, "_planted", lambda cohort: np.arange(len(cohort.samples)) % 3)
    assert not outcome("Method kmeans", trial).passed


def test_the_command_fails_if_any_check_does_and_runs_the_rest(monkeypatch, capsys):
    sound = {"Read .tsv": reading.CHECKS["Read .tsv"]}
    monkeypatch.setattr(self_test, "CHECKS", sound)
    assert cli.main(["self-test"]) == 0
    monkeypatch.setattr(self_test, "CHECKS", {"Broken": lambda _: str(1 / 0), **sound})
    assert cli.main(["self-test"]) == 1
    broken, read, verdict = capsys.readouterr().out.splitlines()[-3:]
    assert broken.startswith("FAILED  Broken: ZeroDivisionError")
    assert read.startswith("ok")
    assert verdict.endswith("1 of 2 checks failed.")


def test_cancelling_is_not_a_failure(tmp_path):
    progress = Progress()
    progress.cancel.set()
    with pytest.raises(Cancelled):
        outcome("Method kmeans", Trial(tmp_path, progress))
