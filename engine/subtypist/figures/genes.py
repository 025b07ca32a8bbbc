"""Marker genes and scores, by subtype."""

from collections.abc import Sequence

import numpy as np

from subtypist.characterize.association import quartiles
from subtypist.characterize.multiple import FDR_LIMIT
from subtypist.characterize.variables import Variable
from subtypist.classify.elm import best_of_each
from subtypist.core.arrays import Floats, standardise
from subtypist.core.subtypes import GREY
from subtypist.core.words import listing, p_text
from subtypist.figures import heatmap
from subtypist.figures.colours import SEQUENTIAL, hex_colours, rgb, shade, subtype_legend
from subtypist.figures.marks import (
    Axis,
    Figure,
    Image,
    Legend,
    Line,
    Mark,
    Panel,
    Points,
    Text,
    named_axis,
    shorten,
)
from subtypist.pipeline import Subtyping
from subtypist.pipeline.biology import Biology, Score

MOST_PANELS = 12
SPOTS_ACROSS = 70
MISSING = "#ffffff"
TRACK_SCALES = (
    ("#d9f0d3", "#5aae61", "#00441b"),
    ("#e7d4e8", "#9970ab", "#40004b"),
    ("#f6e8c3", "#bf812d", "#543005"),
    ("#c6dbef", *SEQUENTIAL[1:]),
)


def shown_subtypes(biology: Biology, k: int) -> Sequence[int]:
    """The subtypes that get a panel: the one chosen, or else as many as fit."""
    return range(min(k, MOST_PANELS)) if biology.subtype_shown is None else [biology.subtype_shown]


def in_rows(panels: Sequence[Panel]) -> list[Sequence[Panel]]:
    """Three to a row, but four as a square."""
    across = 2 if len(panels) == 4 else 3
    return [panels[start : start + across] for start in range(0, len(panels), across)]


def volcano(subtyping: Subtyping, biology: Biology) -> Figure:
    """Each gene's difference against its p-value, in one panel a subtype."""
    markers, genes, panels = biology.markers, subtyping.prepared.genes, []
    for subtype in shown_subtypes(biology, subtyping.k):
        x, y = markers.difference[subtype], -np.log10(markers.p[subtype].clip(1e-300))
        order, significant = np.argsort(-y), markers.fdr[subtype] < FDR_LIMIT
        # Tens of thousands of points would hide one another, and make files slow to open.
        spots = _spot(x) * (SPOTS_ACROSS + 1) + _spot(y)
        drawn = order[np.unique(spots[order], return_index=True)[1]]
        marks: list[Mark] = []
        for colour, chosen in (("#bbbbbb", False), (subtyping.subtypes.colours[subtype], True)):
            if len(part := drawn[significant[drawn] == chosen]):
                marks.append(
                    Points(x[part], y[part], colour, size=4, names=[genes[g] for g in part])
                )
        top, reach = max(y.max(), 1), max(np.abs(x).max(), 0.1)
        for end in markers.strongest(subtype)[[0, -1]]:
            if significant[end]:
                marks.append(Text(x[end], y[end] + 0.06 * top, shorten(genes[end], 12)))
        counts = f"{markers.raised(subtype):,} up, {markers.lowered(subtype):,} down"
        panels.append(
            Panel(
                marks,
                Axis(f"Difference in {_unit(subtyping)}", (-1.4 * reach, 1.4 * reach)),
                Axis("−log10 p", (0, 1.14 * top)),
                f"{shorten(subtyping.subtypes.names[subtype], 10)}: {counts}",
            )
        )
    rows = in_rows(panels)
    return Figure(
        "volcano",
        "Genes in each subtype against the rest",
        rows,
        caption=f"Coloured: FDR below {FDR_LIMIT}. Of genes on one spot, one is drawn.",
        aspect=0.16 + 0.26 * len(rows),
    )


def _unit(subtyping: Subtyping) -> str:
    return "z-score" if subtyping.prepared.transform.scale == "z" else "log2 expression"


def _spot(values: Floats) -> Floats:
    return np.interp(values, (values.min(), values.max()), (0, SPOTS_ACROSS)).round()


