"""Something that the user should know, as data. `narrative` puts it into words."""

import reprlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum

Value = str | float | tuple[str, ...]


class Severity(IntEnum):
    """A NOTE says what was done. A CAUTION asks for a check. An ALARM says that the result may
    well be wrong."""

    NOTE = 0
    CAUTION = 1
    ALARM = 2


@dataclass(frozen=True)
class Notice:
    """`kind` and the names in `values` are saved in studies, so they never change meaning."""

    kind: str
    severity: Severity
    values: dict[str, Value] = field(default_factory=dict, hash=False)

    def __repr__(self) -> str:
        return f"<{self.severity.name.title()} {self.kind!r}: {reprlib.repr(self.values)}>"


def note(kind: str, /, **values: Value | Iterable[object]) -> Notice:
    return _notice(kind, Severity.NOTE, values)


def caution(kind: str, /, **values: Value | Iterable[object]) -> Notice:
    return _notice(kind, Severity.CAUTION, values)


def alarm(kind: str, /, **values: Value | Iterable[object]) -> Notice:
    return _notice(kind, Severity.ALARM, values)


def _notice(kind: str, severity: Severity, values: dict[str, Value | Iterable[object]]) -> Notice:
    return Notice(kind, severity, {name: _plain(value) for name, value in values.items()})


def _plain(value: Value | Iterable[object]) -> Value:
    """A collection becomes a tuple of texts."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return tuple(map(str, value))
    return value
