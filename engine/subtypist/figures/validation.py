"""A classified cohort beside the one that the model was trained on."""

import numpy as np

from subtypist.characterize.pooling import Pooled
from subtypist.core.arrays import standardise
from subtypist.core.subtypes import GREY
from subtypist.core.words import p_text
from subtypist.figures.colours import ACCENT, subtype_legend
from subtypist.figures.forest import aspect_for, ratios_panel
from subtypist.figures.heatmap import SCALE, heatmap_panels, patient_order, signature
from subtypist.figures.marks import INK, Axis, Bars, Figure, Mark, Panel, Text, named_axis, shorten
from subtypist.pipeline import Analysis, Classification, Subtyping


def shares(classification: Classification) -> Figure:
    """Each subtype's share of the called patients, beside its share in training."""
    calls, model = classification.calls, classification.calls.model
    k, called = len(model.subtypes), calls.labels[calls.labels >= 0]
    trained = 100 * np.array(model.sizes) / sum(model.sizes)
    found = 100 * np.bincount(called, minlength=k) / max(len(called), 1)
    top = 1.15 * max(trained.max(), found.max())
    marks: list[Mark] = []
    for index, colour in enumerate(model.subtypes.colours):
        for x, share, fill in ((index - 0.2, trained, GREY), (index + 0.2, found, colour)):
            marks.append(Bars([x], [0], [share[index]], fill, width=0.38))
            marks.append(Text(x, share[index] + 0.04 * top, f"{share[index]:.0f}%"))
    x_axis = named_axis([shorten(each, 90 // k) for each in model.subtypes.names])
    return Figure(
        "shares",
        f"Share of each subtype: {calls.cohort.name}",
        [[Panel(marks, x_axis, Axis("Percent of classified patients", (0, top)))]],
        [("discovery", GREY), *subtype_legend(model.subtypes)],
        aspect=0.55,
    )


def place_among_subtypes(classification: Classification) -> Figure:
    """For a cohort of one."""
    calls, subtypes = classification.calls, classification.calls.model.subtypes
    marks: list[Mark] = []
    for index, chance in enumerate(100 * calls.probabilities[0]):
        marks.append(Bars([index], [0], [chance], subtypes.colours[index], width=0.6))
        marks.append(Text(index, chance + 5, f"{min(chance, 99):.0f}%"))
    x_axis = named_axis([shorten(each, 90 // len(subtypes)) for each in subtypes.names])
    panel = Panel(marks, x_axis, Axis("Probability, percent", (0, 110)))
    return Figure(
        "probabilities", f"{calls.cohort.samples[0]} among the subtypes", [[panel]], aspect=0.55
    )


def paired_heatmaps(subtyping: Subtyping, classification: Classification) -> Figure:
    """Discovery's signature genes, in both cohorts side by side."""
    calls, prepared = classification.calls, subtyping.prepared
    shared = np.flatnonzero(~np.isnan(calls.scaled.scores).all(axis=0))
    column = {gene: index for index, gene in enumerate(prepared.genes)}
    scores = standardise(prepared.values[:, [column[calls.model.genes[each]] for each in shared]])
    chosen = signature(scores, subtyping.labels, subtyping.k)
    genes = [calls.model.genes[each] for each in shared[chosen]]
    left = heatmap_panels(
        scores[:, chosen],
        genes,
        subtyping.cohort.samples,
        subtyping.labels,
        patient_order(subtyping.labels, subtyping.confidence),
        subtyping.subtypes,
        "Discovery",
    )
    right = heatmap_panels(
        calls.scaled.scores[:, shared[chosen]],
        genes,
        calls.cohort.samples,
        calls.labels,
        patient_order(calls.labels, calls.confidence),
        calls.model.subtypes,
        "Validation",
    )
    return Figure(
        "signature",
        f"The same signature genes in discovery and in {calls.cohort.name}",
        list(zip(left, right, strict=True)),
        [*subtype_legend(subtyping.subtypes), ("unclassified", GREY), *SCALE],
        "Genes were chosen in discovery alone, and are in the same order on both sides.",
        aspect=0.6,
    )


def pooled_forest(analysis: Analysis, pooled: Pooled) -> Figure:
    """The study's order of risk in each validation cohort, and in all together."""
    rows = [(shorten(cohort.name, 30), INK, ratio) for cohort, ratio in analysis.poolable]
    rows.append(("Pooled", ACCENT, pooled.ratio))
    return Figure(
        "pooled",
        "The study's order of risk in other cohorts",
        [[ratios_panel(rows, "Hazard ratio, highest against lowest risk (95% CI)")]],
        caption=f"Right of the dashed line is the study's order. Random effects; I² "
        f"{pooled.inconsistency:.0%}, heterogeneity p {p_text(pooled.heterogeneity_p)}.",
        aspect=aspect_for(len(rows)),
    )
