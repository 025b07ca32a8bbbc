"""Numbers and lists as they appear in sentences."""

import math
import re
from collections.abc import Iterable


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(names: Iterable[object], most: int = 5) -> str:
    """The first few names, and how many are left out."""
    texts = [str(name) for name in names]
    shown = ", ".join(texts[:most])
    return shown if len(texts) <= most else f"{shown} and {len(texts) - most:,} more"


def natural_order(name: str) -> str:
    """A sort key that puts S2 before S10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(10), name.casefold())


def p_text(p: float) -> str:
    if math.isnan(p):
        return "not estimable"
    return "< 0.0001" if p < 0.0001 else f"= {p:.2g}"
