"""Where errors go: one dialog and, for the unexpected, a log that holds no patient data."""

import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from platformdirs import user_log_path
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from subtypist import __version__
from subtypist.errors import OUT_OF_MEMORY, InputError


def log_file() -> Path:
    """This user's log of unexpected errors."""
    return user_log_path("Subtypist", appauthor=False) / "errors.log"


def report(parent: QWidget, error: BaseException) -> None:
    """Tell the user of an error, and log it if it is a fault of the program."""
    if isinstance(error, InputError):
        tell(parent, str(error))
        return
    if isinstance(error, MemoryError):
        tell(parent, f"{OUT_OF_MEMORY} Your study is unchanged.")
        return
    # An exception's message can quote a sample or a value, so only its kind and place are kept.
    places = [
        f"  {'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno} in {frame.name}\n"
        for frame in traceback.extract_tb(error.__traceback__)
    ]
    heading = f"{datetime.now():%Y-%m-%d %H:%M} Subtypist {__version__}: {type(error).__name__}\n"
    with suppress(OSError):
        log_file().parent.mkdir(parents=True, exist_ok=True)
        with log_file().open("a", encoding="utf-8") as log:
            log.writelines([heading, *places])
    tell(
        parent,
        f"Something went wrong inside Subtypist ({type(error).__name__}). Your study is unchanged. "
        f"To report it, send {log_file()}, which holds no patient data.",
    )


def tell(parent: QWidget, text: str) -> None:
    """Show a message box, without waiting for it to close."""
    box = QMessageBox(QMessageBox.Icon.Warning, "Subtypist", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
