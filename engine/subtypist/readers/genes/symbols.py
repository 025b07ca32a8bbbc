"""Ensembl IDs, Entrez IDs and old symbols to current symbols, from the shipped table."""

import gzip
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

# Other numbers, such as clone and probe numbers, are Entrez IDs far less often by chance.
ENTREZ_SHARE = 0.9
_ENSEMBL = re.compile(r"(ENSG\d{11})(\.\d+)?([_|].+)?", re.IGNORECASE)
_SYMBOL_AND_ID = re.compile(r"([^|]+)\|(\d+|ENSG[\d.]+)")
_PROBE = re.compile(r".+_[as]t|ILMN_\d+|A_\d+_P\d+|AFFX.+|IMAGE:\d+|Hs\.\d+|cg\d{8}")
_OTHER_FEATURE = re.compile(
    r"ENS[A-Z]*[GT]R?\d+.*|[NX][MR]_\d+.*|hsa-.+|MIMAT\d+|(?i:gene|g)\W?_?\d+"
)
_TRANSCRIPT = re.compile(
    r"ENS[A-Z]*TR?\d{6,}.*|uc\d{3}[a-z]{3}(\.\d+)?|M?STRG\.\d+\.\d+|TCONS_\d+"
    r"|(?P<refseq>[NX][MR]_\d+(\.\d+)?)"
)
# C3 and F5 are genes, but are as likely to be samples.
_SHORT = re.compile(r"[A-FH-Z]\d+")
_DATE = re.compile(
    r"(?P<day>\d\d?)[-. ]+(?P<month>[^\W\d]{3,4})\.?(-\d+)?"
    r"|(?P<month_>[^\W\d]{3})-(?P<day_>\d\d?)"
    r"|(?P<year>\d{4})-(?P<month__>\d\d)-(?P<day__>\d\d)"
)
_MONTHS = {"03": "mar", "mrz": "mar", "mär": "mar", "09": "sep", "12": "dec", "dez": "dec"}
# 1-Mar and 2-Mar are left out: each was either of two genes, such as MARC1 and MARCH1.
_DATED_GENES = {
    **{("mar", day): f"MARCHF{day}" for day in range(3, 12)},
    **{("sep", day): f"SEPTIN{day}" for day in (*range(1, 13), 14)},
    ("sep", 15): "SELENOF",
    ("dec", 1): "DELEC1",
}


@cache
def _table(name: str) -> dict[str, str]:
    packed = (files("subtypist_resources") / "genes" / f"{name}.tsv.gz").read_bytes()
    cells = gzip.decompress(packed).decode().split()
    return dict(zip(cells[::2], cells[1::2], strict=True))


def current_symbols(ids: Sequence[str]) -> list[str]:
    """Each ID's current symbol, or the ID itself where it has none."""
    entrez = are_entrez(ids)
    return [symbol_of(each, entrez=entrez) or each for each in ids]


def symbol_of(gene: str, *, entrez: bool) -> str | None:
    if gene.isdigit():
        return _table("entrez").get(gene) if entrez else None
    if match := _ENSEMBL.fullmatch(gene):
        return _table("ensembl").get(match[1].upper())
    if match := _SYMBOL_AND_ID.fullmatch(gene):
        return symbol_of(match[2], entrez=True) or symbol_of(match[1], entrez=False)
    return _table("symbols").get(gene.upper()) or _from_date(gene)


def are_entrez(ids: Sequence[str]) -> bool:
    numbers = [each for each in ids if each.isdigit()]
    if 2 * len(numbers) <= len(ids):
        return False
    known = _table("entrez")
    return sum(each in known for each in numbers) >= ENTREZ_SHARE * len(numbers)


def is_current(gene: str) -> bool:
    return _table("symbols").get(gene.upper(), "").upper() == gene.upper() != ""


def is_date(gene: str) -> bool:
    return bool(_DATE.fullmatch(gene)) and _month_and_day(gene)[0] in ("mar", "sep", "dec")


def id_type(gene: str) -> str:
    """Blank for an ID of no known kind. Old symbols do not count: many look like sample names."""
    if _ENSEMBL.fullmatch(gene):
        return "ensembl"
    if _PROBE.fullmatch(gene):
        return "probe"
    if _SYMBOL_AND_ID.fullmatch(gene) or is_current(gene):
        return "symbol"
    return "other" if _OTHER_FEATURE.fullmatch(gene) else ""


def feature_share(ids: Sequence[str]) -> float:
    """How many of some IDs are recognisably genes or probes."""
    some = ids[:: len(ids) // 200 + 1]
    return sum(bool(id_type(each)) and not _SHORT.fullmatch(each) for each in some) / max(
        len(some), 1
    )


def are_transcripts(ids: Sequence[str], *, refseq: bool = True) -> bool:
    """Whether most are accessions of transcripts, counting RefSeq's or not."""
    some = ids[:: len(ids) // 200 + 1]
    matches = filter(None, map(_TRANSCRIPT.fullmatch, some))
    return 2 * sum(refseq or not match["refseq"] for match in matches) > len(some)


def _from_date(gene: str) -> str | None:
    """The symbol that a spreadsheet turned into this date."""
    return _DATED_GENES.get(_month_and_day(gene))


def _month_and_day(gene: str) -> tuple[str, int]:
    match = _DATE.fullmatch(gene)
    if not match:
        return "", 0
    parts = {name.rstrip("_"): text for name, text in match.groupdict().items() if text}
    month, day = parts["month"].lower()[:3], int(parts["day"])
    # SEPT7 also becomes the first of September 2007, which could as well be SEPT1.
    if day == 1 and 2002 <= int(parts.get("year", 0)) <= 2015:
        day = 0
    return _MONTHS.get(month, month), day
