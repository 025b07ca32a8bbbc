"""Document a function's keywords from the settings' own declarations."""

import inspect
import textwrap
from collections.abc import Callable
from typing import TypeVar

from subtypist.settings import SettingsGroup

Function = TypeVar("Function", bound=Callable[..., object])


def documenting(*groups: type[SettingsGroup]) -> Callable[[Function], Function]:
    """Add each setting's help and default to the docstring, for `help()` to show."""

    def document(function: Function) -> Function:
        lines = [inspect.getdoc(function) or "", "", "A setting left at None keeps its default:"]
        for group in groups:
            for name, option in group.options().items():
                choices = f" One of: {', '.join(option.choices)}." if option.choices else ""
                text = f"{name}={getattr(group, name)!r}: {option.help}{choices}"
                lines.append(textwrap.fill(text, 96, subsequent_indent="    "))
        function.__doc__ = "\n".join(lines)
        return function

    return document
