"""The notices about treatment, response and competing risks: which apply, and their wording."""

from collections.abc import Iterator

from subtypist.characterize.benefit import FEWEST_EVENTS, Benefit
from subtypist.cluster.evidence.dip import SIGNIFICANT
from subtypist.core.notices import Notice, caution
from subtypist.core.subtypes import Subtypes
from subtypist.pipeline import Prognosis

TEMPLATES = {
    "treatment confounded": (
        "Unless {column} was assigned at random, these comparisons are confounded: treated "
        "patients differ from the others, and adjusting removes only part of that, so they "
        "cannot show who should be treated."
    ),
    "control guessed": (
        "The values of {column} do not say which arm is the control, so {control} was taken. "
        "Choosing the other inverts the ratios, and leaves the interaction test as it is."
    ),
    "response as treatment": (
        "{column} seems to be a response, which is known only after treatment. Responders had to "
        "live long enough to respond, so they look better whatever the treatment did."
    ),
    "left out of comparison": (
        "The comparison of {outcome} by {by} left out {patients:count patient} for lack of "
        "{lacking}."
    ),
    "no treatment ratio": "The effect on {outcome} cannot be estimated in {subtype}: {reason}.",
    "sparse arms": (
        "The interaction test of {outcome} is unreliable, as an arm has fewer than {fewest} "
        "{counted} in {subtypes:list 12}."
    ),
    "sparse responses": (
        "The p of {outcome} is only approximate, as there are few patients in {subtypes:list 12}."
    ),
    "treatment not proportional": (
        "The hazard ratio of {column} changes during follow-up, so each ratio is only an average. "
        "Consider a follow-up cut-off."
    ),
    "few events of a cause": (
        "With fewer than {needed} events a term, the tests and hazard ratios are unreliable for "
        "{causes:list 9}."
    ),
}


def notices(prognosis: Prognosis, subtypes: Subtypes, events_a_term: int) -> Iterator[Notice]:
    """That about confounding comes first, as the window may show only one in full."""
    therapy, groups = prognosis.therapy, prognosis.groups(subtypes)
    for arms in (each.arms for each in therapy.benefits[:1]):
        yield caution("treatment confounded", column=arms.column)
        if arms.guessed:
            yield caution("control guessed", column=arms.column, control=arms.no[0])
    for benefit in therapy.benefits:
        yield from _of_benefit(benefit, groups)
    if response := therapy.response:
        outcome = response.sides.column
        if response.lost:
            yield caution(
                "left out of comparison",
                outcome=outcome,
                by="subtype",
                patients=response.lost,
                lacking="a covariate",
            )
        if response.sparse:
            yield caution(
                "sparse responses",
                outcome=outcome,
                subtypes=[groups.names[each] for each in response.sparse],
            )
    models = {each.name: each.regression for each in prognosis.causes}
    if rare := [
        name
        for name, each in models.items()
        if each.events < events_a_term * each.degrees_of_freedom
    ]:
        yield caution("few events of a cause", needed=events_a_term, causes=rare)


def _of_benefit(benefit: Benefit, groups: Subtypes) -> Iterator[Notice]:
    outcome, column = benefit.outcome, benefit.arms.column
    if not benefit.is_response:
        outcome = outcome[:1].lower() + outcome[1:]
    if benefit.lost:
        lacking = "an arm or a covariate" if benefit.covariates else "an arm"
        yield caution(
            "left out of comparison",
            outcome=outcome,
            by=column,
            patients=benefit.lost,
            lacking=lacking,
        )
    for each in (each for each in benefit.within if each.note):
        name = groups.names[each.subtype or 0]
        yield caution("no treatment ratio", outcome=outcome, subtype=name, reason=each.note)
    if len(benefit.tested) > 1 and benefit.sparse:
        counted = "responders, or non-responders," if benefit.is_response else "events"
        names = [groups.names[each] for each in benefit.sparse]
        yield caution(
            "sparse arms", outcome=outcome, fewest=FEWEST_EVENTS, counted=counted, subtypes=names
        )
    if benefit.hazards_p < SIGNIFICANT:
        yield caution("treatment not proportional", column=column)