def marker_heatmap(subtyping: Subtyping, biology: Biology) -> Figure:
    """Each subtype's strongest markers, under the clinical tracks."""
    prepared, labels, t = subtyping.prepared, subtyping.labels, biology.markers.t
    chosen = best_of_each(t, heatmap.GENES)
    chosen = chosen[np.argsort(t[:, chosen].argmax(axis=0), kind="stable")]
    order, genes = heatmap.patient_order(labels, subtyping.confidence), prepared.genes
    strip, body = heatmap.heatmap_panels(
        standardise(prepared.values[:, chosen]),
        [genes[column] for column in chosen],
        subtyping.cohort.samples,
        labels,
        order,
        subtyping.subtypes,
    )
    legend = [*subtype_legend(subtyping.subtypes), *heatmap.SCALE]
    pixels = [rgb(subtyping.subtypes.colours_of(labels))]
    for index, track in enumerate(biology.tracks):
        scale = TRACK_SCALES[index % len(TRACK_SCALES)]
        low, high = float(np.nanmin(track.values)), float(np.nanmax(track.values))
        colours = shade(track.values, scale, low, high)
        pixels.append(np.where(track.known[:, None], colours, rgb([MISSING])))
        legend += _track_legend(track, scale, low, high)
    if not all(each.known.all() for each in biology.tracks):
        legend.append(("missing", MISSING))
    names = ["subtype", *(shorten(each.name) for each in biology.tracks)]
    samples = [subtyping.cohort.samples[patient] for patient in order]
    image = Image(np.array(pixels)[:, order], names, samples)
    tracks = Panel([image], strip.x, named_axis(names, downward=True), height=0.04 * len(names))
    return Figure(
        "marker_heatmap",
        "The strongest markers of each subtype, with clinical tracks",
        [[tracks], [body]],
        legend,
        "These genes were picked for telling the groups apart, so even noise shows blocks here.",
        aspect=max(0.75, 0.024 * len(legend)),
    )


def _track_legend(track: Variable, scale: Sequence[str], low: float, high: float) -> Legend:
    """Every level, or the two ends of a long or numeric scale."""
    entries = []
    for at in range(len(track.levels)) if 0 < len(track.levels) <= 6 else (low, high):
        value = shorten(track.levels[int(at)], 14) if track.levels else f"{at:g}"
        colour = hex_colours(shade([at], scale, low, high))[0]
        entries.append((f"{shorten(track.name, 12)} {value}", colour))
    return entries


def score_boxes(subtyping: Subtyping, scores: Sequence[Score], key: str, title: str) -> Figure:
    """A box plot of each score by subtype. `key` is the figure's own."""
    subtypes, labels, panels = subtyping.subtypes, subtyping.labels, []
    # The golden ratio spreads the points evenly, and the same way each time.
    x = labels + 0.5 * (np.arange(len(labels)) * 0.618034 % 1 - 0.5)
    ticks = [shorten(each, max(60 // len(subtypes), 5)) for each in subtypes.names]
    for score in scores:
        variable, samples = score.association.variable, subtyping.cohort.samples
        points = Points(x, variable.values, subtypes.colours_of(labels), size=5, names=samples)
        marks: list[Mark] = [points]
        for at, (low, median, high) in enumerate(quartiles(variable, labels, subtyping.k)):
            left, right = at - 0.33, at + 0.33
            box = [left, right, right, left, left], [low, low, high, high, low]
            marks += [Line(*box, GREY, 1.2), Line([left, right], [median] * 2, width=2)]
        heading = f"{shorten(variable.name, 30)}: Kruskal-Wallis p {p_text(score.association.p)}"
        panels.append(Panel(marks, named_axis(ticks), Axis(_unit(subtyping).capitalize()), heading))
    made_of = "; ".join(listing(score.genes) for score in scores)
    caption = f"Boxes show medians and quartiles. Genes: {made_of}."
    rows = [[panel] for panel in panels]
    aspect = min(0.15 + 0.33 * len(rows), 1.25)
    return Figure(key, title, rows, subtype_legend(subtypes, labels), caption, aspect)
