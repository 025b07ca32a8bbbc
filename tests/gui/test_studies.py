import errno
import os
import shutil
import stat
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from subtypist import cli
from subtypist.export import tables
from subtypist.settings import ReadSettings
from subtypist.storage.formats import STUDY_FILE
from subtypist_gui import autosave
from subtypist_gui.main_window import STEPS
from subtypist_gui.pages.discover import DiscoverPage
from subtypist_gui.widgets import basics
from tests.helpers import contents, planted_cohort, quick, run, write_files


@pytest.fixture
def files(tmp_path):
    return write_files(planted_cohort(), tmp_path)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "мои данные 研究").mkdir()
    return tmp_path / "мои данные 研究" / "a study.subtypestudy"


@pytest.fixture
def saved(app, files, path):
    app.drop(*files)
    app.window.workspace.set_settings(quick())
    app.run()
    assert app.window.isWindowModified()
    app.will_choose(path)
    app.window.studies.save()
    app.wait()
    assert not app.window.isWindowModified()
    return app


def change(app):
    app.window.workspace.set_settings(quick(seed=app.study.settings.discover.seed + 1))


def test_a_study_reopens_without_its_files_and_without_recomputing(saved, open_window, files, path):
    headline, table = saved.page.headline.text(), saved.page.tables.model.table
    saved.window.close()
    for each in files:
        each.unlink()
    again, stages = open_window(), set()
    again.window.workspace.jobs.progressed.connect(lambda stage, _: stages.add(stage))
    again.page.recent.itemActivated.emit(again.page.recent.item(0))
    again.wait()
    assert stages == {"Opening the study"}
    assert again.page.headline.text() == headline
    assert again.page.tables.model.table.equals(table)
    assert again.window.studies.document.path == path
    assert not again.window.isWindowModified()


def test_closing_asks_and_cancel_keeps_the_window_while_save_writes(saved, path):
    change(saved)
    saved.answer = ""
    assert not saved.window.close()
    saved.answer = "Save"
    assert saved.window.close()
    assert STUDY_FILE.load(path).settings.discover.seed == 2


def test_a_second_window_gets_a_copy_and_cannot_write_the_file(saved, open_window, path):
    second = open_window()
    second.drop(path)
    assert second.window.studies.document.path is None
    assert "open in another window" in second.window.status.currentMessage()
    change(second)
    assert not second.window.studies.save()
    assert "open in another window" in second.told[0]
    assert STUDY_FILE.load(path).settings.discover.seed == 1


@pytest.mark.parametrize(
    ("owner", "name", "error", "message"),
    [
        (os, "fsync", OSError(errno.ENOSPC, "No space left on device"), "No space left"),
        (np, "save", OSError(errno.EROFS, "Read-only file system"), "Read-only"),
        (np, "save", MemoryError(), "ran out of memory"),
    ],
)
def test_a_failed_save_says_why_and_loses_nothing(
    saved, path, monkeypatch, owner, name, error, message
):
    def fail(*_, **__):
        raise error

    before = path.read_bytes()
    change(saved)
    saved.answer = "Save"
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, fail)
        saved.window.studies.save()
        saved.wait()
        assert not saved.window.close()
    assert [message in each for each in saved.told] == [True, True]
    assert path.read_bytes() == before
    assert saved.window.isWindowModified()


def test_an_autosave_is_private_survives_a_crash_and_goes_on_a_clean_exit(saved, open_window):
    change(saved)
    crashed = saved.window.studies.autosave
    crashed.write()
    saved.wait()
    if os.name == "posix":
        assert stat.S_IMODE(crashed.path.parent.stat().st_mode) == 0o700
    assert autosave.abandoned() == []
    # A dead program's lock counts as released.
    crashed._lock.unlock()

    after = open_window()
    after.click(after.page.recover)
    after.wait()
    assert after.study.settings.discover.seed == 2
    assert len(after.study.runs) == 1
    assert after.window.isWindowModified()
    after.window.close()
    assert list(crashed.path.parent.iterdir()) == []


def test_runs_are_named_and_switching_brings_back_their_data_and_settings(
    saved, files, monkeypatch
):
    first = saved.study.run
    monkeypatch.setattr(basics, "ask_for_text", lambda *_: "all patients")
    saved.window.studies.rename_run()
    saved.drop(*write_files(planted_cohort(n=60), files[0].parent, "other"))
    assert saved.window.go_to(DiscoverPage).headline.text() == "The results are out of date."
    change(saved)
    saved.run()
    assert len(saved.page.tables.model.table) == 60
    saved.pick(saved.window.runs, "all patients")
    assert saved.study.analysis.subtyping is first.analysis.subtyping
    assert saved.study.settings == first.settings
    saved.answer = "Delete"
    saved.window.studies.delete_run()
    assert (len(saved.study.runs), len(saved.study.tried)) == (1, 2)


def test_a_damaged_study_is_refused_and_the_open_one_stays(saved, path):
    study, damaged = saved.study, path.with_name("damaged.subtypestudy")
    damaged.write_bytes(path.read_bytes()[:5000])
    saved.drop(damaged)
    assert "damaged" in saved.told[0]
    assert saved.study is study


def test_exported_settings_replay_to_identical_tables_and_a_study_that_the_window_opens(
    app, files, tmp_path
):
    workspace, out = app.window.workspace, tmp_path / "out"
    app.drop(*files)
    reading = ReadSettings(filter="label=type 0,type 1", time_unit="days")
    workspace.set_source(replace(app.study.input.source, settings=reading))
    app.wait()
    workspace.set_settings(quick("csiscn", seed=5, sigmas=(0.3, 0.6)).changed({"top_genes": 99}))
    app.run()
    in_window = tables.everything(app.study.analysis)
    app.will_choose(tmp_path / "settings.json")
    app.window.studies.export_settings()
    app.wait()

    options = ["--clinical", files[1], "--settings", tmp_path / "settings.json", "--no-report"]
    assert cli.main(["discover", *map(str, [files[0], *options, "--out", out])]) == 0
    app.drop(out / "study.subtypestudy")
    assert app.window.studies.document.path == out / "study.subtypestudy"
    replayed = tables.everything(app.study.analysis)
    assert len(replayed["Subtypes"]) < 90
    assert [title for title, table in in_window.items() if not table.equals(replayed[title])] == []


def test_a_study_saved_before_any_page_was_visited_exports_as_discover_writes(
    saved, files, path, tmp_path
):
    assert not STUDY_FILE.load(path).analysis.is_explained
    options = ["--clinical", files[1], "--method", "kmeans", "--runs", 10, "--max-k", 4]
    assert run("discover", files[0], *options, "--out", tmp_path / "discovered") == 0
    assert run("export", path, "--out", tmp_path / "exported") == 0
    discovered, exported = contents(tmp_path / "discovered"), contents(tmp_path / "exported")
    # The window's study also holds previews of its files.
    assert discovered.pop("study.subtypestudy") and exported.pop("study.subtypestudy")
    assert "report.pdf" in exported and exported == discovered


def test_a_study_of_the_first_release_shows_every_page_as_it_was_saved(app, tmp_path):
    old = Path(__file__).parents[1] / "saved" / "format_1.subtypestudy"
    app.drop(shutil.copy(old, tmp_path))
    for step in STEPS[1:-1]:
        page = app.window.go_to(step)
        app.wait()
        assert page.tables.tabs.titles and not page.problem.isVisible()
        for part in (page.figures, page.tables):
            for title in part.tabs.titles:
                part.tabs.choose(title)
    assert "Subtypist 0.1.0" in page.methods.text()
    assert not app.told and not app.window.isWindowModified()
