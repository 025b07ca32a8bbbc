"""The File menu's work on studies, with the questions that keep it from losing any."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from subtypist.errors import InputError
from subtypist.storage.files import STUDY_SUFFIX
from subtypist.storage.formats import STUDY_FILE, save_recipe
from subtypist.study import Recipe, Study
from subtypist_gui import failures
from subtypist_gui.autosave import AUTOSAVING, Autosave
from subtypist_gui.document import Document
from subtypist_gui.widgets import basics
from subtypist_gui.workspace import Workspace


class StudyActions(QObject):
    opened = Signal()

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self.document = Document(workspace)
        self.autosave = Autosave(workspace, self.document)
        self.document.saves.failed.connect(self._saving_failed)

    def may_leave(self) -> bool:
        """Whether the study may be closed: it is saved, or the user has let it go."""
        self.document.saves.drain()
        if not self.document.unsaved:
            return True
        answer = basics.ask(self._window, "Save this study before closing it?", "Save", "Discard")
        return answer == "Discard" or (answer == "Save" and self.save(wait=True))

    def begin(self, study: Study) -> bool:
        if not self.may_leave():
            return False
        self.document.begin(study)
        self.opened.emit()
        return True

    def choose(self) -> None:
        if paths := basics.ask_to_open(self._window, "Open a study", STUDY_SUFFIX):
            self.open(paths[0])

    def open(self, path: Path, *, recovering: bool = False) -> None:
        if not self.may_leave():
            return
        leaving = self._workspace.study

        def show(study: Study) -> None:
            if self._workspace.study is leaving or self.may_leave():
                self.document.begin(study, None if recovering else path, unsaved=recovering)
                if recovering:
                    self.autosave.adopt(path)
                self._workspace.complete()
                self.opened.emit()

        self._workspace.jobs.cancel()
        self._workspace.jobs.start("Opening the study", lambda _: STUDY_FILE.load(path), show)

    def save(self, *, wait: bool = False, elsewhere: bool = False) -> bool:
        path = None if elsewhere else self.document.path
        path = path or basics.ask_to_save(self._window, "study", [STUDY_SUFFIX])
        try:
            if path:
                self.document.save(path, wait=wait)
        except (InputError, MemoryError) as error:
            failures.report(self._window, error)
            return False
        return path is not None

    def export_settings(self) -> None:
        recipe = Recipe.of(self._workspace.study)
        if path := basics.ask_to_save(self._window, "settings", [".json"]):
            self._workspace.save(path, lambda _: save_recipe(recipe, path))

    def rename_run(self) -> None:
        run = self._workspace.study.run
        name = basics.ask_for_text(self._window, "The run's name", run.name) if run else ""
        # Asked again: a job may have added to the run while the question was open.
        if name and (run := self._workspace.study.run):
            self._workspace.update(self._workspace.study.with_renamed(run.key, name))

    def delete_run(self) -> None:
        run = self._workspace.study.run
        sure = run and basics.ask(self._window, f"Delete the results of {run.name}?", "Delete")
        if sure and (run := self._workspace.study.run):
            self._workspace.update(self._workspace.study.without(run.key))

    def close(self) -> None:
        self.autosave.close()
        self.document.close()

    def _saving_failed(self, kind: str, error: Exception) -> None:
        if kind == AUTOSAVING:
            self._workspace.said.emit(f"Autosave failed, so save the study yourself. {error}")
        else:
            failures.report(self._window, error)
