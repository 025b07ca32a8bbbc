"""Who benefits and who responds, in sentences. A headline rests on the test of all subtypes: one
subtype's small p does not show that it differs from another."""

from math import isnan

from subtypist.characterize.benefit import Benefit
from subtypist.characterize.fit import HazardRatio
from subtypist.characterize.response import Response
from subtypist.characterize.sides import Sides
from subtypist.cluster.evidence.dip import SIGNIFICANT
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import count, listing, p_text
from subtypist.pipeline import Prognosis

# Small subtypes shift the p of response by a few times, not by this much.
BEYOND_DOUBT = 0.001


def side(values: tuple[str, ...]) -> str:
    """The values that make up an arm, or a response."""
    return " or ".join(values) if len(values) < 4 else listing(values, 2)


def arms_text(arms: Sides) -> str:
    """Such as "chemo (Y against N)"."""
    return f"{arms.column} ({side(arms.yes)} against {side(arms.no)})"


def sides_used(prognosis: Prognosis | None) -> dict[str, str]:
    """What the settings of the arms and of the response came to."""
    found: dict[str, str] = {}
    for each in prognosis.therapy.benefits if prognosis else ():
        found |= {"treated": side(each.arms.yes), "control": side(each.arms.no)}
    if prognosis and prognosis.therapy.response:
        found["responders"] = side(prognosis.therapy.response.sides.yes)
    return found


def adjustment(covariates: tuple[str, ...]) -> str:
    """What a model allowed for."""
    return f"adjusted for {listing(covariates, 8)}" if covariates else "no covariates"


def benefit_basis(benefit: Benefit) -> str:
    """The patients and their events."""
    events = count(benefit.events, "responder" if benefit.is_response else "event")
    return f"{count(benefit.patients, 'patient')}, {events}"


def benefit_headline(benefit: Benefit, optimism: str = "") -> str:
    """Whether the treatment's effect differs between the subtypes."""
    link = f"The link between {arms_text(benefit.arms)} and {_outcome(benefit)}"
    if isnan(benefit.interaction_p):
        why = "treatment follows the covariates"
        if len(benefit.tested) < 2:
            why = "fewer than two of them have both arms and outcomes to compare"
        return f"{link} cannot be compared between the subtypes: {why}."
    test = f"interaction p {p_text(benefit.interaction_p)}{optimism}; {benefit_basis(benefit)}"
    if benefit.interaction_p >= SIGNIFICANT:
        return f"{link} does not differ detectably between the subtypes ({test})."
    finding = "may differ" if benefit.sparse else "differs"
    doubt = ", but some arms are too small to trust the test" if benefit.sparse else ""
    return (
        f"{link} {finding} between the subtypes ({test}){doubt}. Unless treatment was randomised, "
        "this may only reflect who was treated."
    )


def benefit_detail(benefit: Benefit, groups: Subtypes) -> str:
    """The sizes of the effects, and how far they may be read one by one."""
    kind, more = ("odds", "responses") if benefit.is_response else ("hazard", "events")
    estimated = [each for each in benefit.within if not isnan(each.ratio.p)]
    if benefit.interaction_p < SIGNIFICANT and estimated:
        ratios = (f"{groups.names[each.subtype or 0]} {_ratio(each.ratio)}" for each in estimated)
        text = f"The {kind} ratios are {listing(ratios, 8)}; {adjustment(benefit.covariates)}."
    elif not isnan(benefit.overall.ratio.p):
        allowed = adjustment(("subtype", *benefit.covariates))
        text = f"In all patients the {kind} ratio is {_ratio(benefit.overall.ratio)}, {allowed}."
    else:
        return ""
    text += f" Above 1 means more {more} with {side(benefit.arms.yes)}."
    if benefit.interaction_p >= SIGNIFICANT:
        if any(each.ratio.p < SIGNIFICANT for each in estimated):
            text += " A small p in one subtype does not show that it differs from the others."
        text += " The test often misses real differences, so it does not show that all fare alike."
    return text


def response_headline(response: Response, optimism: str = "") -> str:
    """Whether the subtypes respond equally often."""
    share = f"The share of responders ({response.sides.column}: {side(response.sides.yes)})"
    basis = f"{count(response.patients, 'patient')}, {count(response.responders, 'responder')}"
    if isnan(response.p):
        return f"{share} cannot be compared between the subtypes ({basis})."
    finding = "may differ" if response.sparse and response.p >= BEYOND_DOUBT else "differs"
    if response.p >= SIGNIFICANT:
        finding = "does not differ detectably"
    allowed = f", {adjustment(response.covariates)}" if response.covariates else ""
    test = f"likelihood-ratio p {p_text(response.p)}{optimism}{allowed}"
    return f"{share} {finding} between the subtypes ({test}; {basis})."


def response_detail(response: Response, groups: Subtypes) -> str:
    """Each subtype's share, and what counted."""
    if not response.rates:
        return ""
    shares = (
        f"{groups.names[each.subtype]} {each.responders} of {each.patients} ({each.share[0]:.0%})"
        for each in response.rates
    )
    return (
        f"Responders: {listing(shares, 8)}. Counted as no response: {side(response.sides.no)}. "
        "Responding more often does not by itself show more benefit from a treatment."
    )


def _outcome(benefit: Benefit) -> str:
    if benefit.is_response:
        return (
            "response"
            if benefit.outcome.casefold() == "response"
            else f"response ({benefit.outcome})"
        )
    endpoint, _, cut_off = benefit.outcome.partition(", first ")
    return endpoint[:1].lower() + endpoint[1:] + (f" in the first {cut_off}" if cut_off else "")


def _ratio(ratio: HazardRatio) -> str:
    return "{:.2f} (95% CI {:.2f} to {:.2f})".format(*ratio.estimate)
