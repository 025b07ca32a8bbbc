"""Survival by subtype, in sentences."""

from math import isnan

from subtypist.characterize.survival import SurvivalResult
from subtypist.cluster.evidence.dip import SIGNIFICANT
from subtypist.core.words import count, listing, p_text
from subtypist.narrative.subtypes import headline
from subtypist.narrative.warnings import of_verdict
from subtypist.pipeline import Prognosis, Subtyping

TUNING, SELECTION = "σ tuning", "gene selection"


def survival_headline(subtyping: Subtyping, prognosis: Prognosis | None) -> str:
    """For the survival that the user chose to look at; until there is any, the cohort's own."""
    if prognosis is None or prognosis.as_discovered or prognosis.survival is None:
        result = prognosis.survival if prognosis else subtyping.survival
        return survival_sentence(result, subtyping.adjusted_p, search_of(subtyping))
    text = f"{prognosis.survival.endpoint}: {survival_sentence(prognosis.survival)}"
    return f"{text} This p is unadjusted and optimistic." if optimism(subtyping) else text


def survival_detail(subtyping: Subtyping, prognosis: Prognosis) -> str:
    """What stands below the headline. A doubtful verdict is left to the warnings."""
    if of_verdict(subtyping):
        return added_value(subtyping, prognosis)
    return f"{headline(subtyping)} {added_value(subtyping, prognosis)}"


def survival_sentence(
    result: SurvivalResult | None, adjusted_p: float | None = None, search: str = TUNING
) -> str:
    """Whether survival differs. An `adjusted_p` takes the place of the result's own."""
    if result is None:
        return "There is no survival data for these patients."
    patients = count(sum(len(curve.followed) for curve in result.curves), "patient")
    basis = f"{patients}, {count(sum(curve.events for curve in result.curves), 'event')}"
    if isnan(result.logrank_p):
        return f"Survival cannot be compared between the groups ({basis})."
    p = result.logrank_p if adjusted_p is None else adjusted_p
    finding = "differs" if p < SIGNIFICANT else "does not differ detectably"
    test = logrank_text(result, adjusted_p, search)
    who = ", in held-out patients" if search == SELECTION else ""
    return f"Survival {finding} between the groups{who} ({test}; {basis})."


def logrank_text(
    result: SurvivalResult, adjusted_p: float | None = None, search: str = TUNING
) -> str:
    """The log-rank p as a phrase, with both values if it was adjusted."""
    if adjusted_p is None:
        return f"log-rank p {p_text(result.logrank_p)}"
    return (
        f"log-rank p {p_text(adjusted_p)}, adjusted for {search}; unadjusted and optimistic, p "
        f"{p_text(result.logrank_p)}"
    )


def search_of(subtyping: Subtyping) -> str:
    """What an adjusted p allows for."""
    return SELECTION if subtyping.is_prognostic else TUNING


def optimism(subtyping: Subtyping) -> str:
    """What to add after a survival statistic."""
    return "" if subtyping.adjusted_p is None else ", optimistic"


def added_value(subtyping: Subtyping, prognosis: Prognosis | None) -> str:
    """What subtype adds to the covariates."""
    model, label = prognosis and prognosis.regression, optimism(subtyping)
    if not model or not model.events or isnan(model.concordance):
        return ""
    if not model.covariates:
        return (
            f"Subtype alone has a C-index of {model.concordance:.2f}{label} (0.5 is chance). No "
            "clinical factor was adjusted for."
        )
    others = listing((each.name for each in model.covariates), 8)
    if isnan(model.added_p):
        return f"Subtype cannot be told apart from {others}."
    finding = "adds information to" if model.added_p < SIGNIFICANT else "adds nothing detectable to"
    return (
        f"Subtype {finding} {others} (likelihood-ratio p {p_text(model.added_p)}{label}); the "
        f"C-index goes from {model.concordance_without:.2f} to {model.concordance:.2f}, in "
        f"{count(model.patients, 'patient')} with {count(model.events, 'event')}."
    )
