"""Which figures a result has. The window's tabs and the exported files both come from here."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from subtypist.figures import (
    choice,
    comparison,
    genes,
    heatmap,
    outcomes,
    pathways,
    patients,
    quality,
    tree,
    validation,
)
from subtypist.figures.forest import forest
from subtypist.figures.marks import Figure
from subtypist.figures.panel import accuracy_by_size
from subtypist.figures.survival import kaplan_meier
from subtypist.narrative.survival import optimism, search_of
from subtypist.pipeline import (
    Analysis,
    Biology,
    Classification,
    Comparison,
    Panel,
    Prognosis,
    Quality,
    Subtyping,
    Validation,
)

# Figures' keys, each with a way to make the figure, so that only those looked at are made.
Figures = dict[str, Callable[[], Figure]]

TAB_TITLES = {
    "principal_components": "Components",
    "distributions": "Distributions",
    "outliers": "Outliers",
    "tree": "Tree",
    "trends": "Trends",
    "patients": "Patients",
    "patients_3d": "3D",
    "heatmap": "Heatmap",
    "consensus_matrix": "Consensus",
    "number_of_subtypes": "How many",
    "consensus_cdf": "CDF",
    "gap": "Gap",
    "patient_flow_by_k": "Moves",
    "sigma_tuning": "σ tuning",
    "survival": "Kaplan-Meier",
    "forest": "Forest",
    **outcomes.TAB_TITLES,
    "pathways": "Pathways",
    "running_scores": "Running score",
    "marker_heatmap": "Heatmap",
    "volcano": "Volcano",
    "gene": "Gene",
    "signatures": "Signatures",
    "known_labels": "Known labels",
    "methods_survival_p": "Survival p",
    "methods_survival": "Curves",
    "methods_agreement": "Agreement",
    "probabilities": "Probabilities",
    "shares": "Shares",
    "signature": "Signature",
    "replication": "Replication",
    "pooled": "All cohorts",
    "panel": "Panel",
}


def of_quality(result: Quality, column: str) -> Figures:
    """The components are coloured by a clinical `column`, if one is named."""
    return {
        "principal_components": partial(quality.components, result, column),
        "distributions": partial(quality.distributions, result),
        "outliers": partial(quality.outliers, result),
    }


def of_tree(subtyping: Subtyping) -> Figures:
    """The tree, and the patients along any trend."""
    if (grown := subtyping.tree) is None:
        return {}
    figures: Figures = {"tree": partial(tree.tree, subtyping, grown)}
    if grown.slices or subtyping.trends:
        figures["trends"] = partial(tree.trends, subtyping, grown)
    return figures


def of_subtypes(subtyping: Subtyping) -> Figures:
    """The patients and their genes, by subtype."""
    return {
        "patients": partial(patients.scatter, subtyping),
        "patients_3d": lambda: patients.scatter_3d(subtyping, patients.space_3d(subtyping)),
        "heatmap": partial(heatmap.expression_heatmap, subtyping),
    }


def of_evidence(subtyping: Subtyping) -> Figures:
    """For the number of subtypes. There are none if a clinical column gave them."""
    clustering, evidence = subtyping.clustering, subtyping.evidence
    if clustering is None or evidence is None:
        return {}
    subtypes, k = subtyping.subtypes, subtyping.level
    figures: Figures = {
        "consensus_matrix": partial(choice.consensus_matrix, clustering.partitions[k], subtypes),
        "number_of_subtypes": partial(choice.criteria, clustering, evidence.silhouette, k),
        "consensus_cdf": partial(choice.consensus_cdf, clustering),
        "gap": partial(choice.gap_plot, evidence.gap, k),
        "patient_flow_by_k": partial(choice.flow, clustering, subtypes),
    }
    if subtyping.edits:
        # These two show the subtypes as they were found.
        del figures["consensus_matrix"], figures["patient_flow_by_k"]
    if search := subtyping.search:
        relative = subtyping.settings.discover.relative_sigma
        figures["sigma_tuning"] = partial(choice.sigma_tuning, search, k, relative=relative)
    return figures


def of_survival(subtyping: Subtyping) -> Figures:
    """The curves of the cohort's own endpoint, if it has one."""
    if subtyping.survival is None:
        return {}
    held_out = ", patients held out of the gene selection" * subtyping.is_prognostic
    described = (subtyping.survival, subtyping.subtypes, subtyping.cohort.name + held_out)
    p, search = subtyping.adjusted_p, search_of(subtyping)
    return {"survival": partial(kaplan_meier, *described, adjusted_p=p, search=search)}


