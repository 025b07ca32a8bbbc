"""Methods side by side."""

from collections.abc import Sequence

import numpy as np

from subtypist.core.arrays import Floats
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import p_text
from subtypist.figures.colours import SEQUENTIAL, shade
from subtypist.figures.marks import Figure, Image, Mark, Panel, Text, named_axis
from subtypist.figures.survival import curves_panel
from subtypist.pipeline import Comparison
from subtypist.settings import METHOD_TITLES


def number_grid(
    strength: Floats,
    texts: Sequence[Sequence[str]],
    rows: Sequence[str],
    columns: Sequence[str],
    label: str = "",
) -> Panel:
    """A table of numbers, each shaded by its `strength` from 0 to 1."""
    marks: list[Mark] = [Image(shade(strength, SEQUENTIAL, 0, 1), rows, columns)]
    marks += [
        Text(column, -row, texts[row][column], "#ffffff" if value > 0.6 else "#000000")
        for (row, column), value in np.ndenumerate(strength)
    ]
    return Panel(marks, named_axis(columns, label), named_axis(rows, downward=True))


def survival_grid(comparison: Comparison) -> Figure:
    """The adjusted log-rank p of each method at each k."""
    methods = list(dict.fromkeys(METHOD_TITLES[entry.method] for entry in comparison.entries))
    ks = list(dict.fromkeys(str(entry.k) for entry in comparison.entries))
    p = np.array([entry.adjusted_p for entry in comparison.entries]).reshape(len(methods), len(ks))
    texts = [[f"{each:.2g}" for each in row] for row in p]
    return Figure(
        "methods_survival_p",
        "Log-rank p by method and number of groups, adjusted for all comparisons",
        [[number_grid(-np.log10(p) / 3, texts, methods, ks, "Number of groups")]],
        caption=f"Adjusted by shuffling survival and repeating all {comparison.tests} tests.",
        aspect=0.55,
    )


def curves_by_method(comparison: Comparison, k: int) -> Figure:
    """A small Kaplan-Meier plot for each method."""
    groups = Subtypes.numbered(k)
    panels = [
        curves_panel(
            comparison.curves(entry),
            groups,
            "",
            title=f"{METHOD_TITLES[entry.method].split()[0]}: p {p_text(entry.logrank_p)}",
            plain=True,
        )
        for entry in comparison.at(k)
    ]
    return Figure(
        "methods_survival",
        f"Survival under each method, at k = {k}",
        [panels[start : start + 4] for start in range(0, len(panels), 4)],
        caption="Unadjusted p-values. Colours go by group size, within each method.",
        aspect=0.55,
    )


def agreement_grid(comparison: Comparison, k: int) -> Figure:
    """The adjusted Rand index of each two methods."""
    methods = [METHOD_TITLES[entry.method] for entry in comparison.at(k)]
    agreement = comparison.agreement(k)
    texts = [[f"{each:.2f}" for each in row] for row in agreement]
    return Figure(
        "methods_agreement",
        f"Agreement between methods, at k = {k}",
        [[number_grid(agreement, texts, methods, [name.split()[0] for name in methods])]],
        caption="Adjusted Rand index: 1 for the same groups, 0 for no more agreement than chance.",
        aspect=0.55,
    )
