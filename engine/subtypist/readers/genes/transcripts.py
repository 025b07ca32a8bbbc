"""Sum the transcripts of a gene, whose reads they share. Probes each measure the whole gene."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from subtypist.core.arrays import Floats
from subtypist.errors import InputError
from subtypist.readers.expression.matrix import LOG_CEILING, Matrix, largest
from subtypist.readers.genes.symbols import are_transcripts, symbol_of
from subtypist.settings import AUTO

WHERE_TO_GET = (
    "Add a table of transcripts and their genes (tx2gene), or the GTF file that the reads were "
    "counted against, as the annotation."
)
USUALLY_LISTED = 0.95
# Sequencing leaves many transcripts without a read, whereas every probe has some signal.
ZEROS_OF_SEQUENCING = 0.02
_ENSEMBL_GENE = re.compile(r"ENS[A-Z]*G\d")
_ACCESSION = re.compile(r"ENS[A-Z]*\d+|[NX][MR]_\d+|uc\d{3}[a-z]{3}")


def are_sequenced(matrix: Matrix, said: set[str]) -> bool:
    """Whether the features are sequenced transcripts. `said` is what the files call them.

    Arrays often name their probes after RefSeq transcripts, so those IDs alone do not show it.
    """
    if matrix.scale != AUTO and matrix.measured != "probes":
        return not _ENSEMBL_GENE.match(matrix.ids[0])
    if "probes" in said:
        return False
    if "transcripts" in said or are_transcripts(matrix.ids, refseq=False):
        return True
    return are_transcripts(matrix.ids) and (matrix.values[:10] == 0).mean() > ZEROS_OF_SEQUENCING


def in_any_version(platform: dict[str, list[str]], ids: Sequence[str]) -> dict[str, list[str]]:
    """The platform's entries for these transcripts, whichever versions either side gives."""
    bare = {_accession(key): cells for key, cells in platform.items()}
    found = {each: platform.get(each) or bare.get(_accession(each)) for each in ids}
    return {each: cells for each, cells in found.items() if cells} or platform


def _accession(transcript: str) -> str:
    match = _ACCESSION.match(transcript)
    return match[0] if match else transcript


def gene_in_name(transcript: str) -> str:
    """GENCODE's names hold the gene's ID and, four fields later, its symbol. Blank for others."""
    fields = transcript.split("|")
    if len(fields) < 2 or not _ENSEMBL_GENE.match(fields[1]):
        return ""
    return symbol_of(fields[1], entrez=False) or fields[5 if len(fields) > 5 else 1]


def summed_to_genes(matrix: Matrix, chosen_scale: str) -> Matrix:
    """One feature for each gene, if the features are transcripts. Those of no gene are left out."""
    if matrix.measured != "transcripts":
        return matrix
    genes = list(dict.fromkeys(filter(None, matrix.genes)))
    position = {gene: index for index, gene in enumerate(genes)}
    rows = np.flatnonzero([bool(gene) for gene in matrix.genes])
    columns = np.array([position[gene] for gene in matrix.genes if gene], dtype=int)

    scale = matrix.scale if chosen_scale == AUTO else chosen_scale
    if len(genes) < len(rows) and (scale == "z" or _are_centred(matrix.values)):
        raise InputError(
            matrix.name,
            "Its transcripts are centred or standardised, so they cannot be summed to genes.",
            'Use the values from before, or set the ID type to "probe" to let one transcript stand '
            "for each gene.",
            setting="id_type",
        )
    logged = scale == "log" or (scale == AUTO and _are_logged(matrix.values))
    offset = _pseudocount(matrix.values) if logged else 0.0
    sums = np.empty((len(matrix.samples), len(genes)), matrix.values.dtype)
    for sample, values in zip(sums, matrix.values, strict=True):
        linear = np.exp2(values[rows]) - offset if logged else values[rows]
        total = np.bincount(columns, np.nan_to_num(linear))
        measured = np.bincount(columns, ~np.isnan(linear)) > 0
        total = np.where(measured, total, np.nan)
        sample[:] = np.log2(total + offset) if logged else total

    how = f"{len(rows):,} of {len(matrix.ids):,} summed to {len(genes):,} genes"
    if logged:
        how += ", after undoing log2"
    return replace(matrix, ids=genes, genes=genes, hints=[], values=sums).noting(transcripts=how)


def _are_logged(values: Floats) -> bool:
    are_fractions = not (values < 0).any() and np.nansum(values, axis=1).max() < 1.05
    are_whole = not np.nan_to_num(values[0] % 1).any()
    return largest(values) < LOG_CEILING and not are_fractions and not are_whole


def _are_centred(values: Floats) -> bool:
    """Whether nearly every transcript that varies has values on both sides of zero."""
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    straddling = ((low < 0) & (high > 0)).sum() > 0.9 * (low < high).sum()
    return bool(straddling) and not _pseudocount(values)


def _pseudocount(logs: Floats) -> float:
    """What was added before logging: transcripts without reads pile up on its logarithm."""
    lowest = float(np.nanmin(logs))
    piled = (logs == lowest).sum() > max(1, ZEROS_OF_SEQUENCING * logs.size)
    return 2**lowest if lowest == 0 or (piled and lowest < 0) else 0.0
