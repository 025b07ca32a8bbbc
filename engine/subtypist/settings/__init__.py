"""Every setting, declared once: the forms, the options and the methods text are made from these."""

from subtypist.settings.analysis import (
    METHOD_TITLES,
    PROGNOSTIC,
    SUBTYPING_METHODS,
    DiscoverSettings,
    PrepareSettings,
)
from subtypist.settings.explain import BiologySettings, SurvivalSettings
from subtypist.settings.option import AUTO, Option, SettingsGroup
from subtypist.settings.presets import PUBLISHED, Settings
from subtypist.settings.reading import SCALE_TITLES, ReadSettings, Source

__all__ = [
    "AUTO",
    "METHOD_TITLES",
    "PROGNOSTIC",
    "PUBLISHED",
    "SCALE_TITLES",
    "SUBTYPING_METHODS",
    "BiologySettings",
    "DiscoverSettings",
    "Option",
    "PrepareSettings",
    "ReadSettings",
    "Settings",
    "SettingsGroup",
    "Source",
    "SurvivalSettings",
]
