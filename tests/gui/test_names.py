"""Names, colours and the reference stay with their patients, through splits and merges too."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks import simulate
from subtypist.settings import SurvivalSettings
from subtypist.storage.formats import STUDY_FILE, save_recipe
from subtypist.study import Recipe
from subtypist_gui.pages.discover import DiscoverPage
from subtypist_gui.pages.survival import SurvivalPage
from tests.helpers import nested_cohort, part_of, quick, read_tsv, run, write_files

NAMES = ("immune", "stromal", "cycling", "quiet")
COLOURS = ("#111111", "#222222", "#333333", "#444444")


def subtyping(app):
    return app.study.analysis.subtyping


def by_patient(app):
    found = subtyping(app)
    subtypes = list(found.subtypes)
    return {each: subtypes[at] for each, at in zip(found.cohort.samples, found.labels, strict=True)}


def reference(app):
    app.window.go_to(SurvivalPage)
    app.wait()
    return subtyping(app).subtypes.names[app.study.analysis.prognosis.survival.reference]


def set_k(app, k):
    app.window.go_to(DiscoverPage)
    app.page.form.controls["k"].setValue(k)
    app.wait()


@pytest.fixture
def named(app, tmp_path):
    app.drop(*write_files(nested_cohort(), tmp_path))
    app.window.workspace.set_settings(quick(k=4, max_k=6))
    app.run()
    workspace = app.window.workspace
    workspace.rename_subtypes(replace(subtyping(app).subtypes, names=NAMES, colours=COLOURS))
    workspace.choose(SurvivalSettings(reference="S3"))
    app.wait()
    return app


@pytest.mark.parametrize("others", [(5,), (2,), (6, 3, 2, 5)], ids=str)
def test_changing_k_and_back_loses_nothing(named, others, tmp_path):
    before = by_patient(named)
    for k in others:
        set_k(named, k)
        subtyping(named).subtypes.check()
        assert len(set(subtyping(named).subtypes.colours)) == k
    STUDY_FILE.save(named.study, tmp_path / "study")
    named.window.workspace.start_over(STUDY_FILE.load(tmp_path / "study"))
    set_k(named, 4)
    assert by_patient(named) == before
    assert reference(named) == "cycling"
    assert named.study.analysis.model.subtypes.names == NAMES


def test_subtypes_that_another_k_leaves_whole_keep_their_names_there_and_bring_new_ones_back(named):
    before = by_patient(named)
    set_k(named, 5)
    now = by_patient(named)
    assert sum(now[each] == before[each] for each in now) > 0.75 * len(now)
    subtypes = subtyping(named).subtypes
    names = tuple("resting" if each == "quiet" else each for each in subtypes.names)
    named.window.workspace.rename_subtypes(replace(subtypes, names=names))
    set_k(named, 4)
    assert subtyping(named).subtypes.names == (*NAMES[:3], "resting")


def test_leaving_patients_out_swaps_no_name_nor_the_default_reference(app, tmp_path):
    rng = np.random.default_rng(0)
    labels = np.repeat([0, 1, 2], [31, 30, 20])
    values = rng.normal(8, 2, (3, 200))[labels] + rng.normal(size=(81, 200))
    cohort = simulate.as_cohort(values.round(3), simulate.survival(rng, 81))
    files = write_files(cohort, tmp_path)
    app.drop(*files)
    app.window.workspace.set_settings(quick(k=3))
    app.run()
    before, was = by_patient(app), reference(app)
    write_files(part_of(cohort, slice(2, None)), tmp_path)
    app.window.workspace.set_source(app.study.input.source)
    app.wait()
    app.run()
    assert subtyping(app).subtypes.names == ("S2", "S1", "S3")
    assert by_patient(app).items() < before.items()
    assert reference(app) == was == "S1"

    # On its own, the command line calls those patients S2, and takes them as the reference.
    save_recipe(Recipe.of(app.study), tmp_path / "settings.json")
    options = ["--settings", tmp_path / "settings.json", "--no-report", "--out", tmp_path / "out"]
    assert run("discover", files[0], "--clinical", files[1], *options) == 0
    table = read_tsv(tmp_path / "out" / "survival.tsv").set_index("note")
    assert (table.loc["reference", "subtype"], table.loc["reference", "patients"]) == ("S2", 29)


def test_split_and_merge_make_runs_of_their_own_and_can_be_taken_back(named):
    before, controls = by_patient(named), named.page.by_hand
    named.pick(controls.subtype, "stromal")
    named.pick(controls.other, "quiet")
    named.click(controls.merge)
    named.wait()
    assert subtyping(named).subtypes.names == ("immune", "stromal+quiet", "cycling")
    named.pick(controls.subtype, "stromal+quiet")
    named.click(controls.split)
    named.wait()
    names = ("immune", "stromal+quiet.a", "stromal+quiet.b", "cycling")
    assert subtyping(named).subtypes.names == named.study.analysis.model.subtypes.names == names
    assert "edited by hand" in named.page.headline.text()
    assert reference(named) == "cycling"
    named.window.go_to(DiscoverPage)
    named.click(controls.undo)
    named.wait()
    assert (by_patient(named), len(named.study.runs)) == (before, 3)


def test_another_k_leaves_the_edited_run_as_it_was(named):
    named.window.workspace.merge(0, 1)
    named.wait()
    set_k(named, 5)
    assert [run.analysis.subtyping.k for run in named.study.runs] == [4, 3, 5]
    assert not subtyping(named).edits


def test_a_subtype_that_cannot_be_split_says_why_and_changes_nothing(named):
    before = named.study
    named.page.by_hand.parts.setValue(20)
    named.click(named.page.by_hand.split)
    named.wait()
    assert "immune has" in named.page.problem.text()
    assert named.study is before
