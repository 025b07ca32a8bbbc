"""A forest plot of the Cox model."""

from collections.abc import Sequence

import numpy as np

from subtypist.characterize.fit import HazardRatio
from subtypist.characterize.regression import Regression
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import count, p_text
from subtypist.figures.marks import (
    INK,
    Axis,
    Figure,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    Text,
    named_axis,
    shorten,
)

WIDEST = np.log2(64)


def forest(model: Regression, groups: Subtypes, endpoint: str, optimism: str = "") -> Figure:
    """A row for each term of the model."""
    rows = []
    for factor in model.factors:
        for term in (factor.adjusted or factor.alone).terms:
            name, colour = f"{shorten(factor.name)}, per unit", INK
            if term.level is not None:
                level, reference = (
                    shorten(model.level_name(factor, each, groups), 16)
                    for each in (term.level, factor.reference)
                )
                name = f"{shorten(factor.name, 16)}: {level} vs {reference}"
                if factor is model.subtype:
                    colour = groups.only([term.level]).colours[0]
            rows.append((name, colour, term.ratio))
    return Figure(
        "forest",
        f"{'Multivariable' if model.covariates else 'Univariate'} Cox model: {endpoint}",
        [[ratios_panel(rows, f"Hazard ratio (95% CI){optimism}")]],
        caption=f"{count(model.patients, 'patient')}, {count(model.events, 'event')}. Right of the "
        "dashed line is worse.",
        aspect=aspect_for(len(rows)),
    )


def aspect_for(rows: int) -> float:
    return min(0.17 + 0.035 * rows, 1.25)


def ratios_panel(rows: Sequence[tuple[str, str, HazardRatio]], label: str) -> Panel:
    """Each row is a name, a colour and a ratio. Intervals are cut at ratios of 1/64 and 64; the
    text beside them is not."""
    logs = np.log2([ratio.estimate for *_, ratio in rows]).clip(-WIDEST, WIDEST).reshape(-1, 3)
    finite = np.r_[-1, 1, logs[~np.isnan(logs)]]
    low, high = np.floor(finite.min()), np.ceil(finite.max())
    marks: list[Mark] = [Rule(0, vertical=True)]
    for row, ((name, colour, ratio), at) in enumerate(zip(rows, logs, strict=True)):
        text = "not estimable"
        if not np.isnan(ratio.p):
            marks += [Line(at[1:], [-row] * 2, colour, name=name), Points(at[:1], [-row], colour)]
            text = "{:.3g} ({:.3g} to {:.3g})".format(*ratio.estimate) + f", p {p_text(ratio.p)}"
        marks.append(Text(high + 0.04 * (high - low), -row, text, align="left"))
    powers = [each for each in np.arange(low, high + 1).tolist() if high - low < 7 or each % 2 == 0]
    ticks = [(each, f"{2**each:g}" if each >= 0 else f"1/{2**-each:g}") for each in powers]
    x = Axis(label, (low - 0.1, high + 0.85 * (high - low)), ticks)
    return Panel(marks, x, named_axis([name for name, *_ in rows], downward=True))
