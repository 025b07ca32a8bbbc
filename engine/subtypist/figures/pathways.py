"""Gene sets and known classes, against the subtypes."""

import numpy as np

from subtypist.characterize.association import Overlap
from subtypist.characterize.gene_sets import Enrichment, RunningScore
from subtypist.characterize.multiple import FDR_LIMIT
from subtypist.classify.elm import best_of_each
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import p_text
from subtypist.figures.colours import DIVERGING, shade
from subtypist.figures.comparison import number_grid
from subtypist.figures.genes import in_rows, shown_subtypes
from subtypist.figures.marks import (
    Axis,
    Figure,
    Image,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    named_axis,
    shorten,
)
from subtypist.narrative.biology import set_title
from subtypist.pipeline.biology import Biology

OVERVIEW_SETS = 16
DEEPEST_Z = 10


def overview(enrichment: Enrichment, subtypes: Subtypes) -> Figure:
    """A heatmap of the gene sets most raised in each subtype."""
    chosen = best_of_each(enrichment.z, max(OVERVIEW_SETS, len(subtypes)))
    by_subtype = enrichment.z[:, chosen]
    chosen = chosen[np.lexsort((-by_subtype.max(axis=0), by_subtype.argmax(axis=0)))]
    z, names = enrichment.z[:, chosen].T, [set_title(enrichment.names[each]) for each in chosen]
    rows, columns = np.nonzero(enrichment.fdr[:, chosen].T < FDR_LIMIT)
    marks: list[Mark] = [
        Image(shade(z, DIVERGING, -DEEPEST_Z, DEEPEST_Z), names, subtypes.names, z)
    ]
    if len(rows):
        marks.append(Points(columns, -rows, "#000000", size=5))
    x = named_axis([shorten(each, max(36 // len(subtypes), 3)) for each in subtypes.names])
    return Figure(
        "pathways",
        f"The gene sets most raised in each subtype: {enrichment.collection}",
        [[Panel(marks, x, named_axis([shorten(each, 40) for each in names], downward=True))]],
        [
            (f"raised (z = {DEEPEST_Z})", DIVERGING[-1]),
            (f"lowered (z = −{DEEPEST_Z})", DIVERGING[0]),
        ],
        f"Each subtype against the rest. A dot marks an FDR below {FDR_LIMIT}.",
        aspect=0.15 + 0.025 * len(names),
    )


def running_scores(biology: Biology, enrichment: Enrichment, subtypes: Subtypes) -> Figure:
    """GSEA's running score in each subtype, for the set chosen or else its top one."""
    markers, panels, tests = biology.markers, [], []
    shown = shown_subtypes(biology, len(subtypes))
    for subtype in shown:
        index = enrichment.ranked(subtype)[0] if biology.set_shown is None else biology.set_shown
        t, name = markers.t[subtype], subtypes.names[subtype]
        walk = RunningScore.of(enrichment.genes_of(index), t, markers.places(subtype))
        x = np.r_[0, np.repeat(walk.places, 2), len(t)]
        y = np.r_[0, np.c_[walk.before, walk.after].ravel(), 0]
        below = np.full(len(walk.places), y.min() - 0.08 * np.ptp(y))
        marks: list[Mark] = [Rule(0), Line(x, y, subtypes.colours[subtype], 2, name)]
        marks.append(Points(walk.places, below, shape="tick"))
        letters = {1: 90, 2: 42, 4: 42}.get(len(shown), 26)
        title = shorten(f"{shorten(name, 10)}: {set_title(enrichment.names[index])}", letters)
        ends = Axis("", ticks=[(0.0, "raised"), (float(len(t)), "lowered")])
        panels.append(Panel(marks, ends, Axis("Running score"), title))
        tests.append(f"{shorten(name)} {p_text(enrichment.fdr[subtype, index])}")
    rows = in_rows(panels)
    caption = f"Genes are ranked by moderated t; ticks are the set's. FDR: {', '.join(tests)}."
    title = f"Running enrichment scores: {enrichment.collection}"
    return Figure("running_scores", title, rows, caption=caption, aspect=0.14 + 0.24 * len(rows))


def known_classes(known: Overlap, subtypes: Subtypes) -> Figure:
    """The patients that each subtype shares with each known class."""
    levels, stars = known.variable.levels, np.where(known.fdr < FDR_LIMIT, "*", "")
    grid = number_grid(
        -np.log10(known.hypergeometric_p.clip(1e-300)) / 6,
        np.char.add(known.counts.astype(str), stars).tolist(),
        [shorten(each) for each in subtypes.names],
        [shorten(each, max(80 // len(levels), 3)) for each in levels],
        known.variable.name,
    )
    return Figure(
        "known_labels",
        f"Subtypes against {known.variable.name}: adjusted Rand index {known.adjusted_rand:.2f}",
        [[grid]],
        caption=f"Patients in both. Darker: smaller hypergeometric p. *FDR below {FDR_LIMIT}.",
        aspect=min(0.2 + 0.04 * len(subtypes), 1.2),
    )
