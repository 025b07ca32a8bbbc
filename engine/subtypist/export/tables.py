"""Results as tables: the same ones for the window and for files."""

import numpy as np
import pandas as pd

from subtypist.characterize.fit import HazardRatio
from subtypist.characterize.survival import SurvivalResult
from subtypist.core.cohort import Cohort
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import listing
from subtypist.export import (
    biology_tables,
    outcome_tables,
    subtype_tables,
    survival_tables,
    validation_tables,
)
from subtypist.export.display import interval_columns
from subtypist.export.panel_tables import of_panel
from subtypist.narrative.wording import sentence
from subtypist.pipeline import (
    Analysis,
    Classification,
    Comparison,
    Prognosis,
    Subtyping,
    Validation,
)
from subtypist.pipeline.validate import hazard_directions
from subtypist.preprocess.prepare import Prepared
from subtypist.settings import METHOD_TITLES

# Short titles, each with its table.
Tables = dict[str, pd.DataFrame]


def patient_flow(cohort: Cohort) -> pd.DataFrame:
    """From the samples read to the events analysed, with who was left out and why."""
    gone = [each for each in cohort.exclusions if each.part == "the study"]
    rows = [("Samples read", len(cohort.samples) + sum(len(each.samples) for each in gone), "")]
    rows += [
        (f"Left out: {each.reason}", len(each.samples), ", ".join(each.samples)) for each in gone
    ]
    rows.append(("Analysed", len(cohort.samples), ""))
    if len(cohort.clinical.columns):
        rows.append(
            ("Matched to clinical data", int((cohort.clinical != "").any(axis=1).sum()), "")
        )
    analysed = set(cohort.samples)
    for each in cohort.exclusions:
        if samples := [sample for sample in each.samples if sample in analysed]:
            rows.append(
                (f"Left out of {each.part}: {each.reason}", len(samples), ", ".join(samples))
            )
    if cohort.survival:
        rows.append(
            (f"With data on: {cohort.survival.endpoint}", int(cohort.survival.known.sum()), "")
        )
        rows.append(("Events", cohort.survival.events, ""))
        for cause, own in cohort.survival.by_cause().items():
            rows.append((f"Events: {cause}", own.events, ""))
    return pd.DataFrame(rows, columns=["step", "patients", "samples"])


def preprocessing(prepared: Prepared) -> pd.DataFrame:
    """A row for each step, in order."""
    rows = [
        (step.name, step.genes_left, sentence(step.detail), listing(step.removed))
        for step in prepared.steps
    ]
    return pd.DataFrame(rows, columns=["step", "genes_left", "what_it_did", "removed"])


def removed_genes(prepared: Prepared) -> pd.DataFrame:
    """Each removed gene or probe, with the step that removed it."""
    rows = [(feature, step.name) for step in prepared.steps for feature in step.removed]
    return pd.DataFrame(rows, columns=["gene", "removed_by"])


def survival(result: SurvivalResult, subtypes: Subtypes) -> pd.DataFrame:
    """Each subtype's events, median, 3- and 5-year survival and hazard ratio."""
    rows = []
    for curve in result.curves:
        ratio = result.hazard_ratios.get(curve.subtype, HazardRatio())
        reference = curve.subtype == result.reference
        row = {
            "subtype": subtypes.names[curve.subtype],
            "patients": len(curve.followed),
            "events": curve.events,
            "median_months": curve.median,
        }
        for name, interval in (
            ("survival_3_years", curve.at(36)),
            ("survival_5_years", curve.at(60)),
            ("hazard_ratio", (1.0, np.nan, np.nan) if reference else ratio.estimate),
        ):
            row |= interval_columns(name, interval)
        note = "reference" if reference else "not estimable" if np.isnan(ratio.p) else ""
        rows.append(row | {"p": ratio.p, "note": note})
    return pd.DataFrame(rows)


def methods(comparison: Comparison) -> pd.DataFrame:
    """A row for each method and k."""
    return pd.DataFrame(
        {
            "method": METHOD_TITLES[entry.method],
            "k": entry.k,
            "unadjusted_p": entry.logrank_p,
            "adjusted_p": entry.adjusted_p,
            "silhouette": entry.silhouette,
            "run_agreement": entry.agreement,
            "stable_share": entry.stable_share,
            "smallest_group": int(np.bincount(entry.labels).min()),
            "seconds": round(entry.seconds, 2),
        }
        for entry in comparison.entries
    )


def calls(classification: Classification) -> pd.DataFrame:
    """Each patient's call, or why there is none."""
    found = classification.calls
    return pd.DataFrame(
        {
            "sample": found.cohort.samples,
            "subtype": found.model.subtypes.names_of(found.labels),
            "confidence": found.confidence.round(4),
            "nearest": found.model.subtypes.names_of(found.nearest),
            "why_unclassified": found.doubts,
        }
    )


def of_cohort(cohort: Cohort) -> Tables:
    """The Data page's tables, by title."""
    tables = {"Patient flow": patient_flow(cohort)}
    if len(cohort.clinical.columns):
        clinical = cohort.clinical.rename(columns={"sample": "sample (in the file)"})
        tables["Clinical data"] = clinical.rename_axis("sample").reset_index()
    if cohort.detected:
        found = [(name.replace("_", " "), value) for name, value in cohort.detected.items()]
        tables["Detected"] = pd.DataFrame(found, columns=["what", "found"])
    return tables


