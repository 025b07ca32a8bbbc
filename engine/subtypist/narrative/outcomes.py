"""What the Survival page says beyond its curves: competing risks, restricted means, treatment."""

from collections.abc import Iterator, Sequence
from math import isnan

from subtypist.characterize.competing import Cause
from subtypist.characterize.restricted import RestrictedMeans
from subtypist.cluster.evidence.dip import SIGNIFICANT
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import count, listing, p_text
from subtypist.narrative import treatment
from subtypist.narrative.survival import optimism
from subtypist.pipeline import Prognosis, Subtyping

COMPETING = (
    "Cumulative incidence is the share of patients who have had each kind of event, given that one "
    "kind rules out the others. A subtype can have less of one only because it has more of "
    "another; the cause-specific hazard ratios compare the rates among those still at risk."
)


def answers(subtyping: Subtyping, prognosis: Prognosis | None) -> dict[str, tuple[str, str]]:
    """A headline and its detail, by the key of the figure that they go with."""
    if prognosis is None:
        return {}
    therapy, groups = prognosis.therapy, prognosis.groups(subtyping.subtypes)
    found, label = {}, optimism(subtyping)
    for benefit in therapy.benefits:
        key = "response_benefit" if benefit.is_response else "benefit"
        found[key] = (
            treatment.benefit_headline(benefit, label),
            treatment.benefit_detail(benefit, groups),
        )
    if response := therapy.response:
        found["response"] = (
            treatment.response_headline(response, label),
            treatment.response_detail(response, groups),
        )
    if prognosis.causes:
        found["incidence"] = causes_headline(prognosis.causes, label), COMPETING
    return found


def findings(subtyping: Subtyping, prognosis: Prognosis | None) -> list[str]:
    """For the command line and the report's summary."""
    found = [headline for headline, _ in answers(subtyping, prognosis).values()]
    return [*filter(None, [restricted_sentence(subtyping, prognosis), *found])]


def causes_headline(causes: Sequence[Cause], label: str = "") -> str:
    """Gray's test of each cause."""
    findings: dict[str, list[str]] = {}
    for cause in causes:
        finding, basis = "cannot be compared", count(cause.events, "event")
        if not (cause.is_rare or isnan(cause.gray_p)):
            finding = "differs" if cause.gray_p < SIGNIFICANT else "does not differ detectably"
            basis = f"Gray's p {p_text(cause.gray_p)}{label}; {basis}"
        findings.setdefault(finding, []).append(f'"{cause.name}" ({basis})')
    parts = (f"{finding} for {' and '.join(names)}" for finding, names in findings.items())
    return f"Between the groups, cumulative incidence {'; it '.join(parts)}."


def restricted_sentence(subtyping: Subtyping, prognosis: Prognosis | None) -> str:
    """The restricted means and their test, and why they are shown unasked."""
    if prognosis is None or (found := prognosis.restricted) is None:
        return ""
    span = _span(found, prognosis.groups(subtyping.subtypes))
    text = (
        f"Of the first {count(found.horizon, 'month')}, the mean time free of the event is {span}"
    )
    if not isnan(found.p):
        finding = "differ" if found.p < SIGNIFICANT else "do not differ detectably"
        text += f"; these restricted means {finding} (p {p_text(found.p)}{optimism(subtyping)})"
    if found.horizon != prognosis.settings.restricted_months:
        text = f"The subtypes' hazards are not proportional. {text}"
    return f"{text}."


def _span(found: RestrictedMeans, groups: Subtypes) -> str:
    least, most = (pick(found.means, key=lambda each: each.months) for pick in (min, max))
    first, last = (
        f"{each.months:.1f} months in {groups.names[each.subtype]}" for each in (least, most)
    )
    return first if least is most else f"from {first} to {last}"


def tried(subtyping: Subtyping, prognosis: Prognosis) -> Iterator[str]:
    """Lines for the list of analyses tried. They name no subtype, as names change."""
    start = f"{subtyping.settings.origin}, k = {subtyping.k}"
    if prognosis.singled_out is not None:
        start += f", subtype number {prognosis.singled_out + 1} against the rest"
    for text in _tried(prognosis):
        yield f"{start}: {text}{optimism(subtyping)}"


def _tried(prognosis: Prognosis) -> Iterator[str]:
    endpoint = prognosis.survival.endpoint if prognosis.survival else ""
    if prognosis.causes:
        tests = (f"{each.name}, Gray's p {p_text(each.gray_p)}" for each in prognosis.causes)
        yield f"{endpoint} by cause; {'; '.join(tests)}"
    if means := prognosis.restricted:
        yield f"{endpoint}, mean restricted to {count(means.horizon, 'month')}; p {p_text(means.p)}"

    def adjusted(names: tuple[str, ...]) -> str:
        """With their cuts, as another cut is another analysis."""
        used = {name.casefold() for name in names}
        chosen = [each for each in prognosis.settings.covariates if each.column.casefold() in used]
        return f"adjusted for {listing(chosen, 40)}" if chosen else "no covariates"

    outcome = ""
    if response := prognosis.therapy.response:
        outcome = treatment.arms_text(response.sides)
        yield f"{outcome} by subtype; {adjusted(response.covariates)}; p {p_text(response.p)}"
    for each in prognosis.therapy.benefits:
        yield (
            f"{outcome if each.is_response else each.outcome} by {treatment.arms_text(each.arms)}; "
            f"{adjusted(each.covariates)}; interaction p {p_text(each.interaction_p)}"
        )
