from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication

from subtypist import cli, pipeline
from subtypist.figures.marks import Points
from subtypist.storage.formats import MODEL_FILE
from subtypist.study import Study
from subtypist_gui.pages.classify import ClassifyPage
from subtypist_gui.pages.compare import ComparePage
from subtypist_gui.pages.data import DataPage
from subtypist_gui.pages.discover import DiscoverPage
from subtypist_gui.pages.prepare import PreparePage
from subtypist_gui.pages.survival import SurvivalPage
from subtypist_gui.pages.validate import ValidatePage
from subtypist_gui.widgets.basics import tooltip
from tests.helpers import part_of, planted_cohort, quick, read_tsv, write_files
from tests.readers.small_files import EXPRESSION, Files, assert_is_the_example, cells_of

WHOLE = planted_cohort(n=120)


@pytest.fixture
def files(tmp_path):
    return write_files(part_of(WHOLE, slice(0, 80)), tmp_path)


@pytest.fixture
def new_files(tmp_path):
    return write_files(part_of(WHOLE, slice(80, None)), tmp_path, "new")


@pytest.fixture
def done(app, files):
    app.drop(*files)
    app.window.workspace.set_settings(quick("csiscn"))
    app.run()
    return app


def export_table(app, title, path):
    app.page.tables.tabs.choose(title)
    app.will_choose(path)
    app.page.tables.export()
    app.wait()
    return path.read_bytes()


def look_at_every_tab(page):
    for part in (page.figures, page.tables):
        for title in part.tabs.titles:
            part.tabs.choose(title)
            assert not page.grab().isNull()


def test_load_run_validate_and_export_give_the_command_lines_tables(
    app, files, new_files, tmp_path
):
    out = tmp_path / "out"
    arguments = [
        "discover",
        files[0],
        "--clinical",
        files[1],
        "--validation",
        *new_files,
        "--no-report",
    ]
    assert cli.main([*map(str, arguments), "--out", str(out)]) == 0

    app.drop(*reversed(files))
    assert app.page.headline.text().startswith("80 patients and 300 genes")
    app.run()
    assert app.page.headline.text().startswith("3 distinct subtypes")
    assert app.page.figures.view.figure.key == "survival"
    for title in ("Subtypes", "Number of subtypes", "Pairs"):
        name = f"{title.lower().replace(' ', '_')}.tsv"
        assert export_table(app, title, tmp_path / name) == (out / name).read_bytes()

    app.window.go_to(ValidatePage)
    app.drop(*new_files)
    assert "of 40 patients were given a subtype" in app.page.detail.text()
    assert app.page.headline.text().endswith("the biology and the prognosis both hold.")
    for title in ("Subtypes", "Survival"):
        name = f"validation1_{title.lower()}.tsv"
        assert export_table(app, title, tmp_path / name) == (out / name).read_bytes()
    app.will_choose(tmp_path / "curves.pdf")
    app.page.figures.export()
    app.wait()
    assert (tmp_path / "curves.pdf").read_bytes().startswith(b"%PDF")
    assert not app.told


def test_cancelling_mid_run_keeps_no_result_and_leaves_the_window_usable(app, files):
    app.drop(*files)
    workspace, status = app.window.workspace, app.window.status
    workspace.set_settings(quick("ensemble", runs=10_000))
    app.click(app.window.run_button)
    app.qtbot.waitUntil(
        lambda: status.stage.text().startswith("Clustering") and status.bar.value() > 4
    )
    app.click(status.cancel)
    app.wait()
    assert not app.study.runs
    assert not status.cancel.isVisible()
    workspace.set_settings(quick())
    app.run()
    assert app.study.analysis.subtyping.k == 3


def test_the_example_shows_survival_curves_in_two_clicks(app):
    app.click(app.page.example)
    app.run()
    assert app.page.figures.view.figure.key == "survival"
    assert "simulated" in app.page.warnings.text()


def test_every_figure_and_table_of_every_page_draws(done, new_files):
    done.window.go_to(ValidatePage)
    done.drop(*new_files)
    assert "Replication" in done.page.figures.tabs.titles
    done.click(done.window.go_to(ComparePage).start)
    done.wait()
    for kind in (DataPage, PreparePage, DiscoverPage, ComparePage, SurvivalPage, ValidatePage):
        page = done.window.go_to(kind)
        done.wait()
        assert page.tables.tabs.titles
        look_at_every_tab(page)
    assert not done.told


def test_another_k_reuses_the_clustering_and_another_setting_hides_the_results(done):
    clustering = done.study.analysis.subtyping.clustering
    done.page.form.controls["k"].setValue(4)
    done.wait()
    assert done.study.analysis.subtyping.clustering is clustering
    assert len(done.study.analysis.model.subtypes) == 4
    done.page.form.controls["seed"].setValue(2)
    assert done.page.headline.text() == "The results are out of date."
    assert not done.page.tables.isVisible()
    done.page.form.controls["seed"].setValue(1)
    assert done.page.headline.text().startswith("4 ")


def test_the_published_preset_and_a_label_column_can_be_chosen(done):
    done.click(done.page.published)
    assert done.study.settings.discover.sigmas == (20, 30, 40, 50)
    done.pick(done.page.form.controls["method"], "Ensemble")
    assert not done.study.settings.prepare.zscore
    done.pick(done.page.form.controls["labels"], "label")
    done.run()
    assert done.study.analysis.subtyping.subtypes.names == ("type 0", "type 1", "type 2")


