"""Functions whose keywords are settings: their help, and the error for one that they lack."""

import inspect
import textwrap
from collections.abc import Callable, Collection, Iterator
from difflib import get_close_matches
from functools import wraps
from typing import ParamSpec, TypeVar

from subtypist.errors import InputError
from subtypist.settings import ReadSettings, SettingsGroup

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def taking(
    *groups: type[SettingsGroup],
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """Add each setting's help and default to the docstring, for `help()` to show, and answer an
    unknown keyword with an InputError."""

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        known = inspect.signature(function).parameters

        @wraps(function)
        def checked(*args: Arguments.args, **keywords: Arguments.kwargs) -> Result:
            for name in keywords:
                if name not in known:
                    problem = f"api.{function.__name__} has no keyword {name}."
                    raise InputError("", problem, _advice(name, known), setting=name)
            return function(*args, **keywords)

        heading = "A setting left at None keeps its default:"
        checked.__doc__ = "\n".join([inspect.getdoc(function) or "", "", heading, *_help(groups)])
        return checked

    return decorate


def _help(groups: Collection[type[SettingsGroup]]) -> Iterator[str]:
    for group in groups:
        for name, option in group.options().items():
            choices = f" One of: {', '.join(option.choices)}." if option.choices else ""
            text = f"{name}={getattr(group, name)!r}: {option.help}{choices}"
            yield textwrap.fill(text, 96, subsequent_indent="    ")


def _advice(name: str, known: Collection[str]) -> str:
    if name in ReadSettings.options():
        return "Give it to api.cohort."
    if alike := get_close_matches(name, known, 1):
        return f"Did you mean {alike[0]}?"
    return "help() lists its keywords."
