"""A whole analysis in a few lines: its findings, its warnings, and what was tried."""

from subtypist.core.words import count, listing, p_text
from subtypist.narrative import outcomes, warnings
from subtypist.narrative.biology import top_pathways
from subtypist.narrative.methods import patients_chosen
from subtypist.narrative.panel import panel_headline
from subtypist.narrative.subtypes import comparison_headline, explanation, headline
from subtypist.narrative.survival import added_value, optimism, survival_headline
from subtypist.narrative.validation import overall, validation_detail, validation_headline
from subtypist.narrative.wording import sentences
from subtypist.pipeline import Analysis, Prognosis, Subtyping, Validation


def findings(analysis: Analysis) -> list[str]:
    """What the command line prints."""
    subtyping, prognosis = analysis.subtyping, analysis.prognosis
    found = [overall(analysis), headline(subtyping), explanation(subtyping)]
    found.append(survival_headline(subtyping, prognosis))
    if prognosis and prognosis.settings.covariates:
        found.append(added_value(subtyping, prognosis))
    found += outcomes.findings(subtyping, prognosis)
    if analysis.comparison:
        found.append(comparison_headline(analysis.comparison))
    if analysis.lab_panel:
        found.append(panel_headline(analysis.lab_panel))
    return [*filter(None, found), *_validations(analysis)]


def summary_points(analysis: Analysis) -> list[str]:
    """What a report lists under its headline."""
    subtyping, subtypes = analysis.subtyping, analysis.subtyping.subtypes
    sizes = (f"{name} ({(subtyping.labels == at).sum()})" for at, name in enumerate(subtypes.names))
    found = [
        f"Patients in each group: {listing(sizes, 40)}.",
        survival_headline(subtyping, analysis.prognosis),
        added_value(subtyping, analysis.prognosis),
        *outcomes.findings(subtyping, analysis.prognosis),
        top_pathways(analysis.biology, subtypes) if analysis.biology else "",
        *(_validations(analysis) or ["No independent cohort has confirmed these results."]),
    ]
    if analysis.lab_panel:
        found.append(panel_headline(analysis.lab_panel))
    if warned := all_warnings(analysis):
        found.append(f"Warnings to read, below: {len(warned)}.")
    return [*filter(None, found)]


def all_warnings(analysis: Analysis) -> list[str]:
    """Of the study and of its validation cohorts, the most severe first."""
    return sentences(warnings.of_every_cohort(analysis))


def attempts(analysis: Analysis) -> list[str]:
    """This analysis's lines in the list of those tried. They name no subtype, as names change."""
    found = [_clustering_tried(analysis.subtyping), patients_chosen(analysis.subtyping.cohort)]
    found += [_validation_tried(analysis.subtyping, each) for each in analysis.validations]
    if analysis.comparison:
        found.append(f"Comparison: {comparison_headline(analysis.comparison)}")
    if analysis.prognosis:
        found.append(_survival_tried(analysis.subtyping, analysis.prognosis))
        found += outcomes.tried(analysis.subtyping, analysis.prognosis)
    return [*filter(None, found)]


def _validations(analysis: Analysis) -> list[str]:
    """What `overall` has not said of each."""
    found = []
    for each in analysis.validations:
        said = each.biology is not None and len(analysis.validations) == 1
        opening = f"{each.cohort.name}:" if said or not each.biology else ""
        detail = validation_detail(each, analysis.subtyping.subtypes)
        found.append(
            " ".join(filter(None, [opening, "" if said else validation_headline(each), detail]))
        )
    return found


def _validation_tried(subtyping: Subtyping, validation: Validation) -> str:
    if validation.biology is None or (validation.classification and not validation.prognosis):
        return ""
    check = validation.prognosis
    endpoint = f", {check.in_study.endpoint}" if check and check.in_study else ""
    study = f"{subtyping.settings.origin}, k = {subtyping.k}{endpoint}"
    return f"Validation of {study}: {validation_headline(validation)}"


def _clustering_tried(subtyping: Subtyping) -> str:
    settings, p = subtyping.settings, subtyping.logrank_p
    changes = [f"{name} {value}" for name, value in settings.changes().items()]
    changes += [f"{edit.setting} {' '.join(edit.keys)}" for edit in settings.discover.edits]
    patients = count(len(subtyping.labels), "patient")
    text = ", ".join([settings.origin, f"k = {subtyping.k}", patients, *changes])
    if subtyping.survival and p is not None:
        text += f": {subtyping.survival.endpoint}, p {p_text(p)}"
    return text


def _survival_tried(subtyping: Subtyping, prognosis: Prognosis) -> str:
    result, model = prognosis.survival, prognosis.regression
    if result is None or model is None or (prognosis.as_discovered and not model.covariates):
        return ""
    parts = [f"{subtyping.settings.origin}, k = {subtyping.k}: {result.endpoint}"]
    if prognosis.singled_out is not None:
        parts.append(f"subtype number {prognosis.singled_out + 1} against the rest")
    parts.append(f"log-rank p {p_text(result.logrank_p)}")
    if used := {each.name.casefold() for each in model.covariates}:
        chosen = (each for each in prognosis.settings.covariates if each.column.casefold() in used)
        parts.append(f"added to {listing(chosen, 40)}, p {p_text(model.added_p)}")
    return "; ".join(parts) + optimism(subtyping)
