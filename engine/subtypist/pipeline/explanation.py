"""Survival and biology results in plain sentences, for the window and the report alike."""

import numpy as np

from subtypist.characterize.multiple import FDR_LIMIT
from subtypist.characterize.regression import Factor, Regression
from subtypist.cluster.evidence.choice import SIGNIFICANT
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import count, listing, p_text
from subtypist.pipeline.analysis import Analysis
from subtypist.pipeline.biology import Biology
from subtypist.pipeline.findings import describe_attempt, survival_sentence
from subtypist.pipeline.prognosis import Prognosis
from subtypist.pipeline.subtyping import Subtyping

EVENTS_A_TERM = 10
POOR_COVERAGE = 0.5
DESCRIPTIVE = (
    "Marker, gene-set and signature p-values are descriptive: the same expression data made the "
    "groups, so even an arbitrary split would show differences."
)
DESCRIPTIVE_IF_DERIVED = (
    "If these labels were derived from the same expression data, the marker, gene-set and "
    "signature p-values are only descriptive."
)


def optimism(subtyping: Subtyping) -> str:
    """What to add after a survival statistic."""
    return "" if subtyping.adjusted_p is None else ", optimistic"


def caveat(subtyping: Subtyping) -> str:
    return DESCRIPTIVE if subtyping.discovery.clustering else DESCRIPTIVE_IF_DERIVED


def set_title(name: str) -> str:
    """MSigDB's HALLMARK_DNA_REPAIR as DNA REPAIR. Other names stay as they are."""
    collection, _, rest = name.partition("_")
    return rest.replace("_", " ") if collection in ("HALLMARK", "REACTOME") and rest else name


def prognosis_headline(prognosis: Prognosis, subtyping: Subtyping) -> str:
    if prognosis.as_discovered or prognosis.survival is None:
        return survival_sentence(prognosis.survival, subtyping.adjusted_p)
    sentence = f"{prognosis.survival.endpoint}: {survival_sentence(prognosis.survival)}"
    return sentence + " This p is unadjusted and optimistic." * bool(optimism(subtyping))


def added_value(prognosis: Prognosis, subtyping: Subtyping) -> str:
    """What subtype adds to the covariates."""
    model, label = prognosis.regression, optimism(subtyping)
    if model is None or not model.events:
        return ""
    if not model.covariates:
        return (
            f"Subtype alone has a C-index of {model.concordance:.2f}{label} (0.5 is chance). No "
            "clinical factor was adjusted for."
        )
    others = listing((each.name for each in model.covariates), 8)
    if np.isnan(model.added_p):
        return f"Subtype cannot be told apart from {others}."
    finding = "adds information to" if model.added_p < SIGNIFICANT else "adds nothing detectable to"
    return (
        f"Subtype {finding} {others} (likelihood-ratio p {p_text(model.added_p)}{label}); the "
        f"C-index goes from {model.concordance_without:.2f} to {model.concordance:.2f}, in "
        f"{count(model.patients, 'patient')} with {count(model.events, 'event')}."
    )


def named_factors(model: Regression, groups: Subtypes) -> list[tuple[Factor, tuple[str, ...]]]:
    """Each factor with the names of its levels, subtype first."""
    return [(model.factors[-1], groups.names), *((each, each.levels) for each in model.covariates)]


def prognosis_warnings(prognosis: Prognosis, subtypes: Subtypes) -> list[str]:
    found, model = list(prognosis.skipped), prognosis.regression
    if model is None:
        return found
    if model.lost:
        gaps = [f"{each.name} {each.missing}" for each in model.covariates if each.missing]
        found.append(
            f"The multivariable model lost {count(model.lost, 'patient')} to missing values "
            f"({listing(gaps, 12)})."
        )
    drifting = []
    for factor, levels in named_factors(model, prognosis.groups(subtypes)):
        effect = factor.adjusted or factor.alone
        drifting += [factor.name] * (effect.hazards_p < SIGNIFICANT)
        for term in (each for each in effect.terms if each.note):
            name = factor.name if term.level is None else f"{factor.name} {levels[term.level]}"
            found.append(f"The hazard ratio of {name} cannot be estimated: {term.note}.")
    if drifting:
        found.append(
            f"Hazards are not proportional for {listing(drifting, 12)}, so the hazard ratio is "
            "only an average over follow-up. Consider a follow-up cut-off."
        )
    if model.events < EVENTS_A_TERM * model.terms:
        found.append(
            f"The Cox model has {count(model.events, 'event')} for {count(model.terms, 'term')}. "
            f"With fewer than {EVENTS_A_TERM} a term, its estimates are unreliable."
        )
    return found


