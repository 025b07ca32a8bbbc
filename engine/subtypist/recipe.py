"""All of a study's settings as one JSON file, which the command line replays."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from subtypist.errors import InputError
from subtypist.settings import BiologySettings, ReadSettings, Settings, SurvivalSettings
from subtypist.storage.archive import DAMAGE
from subtypist.storage.files import whole_file
from subtypist.storage.packing import Unpacker
from subtypist.study import Study


@dataclass(frozen=True)
class Recipe:
    reading: ReadSettings = field(default_factory=ReadSettings)
    validation_reading: tuple[ReadSettings, ...] = ()
    analysis: Settings = field(default_factory=Settings)
    survival: SurvivalSettings = field(default_factory=SurvivalSettings)
    biology: BiologySettings = field(default_factory=BiologySettings)

    @classmethod
    def of(cls, study: Study) -> "Recipe":
        others = tuple(each.source.settings for each in study.validation_inputs)
        return cls(
            study.input.source.settings, others, study.settings, study.survival, study.biology
        )

    @classmethod
    def load(cls, path: Path) -> "Recipe":
        try:
            recipe: Recipe = Unpacker().unpack(cls, json.loads(path.read_bytes()))
        except (InputError, *DAMAGE) as error:
            problem = f"It is not a settings file, or a setting in it is wrong ({error})."
            raise InputError(str(path), problem, "Export it again from the window.") from error
        return recipe

    def save(self, path: Path) -> None:
        with whole_file(path) as draft:
            draft.write_text(json.dumps(asdict(self), indent=2) + "\n", encoding="utf-8")
