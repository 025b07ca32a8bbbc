"""Expression heatmaps, with patients grouped by subtype."""

from collections.abc import Sequence

import numpy as np

from subtypist.classify.elm import best_of_each, separation
from subtypist.core.arrays import Floats, Ints, standardise
from subtypist.core.subtypes import Subtypes
from subtypist.figures.colours import DIVERGING, rgb, shade, subtype_legend
from subtypist.figures.marks import Figure, Image, Legend, Panel, hidden_axis, named_axis, shorten
from subtypist.pipeline import Subtyping

GENES = 120
MOST_NAMED = 30
MOST_PATIENTS = 2000
SCALE: Legend = (("low (−2 SD)", DIVERGING[0]), ("high (+2 SD)", DIVERGING[-1]))


def signature(scores: Floats, labels: Ints, k: int, count: int = GENES) -> Ints:
    """The columns most raised in each subtype, subtype by subtype."""
    distances = separation(scores, labels, k)
    chosen = best_of_each(distances, count)
    return chosen[np.argsort(distances[:, chosen].argmax(axis=0), kind="stable")]


def patient_order(labels: Ints, confidence: Floats) -> Ints:
    """By subtype, the surest first and the unclassified last; thinned in a very large cohort."""
    order = np.lexsort((-confidence, labels, labels < 0))
    return order[:: -(-len(order) // MOST_PATIENTS)]


def heatmap_panels(
    scores: Floats,
    genes: Sequence[str],
    samples: Sequence[str],
    labels: Ints,
    order: Ints,
    subtypes: Subtypes,
    title: str = "",
) -> tuple[Panel, Panel]:
    """The strip of subtype colours, and the genes below it."""
    names, across = [samples[patient] for patient in order], (-0.5, len(order) - 0.5)
    strip = Image(rgb(subtypes.colours_of(labels[order]))[None], ["subtype"], names)
    values = scores[order].T
    rows = hidden_axis(0.5 - len(genes), 0.5, f"{len(genes)} genes")
    if len(genes) <= MOST_NAMED:
        rows = named_axis([shorten(gene) for gene in genes], downward=True)
    return (
        Panel([strip], hidden_axis(*across), hidden_axis(-0.5, 0.5), title, height=0.05),
        Panel(
            [Image(shade(values, DIVERGING, -2, 2), genes, names, values)],
            hidden_axis(*across, f"{len(order):,} patients"),
            rows,
            linked=True,
        ),
    )


def expression_heatmap(subtyping: Subtyping) -> Figure:
    """Of the genes that were clustered on, those most raised in each subtype."""
    prepared, order = (
        subtyping.prepared,
        patient_order(subtyping.labels, subtyping.confidence),
    )
    # The patients shown, and one of each subtype so that none is empty: all of them would be slow.
    shown = np.union1d(order, np.unique(subtyping.labels, return_index=True)[1])
    labels, genes = subtyping.labels[shown], prepared.genes
    scores = standardise(prepared.levelling.apply(prepared.values, prepared.selected)[shown])
    chosen = signature(scores, labels, subtyping.k)
    panels = heatmap_panels(
        scores[:, chosen],
        [genes[column] for column in prepared.selected[chosen]],
        [subtyping.cohort.samples[patient] for patient in shown],
        labels,
        np.searchsorted(shown, order),
        subtyping.subtypes,
    )
    return Figure(
        "heatmap",
        "The genes most raised in each subtype",
        [[panel] for panel in panels],
        [*subtype_legend(subtyping.subtypes), *SCALE],
        "These genes were picked for telling the groups apart, so even noise shows blocks here.",
    )
