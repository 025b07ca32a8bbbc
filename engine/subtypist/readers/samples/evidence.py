"""Everything that says what a cohort's samples are: barcodes, clinical columns and IDs."""

from dataclasses import dataclass

from subtypist.readers.expression.matrix import Columns
from subtypist.readers.samples.barcodes import Barcode, barcode
from subtypist.readers.samples.sample_names import tissues_in_names
from subtypist.readers.samples.tissue import GROWN, NOT_TUMOURS, TUMOURS, Tissue
from subtypist.readers.samples.tissue_columns import Topic, tissue_columns, tissues_in_column
from subtypist.readers.vocabulary import names_patients, names_samples

BY_BARCODE, BY_ID = "the barcode", "the ID"


def by_column(column: str) -> str:
    """How a column is named in the reason for leaving a sample out."""
    return f'the column "{column}"'


@dataclass(frozen=True)
class Witness:
    """One source, and the tissue that it gives each sample."""

    source: str
    topic: Topic
    tissues: list[Tissue | None]


@dataclass(frozen=True)
class Finding:
    """A sample is no patient's tumour, according to a source."""

    tissue: Tissue
    source: str


@dataclass(frozen=True)
class Evidence:
    """`barcodes` and `findings` have an item for each sample of the file. `all_grown` is for a
    cohort that a column calls cell lines, xenografts or organoids throughout."""

    samples: list[str]
    columns: Columns
    barcodes: list[Barcode | None]
    witnesses: list[Witness]
    findings: list[Finding | None]
    all_grown: bool


def gather_evidence(samples: list[str], columns: Columns) -> Evidence:
    """Read every source, and settle which samples are not tumours."""
    barcodes = _barcodes(samples, columns)
    coded = [code.tissue if code else None for code in barcodes]
    witnesses = [Witness(BY_BARCODE, Topic.SPECIMEN, coded)]
    throughout = set()
    for column, topic in tissue_columns(columns).items():
        tissues = tissues_in_column(column, columns[column], topic)
        # What a column says alike of every sample sets none apart.
        if len(set(columns[column])) == 1:
            throughout.add(tissues[0])
        else:
            witnesses.append(Witness(by_column(column), topic, tissues))
    witnesses.append(Witness(BY_ID, Topic.NAME, tissues_in_names(samples)))
    findings = [_finding(witnesses, index) for index in range(len(samples))]
    all_grown = not throughout.isdisjoint(GROWN)
    if all_grown:
        findings = [None if each and each.tissue in GROWN else each for each in findings]
    return Evidence(samples, columns, barcodes, witnesses, findings, all_grown)


def _barcodes(samples: list[str], columns: Columns) -> list[Barcode | None]:
    """From the samples' names, or from a sample sheet where files are named by other codes."""
    codes = [barcode(sample) for sample in samples]
    for column, cells in columns.items():
        if names_samples(column) and not names_patients(column):
            codes = [code or barcode(cell) for code, cell in zip(codes, cells, strict=True)]
    return codes


def _finding(witnesses: list[Witness], index: int) -> Finding | None:
    """A barcode settles it. A column of specimens that says tumour outweighs a "normal" elsewhere,
    but a diagnosis does not: normal tissue comes from patients with cancer too."""
    called_tumour = False
    for witness in witnesses:
        tissue = witness.tissues[index]
        of_specimen = witness.topic is Topic.SPECIMEN
        if tissue in TUMOURS and witness.source == BY_BARCODE:
            return None
        if tissue in TUMOURS and of_specimen:
            called_tumour = True
        outweighed = called_tumour and not of_specimen and tissue not in GROWN
        if tissue and tissue in NOT_TUMOURS and not outweighed:
            return Finding(tissue, witness.source)
    return None
