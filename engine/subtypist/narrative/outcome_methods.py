"""The methods text for competing risks, restricted means, treatment and response."""

from collections.abc import Iterator

from subtypist.core.words import count, listing
from subtypist.narrative.treatment import arms_text
from subtypist.pipeline import Prognosis


def sentences(prognosis: Prognosis) -> Iterator[str]:
    """Of whichever were done."""
    if prognosis.causes:
        yield (
            f"The kinds of event ({listing((each.name for each in prognosis.causes), 9)}) were "
            "also taken as competing risks: cumulative incidence was estimated by the "
            "Aalen-Johansen method and compared by Gray's test (Gray 1988), and cause-specific "
            "hazard ratios are from Cox models in which the other kinds censor."
        )
    if means := prognosis.restricted:
        why = "a time chosen by the analyst"
        if means.horizon != prognosis.settings.restricted_months:
            why = "after hazards were found not to be proportional"
        yield (
            f"Unadjusted mean survival, restricted to {count(means.horizon, 'month')} ({why}), was "
            "compared by Wald tests."
        )
    if response := prognosis.therapy.response:
        yield (
            f"Response, from {arms_text(response.sides)}, was compared between subtypes by the "
            f"likelihood-ratio test in a logistic model{_holding(response.covariates)}, in "
            f"{count(response.patients, 'patient')}; shares have Wilson's intervals."
        )
    for each in prognosis.therapy.benefits:
        model = "logistic model of response" if each.is_response else "Cox model"
        yield (
            f"The arms of {arms_text(each.arms)} were compared within each subtype in one {model}"
            f"{_holding(each.covariates)}, in {count(each.patients, 'patient')}, and the "
            "interaction of treatment with subtype was judged by a likelihood-ratio test."
        )
    if prognosis.therapy.benefits:
        yield "Unless treatment was randomised, these comparisons are confounded."


def _holding(covariates: tuple[str, ...]) -> str:
    return f" adjusted for {listing(covariates, 40)}" if covariates else " without covariates"
