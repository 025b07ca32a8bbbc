"""Arguments as scripts give them. One of the wrong kind is an InputError that names it."""

from collections.abc import Mapping
from contextlib import suppress
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from subtypist.settings.option import as_text, entries, refusal
from subtypist.storage.formats import load_recipe
from subtypist.study import Recipe

File = str | PathLike[str]
Kind = TypeVar("Kind")


def required(value: object, kind: type[Kind], name: str, wanted: str) -> Kind:
    """`wanted` says where to get one, as in "a cohort from api.cohort"."""
    if not isinstance(value, kind):
        raise refusal(name, value, wanted, name)
    return value


def path_of(value: object, name: str) -> Path:
    if not isinstance(value, str | PathLike) or not value:
        raise refusal(name, value, "a path", name)
    return Path(value).expanduser()


def paths_of(value: object, name: str) -> tuple[Path, ...]:
    """None, one path, or several."""
    return () if value is None else tuple(path_of(each, name) for each in entries(value))


def whole_of(value: object, name: str) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise refusal(name, value, "a whole number", name)
    return int(value)


def flag_of(value: object, name: str) -> bool:
    if not any(value is each for each in (True, False, np.True_, np.False_)):
        raise refusal(name, value, "True or False", name)
    return bool(value)


def texts_of(value: object, name: str) -> tuple[str, ...]:
    """One text, or several. Numbers count as text, as Entrez IDs are."""
    with suppress(ValueError):
        if texts := tuple(map(as_text, entries(value))):
            return texts
    raise refusal(name, value, "a list of one or more texts", name)


def gene_lists_of(lists: Mapping[Any, object], name: str) -> dict[str, tuple[str, ...]]:
    """Each name's genes, once each. One text may hold several, with commas or spaces between."""
    found = {}
    for title, genes in lists.items():
        listed = " ".join(texts_of(genes, name)).replace(",", " ").split()
        found[str(title)] = tuple(dict.fromkeys(listed))
    return found


def recipe_of(settings: File | None) -> Recipe:
    return Recipe() if settings is None else load_recipe(path_of(settings, "settings"))
