"""The evidence for each number of subtypes, and CSISCN's search for σ."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from subtypist.cluster.contract import Clustering, Partition, SigmaSearch
from subtypist.cluster.evidence.gap import Gap
from subtypist.cluster.held_out import ALL_PATIENTS, EACH_SUBTYPE
from subtypist.core.arrays import Floats
from subtypist.core.subtypes import Subtypes
from subtypist.figures.colours import ACCENT, ALERT, SEQUENTIAL, rgb, shade, subtype_legend
from subtypist.figures.marks import (
    Axis,
    Band,
    Bars,
    Figure,
    Image,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    hidden_axis,
    named_axis,
)


def _by_k(ks: tuple[int, ...], values: ArrayLike, label: str, k: int, *extra: Mark) -> Panel:
    x = Axis("Number of groups", (ks[0] - 0.5, ks[-1] + 0.5), [(each, str(each)) for each in ks])
    marks = [
        *extra,
        Rule(k, vertical=True),
        Line(ks, values, ACCENT, name=label),
        Points(ks, values, ACCENT),
    ]
    return Panel(marks, x, title=label)


def criteria(clustering: Clustering, silhouette: dict[int, float], k: int) -> Figure:
    """Each criterion by k, with this `k` marked."""
    ks = tuple(clustering.partitions)
    summaries = [partition.consensus for partition in clustering.partitions.values()]
    panels = [
        _by_k(ks, list(silhouette.values()), "Silhouette", k),
        _by_k(ks, [each.pac for each in summaries], "Ambiguous pairs, PAC", k),
        _by_k(ks, [each.cophenetic for each in summaries], "Cophenetic correlation", k),
        _by_k(ks, clustering.delta_area(), "Gain in area under CDF", k),
    ]
    if comebacks := clustering.comebacks():
        overall = [each.overall for each in comebacks]
        weakest = [each.each.min() for each in comebacks]
        panels[:0] = [
            _by_k(ks, overall, "Patients who come back", k, Rule(ALL_PATIENTS)),
            _by_k(ks, weakest, "Those of the weakest group", k, Rule(EACH_SUBTYPE)),
        ]
    rows = [panels[: len(panels) // 2], panels[len(panels) // 2 :]]
    caption = (
        "The upright line marks the number shown. Survival plays no part in choosing it. Higher is "
        "better, but for PAC."
    )
    return Figure("number_of_subtypes", "How many groups?", rows, (), caption, 0.6)


def gap_plot(gap: Gap, k: int) -> Figure:
    """The gap statistic by k, with this `k` marked."""
    errors = Bars(gap.ks, gap.gap - gap.error, gap.gap + gap.error, ACCENT, width=0.03)
    caption = "How much tighter the groups are than in evenly spread data, with standard errors."
    return Figure(
        "gap", "Gap statistic", [[_by_k(gap.ks, gap.gap, "Gap", k, errors)]], (), caption, 0.55
    )


def consensus_cdf(clustering: Clustering) -> Figure:
    """The distribution of consensus values, in one curve for each k."""
    palette = Subtypes.named([f"k = {k}" for k in clustering.partitions])
    lines = [
        Line(np.linspace(0.005, 0.995, 100), partition.consensus.cdf, colour, name=name)
        for partition, (name, colour) in zip(
            clustering.partitions.values(), subtype_legend(palette), strict=True
        )
    ]
    x, y = Axis("Consensus", (0, 1)), Axis("Share of patient pairs at or below", (0, 1.02))
    caption = "A flat middle means that two patients are almost always together, or almost never."
    return Figure(
        "consensus_cdf", "Consensus CDF", [[Panel(lines, x, y)]], subtype_legend(palette), caption
    )


def consensus_matrix(partition: Partition, subtypes: Subtypes) -> Figure:
    """The consensus of each two patients, under a strip of their subtypes."""
    summary = partition.consensus
    end = len(summary.matrix) - 0.5
    strip = Image(rgb(subtypes.colours_of(summary.matrix_labels))[None])
    matrix = Image(shade(summary.matrix, SEQUENTIAL, 0, 1), values=summary.matrix)
    across, down = hidden_axis(-0.5, end, "Patients"), hidden_axis(-end, 0.5, "Patients")
    return Figure(
        "consensus_matrix",
        f"How often two patients were grouped together, at k = {len(subtypes)}",
        [
            [Panel([strip], hidden_axis(-0.5, end), hidden_axis(-0.5, 0.5), height=0.04)],
            [Panel([matrix], across, down, linked=True)],
        ],
        [*subtype_legend(subtypes), ("never", SEQUENTIAL[0]), ("always", SEQUENTIAL[-1])],
        "Stable groups are dark squares on a clean ground.",
        aspect=0.95,
    )


def flow(clustering: Clustering, subtypes: Subtypes) -> Figure:
    """Each patient keeps the colour of their subtype at the k shown."""
    ks, shown = tuple(clustering.partitions), clustering.partitions[len(subtypes)].labels
    n = len(shown)
    heights: list[Floats] = []
    places = shown.astype(float)
    for partition in clustering.partitions.values():
        # Groups are stacked by where their patients were, so that few ribbons cross.
        sizes = np.bincount(partition.labels)
        rank = np.argsort(np.argsort(np.bincount(partition.labels, places) / sizes))[
            partition.labels
        ]
        places = np.argsort(np.lexsort((places, shown, rank))).astype(float)
        heights.append(places + (rank + 0.5) * 0.25 * n / len(sizes))
    marks: list[Mark] = []
    along = np.linspace(0, 1, 12)
    ease = (1 - np.cos(np.pi * along)) / 2
    for index, (left, right) in enumerate(pairwise(heights)):
        routes = np.c_[
            shown,
            clustering.partitions[ks[index]].labels,
            clustering.partitions[ks[index + 1]].labels,
        ]
        for route in np.unique(routes, axis=0):
            members = (routes == route).all(axis=1)
            middle = np.median(left[members]) * (1 - ease) + np.median(right[members]) * ease
            half, colour = members.sum() / 2, subtypes.colours[route[0]]
            marks.append(
                Band(index + 0.06 + 0.88 * along, middle - half, middle + half, colour, 0.55)
            )
    for index, (height, partition) in enumerate(
        zip(heights, clustering.partitions.values(), strict=True)
    ):
        groups = [height[partition.labels == group] for group in np.unique(partition.labels)]
        spans = np.array([(group.min() - 0.5, group.max() + 0.5) for group in groups])
        marks.append(Bars([index] * len(spans), spans[:, 0], spans[:, 1], "#666666", width=0.12))
    return Figure(
        "patient_flow_by_k",
        "How patients move as the number of groups grows",
        [[Panel(marks, named_axis(ks, "Number of groups"), hidden_axis(-0.02 * n, 1.27 * n))]],
        subtype_legend(subtypes),
        "Grey bars are groups. A real subtype splits cleanly; arbitrary groups trade patients.",
    )


def sigma_tuning(search: SigmaSearch, k: int, *, relative: bool) -> Figure:
    """Each candidate's score by σ, with the chosen one ringed."""
    sigmas, places = np.unique(search.sigmas, return_inverse=True)
    scores = -np.log10(search.scores.clip(1e-300)) if search.by_survival else search.scores
    each = len(places) // len(sigmas)
    x = places + (np.arange(len(places)) % each - (each - 1) / 2) * 0.4 / each
    marks = [
        Points(x, scores, ACCENT),
        Points([x[search.chosen]], [scores[search.chosen]], ALERT, "ring", 16),
    ]
    names = [
        f"{sigma:g} (collapsed)" if sigma in search.collapsed else f"{sigma:g}" for sigma in sigmas
    ]
    label = (
        "−log10 of the unadjusted log-rank p" if search.by_survival else "Agreement between runs"
    )
    caption = (
        "The best of several p-values flatters, so the reported p is adjusted for this search."
        if search.by_survival
        else "Without enough survival data, σ is the one whose runs agree best."
    )
    x_axis = named_axis(names, "σ, in median distances between patients" if relative else "σ")
    return Figure(
        "sigma_tuning",
        f"Tuning σ at k = {k}",
        [
            [
                Panel(
                    marks,
                    x_axis,
                    Axis(label, (0, 1.12 * max(float(np.nan_to_num(scores).max()), 1))),
                )
            ]
        ],
        [("a candidate clustering", ACCENT), ("chosen", ALERT)],
        caption,
        aspect=0.55,
    )
