"""The user's platform file: which gene each probe or transcript belongs to."""

import re
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from subtypist.core.progress import QUIET, Progress
from subtypist.errors import InputError
from subtypist.readers.genes.symbols import are_transcripts, feature_share, id_type, symbol_of
from subtypist.readers.names import plain
from subtypist.readers.tables.cells import is_missing, tidy
from subtypist.readers.tables.streams import Stream
from subtypist.readers.tables.table import Table, open_table, sheets_to_try
from subtypist.readers.vocabulary import (
    names_entrez,
    names_features,
    names_genes,
    names_probes,
    names_symbols,
    names_transcripts,
)

WHERE_TO_GET = (
    "Download the platform's table from its GPL page at GEO (ncbi.nlm.nih.gov/geo), or a CHIP "
    "file from MSigDB, and add it as the annotation."
)
_GENE_IDS = ("symbol", "ensembl")
_GTF_TRANSCRIPT = re.compile(r'transcript_id "([^"]+)"')
_GTF_FIELD = re.compile(r'(gene_id|gene_name) "([^"]+)"')


def one_gene(cells: Iterable[str]) -> str:
    """The gene that a probe's annotations name; blank if they name none or several."""
    genes = set()
    for cell in cells:
        for entry in cell.split("///"):
            # Affymetrix's gene_assignment reads: accession // symbol // title.
            names = entry.split("//")[1] if "//" in entry else entry
            for name in map(str.strip, re.split("[,;]", names)):
                if not is_missing(name):
                    genes.add(symbol_of(name, entrez=True) or name)
    return genes.pop() if len(genes) == 1 else ""


class Platform(dict[str, list[str]]):
    """Each probe's or transcript's annotations, of which it may have several.

    `measured` is "probes" or "transcripts" where the file says which it lists.
    """

    measured = ""


def read_platform(path: Path, progress: Progress = QUIET) -> Platform:
    """A GPL table, a CHIP file, a table of transcripts and their genes, or a GTF file."""
    if ".gtf" in map(str.lower, path.suffixes):
        return _read_gtf(path, progress)
    platform = Platform()
    with open_table(path, sheets_to_try(path, "", "")[0], progress) as table:
        header, keys = table.header, _key_columns(table)
        gene = _gene_column(table, keys[0])
        # Many genes have an Ensembl ID but no symbol.
        spare = keys[1] if len(keys) > 1 else gene
        named = any(map(names_features, header)) or plain(header[keys[0]]) in ("", "id")
        for row in chain([] if named else [header], table.text_rows(ragged=True)):
            for key in keys:
                platform.setdefault(tidy(row[key]), []).append(tidy(row[gene]) or tidy(row[spare]))
        if table.format == "GEO platform" or names_probes(header[keys[0]]):
            platform.measured = "probes"
        elif names_transcripts(header[keys[0]]):
            platform.measured = "transcripts"
    return platform


def _read_gtf(path: Path, progress: Progress) -> Platform:
    platform = Platform()
    platform.measured = "transcripts"
    stream = Stream(path, progress)
    for line in stream.lines():
        transcript = _GTF_TRANSCRIPT.search(line)
        if transcript and transcript[1] not in platform:
            fields = dict(_GTF_FIELD.findall(line))
            gene_id = fields.get("gene_id", "")
            gene = symbol_of(gene_id, entrez=False) or fields.get("gene_name", gene_id)
            platform[transcript[1]] = platform[gene_id] = [gene]
    if not platform:
        fix = "Use the GTF file that the reads were counted against."
        raise InputError(stream.name, "No line has a transcript_id.", fix)
    return platform


def _key_columns(table: Table) -> list[int]:
    """The column of probes or transcripts; then the first column, if that holds their genes."""
    for index, name in enumerate(table.header):
        if re.fullmatch("id|idref|probe.*|.*probe", plain(name)):
            return [index]
    title, first = table.header[0], table.column(0)
    are_genes = names_genes(title) or 2 * sum(id_type(c) in _GENE_IDS for c in first) > len(first)
    for index, name in enumerate(table.header):
        if are_genes and (names_transcripts(name) or are_transcripts(table.column(index))):
            return [index, 0]
        if names_transcripts(name) and not title and all(map(str.isdigit, first)):
            return [index]
    return [0]


def _gene_column(table: Table, key: int) -> int:
    header = table.header
    others = [index for index in range(len(header)) if index != key]
    others = [index for index in others if not are_transcripts(table.column(index))] or others
    for candidates in (
        [i for i in others if names_symbols(header[i]) and "symbol" in plain(header[i])],
        [i for i in others if names_symbols(header[i])],
        [i for i in others if names_entrez(header[i])],
        [i for i in others if feature_share(table.column(i)) > 0.3],
        others if len(others) == 1 else [],
    ):
        if candidates:
            return candidates[0]
    raise InputError(
        table.name,
        "It has no column of gene symbols.",
        "Use a GPL table, a CHIP file, or two columns: probe and symbol.",
        place=table.place(table.header_line),
    )
