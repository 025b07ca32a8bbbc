"""A private copy of unsaved work, which outlives a crash and nothing else."""

from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from platformdirs import user_state_path
from PySide6.QtCore import QLockFile, QObject, QTimer

from subtypist.storage.files import STUDY_SUFFIX, clear_drafts
from subtypist.storage.formats import STUDY_FILE
from subtypist.study import Study
from subtypist_gui.document import Document, take_lock
from subtypist_gui.workspace import Workspace

DELAY_MS = 15_000
AUTOSAVING = "Autosaving"


def autosave_folder() -> Path:
    """Where this user's autosaves are kept."""
    return user_state_path("Subtypist", appauthor=False) / "autosave"


def abandoned() -> list[Path]:
    """The autosaves of windows that are no longer running, the newest first."""
    found = []
    for lock_file in autosave_folder().glob("*.lock"):
        path = lock_file.with_suffix("")
        if lock := take_lock(path):
            clear_drafts(path)
            lock.unlock()
    for path in autosave_folder().glob(f"*{STUDY_SUFFIX}"):
        if lock := take_lock(path):
            lock.unlock()
            found.append(path)
    return sorted(found, key=lambda path: path.stat().st_mtime, reverse=True)


class Autosave(QObject):
    def __init__(self, workspace: Workspace, document: Document) -> None:
        super().__init__(workspace)
        self._workspace, self._document = workspace, document
        self.path = autosave_folder() / f"{uuid4().hex}{STUDY_SUFFIX}"
        self._lock: QLockFile | None = None
        self._written: Study | None = None
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self.write)
        document.changed.connect(self._schedule)

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def write(self) -> None:
        study, path = self._workspace.study, self.path
        if not self._document.unsaved:
            self._written = None
            self._document.saves.start(AUTOSAVING, lambda _: path.unlink(missing_ok=True), _nothing)
        elif study is not self._written:
            self._claim()
            self._written = study
            self._document.saves.start(AUTOSAVING, lambda _: STUDY_FILE.save(study, path), _nothing)

    def adopt(self, path: Path) -> None:
        """Make a recovered autosave this window's own, so that a second crash cannot lose it."""
        self._claim()
        path.replace(self.path)

    def close(self) -> None:
        self._timer.stop()
        self._document.saves.drain()
        self.path.unlink(missing_ok=True)
        if self._lock:
            self._lock.unlock()

    def _claim(self) -> None:
        # If the folder cannot be made, the write fails next, and says why.
        with suppress(OSError):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = self._lock or take_lock(self.path)


def _nothing(_: object) -> None:
    pass
