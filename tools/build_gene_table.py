"""Rebuild the shipped gene table from Bioconductor's org.Hs.eg.db.

apt-get install r-bioc-org.hs.eg.db
python tools/build_gene_table.py [PATH/TO/org.Hs.eg.sqlite]
"""

import gzip
import re
import sqlite3
import sys
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

DEBIAN_DATABASE = "/usr/lib/R/site-library/org.Hs.eg.db/extdata/org.Hs.eg.sqlite"
FOLDER = Path(__file__).resolve().parents[1] / "resources" / "subtypist_resources" / "genes"
# In a table these are far more often a gap or a made-up ID, such as G12, than an old gene name.
NOT_AN_ALIAS = re.compile(r"NA|NAN|NULL|[A-Z]\d+")
CREDIT = """\
The tables in this folder map gene IDs to current human gene symbols. tools/build_gene_table.py
makes them from the Bioconductor package org.Hs.eg.db by Marc Carlson, which is under the Artistic
License 2.0 (https://opensource.org/license/artistic-2-0) and is available from
https://bioconductor.org/packages/org.Hs.eg.db. Its data come from NCBI Gene ({EGSOURCEDATE}) and
Ensembl ({ENSOURCEDATE}).

They differ from the package: only IDs and symbols are kept. Left out are regulatory regions,
aliases of one letter and a number, and aliases and Ensembl IDs that fit several genes equally.
"""


def unambiguous(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """From (ID, symbol) pairs, the IDs that have one symbol only, in upper case."""
    symbols = defaultdict(set)
    for key, symbol in pairs:
        symbols[key.upper()].add(symbol)
    return {key: found.pop() for key, found in symbols.items() if len(found) == 1}


def write(name: str, table: dict[str, str]) -> None:
    """Save a table in order and without a date, so that a rebuild gives the same bytes."""
    pairs = sorted(table.items(), key=lambda pair: pair[::-1])
    lines = [f"{key}\t{symbol}\n" for key, symbol in pairs if len(f"{key} {symbol}".split()) == 2]
    (FOLDER / f"{name}.tsv.gz").write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


def main(path: str = DEBIAN_DATABASE) -> None:
    """Write the shipped tables from the package's SQLite database."""
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:

        def pairs(column: str, table: str) -> list[tuple[str, str]]:
            return database.execute(
                f"SELECT other.{column}, gene_info.symbol FROM {table} AS other "
                "JOIN gene_info USING (_id) JOIN genetype USING (_id) "
                "WHERE gene_type != 'biological-region'"
            ).fetchall()

        FOLDER.mkdir(exist_ok=True)
        aliases = unambiguous(pairs("alias_symbol", "alias"))
        aliases = {
            key: symbol for key, symbol in aliases.items() if not NOT_AN_ALIAS.fullmatch(key)
        }
        current = {symbol.upper(): symbol for symbol, _ in pairs("symbol", "gene_info")}
        write("symbols", aliases | current)
        write("entrez", unambiguous(pairs("gene_id", "genes")))
        # An Ensembl gene is often also linked to a placeholder or a read-through of itself.
        ensembl = pairs("ensembl_id", "ensembl")
        named = [pair for pair in ensembl if not pair[1].startswith("LOC")]
        simple = [pair for pair in named if "-" not in pair[1]]
        write("ensembl", unambiguous(ensembl) | unambiguous(named) | unambiguous(simple))
        dates = dict(database.execute("SELECT name, value FROM metadata"))
    (FOLDER / "CREDIT.txt").write_text(CREDIT.format(**dates), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
