"""What summary.json says of treatment, response, competing risks and restricted means."""

from math import isnan
from typing import Any

from subtypist.pipeline import Prognosis
from subtypist.settings import SurvivalSettings


def of_prognosis(prognosis: Prognosis | None) -> dict[str, Any]:
    """Every key is always there, and is null where it does not apply."""
    prognosis = prognosis or Prognosis(SurvivalSettings())
    therapy, means = prognosis.therapy, prognosis.restricted
    first = next(iter(therapy.benefits), None)
    response, on_response = therapy.response, therapy.response_benefit
    return {
        "treatment": first
        and {"column": first.arms.column, "treated": first.arms.yes, "control": first.arms.no},
        "treatment_p": first and _number(first.interaction_p),
        "response_p": response and _number(response.p),
        "response_treatment_p": on_response and _number(on_response.interaction_p),
        "gray_p": {each.name: _number(each.gray_p) for each in prognosis.causes} or None,
        "restricted_months": means and means.horizon,
        "restricted_mean_p": means and _number(means.p),
    }


def _number(value: float) -> float | None:
    return None if isnan(value) else value
