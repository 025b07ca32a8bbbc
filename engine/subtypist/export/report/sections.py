"""An analysis as a report, in the order that the REMARK guidelines lead reviewers to expect."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pandas as pd

from subtypist import __version__
from subtypist.core.words import listing
from subtypist.export import biology_tables, tables
from subtypist.export.report import methods
from subtypist.export.report.content import Block, Paragraph, Report, Section, Table
from subtypist.figures import catalogue
from subtypist.pipeline import Analysis, explanation, findings

TOP_SETS = 5
TOP_MARKERS = 15
SURVIVAL_TABLES = {
    "Survival": "Survival by subtype",
    "Pairwise": "Each pair of subtypes",
    "Against the rest": "Each subtype against the rest",
}
COX_TABLES = {
    "Cox": "Univariate and multivariable Cox models",
    "Added value": "What subtype adds",
    "Cox checks": "Missing values and proportional hazards",
}
VALIDATION_TABLES = ("Shares", "Survival", "Hazard ratios", "Known labels", "Replication survival")


def compose(analysis: Analysis, tried: Sequence[str] = ()) -> Report:
    """`tried` lists the study's other analyses; this one is always listed."""
    found = tables.of_prognosis(analysis.subtyping, analysis.prognosis)
    figures = catalogue.of_prognosis(analysis.subtyping, analysis.prognosis)
    parts: dict[str, Iterable[Block]] = {
        "Summary": _summary(analysis),
        "Patients": _patients(analysis),
        "Preprocessing": _preprocessing(analysis),
        "Evidence for subtypes": _evidence(analysis),
        "Survival": _survival(analysis, found, figures),
        "Cox models": _cox(analysis, found, figures),
        "Biology": _biology(analysis),
        "Validation": _validation(analysis),
        "Warnings": _items(warnings(analysis) or ["None."]),
        "Analyses tried": _items(dict.fromkeys([*tried, *explanation.attempts(analysis)])),
        "Methods": _methods(analysis),
    }
    sections = [
        Section(title, [each for each in blocks if not isinstance(each, Paragraph) or each.text])
        for title, blocks in parts.items()
    ]
    cohort = analysis.subtyping.cohort
    notice = f"Subtypist {__version__}. For research use only."
    notice += " These data are simulated, not real patients." * cohort.simulated
    return Report(f"Subtypes of {cohort.name}", notice, [each for each in sections if each.blocks])


def warnings(analysis: Analysis) -> list[str]:
    others = (
        f"Validation cohort {number}: {text}"
        for number, each in enumerate(analysis.validations, start=1)
        for text in each.warnings
    )
    return [*explanation.all_warnings(analysis), *others]


def _items(texts: Iterable[str]) -> list[Block]:
    return [Paragraph(text, "item") for text in texts if text]


def _drawn(figures: catalogue.Figures, *titles: str) -> list[Block]:
    return [figures[title]() for title in titles or figures if title in figures]


def _survival_sentence(analysis: Analysis) -> str:
    subtyping = analysis.subtyping
    if analysis.prognosis:
        return explanation.prognosis_headline(analysis.prognosis, subtyping)
    return findings.survival_sentence(subtyping.survival, subtyping.adjusted_p)


def _summary(analysis: Analysis) -> Iterator[Block]:
    subtyping, prognosis, biology = analysis.subtyping, analysis.prognosis, analysis.biology
    sizes = zip(subtyping.subtypes.names, np.bincount(subtyping.labels), strict=False)
    yield Paragraph(findings.headline(subtyping), "lead")
    yield from _items(
        [
            f"Patients in each group: {listing((f'{name} ({n})' for name, n in sizes), 40)}.",
            _survival_sentence(analysis),
            explanation.added_value(prognosis, subtyping) if prognosis else "",
            explanation.top_pathways(biology, subtyping.subtypes) if biology else "",
            *(f"{each.cohort.name}: {each.headline}" for each in analysis.validations),
            "No independent cohort has confirmed these results." * (not analysis.validations),
            f"Warnings to read, below: {len(warnings(analysis))}." * bool(warnings(analysis)),
        ]
    )


def _patients(analysis: Analysis) -> Iterator[Block]:
    subtyping, biology = analysis.subtyping, analysis.biology
    yield Table.of("Patient flow", tables.patient_flow(subtyping.cohort))
    if biology and biology.clinical:
        table = biology_tables.characteristics(biology.clinical, subtyping)
        table["variable"] = table["variable"].mask(table["variable"].duplicated(), "")
        yield Table.of("Clinical characteristics by subtype", table)


