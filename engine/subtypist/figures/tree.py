"""The tree of subtypes, and the patients along each split that cuts a trend."""

import numpy as np

from subtypist.cluster.evidence.dip import places_between
from subtypist.cluster.families import Split, Tree
from subtypist.core.arrays import Floats, Ints
from subtypist.core.subtypes import GREY
from subtypist.core.words import listing
from subtypist.figures.colours import subtype_legend
from subtypist.figures.marks import (
    Axis,
    Figure,
    Line,
    Mark,
    Panel,
    Points,
    Text,
    hidden_axis,
    shorten,
)
from subtypist.figures.patients import dot_size
from subtypist.narrative.verdicts import in_families
from subtypist.pipeline import Subtyping

MOST_PANELS = 4
BINS = 40
GENES_NAMED = 3
# The room for a subtype's label, where the branches take 1.
LABEL_ROOM = 0.75


def tree(subtyping: Subtyping, grown: Tree) -> Figure:
    """From the whole cohort on the left to the subtypes on the right."""
    splits = {tuple(sorted(split.one + split.other)): split for split in grown.splits}
    marks: list[Mark] = []
    order: list[int] = []

    def height(side: tuple[int, ...]) -> int:
        return 0 if len(side) == 1 else 1 + max(map(height, (splits[side].one, splits[side].other)))

    everyone = tuple(range(subtyping.k))
    step = 1 / (height(everyone) + 1)

    def draw(side: tuple[int, ...], start: float) -> float:
        """A branch that begins at `start`. Returns how far down it lies."""
        end = 1 - step * height(side)
        if len(side) == 1:
            y = float(-len(order))
            order.append(side[0])
        else:
            ends = [draw(splits[side].one, end), draw(splits[side].other, end)]
            y = float(np.mean(ends))
            marks.append(Line([end, end], ends, GREY))
            marks.append(Text(end + 0.015, y, _support(splits[side]), align="left"))
        marks.append(Line([start, end], [y, y], GREY))
        return y

    draw(everyone, 0.7 * step)
    colours = [subtyping.subtypes.colours[label] for label in order]
    marks.append(Points([1] * len(order), -np.arange(len(order)), colours, size=13))
    marks += [
        Text(1.05, -row, text, align="left")
        for row, text in enumerate(_labels(subtyping, grown)[label] for label in order)
    ]
    caption = "At a gap, patients thin out between the two sides. A slice cuts a continuous trend."
    if subtyping.comeback:
        caption += " Each percentage is of held-out patients who return to their side or subtype."
    panel = Panel(
        marks, hidden_axis(0.6 * step, 1 + LABEL_ROOM), hidden_axis(0.5 - len(order), 0.5)
    )
    title = f"{subtyping.k} groups{in_families(len(set(grown.families)))}"
    return Figure("tree", title, [[panel]], (), caption, min(0.2 + 0.055 * len(order), 1.2))


def _support(split: Split) -> str:
    return split.border if np.isnan(split.support) else f"{split.support:.0%}, {split.border}"


def _labels(subtyping: Subtyping, grown: Tree) -> list[str]:
    comeback, several = subtyping.comeback, len(set(grown.families)) > 1
    labels = []
    for label, size in enumerate(np.bincount(subtyping.labels)):
        family = f" in {grown.families[label]}" if several else ""
        back = f", {comeback.each[label]:.0%}" if comeback else ""
        labels.append(f"{shorten(subtyping.subtypes.names[label])}{family}: n = {size}{back}")
    return labels


def trends(subtyping: Subtyping, grown: Tree) -> Figure:
    """One panel for the strongest trend that was set aside, and one for each slice."""
    values, panels = subtyping.values(), []
    if (aside := subtyping.trends) is not None:
        places = subtyping.prepared.for_clustering() @ aside.axes[0]
        patients, title = np.arange(len(places)), "The strongest trend, which was set aside"
        panels.append(_along(subtyping, patients, places, aside.axes[0], title))
    for split in grown.slices[: MOST_PANELS - len(panels)]:
        sides = [
            np.flatnonzero(np.isin(subtyping.labels, each)) for each in (split.one, split.other)
        ]
        one, other = (values[side] for side in sides)
        places, axis = np.concatenate(places_between(one, other)), other.mean(0) - one.mean(0)
        title = " to ".join(
            listing((shorten(subtyping.subtypes.names[label], 12) for label in side), 3)
            for side in (split.one, split.other)
        )
        panels.append(_along(subtyping, np.concatenate(sides), places, axis, f"From {title}"))
    return Figure(
        "trends",
        "Patients along continuous trends",
        [[panel] for panel in panels],
        subtype_legend(subtyping.subtypes),
        "Each dot is a patient. Where the heap has no valley, a border between groups is a "
        "convention. The genes named are highest at that end.",
        0.15 + 0.25 * len(panels),
    )


def _along(subtyping: Subtyping, patients: Ints, places: Floats, axis: Floats, title: str) -> Panel:
    """A histogram built of the patients themselves."""
    order = np.argsort(subtyping.labels[patients], kind="stable")
    patients, places = patients[order], places[order]
    bins = np.digitize(places, np.linspace(places.min(), places.max(), BINS))
    heights = np.zeros(len(bins))
    for each in np.unique(bins):
        heights[bins == each] = np.arange((bins == each).sum())
    colours = subtyping.subtypes.colours_of(subtyping.labels[patients])
    names = [subtyping.cohort.samples[patient] for patient in patients]
    genes, ranked = subtyping.prepared.genes, subtyping.prepared.selected[np.argsort(axis)]
    low, high = (
        ", ".join(shorten(genes[gene], 14) for gene in end)
        for end in (ranked[:GENES_NAMED], ranked[::-1][:GENES_NAMED])
    )
    points = Points(bins, heights, colours, size=0.8 * dot_size(len(bins)), names=names)
    x = Axis(f"← {low}  |  {high} →", (0, BINS + 1), ())
    return Panel([points], x, hidden_axis(-1, heights.max() + 1), title)
