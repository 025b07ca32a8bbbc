"""Ask where to save a model, and save it."""

from PySide6.QtWidgets import QWidget

from subtypist.pipeline import MODEL_FILE, Model
from subtypist.storage.files import MODEL_SUFFIX
from subtypist_gui.widgets import basics
from subtypist_gui.workspace import Workspace


def save_model(parent: QWidget, workspace: Workspace, model: Model) -> None:
    if path := basics.ask_to_save(parent, "model", [MODEL_SUFFIX]):
        workspace.save(path, lambda _: MODEL_FILE.save(model, path))
