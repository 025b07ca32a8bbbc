import json

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QTextBrowser

from subtypist.storage.formats import STUDY_FILE
from subtypist_gui.main_window import STEPS
from subtypist_gui.pages.classify import ClassifyPage
from subtypist_gui.pages.validate import ValidatePage
from subtypist_gui.widgets import basics
from tests.helpers import planted_cohort, quick, write_files


def entries(app):
    """Every entry by its text, as it is once its menu has opened."""
    menus = app.window.menuBar().findChildren(QMenu)
    for menu in menus:
        menu.aboutToShow.emit()
    actions = (each for menu in menus for each in menu.findChildren(QAction) if not each.menu())
    return {each.text().replace("&", ""): each for each in actions}


def choose(app, text):
    entries(app)[text].trigger()
    app.wait()


def test_a_study_is_run_saved_reopened_and_used_from_the_menus_alone(app, tmp_path, monkeypatch):
    first, second = tmp_path / "first.subtypestudy", tmp_path / "second.subtypestudy"
    assert not entries(app)["Rename this run…"].isEnabled()
    app.will_choose(write_files(planted_cohort(genes=60), tmp_path)[0])
    choose(app, "Add data files…")
    app.window.workspace.set_settings(quick(seed=4))
    choose(app, "Run")
    monkeypatch.setattr(basics, "ask_for_text", lambda *_: "mine")
    choose(app, "Rename this run…")
    for entry, path in (("Save", first), ("Save as…", second)):
        app.will_choose(path)
        choose(app, entry)
        assert STUDY_FILE.load(path).run.name == "mine"
    app.will_choose(tmp_path / "settings.json")
    choose(app, "Export settings…")
    assert json.loads((tmp_path / "settings.json").read_text())["analysis"]["discover"]["seed"] == 4

    app.will_choose(tmp_path / "model.subtypemodel")
    app.click(app.window.go_to(ValidatePage).save)
    app.wait()
    choose(app, "Classify with a saved model…")
    assert (
        isinstance(app.page, ClassifyPage)
        and app.study.analysis.model.identity in app.page.detail.text()
    )

    app.answer = "Delete"
    choose(app, "Delete this run…")
    assert not app.study.runs
    app.answer = "Discard"
    choose(app, "New study")
    assert app.study.input.cohort is None
    choose(app, str(first))
    assert app.window.studies.document.path == first
    app.will_choose(second)
    choose(app, "Open study…")
    assert app.window.studies.document.path == second
    choose(app, "Open the example")
    assert app.study.input.cohort.simulated
    choose(app, "Quit")
    assert not app.window.isVisible() and not app.told


def test_the_view_menu_reaches_every_page_and_the_dark_theme(app):
    for step in reversed(STEPS):
        choose(app, step.title)
        assert isinstance(app.page, step)
    for dark in (True, False):
        choose(app, "Dark theme")
        app.qtbot.waitUntil(
            lambda dark=dark: (app.window.palette().window().color().lightness() < 99) == dark
        )


def test_help_is_for_the_page_in_view(app):
    choose(app, "Survival")
    choose(app, "Help on this page")
    choose(app, "About Subtypist")
    help, about = (each.toPlainText() for each in app.window.findChildren(QTextBrowser))
    assert help.startswith("Survival") and about.startswith("Subtypist 0.")
