"""Kaplan-Meier plots."""

from collections.abc import Sequence

import numpy as np

from subtypist.characterize.survival import Curve, SurvivalResult
from subtypist.core.arrays import Floats
from subtypist.core.subtypes import Subtypes
from subtypist.figures.marks import (
    Axis,
    Band,
    Figure,
    Line,
    Mark,
    Panel,
    Points,
    Text,
    hidden_axis,
    named_axis,
    shorten,
)
from subtypist.narrative.survival import TUNING, logrank_text

TICK_STEPS = (1, 2, 3, 6, 12, 24, 36, 60, 120)


def kaplan_meier(
    result: SurvivalResult,
    subtypes: Subtypes,
    cohort_name: str,
    *,
    adjusted_p: float | None = None,
    optimism: str = "",
    search: str = TUNING,
) -> Figure:
    """Curves with confidence bands, above the numbers at risk. `optimism` follows the p-value."""
    plot = curves_panel(result.curves, subtypes, result.endpoint)
    names = [subtypes.names[curve.subtype] for curve in result.curves]
    colours = [subtypes.colours[curve.subtype] for curve in result.curves]
    numbers = [
        Text(months, -row, str(curve.at_risk(months)))
        for row, curve in enumerate(result.curves)
        for months, _ in plot.x.ticks or ()
    ]
    assert plot.x.limits
    at_risk = Panel(
        numbers,
        hidden_axis(*plot.x.limits),
        named_axis([shorten(each) for each in names], downward=True),
        title="Number at risk",
        height=0.07 * len(names) + 0.06,
        linked=True,
    )
    test = logrank_text(result, adjusted_p, search) + optimism
    return Figure(
        "survival",
        f"{result.endpoint}: {cohort_name}",
        [[plot], [at_risk]],
        list(zip(names, colours, strict=True)),
        f"{test[0].upper()}{test[1:]}. Bands are 95% confidence limits; ticks are "
        "censored patients.",
        aspect=0.68 + 0.03 * len(names),
    )


def curves_panel(
    curves: Sequence[Curve], subtypes: Subtypes, label: str, *, title: str = "", plain: bool = False
) -> Panel:
    """A `plain` panel is a small one, without bands or censor marks."""
    marks: list[Mark] = []
    for curve in curves:
        colour, times = subtypes.colours[curve.subtype], np.repeat(curve.times, 2)[1:]
        if not plain:
            defined = ~np.isnan(_held(curve.low))
            low, high = _held(curve.low)[defined], _held(curve.high)[defined]
            marks.append(Band(times[defined], low, high, colour, 0.14 if len(curves) < 6 else 0.07))
            heights = curve.survival[curve.step(curve.censored)]
            marks.append(Points(curve.censored, heights, colour, "tick"))
        marks.append(Line(times, _held(curve.survival), colour, 2, subtypes.names[curve.subtype]))
    end = max((float(curve.times[-1]) for curve in curves), default=0)
    shares = [(share, f"{share:.0%}") for share in np.linspace(0, 1, 3 if plain else 6).tolist()]
    return Panel(
        marks, months_axis(end, 4 if plain else 9), Axis(label, (-0.03, 1.04), shares), title
    )


def months_axis(end: float, most: int) -> Axis:
    """From 0 to the `end`, in at `most` so many round steps."""
    end = max(end, 1.0)
    step = next(
        (each for each in TICK_STEPS if end / each <= most), 120 * np.ceil(end / 120 / most)
    )
    months = [(float(at), f"{at:g}") for at in np.arange(0, end + 1e-9, step)]
    return Axis("Months", (-0.04 * end, 1.04 * end), months)


def _held(values: Floats) -> Floats:
    """Each value held until the next time, which makes steps."""
    return np.repeat(values, 2)[:-1]
