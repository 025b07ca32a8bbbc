"""Notices. Their values are text, numbers or lists of text, as their kind has it."""

import math
from numbers import Integral

from subtypist.core.notices import Notice, Severity, Value
from subtypist.narrative.wording import TEMPLATES, sentence
from subtypist.storage.codecs import TEXT, Json, Keyed, Many, Record, Simple


def _written(value: Value) -> Json:
    if isinstance(value, str | tuple):
        return value
    if isinstance(value, Integral):
        return int(value)
    # JSON has no NaN, and "nan" by itself would come back as text.
    return float(value) if math.isfinite(value) else {"number": str(value)}


def _read(data: Json) -> Value:
    if isinstance(data, dict):
        return float(data["number"])
    return tuple(data) if isinstance(data, list) else data


def _worded(kind: str, severity: Severity, values: dict[str, Value]) -> Notice:
    """A notice that cannot be put into words fails now, and not when a page comes to show it."""
    if kind not in TEMPLATES:
        raise ValueError(f"a warning of the kind {kind!r} is not known")
    notice = Notice(kind, severity, values)
    sentence(notice)
    return notice


SEVERITIES = {"note": Severity.NOTE, "caution": Severity.CAUTION, "alarm": Severity.ALARM}
SEVERITY = Simple({level: name for name, level in SEVERITIES.items()}.get, SEVERITIES.__getitem__)
NOTICE = Record(_worded, kind=TEXT, severity=SEVERITY, values=Keyed(str, Simple(_written, _read)))
NOTICES = Many(NOTICE)
