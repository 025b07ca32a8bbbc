"""A cohort and its preprocessing, in sentences."""

from subtypist.core.cohort import Cohort
from subtypist.core.words import count, listing
from subtypist.narrative.wording import sentence
from subtypist.preprocess.prepare import Prepared
from subtypist.settings import SCALE_TITLES

NOT_PREPARED = "The data cannot be prepared with these settings."


def describe_cohort(cohort: Cohort, scale: str) -> tuple[str, str]:
    """A headline, and the detail below it."""
    genes = count(len(cohort.expression.features), "gene")
    headline = f"{count(len(cohort.samples), 'patient')} and {genes}, ready to run."
    return headline, f"{cohort.name}. Scale: {SCALE_TITLES[scale]}. {_outcome(cohort)}"


def problem_headline(setting: str) -> str:
    """For files that gave no cohort. `setting` is the one that would settle it, if there is one."""
    if setting:
        return "These files need an answer: see the marked setting."
    return "These files could not be read."


def describe_preparation(prepared: Prepared) -> tuple[str, str]:
    """A headline, and the detail below it."""
    genes = count(len(prepared.cohort.expression.features), "gene")
    headline = f"{len(prepared.selected):,} of {genes} go into clustering."
    return headline, sentence(prepared.steps[0].detail)


def _outcome(cohort: Cohort) -> str:
    if (survival := cohort.survival) is None:
        return "No survival data."
    known = count(int(survival.known.sum()), "patient")
    text = f"{survival.endpoint}: {known}, {count(survival.events, 'event')}."
    column, value = (cohort.detected.get(name) for name in ("event_column", "event_value"))
    if column in cohort.clinical and value:
        tally = cohort.clinical[column].replace("", "blank").value_counts()
        counts = listing(f"{entry}: {times}" for entry, times in tally.items())
        text += f" In column {column} ({counts}), the event is {value}."
    return text
