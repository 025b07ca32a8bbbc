"""The report's sections on restricted means, competing risks, treatment and response."""

from collections.abc import Iterator

from subtypist.export.report.content import Block, Paragraph, Table
from subtypist.export.tables import Tables
from subtypist.figures.catalogue import Figures
from subtypist.narrative import outcomes, warnings
from subtypist.narrative.wording import sentence
from subtypist.pipeline import Analysis

# For each answer: its figures, and its tables with their titles in the report.
PARTS = {
    "incidence": (("incidence",), {"Incidence": "Cumulative incidence"}),
    "benefit": (("benefit", "arms"), {"Benefit": "Survival by treatment in each subtype"}),
    "response_benefit": (
        ("response_benefit",),
        {"Response benefit": "Response by treatment in each subtype"},
    ),
    "response": (("response",), {"Response": "Response by subtype"}),
}


def sections(analysis: Analysis, found: Tables, figures: Figures) -> dict[str, list[Block]]:
    """By title. One that does not apply is empty."""
    answers = outcomes.answers(analysis.subtyping, analysis.prognosis)

    def part(key: str) -> Iterator[Block]:
        if key in answers:
            drawn, titles = PARTS[key]
            yield Paragraph(" ".join(answers[key]))
            yield from (figures[each]() for each in drawn if each in figures)
            yield from (
                Table.of(text, found[each]) for each, text in titles.items() if each in found
            )

    confounded = [
        Paragraph(sentence(each), "note")
        for each in warnings.of_analysis(analysis)
        if each.kind in ("treatment confounded", "response as treatment", "control guessed")
    ]
    restricted: list[Block] = []
    if "Restricted mean" in found:
        restricted = [
            Paragraph(outcomes.restricted_sentence(analysis.subtyping, analysis.prognosis)),
            Table.of("Restricted mean survival", found["Restricted mean"]),
        ]
    return {
        "Restricted mean survival": restricted,
        "Competing risks": [*part("incidence"), *_by_cause(found)],
        "Who benefits": [*confounded, *part("benefit"), *part("response_benefit")],
        "Response": [*part("response")],
    }


def _by_cause(found: Tables) -> Iterator[Block]:
    """A table for each cause, as one more column would not fit the page."""
    if "Cox by cause" in found:
        for cause, own in found["Cox by cause"].groupby("cause", sort=False):
            yield Table.of(f"Cause-specific Cox models: {cause!s}", own.drop(columns="cause"))