def test_the_gastric_preset_and_the_spectral_comparator_can_be_chosen(done):
    page = done.page
    page.form.advanced_toggle.setChecked(True)
    done.pick(page.form.controls["method"], "Spectral (exact)")
    assert not page.form.controls["sigmas"].isVisible()
    done.click(page.published)
    assert page.form.controls["sigmas"].isVisible() and not page.gastric.isVisible()
    done.pick(page.form.controls["method"], "ELM-CC")
    done.click(page.gastric)
    assert done.study.settings.prepare.mad_threshold == 1 and page.published.isChecked()
    done.click(page.gastric)
    assert done.study.settings.published_as == "elm-cc"


def test_tables_sort_and_search_and_share_a_selection_with_the_figure(done):
    figures, tables = done.page.figures, done.page.tables
    tables.view.sortByColumn(1, Qt.SortOrder.DescendingOrder)
    assert tables.model.index(0, 1).data() == "S3"
    tables.search.setText("p7")
    assert tables.model.rowCount() == 11
    tables.search.clear()

    figures.tabs.choose("Patients")
    done.qtbot.wait(20)
    (points,) = (mark for mark in figures.view.panels[0].marks if isinstance(mark, Points))
    patient, canvas = int(points.x.argmax()), figures.view.canvas
    place = canvas.ci.getItem(0, 0).vb.mapViewToScene(QPointF(points.x[patient], points.y[patient]))
    assert figures.view.names_at(place) == [f"P{patient}"]
    done.qtbot.mouseClick(
        canvas.viewport(), Qt.MouseButton.LeftButton, pos=canvas.mapFromScene(place)
    )
    assert [row.data() for row in tables.view.selectionModel().selectedRows()] == [f"P{patient}"]


def test_problems_appear_beside_the_input_that_causes_them(app, files):
    files[0].write_text(files[0].read_text().replace("\nG3\t", "\nG3\tabc"))
    app.drop(*files)
    assert "line 5" in app.page.problem.text()
    assert not app.window.run_button.isEnabled()
    app.drop(write_files(WHOLE, files[0].parent)[0])
    settings = app.study.settings
    strict = replace(settings.prepare, gene_filter="mad", mad_threshold=50)
    app.window.workspace.set_settings(replace(settings, prepare=strict))
    app.run()
    assert isinstance(app.page, PreparePage)
    assert "MAD threshold of 50" in app.page.problem.text()


def test_a_workbooks_sheets_are_offered_by_name(app, tmp_path):
    other = cells_of(EXPRESSION.replace("1.5", "99"))
    app.drop(Files(tmp_path).workbook("a.xlsx", Raw=other, Normalised=cells_of(EXPRESSION)))
    assert app.study.input.setting == "sheet"
    app.pick(app.page.files.form.controls["sheet"], "Normalised")
    app.wait()
    assert_is_the_example(app.study.input.cohort)


def test_an_unexpected_error_is_logged_without_its_message(app, files, monkeypatch, tmp_path):
    def fail(*_):
        raise KeyError("patient P17")

    app.drop(*files)
    monkeypatch.setattr(pipeline, "begin", fail)
    app.run()
    log = (tmp_path / "errors.log").read_text()
    assert "KeyError" in log
    assert "P17" not in log + app.told[0]


def test_a_saved_model_classifies_one_patient_with_no_study_open(done, tmp_path):
    done.will_choose(tmp_path / "model.subtypemodel")
    done.click(done.window.go_to(ValidatePage).save)
    done.wait()
    done.window.studies.begin(Study())
    done.window.choose_model()
    done.drop(write_files(part_of(WHOLE, [100]), tmp_path, "one")[0])
    assert isinstance(done.page, ClassifyPage)
    assert done.page.headline.text().startswith("P100: S")
    export_table(done, "Subtypes", tmp_path / "call.tsv")
    assert read_tsv(tmp_path / "call.tsv")["confidence"][0] > 0.9
    done.will_choose(tmp_path / "pages")
    done.click(done.page.sheets)
    done.wait()
    assert [each.name for each in (tmp_path / "pages").glob("*.pdf")] == ["page_for_P100.pdf"]


def test_sample_names_that_look_like_markup_stay_text(app, tmp_path):
    names = ("<script>", "=1+1", "$x$", *WHOLE.samples[3:])
    named = replace(WHOLE, samples=names, clinical=WHOLE.clinical.set_axis(names))
    app.drop(*write_files(named, tmp_path))
    app.window.workspace.set_settings(quick())
    app.run()
    tables = app.page.tables
    assert [tables.model.index(row, 0).data() for row in range(3)] == list(names[:3])
    assert "&lt;script&gt;" in tooltip(names[0])
    tables.view.selectRow(1)
    tables.copy()
    assert QApplication.clipboard().text().splitlines()[1].startswith("'=1+1\t")


def test_a_panel_is_designed_shown_and_saved(done, tmp_path):
    done.window.go_to(ValidatePage)
    done.page.panel.most.setValue(15)
    done.click(done.page.panel.design)
    done.wait()
    assert done.page.figures.view.figure.key == "panel"
    assert "held-out patients" in done.page.panel.result.text()
    done.will_choose(tmp_path / "panel.subtypemodel")
    done.click(done.page.panel.save)
    done.wait()
    assert (
        MODEL_FILE.load(tmp_path / "panel.subtypemodel").genes
        == done.study.analysis.lab_panel.genes
    )
