"""Which figures of treatment, response and competing risks a result has."""

from collections.abc import Callable
from functools import partial

from subtypist.figures.incidence import incidence
from subtypist.figures.marks import Figure
from subtypist.figures.treatment import arm_curves, benefit_forest, response_rates
from subtypist.narrative.survival import optimism
from subtypist.pipeline import Prognosis, Subtyping

TAB_TITLES = {
    "benefit": "Benefit",
    "arms": "Arms",
    "response_benefit": "Response benefit",
    "response": "Response",
    "incidence": "Incidence",
}


def of_prognosis(
    subtyping: Subtyping, prognosis: Prognosis | None
) -> dict[str, Callable[[], Figure]]:
    """By key, as in the catalogue."""
    if prognosis is None:
        return {}
    therapy, groups, label = (
        prognosis.therapy,
        prognosis.groups(subtyping.subtypes),
        optimism(subtyping),
    )
    figures: dict[str, Callable[[], Figure]] = {}
    if therapy.benefit:
        figures["benefit"] = partial(benefit_forest, therapy.benefit, groups, label)
        if therapy.benefit.patients:
            figures["arms"] = partial(arm_curves, therapy.benefit, groups)
    if therapy.response_benefit:
        figures["response_benefit"] = partial(
            benefit_forest, therapy.response_benefit, groups, label
        )
    if therapy.response and therapy.response.rates:
        figures["response"] = partial(response_rates, therapy.response, groups, label)
    if prognosis.causes and prognosis.survival:
        endpoint = prognosis.survival.endpoint
        figures["incidence"] = partial(incidence, prognosis.causes, groups, endpoint, label)
    return figures
