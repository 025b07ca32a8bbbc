"""Give the subtypes other names and colours, in every result, without computing anything again."""

import re
from dataclasses import replace
from typing import TypeVar

from subtypist.classify.model import Model
from subtypist.core.subtypes import UNCLASSIFIED, Subtypes
from subtypist.errors import InputError
from subtypist.pipeline.analysis import Analysis
from subtypist.pipeline.validation import Validation, weak_matches
from subtypist.settings import BiologySettings, SurvivalSettings

Choices = TypeVar("Choices", SurvivalSettings, BiologySettings)
NAMING_A_SUBTYPE = ("reference", "against_rest", "subtype_shown")


def renamed(analysis: Analysis, new: Subtypes) -> Analysis:
    old, prognosis, biology = analysis.subtyping.subtypes, analysis.prognosis, analysis.biology
    _check(new, len(old))
    return replace(
        analysis,
        subtyping=replace(analysis.subtyping, subtypes=new),
        model=analysis.model and _model(analysis.model, old, new),
        validations=tuple(_validation(each, old, new) for each in analysis.validations),
        prognosis=prognosis and replace(prognosis, settings=follow(prognosis.settings, old, new)),
        biology=biology and replace(biology, settings=follow(biology.settings, old, new)),
    )


def follow(choices: Choices, old: Subtypes, new: Subtypes) -> Choices:
    """The same choices, in the new names."""
    names = dict(zip(old.names, new.names, strict=True))
    chosen = {setting: getattr(choices, setting, None) for setting in NAMING_A_SUBTYPE}
    return replace(choices, **{key: names[name] for key, name in chosen.items() if name in names})  # type: ignore[arg-type]


def _check(subtypes: Subtypes, k: int) -> None:
    folded = {name.strip().casefold() for name in subtypes.names} - {"", UNCLASSIFIED}
    if not len(folded) == len(subtypes) == k:
        problem = f"The {k} subtypes need {k} different names."
        fix = f"Leave none blank, and call none '{UNCLASSIFIED}'."
        raise InputError("", problem, fix, setting="names")
    valid = [each for each in subtypes.colours if re.fullmatch("#[0-9a-fA-F]{6}", each)]
    if not len(valid) == len(subtypes.colours) == k:
        problem = f"The {k} subtypes need {k} colours."
        raise InputError("", problem, "Write each like #0072b2.", setting="colours")


def _model(model: Model, old: Subtypes, new: Subtypes) -> Model:
    # A model lacks the subtypes that were too small to learn.
    kept = [old.names.index(name) for name in model.subtypes.names]
    names, colours = (tuple(each[index] for index in kept) for each in (new.names, new.colours))
    return replace(model, subtypes=Subtypes(names, colours))


def _validation(validation: Validation, old: Subtypes, new: Subtypes) -> Validation:
    if (found := validation.classification) is None:
        return validation
    calls = replace(found.calls, model=_model(found.calls.model, old, new))
    before, after = (weak_matches(validation.replication, each) for each in (old, new))
    notes = (*(note for note in validation.notes if note not in before), *after)
    return replace(validation, classification=replace(found, calls=calls), notes=notes)