def _preprocessing(analysis: Analysis) -> Iterator[Block]:
    steps = tables.preprocessing(analysis.subtyping.discovery.prepared)
    yield Table.of("Steps, in order", steps.drop(columns="removed"))


def _evidence(analysis: Analysis) -> Iterator[Block]:
    subtyping = analysis.subtyping
    yield Paragraph(f"{findings.headline(subtyping)} {findings.explanation(subtyping)}")
    yield from _drawn(catalogue.of_subtypes(subtyping), "Patients")
    yield from _drawn(catalogue.of_evidence(subtyping), "Consensus", "How many", "σ tuning")
    if subtyping.discovery.evidence:
        yield Table.of("Each number of groups", tables.number_of_subtypes(subtyping))
    yield Table.of("Separation of each pair (descriptive)", tables.pairs(analysis))
    if analysis.comparison:
        yield Paragraph(analysis.comparison.headline)
        yield from _drawn(catalogue.of_comparison(analysis.comparison, subtyping.k))


def _survival(
    analysis: Analysis, found: tables.Tables, figures: catalogue.Figures
) -> Iterator[Block]:
    yield Paragraph(_survival_sentence(analysis))
    yield Paragraph(findings.OPTIMISTIC * (analysis.subtyping.adjusted_p is not None), "note")
    yield from _drawn(figures, "Kaplan-Meier")
    yield from (Table.of(text, found[key]) for key, text in SURVIVAL_TABLES.items() if key in found)


def _cox(analysis: Analysis, found: tables.Tables, figures: catalogue.Figures) -> Iterator[Block]:
    if analysis.prognosis:
        yield Paragraph(explanation.added_value(analysis.prognosis, analysis.subtyping))
    yield from (Table.of(text, found[key]) for key, text in COX_TABLES.items() if key in found)
    yield from _drawn(figures, "Forest")


def _biology(analysis: Analysis) -> Iterator[Block]:
    subtyping, biology, subtypes = analysis.subtyping, analysis.biology, analysis.subtyping.subtypes
    if biology is None:
        return
    figures, markers = catalogue.of_biology(subtyping, biology), biology.markers
    yield Paragraph(explanation.biology_headline(biology, subtypes))
    yield Paragraph(explanation.caveat(subtyping), "note")
    genes, rows = subtyping.discovery.prepared.genes, []
    for subtype, name in enumerate(subtypes.names):
        top = markers.strongest(subtype)[: min(TOP_MARKERS, markers.raised(subtype))]
        most = ", ".join(genes[gene] for gene in top)
        rows.append((name, markers.raised(subtype), markers.lowered(subtype), most))
    columns = ["subtype", "raised", "lowered", "most_raised"]
    yield Table.of("Markers against the rest", pd.DataFrame(rows, columns=columns))
    yield from _drawn(figures, "Heatmap", "Volcano", "Pathways", "Running score")
    yield Paragraph(biology.refusal, "note")
    if biology.enrichment:
        sets = biology_tables.gene_sets(biology.enrichment, markers, subtyping, TOP_SETS)
        sets["gene_set"] = sets["gene_set"].map(explanation.set_title)
        sets["leading_edge"] = [listing(each.split(", "), 4) for each in sets["leading_edge"]]
        yield Table.of("The gene sets most raised in each subtype", sets)
    yield from _drawn(figures, "Gene", "Signatures")
    yield Paragraph(explanation.agreement_sentence(biology, subtypes))
    yield from _drawn(figures, "Known labels")


def _validation(analysis: Analysis) -> Iterator[Block]:
    if not analysis.validations:
        yield Paragraph("No validation cohort was given.")
        yield Paragraph(analysis.model.description if analysis.model else "")
    for prefix, each in analysis.numbered_validations:
        yield Paragraph(f"{each.cohort.name}: {each.headline}", "lead")
        yield Paragraph(each.classification.basis if each.classification else each.refusal)
        figures = catalogue.of_validation(analysis.subtyping, each, prefix)
        yield from _drawn(figures, "Kaplan-Meier", "Signature", "Replication")
        found = tables.of_validation(analysis.subtyping, each)
        yield from (Table.of(title, found[title]) for title in VALIDATION_TABLES if title in found)


def _methods(analysis: Analysis) -> Iterator[Block]:
    text = methods.paragraph(analysis)
    yield Paragraph(text)
    yield Table.of("Settings", methods.settings(analysis))
    if len(inputs := methods.checksums(analysis)):
        yield Table.of("Input files", inputs)
    yield Table("References", ["Cited as", "Source"], methods.references(text))
