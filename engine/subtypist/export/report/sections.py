"""An analysis as a report, in the order that the REMARK guidelines lead reviewers to expect."""

from collections.abc import Iterable, Iterator, Sequence

import pandas as pd

from subtypist.core.words import listing
from subtypist.export import biology_tables, provenance, tables
from subtypist.export.panel_tables import of_panel
from subtypist.export.report import outcome_sections
from subtypist.export.report.content import Block, Paragraph, Report, Section, Table
from subtypist.figures import catalogue
from subtypist.narrative import methods, overview, warnings
from subtypist.narrative.biology import agreement_sentence, biology_headline, caveat, set_title
from subtypist.narrative.calls import calls_basis, describe_model
from subtypist.narrative.panel import panel_headline
from subtypist.narrative.subtypes import comparison_headline, explanation, headline
from subtypist.narrative.survival import added_value, survival_headline
from subtypist.narrative.validation import overall, validation_detail, validation_headline
from subtypist.narrative.wording import sentence
from subtypist.pipeline import Analysis

TOP_SETS = 5
TOP_MARKERS = 15
TREE_TABLES = {"Each subtype": "Each subtype", "Splits": "Each split of the tree"}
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
VALIDATION_TABLES = (
    *("Shares", "Likeness", "Survival", "Hazard ratios", "Cox"),
    *("Known labels", "Cross table", "Replication survival"),
)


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
        **outcome_sections.sections(analysis, found, figures),
        "Biology": _biology(analysis),
        "Validation": _validation(analysis),
        "Gene panel": _panel(analysis),
        "Warnings": _items(overview.all_warnings(analysis) or ["None."]),
        "Analyses tried": _items(dict.fromkeys([*tried, *overview.attempts(analysis)])),
        "Methods": _methods(analysis),
    }
    sections = [
        Section(title, [each for each in blocks if not isinstance(each, Paragraph) or each.text])
        for title, blocks in parts.items()
    ]
    cohort = analysis.subtyping.cohort
    versions = " and ".join(dict.fromkeys(each.version for each in analysis.software))
    notice = f"Subtypist {versions}. For research use only."
    if cohort.simulated:
        notice += " These data are simulated, not real patients."
    return Report(f"Subtypes of {cohort.name}", notice, [each for each in sections if each.blocks])


def _items(texts: Iterable[str]) -> list[Block]:
    return [Paragraph(text, "item") for text in texts if text]


def _drawn(figures: catalogue.Figures, *keys: str) -> list[Block]:
    return [figures[key]() for key in keys or figures if key in figures]


def _summary(analysis: Analysis) -> Iterator[Block]:
    yield Paragraph(overall(analysis), "lead")
    yield Paragraph(headline(analysis.subtyping), "lead")
    yield from _items(overview.summary_points(analysis))


def _patients(analysis: Analysis) -> Iterator[Block]:
    subtyping, biology = analysis.subtyping, analysis.biology
    yield Table.of("Patient flow", tables.patient_flow(subtyping.cohort))
    if biology and biology.clinical:
        table = biology_tables.characteristics(biology.clinical, subtyping)
        table["variable"] = table["variable"].mask(table["variable"].duplicated(), "")
        yield Table.of("Clinical characteristics by subtype", table)


def _preprocessing(analysis: Analysis) -> Iterator[Block]:
    steps = tables.preprocessing(analysis.subtyping.prepared)
    yield Table.of("Steps, in order", steps.drop(columns="removed"))


def _evidence(analysis: Analysis) -> Iterator[Block]:
    subtyping = analysis.subtyping
    yield Paragraph(f"{headline(subtyping)} {explanation(subtyping)}")
    found = tables.of_subtypes(analysis)
    yield from _drawn(catalogue.of_tree(subtyping))
    yield from (Table.of(text, found[key]) for key, text in TREE_TABLES.items() if key in found)
    yield from _drawn(catalogue.of_subtypes(subtyping), "patients")
    yield from _drawn(
        catalogue.of_evidence(subtyping), "consensus_matrix", "number_of_subtypes", "sigma_tuning"
    )
    if subtyping.evidence:
        yield Table.of("Each number of groups", found["Number of subtypes"])
    yield Table.of("Separation of each pair (descriptive)", found["Pairs"])
    if analysis.comparison:
        yield Paragraph(comparison_headline(analysis.comparison))
        yield from _drawn(catalogue.of_comparison(analysis.comparison, subtyping.level))


