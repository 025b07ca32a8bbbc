"""Files and data frames to cohorts. docs/input-files.md describes the formats and rules."""

from subtypist.readers.assemble import load, load_frames
from subtypist.readers.describe import inspect_file, preview
from subtypist.readers.genes.sets import read_gene_list, read_gene_sets
from subtypist.readers.genes.symbols import current_symbols
from subtypist.readers.kinds import kind_of
from subtypist.readers.tables.sheets import sheet_names

__all__ = [
    "current_symbols",
    "inspect_file",
    "kind_of",
    "load",
    "load_frames",
    "preview",
    "read_gene_list",
    "read_gene_sets",
    "sheet_names",
]
