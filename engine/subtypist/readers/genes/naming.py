"""Give each feature of a matrix its gene."""

import re
from collections import Counter
from dataclasses import replace

from subtypist.core.notices import Notice, Value, caution
from subtypist.core.words import count, listing
from subtypist.errors import InputError
from subtypist.readers.expression.matrix import Matrix
from subtypist.readers.genes import transcripts
from subtypist.readers.genes.platform import WHERE_TO_GET, Platform, one_gene
from subtypist.readers.genes.symbols import (
    are_entrez,
    are_transcripts,
    id_type,
    is_current,
    is_date,
    symbol_of,
)
from subtypist.settings import AUTO

_CONTROL = re.compile(
    r"AFFX[-_].+"  # Affymetrix
    r"|ERCC[-_.]\d{5}.*|SIRV\d+"  # Spike-ins; ERCC1 and its like are genes.
    r"|\([+-]\).+|(GE_)?(Dark|Bright)Corner\d*|3xSLv1|E1A_r60_.+|ETG\d+_\d+|DCP_\d+_\d+"  # Agilent
    r"|NEGATIVE|BIOTIN|HOUSEKEEPING|LABELING|CY3_HYB|(LOW|HIGH)_STRINGENCY_HYB"  # Illumina
    r"|(CON|REV)__.+"  # MaxQuant
    r"|(?i:(neg(ative)?|pos(itive)?)[ ._-]?(control|ctrl|probe).*)"
)


def _id_type(matrix: Matrix) -> str:
    ids = matrix.ids
    numbers = 2 * sum(map(str.isdigit, ids)) > len(ids)
    if numbers and ("entrez" in matrix.detected.get("gene_column", "").lower() or are_entrez(ids)):
        return "entrez"
    some = ids[:: len(ids) // 500 + 1]
    kind, found = Counter(id_type(each) or "other" for each in some).most_common(1)[0]
    return kind if 2 * found >= len(some) else "other"


def with_genes(matrix: Matrix, platforms: dict[str, Platform], chosen_type: str) -> Matrix:
    """Name each feature's gene, and settle whether they are transcripts, which are to be summed."""
    kind = _id_type(matrix) if chosen_type == AUTO else chosen_type
    platform = {probe: cells for each in platforms.values() for probe, cells in each.items()}
    if platform and are_transcripts(matrix.ids):
        platform = transcripts.in_any_version(platform, matrix.ids)
    listed = sum(each in platform for each in matrix.ids)
    said = {matrix.measured, *(each.measured for each in platforms.values())}
    summed = kind == "other" and chosen_type == AUTO and transcripts.are_sequenced(matrix, said)
    notices = []
    # A platform file meant for one of several matrices must not blank the genes of the others.
    if listed and (kind not in ("symbol", "ensembl") or 2 * listed > len(matrix.ids)):
        genes = [one_gene(platform.get(each, ())) for each in matrix.ids]
        notices += _unlisted_notices(matrix, list(platforms), listed, summed=summed)
    elif platforms and kind not in ("symbol", "ensembl", "entrez"):
        raise InputError(
            listing(platforms),
            f"It lists none of the IDs in {matrix.name} ({listing(matrix.ids, 3)}); its own are "
            f"{listing(platform, 3)}.",
            transcripts.WHERE_TO_GET if summed else WHERE_TO_GET,
        )
    elif chosen_type in ("probe", "other"):
        genes = list(map(one_gene, matrix.hints)) if matrix.hints else matrix.ids
    elif summed and not matrix.hints:
        genes = list(map(transcripts.gene_in_name, matrix.ids))
    else:
        genes = _own_genes(matrix, kind)
    if summed and not any(genes):
        genes, summed = _own_genes(matrix, kind), False
    if not listed and genes == matrix.ids and chosen_type == AUTO and are_transcripts(genes):
        notices.append(caution("transcript ids"))
    if kind == "probe" and not listed and not matrix.hints:
        notices.append(caution("probe ids", file=matrix.name))
    if dates := [gene for gene in genes if is_date(gene)]:
        notices.append(caution("genes as dates", file=matrix.name, dates=dates))
    matrix = replace(matrix, genes=genes, measured="transcripts" if summed else "")
    return _without_controls(matrix).noting(id_type=kind).with_notices(*notices)


def _unlisted_notices(
    matrix: Matrix, annotation: list[str], listed: int, *, summed: bool
) -> list[Notice]:
    total = len(matrix.ids)
    values: dict[str, Value] = {
        "file": matrix.name,
        "annotation": tuple(annotation),
        "listed": listed,
        "total": total,
    }
    if summed and listed < transcripts.USUALLY_LISTED * total:
        return [caution("transcripts not listed", **values)]
    if 2 * listed < total:
        return [caution("probes not listed", **values)]
    return []


def _without_controls(matrix: Matrix) -> Matrix:
    """A control keeps its row, which a saved model may use, but has no gene."""
    controls = {each for each in matrix.ids if _CONTROL.fullmatch(each)}
    if not controls:
        return matrix
    named = zip(matrix.ids, matrix.genes, strict=True)
    genes = ["" if each in controls else gene for each, gene in named]
    return replace(matrix, genes=genes).setting_aside([count(len(controls), "control probe")])


def _own_genes(matrix: Matrix, kind: str) -> list[str]:
    """From the IDs themselves, or else from the file's own columns of symbols."""
    written, hinting = set(matrix.ids), any(map(any, matrix.hints))
    genes = []
    for index, each in enumerate(matrix.ids):
        gene = symbol_of(each, entrez=kind == "entrez")
        if gene is None and hinting:
            hinted = next(filter(None, (one_gene([cell]) for cell in matrix.hints[index])), "")
            gene = hinted if kind in ("probe", "other") else hinted or None
        # A file that has both TP53 and one of its old names means two different genes by them.
        elif kind == "symbol" and gene in written and not is_current(each) and not is_date(each):
            gene = None
        genes.append(each if gene is None else gene)
    return genes
