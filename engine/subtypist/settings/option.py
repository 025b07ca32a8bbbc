"""How a setting is declared and checked. Its type is that of its default."""

import reprlib
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass, field, fields, is_dataclass, replace
from numbers import Real
from typing import Any, Self, TypeVar

from subtypist.errors import InputError

Value = TypeVar("Value")

AUTO = "auto"


@dataclass(frozen=True)
class Option:
    """What a user is told about a setting. One with `methods` applies to those alone, and one
    with `column` names a clinical column. One `from_data` has choices that only the data can give.
    One with `entry` is a list, whose entries that function reads. `zero` is what 0 stands for.
    One with `subtype` holds a subtype's key. One with `commas` is text that may list several."""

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
    commas: bool = False


def setting(default: Value, label: str, help: str, **details: Any) -> Value:
    return field(default=default, metadata={"option": Option(label, help, **details)})


@dataclass(frozen=True, repr=False)
class SettingsGroup:
    def __repr__(self) -> str:
        """Only what departs from the defaults."""
        chosen = [
            f"{name}={reprlib.repr(value)}"
            for name, value in vars(self).items()
            if value != getattr(type(self), name)
        ]
        return f"{type(self).__name__}({', '.join(chosen)})"

    @classmethod
    def options(cls) -> dict[str, Option]:
        return {each.name: each.metadata["option"] for each in fields(cls) if each.metadata}

    def applies(self, name: str) -> bool:
        """Whether a setting has any effect, given the others."""
        return True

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


def entries(value: Any) -> list[Any]:
    """The items of a list, array or series, or else the one value. A set is sorted, as its order
    would change from run to run."""
    dimensions = getattr(value, "ndim", 1)
    if isinstance(value, str | bytes | Mapping) or dimensions != 1:
        return [value]
    if isinstance(value, Set):
        return sorted(value, key=str)
    return list(value) if isinstance(value, Iterable) else [value]


def as_text(value: Any) -> str:
    """Text, or a number as a table would show it. Anything else is a ValueError."""
    value = _plain(value)
    if isinstance(value, str):
        return value
    if isinstance(value, Real):
        return str(value).removesuffix(".0")
    raise ValueError(value)


def refusal(label: str, value: object, wanted: str, name: str) -> InputError:
    """The error for a value of the wrong kind."""
    value = _plain(value)
    shown = f"a {type(value).__name__}" if hasattr(value, "shape") else reprlib.repr(value)
    return InputError("", f"{label} cannot be {shown}.", f"It must be {wanted}.", setting=name)


def _plain(value: Any) -> Any:
    """NumPy's scalars as Python's."""
    return value.item() if getattr(value, "ndim", None) == 0 else value


def _converted(name: str, option: Option, default: object, value: Any) -> Any:
    try:
        return _as_kind_of(default, option, _plain(value))
    except (ValueError, OverflowError):
        kinds = {bool: "True or False", int: "a whole number", float: "a number", str: "text"}
        listed = "text, or a list of texts" if option.entry else "numbers"
        raise refusal(option.label, value, kinds.get(type(default), listed), name) from None


def _as_kind_of(default: object, option: Option, value: Any) -> Any:
    if parse := option.entry:
        given = [each if is_dataclass(each) else as_text(each) for each in entries(value)]
        return tuple(parse(each) if isinstance(each, str) else each for each in given if each)
    if isinstance(default, tuple):
        return numbers(",".join(map(as_text, entries(value))))
    if isinstance(default, str):
        return ", ".join(map(as_text, entries(value))) if option.commas else as_text(value)
    if isinstance(default, bool):
        if isinstance(value, int) and value in (0, 1):
            return bool(value)
    elif isinstance(value, Real) and not isinstance(value, bool):
        if isinstance(default, float):
            return float(value)
        if value % 1 == 0:
            return int(float(value))
    raise ValueError(value)
