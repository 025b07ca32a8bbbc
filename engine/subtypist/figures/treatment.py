"""Treatment and response by subtype."""

from subtypist.characterize.benefit import Benefit
from subtypist.characterize.response import Response
from subtypist.core.subtypes import GREY, Subtypes
from subtypist.core.words import p_text
from subtypist.figures.forest import ratios_panel
from subtypist.figures.marks import (
    INK,
    Axis,
    Figure,
    Line,
    Mark,
    Panel,
    Points,
    Text,
    named_axis,
    shorten,
)
from subtypist.figures.survival import curves_panel
from subtypist.narrative.treatment import adjustment, arms_text, benefit_basis, side

CONFOUNDED = "Confounded, unless treatment was randomised."
TREATED_COLOUR = "#882255"


def benefit_forest(benefit: Benefit, groups: Subtypes, optimism: str = "") -> Figure:
    """Each subtype's ratio, above that of all patients."""
    rows = []
    for each in (*benefit.within, benefit.overall):
        name, colour = "All patients", INK
        if each.subtype is not None:
            name, colour = shorten(groups.names[each.subtype], 16), groups.colours[each.subtype]
        counts = " vs ".join(f"{arm.events}/{arm.patients}" for arm in (each.treated, each.control))
        rows.append((f"{name} ({counts})", colour, each.ratio))
    key, kind, counted, better = "benefit", "Hazard", "events", "Left"
    if benefit.is_response:
        key, kind, counted, better = "response_benefit", "Odds", "responders", "Right"
    return Figure(
        key,
        f"{benefit.outcome} by {arms_text(benefit.arms)}",
        [[ratios_panel(rows, f"{kind} ratio (95% CI){optimism}")]],
        caption=f"Interaction p {p_text(benefit.interaction_p)}{optimism}; "
        f"{benefit_basis(benefit)}; {adjustment(benefit.covariates)}. Brackets give "
        f"{counted}/patients. {better} of the dashed line favours {side(benefit.arms.yes)}. "
        f"{CONFOUNDED}",
        aspect=min(0.24 + 0.04 * len(rows), 1.25),
    )


def arm_curves(benefit: Benefit, groups: Subtypes) -> Figure:
    """A small Kaplan-Meier plot of the two arms for each subtype, all on one scale."""
    names = tuple(shorten(side(each)) for each in (benefit.arms.no, benefit.arms.yes))
    arms = Subtypes(("control", "treated"), names, (GREY, TREATED_COLOUR))
    shown = [each for each in benefit.within if each.curves]
    whole = curves_panel([curve for each in shown for curve in each.curves], arms, "", plain=True)
    panels = [
        Panel(
            curves_panel(each.curves, arms, "", plain=True).marks,
            whole.x,
            whole.y,
            shorten(groups.names[each.subtype or 0]),
        )
        for each in shown
    ]
    rows = in_rows(panels)
    return Figure(
        "arms",
        f"{benefit.outcome} in each arm of {benefit.arms.column}",
        rows,
        list(zip(arms.names, arms.colours, strict=True)),
        f"The curves are not adjusted for any covariate. {CONFOUNDED}",
        aspect=min(0.15 + 0.28 * len(rows), 1.25),
    )


def response_rates(response: Response, groups: Subtypes, optimism: str = "") -> Figure:
    """Each subtype's share of responders."""
    marks: list[Mark] = []
    for row, rate in enumerate(response.rates):
        (share, low, high), colour = rate.share, groups.colours[rate.subtype]
        marks += [
            Line([low, high], [-row] * 2, colour, name=groups.names[rate.subtype]),
            Points([share], [-row], colour),
            Text(1.03, -row, f"{rate.responders}/{rate.patients} ({share:.0%})", align="left"),
        ]
    ticks = [(each / 4, f"{each / 4:.0%}") for each in range(5)]
    names = named_axis(
        [shorten(groups.names[each.subtype]) for each in response.rates], downward=True
    )
    return Figure(
        "response",
        f"Responders by subtype: {arms_text(response.sides)}",
        [[Panel(marks, Axis("Responders (95% CI)", (-0.02, 1.3), ticks), names)]],
        caption=f"Likelihood-ratio p {p_text(response.p)}{optimism}; "
        f"{adjustment(response.covariates)}. The shares are as observed.",
        aspect=min(0.2 + 0.04 * len(response.rates), 1.25),
    )


def in_rows(panels: list[Panel]) -> list[list[Panel]]:
    """Four make a square. Others stand three abreast or, if there are many, four."""
    width = 2 if len(panels) == 4 else 3 if len(panels) < 7 else 4
    return [panels[start : start + width] for start in range(0, len(panels), width)]
