"""All of a study's settings, for the command line to replay."""

from dataclasses import dataclass, field

from subtypist.settings import BiologySettings, ReadSettings, Settings, SurvivalSettings
from subtypist.study.study import Study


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
