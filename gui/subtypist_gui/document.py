"""The study's file: opening, saving, and the lock that keeps a second window from writing it."""

from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QSettings, Signal

from subtypist.errors import InputError
from subtypist.storage.files import clear_drafts
from subtypist.storage.formats import STUDY_FILE
from subtypist.study import Study
from subtypist_gui.jobs import JobRunner
from subtypist_gui.workspace import Workspace

MOST_RECENT = 6


def take_lock(path: Path) -> QLockFile | None:
    """None if a living program holds it. A read-only folder cannot hold a lock, nor needs one."""
    lock = QLockFile(f"{path}.lock")
    lock.setStaleLockTime(0)
    held_elsewhere = not lock.tryLock(0) and lock.error() == QLockFile.LockError.LockFailedError
    return None if held_elsewhere else lock


def recent_studies() -> list[Path]:
    """The studies last opened or saved, the latest first."""
    return [Path(each) for each in str(QSettings().value("recent", "")).splitlines()]


class Document(QObject):
    """Saves have a thread of their own, so that they never wait behind an analysis."""

    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.saves = JobRunner(self)
        self.path: Path | None = None
        self._lock: QLockFile | None = None
        self._saved: Study | None = workspace.study
        workspace.changed.connect(self.changed)

    @property
    def unsaved(self) -> bool:
        return self._workspace.study is not self._saved

    def begin(self, study: Study, path: Path | None = None, *, unsaved: bool = False) -> None:
        """Show another study. If a second window has its file open, this one gets a copy."""
        self.saves.drain()
        self._saved = None if unsaved else study
        self._hold(None, None)
        if path and (lock := take_lock(path)):
            self._hold(path, lock)
        self._workspace.start_over(study)
        if path and not self.path:
            self._workspace.said.emit(f"{path.name} is open in another window, so this is a copy.")

    def save(self, path: Path, *, wait: bool = False) -> None:
        study = self._workspace.study
        lock = self._lock if path == self.path else take_lock(path)
        if lock is None:
            fix = "Close it there, or save under another name."
            raise InputError(path.name, "It is open in another window.", fix)

        def write(_: object = None) -> None:
            clear_drafts(path)
            STUDY_FILE.save(study, path)

        def done(_: object = None) -> None:
            self._saved = study
            self._hold(path, lock)
            self._workspace.said.emit(f"Saved {path}")
            self.changed.emit()

        if wait:
            self.saves.drain()
            write()
            done()
        else:
            self.saves.start(f"Saving {path}", write, done)

    def close(self) -> None:
        self.saves.drain()
        self.saves.close()
        self._hold(None, None)

    def _hold(self, path: Path | None, lock: QLockFile | None) -> None:
        if self._lock and self._lock is not lock:
            self._lock.unlock()
        self.path, self._lock = path, lock
        if path:
            recent = list(dict.fromkeys([path.absolute(), *recent_studies()]))[:MOST_RECENT]
            QSettings().setValue("recent", "\n".join(map(str, recent)))
