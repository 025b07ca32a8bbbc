"""Put a notice into words, by filling in its kind's template."""

from collections.abc import Callable, Iterable
from string import Formatter
from typing import Any

from subtypist.core.notices import Notice
from subtypist.core.words import count, listing, p_text
from subtypist.narrative import about_files, about_patients, about_results

TEMPLATES: dict[str, str | Callable[..., str]] = {
    **about_files.TEMPLATES,
    **about_patients.TEMPLATES,
    **about_results.TEMPLATES,
}


class _Filler(Formatter):
    """Adds three formats to Python's. With `names` a list of seven:

    {names:count sample}  7 samples (it may also be a number)
    {names:list 3}        A, B, C and 4 more (five are shown unless a number is given)
    {value:p}             = 0.03, or < 0.0001
    """

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec.partition(" "):
            case "count", _, noun:
                return count(len(value) if isinstance(value, tuple) else value, noun)
            case "list", _, most:
                return listing(value, int(most or 5))
            case "p", _, _:
                return p_text(value)
        return format(value, format_spec)


def sentence(notice: Notice) -> str:
    """Most templates are text with fields. One that needs more is a function of the values."""
    template = TEMPLATES[notice.kind]
    if isinstance(template, str):
        return _Filler().format(template, **notice.values)
    return template(**notice.values)


def sentences(notices: Iterable[Notice]) -> list[str]:
    """The most severe first, and otherwise in the order given."""
    ranked = sorted(notices, key=lambda notice: -notice.severity)
    return list(dict.fromkeys(map(sentence, ranked)))
