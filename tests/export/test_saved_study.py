"""`subtypist export` writes what `discover` wrote."""

import shutil
from dataclasses import replace

import pytest

from subtypist import pipeline
from subtypist.storage.folders import RECORD
from subtypist.storage.formats import STUDY_FILE
from subtypist.study import Study
from tests.helpers import contents, part_of, planted_cohort, run, write_files

STUDY = "study.subtypestudy"


@pytest.fixture(scope="module")
def discovered(tmp_path_factory):
    """A results folder, whose input files have gone."""
    inputs, out = tmp_path_factory.mktemp("inputs"), tmp_path_factory.mktemp("results")
    whole = planted_cohort(n=100, genes=100)
    expression, clinical = write_files(part_of(whole, slice(60)), inputs)
    other = write_files(part_of(whole, slice(60, None)), inputs, "other")
    files = [expression, "--clinical", clinical, "--validation", *other]
    choices = ["--names", "S2", "S1", "late", "--reference", "S1", "--gene-shown", "G3"]
    assert (
        run("discover", *files, "--runs", 10, "--k", 3, "--max-k", 3, *choices, "--out", out) == 0
    )
    shutil.rmtree(inputs)
    return out


def tables_in(folder):
    """All that is written without a report, but for the study and the list of files."""
    left_out = ("figures/", "report.", RECORD, STUDY)
    return {name: each for name, each in contents(folder).items() if not name.startswith(left_out)}


def test_every_file_is_the_same_byte_for_byte_without_a_new_run(discovered, tmp_path, monkeypatch):
    for stage in ("find_subtypes", "train_model", "validate_cohort", "study_survival"):
        monkeypatch.delattr(pipeline.analysis, stage)
    assert run("export", discovered / STUDY, "--out", tmp_path) == 0
    assert {"report.pdf", "figures/survival.pdf", "cox.tsv", STUDY} < set(contents(tmp_path))
    assert contents(tmp_path) == contents(discovered)


def test_into_its_own_folder_nothing_changes_and_nothing_is_moved(discovered, tmp_path):
    folder = shutil.copytree(discovered, tmp_path / "copy")
    assert run("export", folder / STUDY, "--out", folder) == 0
    assert contents(folder) == contents(discovered)


def test_without_a_report_only_tables_are_written(discovered, tmp_path):
    assert run("export", discovered / STUDY, "--no-report", "--out", tmp_path) == 0
    assert tables_in(tmp_path) == tables_in(discovered)
    assert set(contents(tmp_path)) - set(tables_in(tmp_path)) == {RECORD, STUDY}


def test_settings_changed_after_the_run_do_not_change_its_results(discovered, tmp_path):
    study = STUDY_FILE.load(discovered / STUDY)
    changed = replace(study, settings=study.settings.changed({"seed": 9, "k": 2}))
    assert changed.run is None
    STUDY_FILE.save(changed, tmp_path / STUDY)
    assert run("export", tmp_path / STUDY, "--no-report", "--out", tmp_path / "out") == 0
    assert tables_in(tmp_path / "out") == tables_in(discovered)


def test_a_study_without_runs_gets_one_message_and_no_output(discovered, tmp_path, capsys):
    STUDY_FILE.save(Study(STUDY_FILE.load(discovered / STUDY).input), tmp_path / STUDY)
    assert run("export", tmp_path / STUDY, "--out", tmp_path / "out") == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert [part for part in (STUDY, "no results", "press Run") if part not in message] == []
    assert not (tmp_path / "out").exists()
