"""How a setting is declared and checked. Its type is that of its default."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from numbers import Integral, Real
from typing import Any, Self, TypeVar

from subtypist.errors import InputError

Value = TypeVar("Value")

AUTO = "auto"


@dataclass(frozen=True)
class Option:
    """What a user is told about a setting. One with `methods` applies to those alone, and one
    with `column` names a clinical column. One `from_data` has choices that only the data can give.
    One with `entry` is a list, whose entries that function reads. `zero` is what 0 stands for.
    One with `subtype` holds a subtype's key."""

    label: str
    help: str
    choices: tuple[str, ...] = ()
    limits: tuple[float, float] | None = None
    methods: tuple[str, ...] = ()
    column: bool = False
    advanced: bool = True
    from_data: bool = False
    entry: Callable[[str], object] | None = None
    zero: str = "automatic"
    example: str = ""
    subtype: bool = False


def setting(default: Value, label: str, help: str, **details: Any) -> Value:
    return field(default=default, metadata={"option": Option(label, help, **details)})


@dataclass(frozen=True)
class SettingsGroup:
    @classmethod
    def options(cls) -> dict[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls) if each.metadata}

    def changed(self, values: Mapping[str, Any]) -> Self:
        """With those of `values` that are this group's, as a person would write them: lists for
        tuples, text for entries. None leaves a setting as it is."""
        given = {
            name: _converted(name, option, getattr(type(self), name), values[name])
            for name, option in self.options().items()
            if values.get(name) is not None
        }
        return replace(self, **given)

    def __post_init__(self) -> None:
        for name, option in self.options().items():
            value = getattr(self, name)
            allowed = ""
            if option.choices and value not in option.choices:
                allowed = f"one of {', '.join(option.choices)}"
            elif option.limits:
                low, high = option.limits
                values = value if isinstance(value, tuple) else (value,)
                if not values or not all(low <= each <= high for each in values):
                    allowed = f"from {low:,} to {high:,}"
            if allowed:
                raise InputError(
                    "", f"{option.label} cannot be {value}.", f"It must be {allowed}.", setting=name
                )


Group = TypeVar("Group", bound=SettingsGroup)


def numbers(text: str) -> tuple[float, ...]:
    """A setting that lists numbers, as it is typed."""
    return tuple(float(each) for each in text.replace(",", " ").split())


def _converted(name: str, option: Option, default: object, value: Any) -> Any:
    several = isinstance(value, Iterable) and not isinstance(value, str)
    items = list(value) if several else [value]
    try:
        if option.entry:
            return tuple(option.entry(each) if isinstance(each, str) else each for each in items)
        if isinstance(default, tuple):
            return numbers(",".join(map(str, items)))
        if isinstance(default, str):
            return ", ".join(map(str, items))
        if isinstance(default, bool) and value in (True, False):
            return bool(value)
        if type(default) is int and isinstance(value, Integral):
            return int(value)
        if isinstance(default, float) and isinstance(value, Real):
            return float(value)
    except ValueError:
        pass
    kinds = {bool: "True or False", int: "a whole number", float: "a number", tuple: "numbers"}
    problem, fix = f"{option.label} cannot be {value!r}.", f"It must be {kinds[type(default)]}."
    raise InputError("", problem, fix, setting=name)
