"""Which clinical columns do not describe patients as they were at the start.

Adjusting for an outcome removes the very effect that is looked for, and a database's own records
say nothing about a patient.
"""

import re

import numpy as np
import pandas as pd

from subtypist.core.cohort import Cohort, Survival
from subtypist.readers.names import words_of
from subtypist.readers.survival.endpoints import find_endpoints
from subtypist.readers.survival.roles import states_in
from subtypist.readers.vocabulary import names_samples

OUTCOME, RESPONSE, BOOKKEEPING = "an outcome", "a response to treatment", "bookkeeping"
# In fewer patients, a column could match an endpoint by chance.
FEWEST_TO_MATCH = 20
MOST_STATUSES = 4


def _words(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b({'|'.join(patterns)})\b")


_OUTCOME = _words(
    "(os|dfs|pfs|rfs|dss|pfi|dfi|efs|dmfs|drfs|mfs|bcss|ttp|ttr)(time|event|status|months|days)?",
    r"surv(ival)?(time)?|death|dead|died|deceased|alive|vital(status)?|mortality|cod$",
    r"relapsed?|recur(rence|red)?|progress(ion|ed)|(disease|metastasis) free|events?$|^events?",
    r"time$|^time to|cens(or\w*)?|follow ?up|fu ?(time|stat|status|days|months|years)",
    r"last (contact|seen|known|visit)|new (tumou?r|neoplasm)|neoplasm cancer status|^outcome$",
    r"additional \w* ?(surgery|therapy)|(days|months|years) to (?!birth|\w* ?\w* ?diagnosis)\w+",
)
_RESPONSE = _words(
    r"respon(se|ses|ders?|ded)|^resp$|^p ?cr( status| rd)?$|rcb|recist|^bor$|^orr$|remission",
    "(treatment|therapy) outcome|residual cancer burden",
)
# A recurrence score, a predicted response and a prior relapse are all known at the start.
_KNOWN_AT_START = _words(
    r"score|risk|signature|index|predict\w*|prior|previous|history|family|baseline|pathway",
    r"(immune|interferon|damage) response|at (diagnosis|entry|enroll?ment)|primary (or|vs)",
)
_BOOKKEEPING = _words(
    r"dates?|timestamp|datetime|upload\w*|submission|submitter|updated?|form completion|uuid",
    r"barcode|accession|id$|^contact|consent|withdrawn|redaction|freeze|file ?name|url|md 5|md5",
    r"(extract|label|hyb|scan|growth) protocol|supplementary|data (row count|processing)|taxid",
    r"channel count|^relation|^(label|molecule|characteristics) ch ?\d|^unnamed|^row( number)?$",
    r"vial|(pro|retro)spective collection|days to collection|oct embedded|initial weight samples",
    r"system version|edition|^units$|dose units|^comments?$|^notes?$|^remarks?$",
)
_LATER_STATE = re.compile(r"with tumou?r|tumou?r free|public on .*", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}[-/.]\w{1,3}[-/.]\d{2,4}([ T].*)?|[A-Z][a-z]{2} \d\d? \d{4}")


def set_aside(cohort: Cohort) -> dict[str, str]:
    """The columns that are an `OUTCOME`, a `RESPONSE` or `BOOKKEEPING`, each with its kind."""
    columns = {name: cohort.clinical[name].tolist() for name in cohort.clinical.columns}
    read = {name for each in find_endpoints(columns) for name in each.columns}
    read |= {name for part, name in cohort.detected.items() if part.endswith("_column")}
    identifier = cohort.detected.get("id_column")
    endpoints = [each for each in (cohort.survival, *cohort.endpoints) if each]
    kinds = {}
    for name, cells in columns.items():
        if name == identifier:
            kinds[name] = BOOKKEEPING
        elif name in read:
            kinds[name] = OUTCOME
        elif kind := _by_name(name) or _by_values(cells, endpoints):
            kinds[name] = kind
    return kinds


def _by_name(name: str) -> str:
    # What follows in brackets is a unit or a legend.
    text = " ".join(words_of(re.sub(r"(?<=.)\(.*\)", " ", name)))
    if not _KNOWN_AT_START.search(text):
        if _OUTCOME.search(text) and "collection" not in text:
            return OUTCOME
        if _RESPONSE.search(text):
            return RESPONSE
    return BOOKKEEPING if _BOOKKEEPING.search(text) or names_samples(name) else ""


def _by_values(cells: list[str], endpoints: list[Survival]) -> str:
    values = set(cells) - {""}
    if not values:
        return ""
    if all(map(_DATE.fullmatch, values)):
        return BOOKKEEPING
    tells_death = {state.dead for state in states_in(cells)} >= {True, False}
    if tells_death or any(map(_LATER_STATE.fullmatch, values)):
        return OUTCOME
    return OUTCOME if any(_repeats(np.array(cells), each) for each in endpoints) else ""


def _repeats(cells: np.ndarray, survival: Survival) -> bool:
    """Whether it is an endpoint's event, or its time in any unit, under a name that hides that."""
    both = survival.known & (cells != "")
    cells, event, time = cells[both], survival.event[both], survival.time[both]
    if len(cells) < FEWEST_TO_MATCH:
        return False
    if len(set(cells)) <= MOST_STATUSES:
        balanced = min(event.sum(), (~event).sum()) >= FEWEST_TO_MATCH / 4
        return bool(balanced) and set(cells[event]).isdisjoint(cells[~event])
    numbers = pd.to_numeric(pd.Series(cells), errors="coerce").to_numpy(float)
    if not np.isfinite(numbers).all() or not numbers.std() or not time.std():
        return False
    return bool(np.corrcoef(numbers, time)[0, 1] > 0.999)
