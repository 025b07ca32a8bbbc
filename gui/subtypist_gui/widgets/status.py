"""The status bar: stage, percentage, time left and Cancel."""

from time import monotonic

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QProgressBar, QStatusBar

from subtypist_gui.jobs import JobRunner
from subtypist_gui.widgets.basics import button, holder, row


class JobStatus(QStatusBar):
    def __init__(self, jobs: JobRunner) -> None:
        super().__init__(sizeGripEnabled=False)
        self._jobs = jobs
        self._started = monotonic()
        self.stage, self.time_left, self.bar = QLabel(), QLabel(), QProgressBar(maximum=100)
        self.stage.setTextFormat(Qt.TextFormat.PlainText)
        self.bar.setFixedWidth(200)
        self.bar.setAccessibleName("Progress")
        self.cancel = button("Cancel", self._cancel, "Stop. Earlier results are kept. (Esc)")
        self.cancel.setShortcut(Qt.Key.Key_Escape)
        self._panel = holder(row(self.stage, self.bar, self.time_left, self.cancel))
        self.addPermanentWidget(self._panel)
        self.setMinimumHeight(self._panel.sizeHint().height() + 6)
        self._panel.hide()
        jobs.busy_changed.connect(self._panel.setVisible)
        jobs.progressed.connect(self._show_progress)

    def _cancel(self) -> None:
        self._jobs.cancel()
        self.showMessage("Cancelled.", 5000)

    def _show_progress(self, stage: str, fraction: float) -> None:
        if fraction == 0:
            self._started = monotonic()
        self.stage.setText(stage)
        self.bar.setValue(round(100 * fraction))
        self.time_left.setText(time_left(monotonic() - self._started, fraction))


def time_left(elapsed: float, fraction: float) -> str:
    """An estimate in words, from the seconds elapsed. Blank while it is too early to tell."""
    if fraction < 0.05 or elapsed < 0.3:
        return ""
    seconds = elapsed * (1 - fraction) / fraction
    return (
        f"about {seconds / 60:.0f} min left"
        if seconds > 90
        else f"about {max(seconds, 1):.0f} s left"
    )
