"""What a clinical column's name says about survival."""

import re
from dataclasses import dataclass
from functools import lru_cache

from subtypist.readers.names import words_of
from subtypist.readers.survival.legends import BRACKETS, split_legend

SURVIVAL = "Survival"
OVERALL = "Overall survival"
SPECIFIC = "Disease-specific survival"
DISEASE_FREE = "Disease-free survival"
PROGRESSION_FREE = "Progression-free survival"
METASTASIS_FREE = "Metastasis-free survival"
RELAPSE_FREE = "Relapse-free survival"
EVENT_FREE = "Event-free survival"
# The other outcomes end at a relapse, of which a patient can have several.
ENDED_BY_DEATH = (SURVIVAL, OVERALL, SPECIFIC)
# Each outcome's abbreviations, and the phrases that stand for it.
_OUTCOMES = {
    SPECIFIC: (
        "dss css bcss",
        "(disease|cancer|cause) (specific|related|death)"
        "|(death|dead|died) (of|from) (disease|cancer)",
    ),
    "Disease-free interval": ("dfi", "disease free interval"),
    "Progression-free interval": ("pfi", "progression free interval"),
    DISEASE_FREE: ("dfs", "disease free"),
    PROGRESSION_FREE: ("pfs ttp", "progression( free)?|progressed"),
    METASTASIS_FREE: (
        "dmfs drfs mfs",
        "distant (relapse|recurrence)|(metastas[ie]s|meta|mets)( free)?",
    ),
    RELAPSE_FREE: ("rfs ttr", "(relapsed?|recurrence|recurred|recurr?)( free)?"),
    EVENT_FREE: ("efs", "event free|first event"),
    OVERALL: ("os", "overall|death|dead|died|deceased|mortality|vital|alive"),
}
_UNITS = {
    "days": re.compile("days?|d"),
    "weeks": re.compile("weeks?|wks?|w"),
    "months": re.compile("months?|mos?|mons?|mn?ths?|m"),
    "years": re.compile("years?|yrs?|y"),
}
# The 5 years of "5-year OS" are the span that was studied, not the unit. R puts an X before it.
_HORIZON = re.compile(
    r"((within|at|by|after)[\W_]+)?(?<![^\W_])X?(?!0)\d+[-_. ]?(years?|yrs?|y|months?|mo)(?![a-z])",
    re.IGNORECASE,
)
# GDC puts the table's name before a column's, Xena after it, and GEOquery adds the channel.
_GDC_TABLE = r"(cases|demographic|diagnoses|follow_ups)"
_ORIGIN = re.compile(rf"^({_GDC_TABLE}[._](\d+[._])?)+|\.{_GDC_TABLE}$|[:.]ch1$", re.IGNORECASE)
# Where the clock starts says nothing about the outcome, unless it starts at a relapse.
_START = re.compile(
    r"\b(from|since|after|post) (the )?(date of )?(initial |pathologic )*"
    r"(diagnosis|dx|surgery|operation|resection|randomi[sz]ation|enroll?ment|treatment( start)?)\b"
)
# Names such as osmonths, EVENTdeath and MMRF's censos run an outcome and a part together.
_OUTCOME = "os|dss|dfs|pfs|rfs|efs|dmfs|death|meta|survival|relapse|recurrence"
_PART = "time|event|status|cens|censor|days|months|years|ttc|dur"
_RUN_TOGETHER = re.compile(
    rf"(?<![a-z])({_OUTCOME}|{_PART})({_OUTCOME}|{_PART})(?![a-z])", re.IGNORECASE
)
_YES_OR_NO = re.compile(r"(?<![a-z])y(es)?[\W_]+(or )?no?(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True)
class Heading:
    """`text` is the name's words without legend, remarks or origin, and `rest` those of them that
    name neither the outcome nor the unit. A `landmark` holds for a fixed span, such as 5 years.
    A name such as "OS from surgery" `names_start`."""

    title: str
    text: str
    rest: frozenset[str]
    remarks: frozenset[str]
    unit: str
    legend: dict[str, str]
    abbreviated: bool
    landmark: bool
    names_start: bool

    def says(self, pattern: str) -> bool:
        """Whether some whole words of the name fit the pattern."""
        return bool(re.search(rf"\b({pattern})\b", self.text))


@lru_cache(maxsize=4096)
def heading_of(name: str) -> Heading:
    """Remarks in brackets do not count for the outcome."""
    name, horizons = _HORIZON.subn(" ", _ORIGIN.sub("", name))
    name, legend = split_legend(name)
    bare = _RUN_TOGETHER.sub(r"\1 \2", _YES_OR_NO.sub(" ", BRACKETS.sub(" ", name)))
    text, starts = _START.subn("", " ".join(words_of(bare)))
    words = text.split()
    remarks = [words_of(remark) for remark in BRACKETS.findall(name)]
    unit = _named_unit(words, remarks)
    short = [title for title, (letters, _) in _OUTCOMES.items() if {*letters.split()} & {*words}]
    spoken, rest = _outcomes_in(text)
    return Heading(
        title=(short or spoken or [SURVIVAL])[0],
        text=" ".join(words),
        rest=frozenset(word for word in rest if not unit or unit_of(word) != unit),
        remarks=frozenset(word for remark in remarks for word in remark),
        unit=unit,
        legend=legend,
        abbreviated=bool(short),
        landmark=bool(horizons),
        names_start=bool(starts),
    )


def title_of(name: str) -> str:
    """The outcome that a name speaks of."""
    return heading_of(name).title


def unit_of(word: str) -> str:
    """The unit of time that a word stands for, if any."""
    return next((unit for unit, names in _UNITS.items() if names.fullmatch(word.casefold())), "")


def _named_unit(words: list[str], remarks: list[list[str]]) -> str:
    """One letter is a unit alone in brackets, or as in OS_m. R ends names in y when it merges."""
    telling = [word for remark in remarks for word in remark if len(word) > 1 or len(remark) == 1]
    telling += [word for word in words if len(word) > 1]
    if len(words) > 1 and words[-1] in ("d", "m"):
        telling.append(words[-1])
    return next(filter(None, map(unit_of, telling)), "")


def _outcomes_in(text: str) -> tuple[list[str], list[str]]:
    """The outcomes that a text names, and its other words."""
    titles = []
    for title, (letters, phrases) in _OUTCOMES.items():
        text, found = re.subn(rf"\b({letters.replace(' ', '|')}|{phrases})\b", "", text)
        if found:
            titles.append(title)
    if METASTASIS_FREE in titles and RELAPSE_FREE in titles:
        titles.remove(METASTASIS_FREE)
    return titles, text.split()