def attempts(analysis: Analysis) -> list[str]:
    """This analysis's lines in the list of those tried."""
    found = [describe_attempt(analysis.subtyping)]
    found += [f"Comparison: {analysis.comparison.headline}"] if analysis.comparison else []
    found += [_describe(analysis.prognosis, analysis.subtyping)] if analysis.prognosis else []
    return [each for each in found if each]


def all_warnings(analysis: Analysis) -> list[str]:
    found, prognosis = analysis.warnings, analysis.prognosis
    found += prognosis_warnings(prognosis, analysis.subtyping.subtypes) if prognosis else []
    found += biology_warnings(analysis.biology) if analysis.biology else []
    return found


def _describe(prognosis: Prognosis, subtyping: Subtyping) -> str:
    """It names no subtype, as names can change."""
    result, model = prognosis.survival, prognosis.regression
    if result is None or model is None or (prognosis.as_discovered and not model.covariates):
        return ""
    parts = [f"{subtyping.discovery.origin}, k = {subtyping.k}: {result.endpoint}"]
    if prognosis.singled_out is not None:
        parts.append(f"subtype number {prognosis.singled_out + 1} against the rest")
    parts.append(f"log-rank p {p_text(result.logrank_p)}")
    if used := {each.name.casefold() for each in model.covariates}:
        chosen = (each for each in prognosis.settings.covariates if each.column.casefold() in used)
        parts.append(f"added to {listing(chosen, 40)}, p {p_text(model.added_p)}")
    return "; ".join(parts) + optimism(subtyping)


def biology_headline(biology: Biology, subtypes: Subtypes) -> str:
    genes = int((biology.markers.fdr < FDR_LIMIT).any(axis=0).sum())
    found = count(genes, "gene")
    if biology.enrichment:
        sets = int((biology.enrichment.fdr < FDR_LIMIT).any(axis=0).sum())
        found += f" and {count(sets, 'gene set')}"
    return f"The {len(subtypes)} groups differ in {found} (FDR below {FDR_LIMIT})."


def top_pathways(biology: Biology, subtypes: Subtypes) -> str:
    if biology.enrichment is None:
        return ""
    raised = ((name, biology.enrichment.raised(each)) for each, name in enumerate(subtypes.names))
    tops = [f"{name}: {set_title(sets[0])}" for name, sets in raised if sets]
    return (
        f"Most raised in {'; '.join(tops[:6])}{'; and so on' * (len(tops) > 6)}. " if tops else ""
    )


def agreement_sentence(biology: Biology, subtypes: Subtypes) -> str:
    if (known := biology.known) is None:
        return ""
    matches = [
        f"{subtypes.names[subtype]} with {known.variable.levels[level]}"
        for subtype, level in np.argwhere(known.fdr < FDR_LIMIT)
    ]
    overlaps = f"Overlaps beyond chance: {listing(matches, 12)}." if matches else ""
    return (
        f"Agreement with the column {known.variable.name}: adjusted Rand index "
        f"{known.adjusted_rand:.2f} in {count(int(known.counts.sum()), 'patient')}. "
        f"{overlaps or 'No overlap is beyond chance.'}"
    )


def biology_warnings(biology: Biology) -> list[str]:
    found = [*biology.skipped, *filter(None, [biology.refusal])]
    if (sets := biology.enrichment) and sets.coverage < POOR_COVERAGE:
        found.append(
            f"The cohort measures only {sets.coverage:.0%} of the genes in {sets.collection}, so "
            "each gene set is judged on a part of its genes."
        )
    return found + [
        f"The score {each.association.variable.name} lacks genes that the cohort does not measure: "
        f"{listing(each.absent)}."
        for each in biology.scores
        if each.absent
    ]