def _survival(
    analysis: Analysis, found: tables.Tables, figures: catalogue.Figures
) -> Iterator[Block]:
    yield Paragraph(survival_headline(analysis.subtyping, analysis.prognosis))
    for notice in warnings.of_search(analysis.subtyping):
        yield Paragraph(sentence(notice), "note")
    yield from _drawn(figures, "survival")
    yield from (Table.of(text, found[key]) for key, text in SURVIVAL_TABLES.items() if key in found)


def _cox(analysis: Analysis, found: tables.Tables, figures: catalogue.Figures) -> Iterator[Block]:
    yield Paragraph(added_value(analysis.subtyping, analysis.prognosis))
    yield from (Table.of(text, found[key]) for key, text in COX_TABLES.items() if key in found)
    yield from _drawn(figures, "forest")


def _biology(analysis: Analysis) -> Iterator[Block]:
    subtyping, biology, subtypes = analysis.subtyping, analysis.biology, analysis.subtyping.subtypes
    if biology is None:
        return
    figures, markers = catalogue.of_biology(subtyping, biology), biology.markers
    yield Paragraph(biology_headline(biology, subtypes))
    yield Paragraph(caveat(subtyping), "note")
    genes, rows = subtyping.prepared.genes, []
    for subtype, name in enumerate(subtypes.names):
        top = markers.strongest(subtype)[: min(TOP_MARKERS, markers.raised(subtype))]
        most = ", ".join(genes[gene] for gene in top)
        rows.append((name, markers.raised(subtype), markers.lowered(subtype), most))
    columns = ["subtype", "raised", "lowered", "most_raised"]
    yield Table.of("Markers against the rest", pd.DataFrame(rows, columns=columns))
    yield from _drawn(figures, "marker_heatmap", "volcano", "pathways", "running_scores")
    if biology.refusal:
        yield Paragraph(sentence(biology.refusal), "note")
    if biology.enrichment:
        sets = biology_tables.gene_sets(biology.enrichment, markers, subtyping, TOP_SETS)
        sets["gene_set"] = sets["gene_set"].map(set_title)
        sets["leading_edge"] = [listing(each.split(", "), 4) for each in sets["leading_edge"]]
        yield Table.of("The gene sets most raised in each subtype", sets)
    yield from _drawn(figures, "gene", "signatures")
    if len(tests := biology_tables.signature_tests(biology.scores, subtypes)):
        yield Table.of("Signatures in each subtype against the rest (descriptive)", tests)
    yield Paragraph(agreement_sentence(biology, subtypes))
    yield from _drawn(figures, "known_labels")


def _validation(analysis: Analysis) -> Iterator[Block]:
    if not analysis.validations:
        yield Paragraph("No validation cohort was given.")
        yield Paragraph(describe_model(analysis.model) if analysis.model else "")
    if len(analysis.validations) > 1:
        yield Paragraph(overall(analysis), "lead")
        yield from _drawn(catalogue.of_validations(analysis))
        yield from (Table.of(*each) for each in tables.of_validations(analysis).items())
    for prefix, each in analysis.numbered_validations:
        named = "" if each.biology else f"{each.cohort.name}: "
        yield Paragraph(named + validation_headline(each), "lead")
        yield Paragraph(validation_detail(each, analysis.subtyping.subtypes))
        if each.classification:
            yield Paragraph(calls_basis(each.classification.calls))
        else:
            yield from (Paragraph(sentence(notice)) for notice in each.notices)
        figures = catalogue.of_validation(analysis.subtyping, each, prefix)
        yield from _drawn(figures, "survival", "signature", "replication")
        found = tables.of_validation(analysis.subtyping, each)
        yield from (Table.of(title, found[title]) for title in VALIDATION_TABLES if title in found)


def _panel(analysis: Analysis) -> Iterator[Block]:
    if panel := analysis.lab_panel:
        yield Paragraph(panel_headline(panel))
        yield from _drawn(catalogue.of_panel(panel))
        yield Table.of("The genes to measure", of_panel(panel)["Panel"])


def _methods(analysis: Analysis) -> Iterator[Block]:
    text = methods.paragraph(analysis)
    yield Paragraph(text)
    yield Table.of("Settings", provenance.settings(analysis))
    if len(inputs := provenance.checksums(analysis)):
        yield Table.of("Input files", inputs)
    yield Table("References", ["Cited as", "Source"], methods.references(text))
