"""How a panel's accuracy grows with its number of genes."""

import numpy as np

from subtypist.classify import panel as panels
from subtypist.core.subtypes import GREY
from subtypist.figures.colours import ACCENT, ALERT
from subtypist.figures.marks import Axis, Band, Figure, Line, Mark, Panel, Points

# The least gap between two ticks, as a share of the axis.
TICK_ROOM = 0.04


def accuracy_by_size(panel: panels.Panel) -> Figure:
    """Sizes are on a log scale, as the first few genes matter most."""
    x, y, full = np.log2(panel.sizes), 100 * np.array(panel.accuracies), 100 * panel.full_accuracy
    ends, points = (x[0] - 0.15, x[-1] + 0.15), 100 * panels.TOLERANCE
    marks: list[Mark] = [
        Band(ends, [full - points] * 2, [full] * 2, GREY, opacity=0.25),
        Line(ends, [full] * 2, GREY, name="full model"),
        Line(x, y, ACCENT, name="panel"),
        Points(x, y, ACCENT),
        Points([np.log2(panel.size)], [100 * panel.accuracy], ALERT, "ring", size=15),
    ]
    # The largest size is the user's own, and may lie just beside the one before it.
    named = x[-1] - x > TICK_ROOM * np.ptp(ends)
    ticks = [(float(x[at]), str(panel.sizes[at])) for at in (*np.flatnonzero(named), -1)]
    limits = (max(min(y.min(), full) - 5, 0), min(max(y.max(), full) + 5, 101))
    axes = (
        Axis("Genes in the panel", ends, ticks),
        Axis("Cross-validated accuracy, percent", limits),
    )
    caption = (
        "Each patient is called from the panel's genes alone, which were chosen without them. "
        f"The band reaches {points:g} points below the full model."
    )
    if panels.REFERENCE in panel.roles:
        caption += " Sizes include the reference genes."
    legend = [("panel", ACCENT), ("full model", GREY), (f"recommended: {panel.size} genes", ALERT)]
    return Figure("panel", "How many genes?", [[Panel(marks, *axes)]], legend, caption, 0.55)
