"""Rebuild the shipped gene sets from the R package msigdbr 7.5.1. Needs Rscript.

micromamba create -p ENV --no-deps -c conda-forge r-msigdbr=7.5.1
python tools/build_gene_sets.py ENV/lib/R/library/msigdbr
"""

import gzip
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

from subtypist.readers.genes.symbols import symbol_of

FOLDER = Path(__file__).resolve().parents[1] / "resources" / "subtypist_resources" / "gene_sets"
# KEGG and BioCarta are in the package too, but under terms that forbid passing them on.
COLLECTIONS = ("hallmark", "reactome")
EXTRACT = """
invisible(lazyLoad(file.path(commandArgs(TRUE)[1], "R", "sysdata")))
sets <- subset(as.data.frame(msigdbr_genesets), gs_cat == "H" | gs_subcat == "CP:REACTOME")
members <- merge(merge(sets, msigdbr_geneset_genes), msigdbr_genes)
columns <- c("gs_name", "gs_id", "human_entrez_gene", "human_gene_symbol")
write.table(members[columns], sep = ",", quote = FALSE, row.names = FALSE, col.names = FALSE)
"""
CREDIT = """\
The gene sets in this folder are the Hallmark and Reactome collections of the Molecular Signatures
Database (MSigDB) 7.5.1, https://www.gsea-msigdb.org, copyright Broad Institute, Inc., Massachusetts
Institute of Technology, and Regents of the University of California. They are used under the
Creative Commons Attribution 4.0 licence (https://creativecommons.org/licenses/by/4.0/). The
Reactome sets derive from the Reactome pathway database, https://reactome.org.

tools/build_gene_sets.py extracts them from the R package msigdbr 7.5.1 by Igor Dolgalev.
They differ from the original in one way: genes carry the symbols of Subtypist's own gene table.
"""


def main(package: str) -> None:
    """Write each collection as a GMT file, from the folder of the installed R package."""
    rows = subprocess.run(
        ["Rscript", "-e", EXTRACT, package], check=True, capture_output=True, text=True
    ).stdout
    sets: dict[tuple[str, str], set[str]] = defaultdict(set)
    for row in rows.splitlines():
        name, identifier, entrez, symbol = row.split(",")
        sets[name, identifier].add(symbol_of(entrez, entrez=True) or symbol)
    FOLDER.mkdir(exist_ok=True)
    for collection in COLLECTIONS:
        lines = [
            "\t".join([name, identifier, *sorted(genes)]) + "\n"
            for (name, identifier), genes in sorted(sets.items())
            if name.startswith(collection.upper())
        ]
        packed = gzip.compress("".join(lines).encode(), mtime=0)
        (FOLDER / f"{collection}.gmt.gz").write_bytes(packed)
        print(f"{collection}: {len(lines)} sets")
    (FOLDER / "CREDIT.txt").write_text(CREDIT, encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
