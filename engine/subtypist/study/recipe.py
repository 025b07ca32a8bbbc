"""All of a study's settings, for the command line to replay."""

from dataclasses import dataclass, field

from subtypist.settings import BiologySettings, ReadSettings, Settings, SurvivalSettings
from subtypist.settings.option import Group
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
        choices = study.survival, study.biology
        if study.run and study.run.analysis.subtyping.found_as:
            # The command line has seen no earlier result, so it knows the subtypes by other keys.
            subtyping = study.run.analysis.subtyping
            own = dict(zip(subtyping.subtypes.keys, subtyping.own_keys, strict=True))
            choices = _rekeyed(study.survival, own), _rekeyed(study.biology, own)
        return cls(study.input.source.settings, others, study.settings, *choices)


def _rekeyed(choices: Group, keys: dict[str, str]) -> Group:
    """A choice of a subtype that the result does not have is dropped."""
    named = (name for name, option in choices.options().items() if option.subtype)
    return choices.changed({name: keys.get(getattr(choices, name), "") for name in named})
