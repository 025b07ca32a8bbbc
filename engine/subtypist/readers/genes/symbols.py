"""Ensembl IDs, Entrez IDs and old symbols to current symbols, from the shipped table."""

import gzip
import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

# Other numbers, such as clone and probe numbers, are Entrez IDs far less often by chance.
ENTREZ_SHARE = 0.9
_ENSEMBL = re.compile(r"(ENSG\d{11})(\.\d+)?([_|].+)?", re.IGNORECASE)
# TP53|7157, TP53 (7157), or with a TaqMan assay: TP53-Hs01034249_m1.
_SYMBOL_AND_ID = re.compile(
    r"(?P<symbol>[^|]+)\|(?P<id>\d+|ENSG[\d.]+)(_calculated)?"
    r"|(?P<symbol_>\S+) \((?P<id_>\d+|ENSG[\d.]+)\)"
    r"|(?P<symbol__>.+)[-_ ]Hs\d{8}_\w\w"
)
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
    """The current symbol, or None. A number is looked up only if it is an `entrez` ID."""
    if gene.isdigit():
        return _table("entrez").get(gene) if entrez else None
    if match := _ENSEMBL.fullmatch(gene):
        return _table("ensembl").get(match[1].upper())
    if match := _SYMBOL_AND_ID.fullmatch(gene):
        return _from_symbol_and_id(_parts(match), bracketed=gene.endswith(")"))
    return _table("symbols").get(gene.upper()) or _from_date(gene)


def are_entrez(ids: Sequence[str]) -> bool:
    """Whether most are numbers, and nearly all of those are Entrez IDs."""
    numbers = [each for each in ids if each.isdigit()]
    if 2 * len(numbers) <= len(ids):
        return False
    known = _table("entrez")
    return sum(each in known for each in numbers) >= ENTREZ_SHARE * len(numbers)


def is_current(gene: str) -> bool:
    """Whether it is a current symbol, in any letter case."""
    return _table("symbols").get(gene.upper(), "").upper() == gene.upper() != ""


def is_date(gene: str) -> bool:
    """Whether it is a date that a spreadsheet could have made of a symbol."""
    return bool(_DATE.fullmatch(gene)) and _month_and_day(gene)[0] in ("mar", "sep", "dec")


def id_type(gene: str) -> str:
    """Blank for an ID of no known kind. Old symbols do not count: many look like sample names."""
    if _ENSEMBL.fullmatch(gene):
        return "ensembl"
    if _PROBE.fullmatch(gene):
        return "probe"
    with_id = _SYMBOL_AND_ID.fullmatch(gene)
    if is_current(gene) or (with_id and ("|" in gene or is_current(_parts(with_id)["symbol"]))):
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


def _parts(match: re.Match[str]) -> dict[str, str]:
    """The groups that matched. Underscores only keep the alternatives' names apart."""
    return {name.rstrip("_"): text for name, text in match.groupdict().items() if text}


def _from_symbol_and_id(parts: dict[str, str], *, bracketed: bool) -> str | None:
    by_symbol = symbol_of(parts["symbol"], entrez=False)
    # A number in brackets may only count the repeats of a name.
    if bracketed and (by_symbol or parts["id"].isdigit()):
        return by_symbol
    return symbol_of(parts.get("id", ""), entrez=True) or by_symbol


def _from_date(gene: str) -> str | None:
    """The symbol that a spreadsheet turned into this date."""
    return _DATED_GENES.get(_month_and_day(gene))


def _month_and_day(gene: str) -> tuple[str, int]:
    match = _DATE.fullmatch(gene)
    if not match:
        return "", 0
    parts = _parts(match)
    month, day = parts["month"].lower()[:3], int(parts["day"])
    # SEPT7 also becomes the first of September 2007, which could as well be SEPT1.
    if day == 1 and 2002 <= int(parts.get("year", 0)) <= 2015:
        day = 0
    return _MONTHS.get(month, month), day