def of_prognosis(subtyping: Subtyping, prognosis: Prognosis | None) -> Figures:
    """The survival that the user chose to look at; until there is any, the cohort's own."""
    figures, further = of_survival(subtyping), outcomes.of_prognosis(subtyping, prognosis)
    if prognosis is None or prognosis.survival is None or prognosis.regression is None:
        return figures | further
    result, label = prognosis.survival, optimism(subtyping)
    groups = prognosis.groups(subtyping.subtypes)
    if not prognosis.as_discovered:
        described = (result, groups, subtyping.cohort.name)
        figures["survival"] = partial(kaplan_meier, *described, optimism=label)
    figures["forest"] = partial(forest, prognosis.regression, groups, result.endpoint, label)
    return figures | further


def of_biology(subtyping: Subtyping, biology: Biology | None) -> Figures:
    """Markers, and whichever of gene sets, scores and known classes there are."""
    if biology is None:
        return {}
    figures: Figures = {}
    subtypes, boxes = subtyping.subtypes, partial(genes.score_boxes, subtyping)
    if sets := biology.enrichment:
        figures["pathways"] = partial(pathways.overview, sets, subtypes)
        figures["running_scores"] = partial(pathways.running_scores, biology, sets, subtypes)
    figures["marker_heatmap"] = partial(genes.marker_heatmap, subtyping, biology)
    figures["volcano"] = partial(genes.volcano, subtyping, biology)
    if gene := biology.gene:
        figures["gene"] = partial(boxes, [gene], "gene", f"{gene.genes[0]} by subtype")
    if biology.scores:
        figures["signatures"] = partial(boxes, biology.scores, "signatures", "Signature scores")
    if biology.known:
        figures["known_labels"] = partial(pathways.known_classes, biology.known, subtypes)
    return figures


def of_comparison(result: Comparison, k: int) -> Figures:
    """Methods side by side: their p-values at every k, and their groups at this `k`."""
    figures: Figures = {}
    if result.tests:
        figures["methods_survival_p"] = partial(comparison.survival_grid, result)
    if result.tests and result.at(k):
        figures["methods_survival"] = partial(comparison.curves_by_method, result, k)
    if result.at(k):
        figures["methods_agreement"] = partial(comparison.agreement_grid, result, k)
    return figures


def of_classification(result: Classification) -> Figures:
    """A cohort's curves and shares, or one patient's probabilities."""
    calls = result.calls
    if len(calls.labels) == 1:
        place = partial(validation.place_among_subtypes, result)
        return {"probabilities": place} if calls.confidence[0] else {}
    figures: Figures = {}
    if result.survival:
        described = (result.survival, calls.model.subtypes, calls.cohort.name)
        figures["survival"] = partial(kaplan_meier, *described)
    return figures | {"shares": partial(validation.shares, result)}


def of_validation(subtyping: Subtyping, result: Validation, prefix: str) -> Figures:
    """The figures' own keys get the `prefix`, to tell them from those of the other cohorts."""
    if result.classification is None:
        return {}
    figures = of_classification(result.classification)
    figures["signature"] = partial(validation.paired_heatmaps, subtyping, result.classification)
    if result.replication and result.replication.survival:
        title = f"{result.cohort.name}, replication by fresh clustering"
        described = (result.replication.survival, subtyping.subtypes, title)
        figures["replication"] = partial(kaplan_meier, *described)
    return {key: partial(_keyed, make, prefix + key) for key, make in figures.items()}


def of_validations(analysis: Analysis) -> Figures:
    """All validation cohorts together, if two or more can be pooled."""
    pooled = analysis.pooled
    return {"pooled": partial(validation.pooled_forest, analysis, pooled)} if pooled else {}


def of_panel(panel: Panel | None) -> Figures:
    return {"panel": partial(accuracy_by_size, panel)} if panel else {}


def everything(analysis: Analysis) -> Figures:
    """By each figure's own key."""
    subtyping = analysis.subtyping
    figures = of_tree(subtyping) | of_subtypes(subtyping) | of_evidence(subtyping)
    figures |= of_prognosis(subtyping, analysis.prognosis) | of_biology(subtyping, analysis.biology)
    if analysis.comparison:
        figures |= of_comparison(analysis.comparison, subtyping.level)
    figures |= of_validations(analysis) | of_panel(analysis.lab_panel)
    for prefix, result in analysis.numbered_validations:
        own = of_validation(subtyping, result, prefix)
        figures |= {prefix + key: make for key, make in own.items()}
    return figures


def _keyed(make: Callable[[], Figure], key: str) -> Figure:
    return replace(make(), key=key)
