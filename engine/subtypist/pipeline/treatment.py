"""Who benefits: the treatment and response columns that were chosen, by subtype."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from subtypist.characterize.benefit import Benefit, response_benefit, survival_benefit
from subtypist.characterize.column_kinds import RESPONSE
from subtypist.characterize.lookup import Lookup
from subtypist.characterize.response import Response, response_by_subtype
from subtypist.characterize.sides import arms_of, responses_of, values_in
from subtypist.characterize.variables import Variable
from subtypist.core.arrays import Ints
from subtypist.core.cohort import Survival
from subtypist.core.notices import caution
from subtypist.settings import SurvivalSettings


@dataclass(frozen=True, eq=False, repr=False)
class Therapy:
    """`benefit` needs a treatment and survival, `response` a response, and `response_benefit` a
    treatment and a response."""

    benefit: Benefit | None = None
    response: Response | None = None
    response_benefit: Benefit | None = None

    @property
    def benefits(self) -> tuple[Benefit, ...]:
        """That on survival first."""
        return tuple(each for each in (self.benefit, self.response_benefit) if each)


def treatment_choices(lookup: Lookup, settings: SurvivalSettings) -> dict[str, list[str]]:
    """What the data allow for each of these settings."""
    columns = lookup.classes
    arms = values_in(columns[settings.treatment]) if settings.treatment in columns else []
    responses = [name for name in columns if lookup.set_aside.get(name) == RESPONSE]
    others = [name for name in columns if name not in responses]
    return {"treatment": others, "treated": arms, "control": arms, "response": responses + others}


def study_therapy(
    lookup: Lookup,
    settings: SurvivalSettings,
    survival: Survival | None,
    labels: Ints,
    reference: int | None,
    covariates: Sequence[Variable],
) -> Therapy:
    """A column is never adjusted for itself, though it may be a covariate of the other models."""
    given, answers = _columns(lookup, settings)
    arms = sides = None
    if given is not None:
        arms = arms_of(given, settings.treated, settings.control, lookup.refuse)
    if answers is not None:
        sides = responses_of(answers, settings.responders, lookup.refuse)
    taken = [each.column for each in (arms, sides) if each]
    others = [each for each in covariates if each.name not in taken]
    benefit = response = on_response = None
    if sides and answers is not None:
        rest = [each for each in covariates if each.name != sides.column]
        response = response_by_subtype(sides, sides.of(answers), labels, reference, rest)
    if arms and given is not None:
        treated = arms.of(given)
        if lookup.set_aside.get(arms.column) == RESPONSE:
            lookup.notices.append(caution("response as treatment", column=arms.column))
        if survival:
            benefit = survival_benefit(survival, labels, arms, treated, others)
        if sides and answers is not None:
            responded = sides.of(answers)
            on_response = response_benefit(sides.column, responded, labels, arms, treated, others)
    return Therapy(benefit, response, on_response)


def _columns(
    lookup: Lookup, settings: SurvivalSettings
) -> tuple["pd.Series[str] | None", "pd.Series[str] | None"]:
    for name, needed in (
        ("treated", "treatment"),
        ("control", "treatment"),
        ("responders", "response"),
    ):
        if (value := getattr(settings, name)) and not getattr(settings, needed):
            problem = f"There is no {needed} column in which to find {value}."
            lookup.refuse(problem, "Choose one.", needed)
    given = lookup.cells(settings.treatment, "treatment")
    answers = lookup.cells(settings.response, "response")
    if given is not None and answers is not None and given.name == answers.name:
        problem = f"{given.name} cannot be both the treatment and the response."
        lookup.refuse(problem, "Choose another column for one of them.", "response")
        return given, None
    return given, answers
