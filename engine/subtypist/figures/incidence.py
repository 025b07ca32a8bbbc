"""Cumulative incidence of competing causes."""

from collections.abc import Sequence

import numpy as np

from subtypist.characterize.competing import Cause
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import p_text
from subtypist.figures.marks import Axis, Figure, Line, Panel, shorten
from subtypist.figures.survival import months_axis
from subtypist.figures.treatment import in_rows


def incidence(
    causes: Sequence[Cause], groups: Subtypes, endpoint: str, optimism: str = ""
) -> Figure:
    """A panel for each cause, all on one scale. Rare ones are left to the table."""
    causes = [cause for cause in causes if not cause.is_rare] or causes
    curves = [curve for cause in causes for curve in cause.curves]
    x = months_axis(max(float(curve.times[-1]) for curve in curves), 6)
    fifths = max(int(np.ceil(5 * max(curve.share[-1] for curve in curves) - 1e-9)), 1)
    step = 0.2 if fifths > 2 else 0.1
    ticks = [(at, f"{at:.0%}") for at in np.arange(0, fifths / 5 + 1e-9, step).tolist()]
    y = Axis("Cumulative incidence", (-0.006 * fifths, 0.208 * fifths), ticks)
    panels = []
    for cause in causes:
        lines = [
            Line(
                np.repeat(each.times, 2)[1:],
                np.repeat(each.share, 2)[:-1],
                groups.colours[each.subtype],
                2,
                groups.names[each.subtype],
            )
            for each in cause.curves
        ]
        title = (
            f"{shorten(cause.name, 24 if len(causes) in (2, 4) else 14)}: p {p_text(cause.gray_p)}"
        )
        panels.append(Panel(lines, x, y, title))
    shown, rows = [each.subtype for each in causes[0].curves], in_rows(panels)
    return Figure(
        "incidence",
        f"{endpoint}, by cause",
        rows,
        [(groups.names[each], groups.colours[each]) for each in shown],
        f"Each p is Gray's test{optimism}. The table has every cause, with 95% confidence limits.",
        aspect=0.22 + 0.33 * len(rows),
    )
