from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from subtypist.characterize.gene_sets import shipped
from subtypist.settings.explain import Covariate
from subtypist.storage.formats import STUDY_FILE
from subtypist_gui.pages.biology import BiologyPage
from subtypist_gui.pages.report import ReportPage
from subtypist_gui.pages.survival import SurvivalPage


@pytest.fixture
def example(app):
    app.window.open_example()
    settings = app.study.settings
    labelled = replace(settings, discover=replace(settings.discover, labels="label"))
    app.window.workspace.set_settings(labelled)
    app.run()
    return app


def visit(app, kind):
    page = app.window.go_to(kind)
    app.wait()
    return page


def test_ticking_covariates_redoes_the_cox_model_and_nothing_else(example):
    page = visit(example, SurvivalPage)
    before, age = example.study.analysis, page.covariates.rows["age"]
    page.tables.tabs.choose("Cox")
    example.click(age.tick)
    assert example.study.analysis.prognosis is None and not page.tables.isVisible()
    example.pick(age.way, "cut in two at")
    age.cut.setValue(65)
    example.click(page.covariates.rows["stage"].tick)
    example.pick(page.covariates.rows["stage"].way, "III and later, pooled")
    example.wait()
    after = example.study.analysis
    assert example.study.survival.covariates == (Covariate("age", "65"), Covariate("stage", "III"))
    assert page.tables.model.table["comparison"].tolist()[2:] == [
        "≥ 65 vs < 65",
        "III, IV vs I, II",
    ]
    assert "Subtype adds information to age, stage" in page.detail.text()
    assert (after.subtyping, after.biology) == (before.subtyping, before.biology)
    assert "age cut at 65" in example.study.tried[-1]


def test_a_new_name_and_colour_reach_every_page_and_the_saved_study(example, tmp_path):
    survival = visit(example, SurvivalPage)
    example.pick(survival.form.controls["against_rest"], "planted C")
    biology = visit(example, BiologyPage)
    result = example.study.analysis.prognosis.survival
    biology.subtypes.names.item(2).setText("<b>$x$")
    example.qtbot.waitUntil(lambda: "<b>$x$" in biology.detail.text())
    biology.subtypes.recolour(2, "#123456")
    visit(example, SurvivalPage)
    assert survival.figures.view.figure.legend[0] == ("<b>$x$", "#123456")
    assert example.study.analysis.prognosis.survival is result
    STUDY_FILE.save(example.study, tmp_path / "study")
    reopened = STUDY_FILE.load(tmp_path / "study").analysis
    assert reopened.is_explained and reopened.model.subtypes.names[2] == "<b>$x$"


def test_a_repeated_name_is_refused_beside_the_names(example):
    editor = visit(example, BiologyPage).subtypes
    editor.names.item(0).setText("planted B")
    example.qtbot.waitUntil(editor.problem.isVisible)
    assert editor.names.item(0).text() == "planted A"


def test_genes_signatures_and_gene_sets_can_be_looked_up(example, tmp_path):
    page = visit(example, BiologyPage)
    search = page.form.controls["gene_shown"]
    for gene in ("nonesuch", "esr1"):
        search.setText(gene)
        example.qtbot.keyClick(search, Qt.Key.Key_Return)
        example.wait()
        assert ("nonesuch" in page.warnings.text()) == (gene == "nonesuch")
    assert page.figures.view.figure.title == "ESR1 by subtype"
    page.signatures.genes.setText("CDKN1A, MDM2")
    page.signatures.add()
    path = tmp_path / "mine.gmt"
    path.write_text("\t".join(["low oxygen", "-", *shipped("hallmark").sets["HALLMARK_HYPOXIA"]]))
    example.drop(path)
    assert "planted C: low oxygen" in page.detail.text()
    for title in page.figures.tabs.titles:
        page.figures.tabs.choose(title)
    assert "Signatures" in page.figures.tabs.titles and not example.told


def test_a_stopped_calculation_can_be_continued(example):
    page = example.window.go_to(BiologyPage)
    example.window.workspace.jobs.cancel()
    example.wait()
    example.click(page.resume)
    example.wait()
    assert "groups differ" in page.headline.text() and not page.resume.isVisible()


def test_the_report_follows_choices_made_a_moment_before(example, tmp_path):
    page = visit(example, ReportPage)
    example.window.workspace.choose(replace(example.study.survival, cut_off_months=36))
    example.will_choose(tmp_path / "report.html")
    example.click(page.html)
    example.wait()
    assert "first 36 months" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "first 36 months" in page.methods.text()


def test_the_reference_and_the_subtype_shown_follow_the_subtype_when_two_names_are_swapped(example):
    survival = visit(example, SurvivalPage)
    example.pick(survival.form.controls["reference"], "planted B")
    biology = visit(example, BiologyPage)
    example.pick(biology.form.controls["subtype_shown"], "planted B")
    example.wait()
    before = example.study.analysis
    swapped = replace(before.subtyping.subtypes, names=("planted B", "planted A", "planted C"))
    example.window.workspace.rename_subtypes(swapped)
    example.wait()
    assert biology.form.controls["subtype_shown"].currentText() == "planted A"
    biology.figures.choose("volcano")
    ((panel,),) = biology.figures.view.figure.rows
    assert panel.title.startswith(f"planted A: {before.biology.markers.raised(1)} up")

    visit(example, SurvivalPage)
    assert survival.form.controls["reference"].currentText() == "planted A"
    assert example.study.analysis.prognosis is before.prognosis
    table = survival.tables.model.table
    assert table.loc[1, ["subtype", "note"]].tolist() == ["planted A", "reference"]
