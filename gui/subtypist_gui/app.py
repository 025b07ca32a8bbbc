"""Start the application."""

import gc
import sys
from collections.abc import Sequence
from importlib.resources import files as files_of
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from subtypist import __version__
from subtypist_gui.failures import report
from subtypist_gui.main_window import MainWindow


def run(files: Sequence[Path] = ()) -> int:
    """Open the window, on these files if any, and return its exit status."""
    app = QApplication(sys.argv[:1])
    app.setOrganizationName("Subtypist")
    app.setApplicationName("Subtypist")
    app.setApplicationVersion(__version__)
    app.setWindowIcon(QIcon(str(files_of("subtypist_resources") / "icon.svg")))
    collect_garbage_on_a_timer(app)
    window = MainWindow()
    sys.excepthook = lambda _kind, error, _traceback: report(window, error)
    window.show()
    if files:
        window.open_files(files)
    QTimer.singleShot(200, window.warm_up)
    return app.exec()


def collect_garbage_on_a_timer(app: QApplication) -> None:
    """A collection that happened to start on a worker thread could destroy Qt objects there."""
    gc.disable()
    gc.freeze()
    timer = QTimer(app, interval=2000)
    # Mostly the young objects, as Python would: a full pass is a pause that the user can feel.
    timer.timeout.connect(lambda: gc.collect(2 if gc.get_count()[2] > 30 else 1))
    timer.start()