def of_subtypes(analysis: Analysis) -> Tables:
    """The Discover page's tables, by title."""
    subtyping = analysis.subtyping
    tables = {"Subtypes": subtype_tables.assignments(subtyping)}
    if tree := subtyping.tree:
        tables["Each subtype"] = subtype_tables.each_subtype(subtyping, tree)
        tables["Splits"] = subtype_tables.splits(subtyping, tree)
    if subtyping.evidence:
        tables["Number of subtypes"] = subtype_tables.number_of_subtypes(subtyping)
    return tables | {"Pairs": subtype_tables.pairs(analysis)}


def of_prognosis(subtyping: Subtyping, prognosis: Prognosis | None) -> Tables:
    """The survival that the user chose to look at; until there is any, the cohort's own."""
    subtypes = subtyping.subtypes
    if prognosis is None or prognosis.survival is None or prognosis.regression is None:
        tables = {"Survival": survival(subtyping.survival, subtypes)} if subtyping.survival else {}
    else:
        groups, model = prognosis.groups(subtypes), prognosis.regression
        tables = {
            "Survival": survival(prognosis.survival, groups),
            "Cox": survival_tables.cox(model, groups),
            "Added value": survival_tables.added_value(model),
            "Cox checks": survival_tables.checks(model),
            "Pairwise": survival_tables.contrasts(prognosis.pairwise, subtypes),
            "Against the rest": survival_tables.contrasts(prognosis.against_rest, subtypes),
        }
    if prognosis:
        tables |= outcome_tables.of_prognosis(prognosis, subtypes)
    caution = {} if subtyping.adjusted_p is None else {"caution": "optimistic"}
    return {title: table.assign(**caution) for title, table in tables.items() if len(table)}


def of_classification(classification: Classification) -> Tables:
    """The Classify page's tables, by title."""
    found = classification.calls
    model, called = found.model, found.labels[found.labels >= 0]
    sizes = np.bincount(called, minlength=len(model.subtypes))
    by_subtype = {
        "subtype": model.subtypes.names,
        "patients": sizes,
        "share": sizes / max(len(called), 1),
        "discovery_share": np.array(model.sizes) / sum(model.sizes),
        "in_group_proportion": classification.in_group,
    }
    tables = {"Subtypes": calls(classification)}
    if len(found.labels) > 1:
        tables["Shares"] = pd.DataFrame(by_subtype)
    if classification.survival:
        tables["Survival"] = survival(classification.survival, model.subtypes)
    if classification.known_labels:
        known = pd.DataFrame(map(vars, classification.known_labels))
        tables["Known labels"] = known.astype({"same_name": float})
        tables["Cross table"] = validation_tables.cross_table(classification)
    if found.missing_genes:
        tables["Missing genes"] = pd.DataFrame({"gene": found.missing_genes})
    return tables


def of_validation(subtyping: Subtyping, validation: Validation) -> Tables:
    """Those of its classification, with hazard ratios against discovery's and any replication."""
    if validation.classification is None:
        return {}
    tables = of_classification(validation.classification)
    if validation.biology and validation.biology.likeness is not None:
        tables["Likeness"] = validation_tables.likeness(subtyping, validation.biology.likeness)
    if validation.prognosis and (model := validation.prognosis.regression):
        tables["Cox"] = survival_tables.cox(model, subtyping.subtypes)
    if directions := hazard_directions(subtyping, validation):
        rows = [
            (
                subtyping.subtypes.name_by_key[key],
                old,
                new,
                "yes" if (old > 1) == (new > 1) else "no",
            )
            for key, (old, new) in directions.items()
        ]
        columns = ["subtype", "discovery_hazard_ratio", "hazard_ratio", "same_direction"]
        tables["Hazard ratios"] = pd.DataFrame(rows, columns=columns)
    if fresh := validation.replication:
        tables["Replication"] = pd.DataFrame(
            {
                "sample": validation.classification.calls.cohort.samples,
                "subtype": subtyping.subtypes.names_of(fresh.labels),
                "confidence": fresh.confidence.round(4),
                "likeness_to_discovery": np.where(
                    fresh.labels >= 0, fresh.likeness[fresh.labels], np.nan
                ),
            }
        )
        if fresh.survival:
            tables["Replication survival"] = survival(fresh.survival, subtyping.subtypes)
    return tables


def of_validations(analysis: Analysis) -> Tables:
    """All validation cohorts side by side."""
    if not any(each.biology for each in analysis.validations):
        return {}
    tables = {"Verdicts": validation_tables.verdicts(analysis)}
    if pooled := analysis.pooled:
        tables["Pooled"] = validation_tables.pooled(pooled)
    return tables


def everything(analysis: Analysis) -> Tables:
    """Every table of a results folder, by title."""
    subtyping, prepared = analysis.subtyping, analysis.subtyping.prepared
    tables = of_subtypes(analysis) | {
        "Patient flow": patient_flow(subtyping.cohort),
        "Preprocessing": preprocessing(prepared),
        "Removed genes": removed_genes(prepared),
    }
    tables |= of_prognosis(subtyping, analysis.prognosis)
    if analysis.biology:
        tables |= biology_tables.of_biology(analysis.biology, subtyping)
    if analysis.comparison:
        tables["Methods"] = methods(analysis.comparison)
    tables |= of_validations(analysis) | of_panel(analysis.lab_panel)
    for prefix, validation in analysis.numbered_validations:
        found = of_validation(subtyping, validation)
        tables |= {prefix + title: table for title, table in found.items()}
    return tables
