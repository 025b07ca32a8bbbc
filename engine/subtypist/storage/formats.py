"""The three kinds of saved file."""

import json
from pathlib import Path

from subtypist.errors import InputError
from subtypist.pipeline import Model
from subtypist.storage import format_1, format_2
from subtypist.storage.archive import DAMAGE, Format
from subtypist.storage.codecs import Store
from subtypist.storage.files import whole_file
from subtypist.storage.schema.model import MODEL
from subtypist.storage.schema.settings import RECIPE
from subtypist.storage.schema.study import STUDY
from subtypist.study import Recipe, Study

STUDY_FILE = Format[Study](
    "Subtypist study", STUDY, (format_1.migrate_study, format_2.migrate_study), largest=64 * 10**9
)
MODEL_FILE = Format[Model]("Subtypist model", MODEL, (format_1.migrate_model,), largest=200 * 10**6)


def save_recipe(recipe: Recipe, path: Path) -> None:
    """As plain JSON, which people may edit."""
    with whole_file(path) as draft:
        text = json.dumps(RECIPE.write(recipe, Store()), indent=2)
        draft.write_text(text + "\n", encoding="utf-8")


def load_recipe(path: Path) -> Recipe:
    """A setting that the file leaves out keeps its default."""
    try:
        recipe: Recipe = RECIPE.read(json.loads(path.read_bytes()), Store())
    except DAMAGE as error:
        problem = f"It is not a settings file, or a setting in it is wrong ({error})."
        raise InputError(str(path), problem, "Export it again from the window.") from error
    return recipe
