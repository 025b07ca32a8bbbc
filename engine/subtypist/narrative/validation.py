"""What the validation cohorts say of the subtypes, in sentences."""

from collections.abc import Iterator, Sequence
from math import isnan

from subtypist.characterize.fit import HazardRatio
from subtypist.characterize.risk_order import FAILS, HOLDS, UNDECIDED, RiskOrder
from subtypist.cluster.evidence.dip import SIGNIFICANT
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import count, listing, p_text
from subtypist.narrative.calls import calls_headline
from subtypist.narrative.survival import survival_sentence
from subtypist.narrative.wording import sentence
from subtypist.pipeline import Analysis, Validation

VERBS = {HOLDS: "holds", FAILS: "does not hold", UNDECIDED: "is undecided"}
NOT_INHERITED = ("filter not inherited", "own filter", "shared patients")


def validation_headline(validation: Validation) -> str:
    """Both verdicts, and whatever limits them."""
    biology, prognosis, found = validation.biology, validation.prognosis, validation.classification
    if biology is None:
        return _without_verdicts(validation)
    outlook = prognosis.verdict if prognosis else UNDECIDED
    name = found.calls.cohort.name if found else validation.cohort.name
    if biology.verdict == outlook:
        both = {HOLDS: "both hold", FAILS: "both fail", UNDECIDED: "are both undecided"}[outlook]
        verdicts = f"In {name}, the biology and the prognosis {both}."
    else:
        joint = "but" if HOLDS in (biology.verdict, outlook) else "and"
        second = "does not" if (biology.verdict, outlook) == (HOLDS, FAILS) else VERBS[outlook]
        first = VERBS[biology.verdict]
        verdicts = f"In {name}, the biology {first}, {joint} the prognosis {second}."
    limits = [each for each in validation.notices if each.kind in NOT_INHERITED]
    return " ".join(
        [verdicts, *map(sentence, [*limits, *(prognosis.notices if prognosis else ())])]
    )


def validation_detail(validation: Validation, subtypes: Subtypes) -> str:
    """What stands behind the verdicts. `subtypes` are the study's."""
    biology, prognosis, found = validation.biology, validation.prognosis, validation.classification
    if biology is None:
        return ""
    sentences = [sentence(biology.reason)]
    if found:
        sentences.append(calls_headline(found.calls))
    if prognosis and prognosis.order and prognosis.regression:
        adjusted_for = [each.name for each in prognosis.regression.covariates]
        sentences += _order(prognosis.order, subtypes, adjusted_for)
        if prognosis.in_study and not prognosis.in_study.logrank_p < SIGNIFICANT:
            sentences.append("The study itself showed no clear difference in survival.")
    return " ".join(sentences)


def overall(analysis: Analysis) -> str:
    """The verdicts of one cohort or of several, with their pooled hazard ratio."""
    judged = [each for each in analysis.validations if each.biology]
    if len(judged) < 2:
        return validation_headline(judged[0]) if judged else ""
    biology = _tally([each.biology.verdict for each in judged if each.biology])
    prognosis = _tally([each.prognosis.verdict if each.prognosis else UNDECIDED for each in judged])
    text = f"Of {len(judged)} validation cohorts, the biology {biology}; the prognosis {prognosis}."
    if (pooled := analysis.pooled) is None:
        return text
    _, low, high = pooled.ratio.estimate
    finding = "holds" if low > 1 else "is reversed" if high < 1 else "is not confirmed"
    return (
        f"{text} Pooled over {pooled.cohorts}, the study's order of risk {finding}: hazard ratio "
        f"{ratio_text(pooled.ratio)} from its lowest risk to its highest (heterogeneity: I² "
        f"{pooled.inconsistency:.0%}, p {p_text(pooled.heterogeneity_p)})."
    )


def ratio_text(ratio: HazardRatio) -> str:
    return (
        "not estimable" if isnan(ratio.p) else "{:.2f} ({:.2f} to {:.2f})".format(*ratio.estimate)
    )


def validation_methods(analysis: Analysis) -> Iterator[str]:
    """For the methods paragraph."""
    for each in analysis.validations:
        cohort = each.classification.calls.cohort if each.classification else None
        if cohort is None:
            yield f"{each.cohort.name} was tried for validation, but could not be classified."
        else:
            chosen = f" with {cohort.filter}" if cohort.filter else ""
            patients = count(len(cohort.samples), "patient")
            yield f"It was applied to {patients}{chosen} in {cohort.name}."
    if any(each.biology and each.biology.likeness is not None for each in analysis.validations):
        yield (
            "Subtypes' average profiles were correlated between cohorts, on genes that had no part "
            "in assigning the patients."
        )
    if any(each.prognosis and each.prognosis.order for each in analysis.validations):
        yield (
            "Each subtype's risk in discovery (the log of observed over expected events) was "
            "tested as one term of a Cox model, under the same endpoint and cut-off."
        )
    if analysis.pooled:
        yield "Cohorts were pooled by random effects, with restricted maximum likelihood."


def _order(order: RiskOrder, subtypes: Subtypes, adjusted_for: Sequence[str]) -> Iterator[str]:
    names = subtypes.names
    rising = listing((names[at] for at in order.order), 20)
    yield (
        f"From the study's lowest risk to its highest ({rising}), the hazard ratio here is "
        f"{ratio_text(order.ratio)}, against {order.promised:.2f} in the study."
    )
    if order.adjusted:
        yield f"Adjusted for {listing(adjusted_for, 8)}, it is {ratio_text(order.adjusted)}."
    if order.opposed:
        better, worse = (names[at] for at in order.opposed)
        yield f"{worse} did clearly worse than {better} in the study, but does clearly better here."


def _tally(verdicts: Sequence[str]) -> str:
    parts = [f"{VERBS[each]} in {verdicts.count(each)}" for each in VERBS if each in verdicts]
    return " and ".join([", ".join(parts[:-1]), parts[-1]] if len(parts) > 1 else parts)


def _without_verdicts(validation: Validation) -> str:
    """For a validation saved in format 1 or 2."""
    if (found := validation.classification) is None:
        return "This cohort could not be classified."
    survival = f" {survival_sentence(found.survival)}" if found.survival else ""
    return calls_headline(found.calls) + survival
