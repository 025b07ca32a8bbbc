"""The menu bar and its shortcuts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QSettings
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QListWidget, QMainWindow, QMenu

from subtypist.study import Study
from subtypist_gui import manual
from subtypist_gui.document import recent_studies
from subtypist_gui.study_actions import StudyActions
from subtypist_gui.theme import apply_theme
from subtypist_gui.workspace import Workspace

Key = QKeySequence.StandardKey


@dataclass(frozen=True)
class Controls:
    """The parts of the window that its menus act on."""

    window: QMainWindow
    workspace: Workspace
    studies: StudyActions
    steps: QListWidget
    run: Callable[[], None]
    open_example: Callable[[], None]
    choose_files: Callable[[], None]
    choose_model: Callable[[], None]


def add_menus(controls: Controls) -> None:
    """Fill the window's menu bar."""
    for title, fill in (("&File", _file), ("&Run", _run), ("&View", _view), ("&Help", _help)):
        fill(controls.window.menuBar().addMenu(title), controls)


def _file(menu: QMenu, controls: Controls) -> None:
    studies = controls.studies
    menu.addAction("&New study", Key.New, lambda: studies.begin(Study()))
    menu.addAction("&Open study…", Key.Open, studies.choose)
    recent = menu.addMenu("Open &recent")

    def list_recent() -> None:
        recent.clear()
        for path in recent_studies():
            recent.addAction(str(path).replace("&", "&&"), partial(studies.open, path))

    recent.aboutToShow.connect(list_recent)
    menu.addAction("Open the &example", controls.open_example)
    menu.addSeparator()
    menu.addAction("Add &data files…", QKeySequence("Ctrl+I"), controls.choose_files)
    menu.addAction("&Classify with a saved model…", controls.choose_model)
    menu.addSeparator()
    menu.addAction("&Save", Key.Save, lambda: studies.save())
    menu.addAction("Save &as…", QKeySequence("Ctrl+Shift+S"), lambda: studies.save(elsewhere=True))
    menu.addAction("Export se&ttings…", studies.export_settings)
    menu.addSeparator()
    menu.addAction("&Quit", QKeySequence("Ctrl+Q"), controls.window.close)


def _run(menu: QMenu, controls: Controls) -> None:
    menu.addAction("&Run", QKeySequence("Ctrl+R"), controls.run)
    rename = menu.addAction("Re&name this run…", controls.studies.rename_run)
    delete = menu.addAction("&Delete this run…", controls.studies.delete_run)

    def enable() -> None:
        for action in (rename, delete):
            action.setEnabled(controls.workspace.study.run is not None)

    menu.aboutToShow.connect(enable)


def _view(menu: QMenu, controls: Controls) -> None:
    for index in range(controls.steps.count()):
        go = partial(controls.steps.setCurrentRow, index)
        menu.addAction(controls.steps.item(index).text(), QKeySequence(f"Ctrl+{index}"), go)
    menu.addSeparator()
    dark = menu.addAction("Dar&k theme")
    dark.setCheckable(True)
    dark.setChecked(bool(QSettings().value("dark", False, bool)))
    dark.toggled.connect(_set_dark)
    apply_theme(dark=dark.isChecked())


def _help(menu: QMenu, controls: Controls) -> None:
    window, jobs = controls.window, controls.workspace.jobs

    def show_help() -> None:
        manual.show_text(window, "Help", manual.help_for(controls.steps.currentItem().text()))

    menu.addAction("&Help on this page", QKeySequence("F1"), show_help)
    menu.addAction("&Manual", lambda: manual.show_manual(window))
    menu.addAction("&Check installation", lambda: manual.check_installation(window, jobs))
    menu.addAction("&About Subtypist", lambda: manual.show_text(window, "About", manual.about()))


def _set_dark(dark: bool) -> None:
    QSettings().setValue("dark", dark)
    apply_theme(dark=dark)
