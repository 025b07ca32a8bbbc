"""Long work, one job at a time, off the window's thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Event
from typing import Any, TypeVar

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal

from subtypist.core.progress import Cancelled, Progress

Result = TypeVar("Result")


@dataclass(eq=False)
class _Job:
    kind: str
    done: Callable[[Any], None]
    cancel: Event = field(default_factory=Event)


class JobRunner(QObject):
    """`work` gets immutable inputs and must touch no Qt object. `done` runs on the window's thread,
    and never for a job that was cancelled or replaced."""

    progressed = Signal(str, float)
    busy_changed = Signal(bool)
    failed = Signal(str, object)
    _ended = Signal(object, object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # Python's threads, because Qt's have too small a stack for OpenBLAS on macOS.
        self._executor = ThreadPoolExecutor(1, "subtypist-job")
        self._jobs: list[_Job] = []
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def running(self, kind: str) -> bool:
        return any(job.kind == kind and not job.cancel.is_set() for job in self._jobs)

    def start(
        self, kind: str, work: Callable[[Progress], Result], done: Callable[[Result], None]
    ) -> None:
        """Queue `work`, in place of any job of the same kind. `kind` is shown as its first
        stage."""
        self.cancel(kind)
        job = _Job(kind, done)
        self._jobs.append(job)
        self._executor.submit(self._run, job, work)
        self.busy_changed.emit(True)

    def quietly(self, work: Callable[[], None]) -> None:
        """Queue work that nothing waits for, and that the status bar does not show."""
        self._executor.submit(work)

    def cancel(self, kind: str = "") -> None:
        for job in self._jobs:
            if kind in ("", job.kind):
                job.cancel.set()

    def drain(self) -> None:
        """Wait for every job, and deliver its result."""
        if self._jobs:
            self._executor.submit(lambda: None).result()
            QCoreApplication.sendPostedEvents(self, QEvent.Type.MetaCall)

    def close(self) -> None:
        self.cancel()
        self._executor.shutdown()

    def _run(self, job: _Job, work: Callable[[Progress], Any]) -> None:
        result = error = None
        try:
            result = work(Progress(self.progressed.emit, job.cancel).part(0, 1, job.kind))
        except Cancelled:
            pass
        except Exception as raised:
            error = raised
        self._ended.emit(job, result, error)

    def _finish(self, job: _Job, result: object, error: Exception | None) -> None:
        self._jobs.remove(job)
        try:
            if job.cancel.is_set():
                return
            if error:
                self.failed.emit(job.kind, error)
            else:
                job.done(result)
        finally:
            self.busy_changed.emit(self.busy)
