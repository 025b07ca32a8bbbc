"""The legend in a column's name, such as "relapse (0=yes, 1=no)"."""

import re
from itertools import groupby

from subtypist.readers.names import words_of

# A remark may hold another, and a long one may have lost its end.
BRACKETS = re.compile(r"[(\[]((?:\([^()]*\)|[^)\]])*+)(?:[)\]]|$)")
_IN_STEP = re.compile(r"([a-z]+)\s*/\s*([a-z]+)\W+(\d)\s*/\s*(\d)\W*$", re.IGNORECASE)
_LETTER = re.compile(r"\b([a-z])\s*[=:]\s*([a-z]{2}.*?)(?=\W+[a-z]\s*[=:]|[)\]]|$)", re.IGNORECASE)
_LONE_CODE = re.compile(r"[(\[]\s*([01])\s*[)\]]")


def split_legend(name: str) -> tuple[str, dict[str, str]]:
    """The name without its legend, and the words that the legend gives for each code."""
    if match := _IN_STEP.search(name):
        return name[: match.start()] + " status", {match[3]: match[1], match[4]: match[2]}
    for remark in BRACKETS.finditer(name):
        if legend := _numbered(remark[1], least=1):
            return name.replace(remark[0], " "), legend
    if legend := _numbered(name, least=1 if re.search("[=:]", name) else 2):
        return _before_legend(name), legend
    if letters := list(_LETTER.finditer(name)):
        head = name[: letters[0].start()].rstrip("([ ")
        return head, {each[1].casefold(): each[2] for each in letters}
    if match := _LONE_CODE.search(name):
        return name.replace(match[0], " "), {match[1]: "yes"}
    return name, {}


def _numbered(text: str, least: int) -> dict[str, str]:
    """Codes stand before their words, unless the text ends in a code. Punctuation is ignored, as
    R turns all of it into dots."""
    runs = [list(run) for _, run in groupby(words_of(text), key=str.isdigit)]
    places = [index for index, run in enumerate(runs) if run[0].isdigit()]
    if len(runs) < 2 or len(places) < least:
        return {}
    step = -1 if places[-1] == len(runs) - 1 else 1
    if places[0] + step < 0:
        return {}
    legend = {code: _phrase(runs[place + step]) for place in places for code in runs[place]}
    if not legend.keys() & {"0", "1", "2"} or (len(places) == 1 and len(legend) > 1):
        return {}
    return legend


def _phrase(words: list[str]) -> str:
    """In "relapse yes=1" and "survival status dead=1", the first words belong to the name."""
    if words[-1] in ("yes", "no") or words[-2:-1] == ["status"]:
        return words[-1]
    return " ".join(words)


def _before_legend(name: str) -> str:
    words = words_of(name)
    first = next(index for index, word in enumerate(words) if word.isdigit())
    if words[-1].isdigit():
        first -= 1
    return " ".join(words[:first]) or "status"
