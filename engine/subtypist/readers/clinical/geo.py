"""What GEO says about samples, as columns."""

import re
from collections import defaultdict
from itertools import count

from subtypist.readers.expression.matrix import Columns
from subtypist.readers.names import unique
from subtypist.readers.survival.headings import SURVIVAL, title_of
from subtypist.readers.tables.cells import tidy
from subtypist.readers.tables.shape import split
from subtypist.readers.tables.table import Table

_CHARACTERISTICS = re.compile(r"(!?Sample_)?characteristics[_.]ch(\d).*", re.IGNORECASE)
# A colon in brackets belongs to the key's legend.
_PAIR = re.compile(r"((?:\([^()]*\)|\[[^\[\]]*\]|[^:])*+):\s*(.*)")
_LETTER = re.compile(r"[^\W\d_]")
_NEXT_PAIR = re.compile(r";\s*(?=[^\W\d_](?:\([^()]*\)|[^:;()])*:)")
# The ending of the column for a further value of one key. The two are compared when joined.
REPEATED_KEY = re.compile(r" \(value \d+\)$")
# The other fields are protocols and addresses, the same for every sample.
_KEPT_FIELDS = re.compile("title|geo_accession|source_name|characteristics|description|platform_id")


def described_samples(table: Table, samples: list[str]) -> Columns:
    """The columns that a series matrix or a data set gives for the samples of its table."""
    if table.format == "GEO data set":
        return _subsets(table.notes, samples)
    fields = series_fields(table)
    rows = {sample: row for row, sample in enumerate(fields.get("geo_accession", []))}
    return {
        name: [cells[rows[sample]] if sample in rows else "" for sample in samples]
        for name, cells in by_key(fields).items()
    }


def series_fields(table: Table) -> Columns:
    """The `!Sample_` lines above a series matrix, as columns."""
    lines = [line for line in table.notes if line.lstrip('"').startswith("!Sample_")]
    rows = [[tidy(cell) for cell in split(line, table.separator)] for line in lines]
    rows = [row for row in rows if _KEPT_FIELDS.search(row[0])]
    width = max(map(len, rows), default=0)
    names = unique([row[0].removeprefix("!Sample_") for row in rows])
    return {
        name: row[1:] + [""] * (width - len(row)) for name, row in zip(names, rows, strict=True)
    }


def by_key(columns: Columns) -> Columns:
    """Turn `key: value` characteristics into one column a key.

    A sample that lacks one has its later ones moved up, so position means nothing.
    """
    result = {name: cells for name, cells in columns.items() if not _CHARACTERISTICS.match(name)}
    found: dict[str, list[tuple[int, str]]] = defaultdict(list)
    for name, cells in columns.items():
        if match := _CHARACTERISTICS.match(name):
            for row, cell in enumerate(cells):
                for key, value in _pairs(cell, name):
                    channel = " (ch2)" if match[2] == "2" and key != name else ""
                    found[key + channel].append((row, value))
    rows = max(map(len, columns.values()), default=0)
    keyed: Columns = {}
    spellings = {name.casefold(): f"{name} (characteristic)" for name in result}
    for outer, values in found.items():
        for key, row, value in _unnested(outer, values):
            _put(keyed, spellings.setdefault(key.casefold(), key), value, row, rows)
    return result | keyed


def _put(columns: Columns, key: str, value: str, row: int, rows: int) -> None:
    for number in count(1):
        name = key if number == 1 else f"{key} (value {number})"
        if name not in columns:
            columns[name] = [""] * rows
        if not value:
            return
        if columns[name][row] in ("", value):
            columns[name][row] = value
            return


def _pair(text: str) -> tuple[str, str] | None:
    match = _PAIR.fullmatch(text)
    return (match[1].strip(), match[2]) if match and _LETTER.search(match[1]) else None


def _pairs(cell: str, column: str) -> list[tuple[str, str]]:
    """Older series pack several pairs into one cell."""
    pair = _pair(cell)
    if not pair:
        return [(column, cell)] if cell else []
    value, *more = _NEXT_PAIR.split(pair[1])
    return [(pair[0], value), *(each for text in more for each in _pairs(text, column))]


def _unnested(key: str, values: list[tuple[int, str]]) -> list[tuple[str, int, str]]:
    """In "Details: os months: 1" the outer key only gathers others. In "arm: A: placebo", where
    each sample has one value and they begin differently, it is the real one."""
    inner = [(pair[0], row, pair[1]) for row, value in values if (pair := _pair(value))]
    gathers = len({row for row, _ in values}) < len(values) or len({k for k, *_ in inner}) == 1
    if not gathers or 2 * len(inner) <= len(values):
        return [(key, row, value) for row, value in values]
    prefix = "" if title_of(key) == SURVIVAL else f"{key} "
    loose = [(key, row, value) for row, value in values if not _pair(value)]
    return [(prefix + name, row, value) for name, row, value in inner] + loose


def _subsets(notes: list[str], samples: list[str]) -> Columns:
    columns: Columns = {}
    for section in "\n".join(notes).split("^SUBSET")[1:]:
        subset = dict(re.findall(r"!subset_(\w+) = (.*)", section))
        members = set(subset.get("sample_id", "").strip().split(","))
        key, value = subset.get("type", "subset").strip(), subset.get("description", "").strip()
        for row, sample in enumerate(samples):
            if sample in members:
                _put(columns, key, value, row, len(samples))
    return columns
