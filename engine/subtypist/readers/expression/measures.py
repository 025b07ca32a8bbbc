"""Which column to read where a sample has several, and what its name says of the scale."""

import re
from dataclasses import dataclass, replace
from pathlib import PureWindowsPath

import numpy as np

from subtypist.errors import InputError
from subtypist.readers.expression.layout import Layout
from subtypist.readers.expression.matrix import LOG_CEILING, Matrix, largest
from subtypist.readers.names import choose, plain, sample_name, sample_names, words_of
from subtypist.readers.tables.table import Table
from subtypist.settings import AUTO

STAR = "STAR"
STAR_COLUMNS = ["unstranded", "stranded_first", "stranded_second"]
# An unstranded library puts half of its reads on each strand.
STRANDED_SHARE, READS_TO_TELL = 0.8, 1000

# Each measure's scale, the first choice first. Intensities often keep their name when logged.
SCALES = {
    "unstranded": "counts",
    "avgsignal": AUTO,
    "lfqintensity": AUTO,
    "normalizedcount": "linear",
    "normalizedcounts": "linear",
    "readspermillionmirnamapped": "linear",
    "scaledestimate": "fractions",
    "tpm": "linear",
    "rpkm": "linear",
    "fpkm": "linear",
    "cpm": "linear",
    "expectedcount": "counts",
    "numreads": "counts",
    "estcounts": "counts",
    "rawcount": "counts",
    "rawcounts": "counts",
    "readcount": "counts",
    "readcounts": "counts",
    "counts": "counts",
    "count": "counts",
    "value": AUTO,
    "strandedfirst": "counts",
    "strandedsecond": "counts",
    "tpmunstranded": "linear",
    "fpkmunstranded": "linear",
    "fpkmuqunstranded": "linear",
}
# Words in the names of the other numbers that a quantifier gives for its one sample.
_BESIDE_A_MEASURE = re.compile(r"counts?|tpm|fpkm|cov(erage)?|pct|exons|reference|id|code|reads")
_BY_PROGRAM = r"avg[ ._]signal|lfq[ ._]intensity|ibaq"
_MEASURE = (
    rf"{_BY_PROGRAM}|(?:(?:raw|read|expected|est|normali[sz]ed)[ ._]?)?counts?"
    r"|[fr]pkm|[tc]pm|numreads|intensity|signal"
)
_AFFIXED = (
    re.compile(rf"(?P<sample>.+?)[ ._:-]+(?P<measure>{_MEASURE})", re.IGNORECASE),
    re.compile(rf"(?P<measure>{_MEASURE})[ ._:-]+(?P<sample>.+)", re.IGNORECASE),
)


@dataclass(frozen=True)
class Measure:
    """`by_program` is true where a program chose the name, which is then sure to be right."""

    name: str = ""
    scale: str = AUTO
    by_program: bool = False


def measures_many_samples(header: list[str]) -> bool:
    """Whether the columns are named as GenomeStudio and MaxQuant name them."""
    return len(re.findall(_BY_PROGRAM, "\t".join(header), re.IGNORECASE)) > 1


def measures_one_sample(header: list[str]) -> bool:
    """Whether it names several measures and no sample, as a quantifier's files do."""
    return sum(plain(name) in SCALES for name in header) > 1


def one_measure(
    table: Table, layout: Layout, measures: list[str], chosen: str
) -> tuple[Layout, list[str], Measure]:
    """Keep one column for each sample. Also gives the samples' names and the measure read.

    `measures` is the table's second header row, if it has one.
    """
    names = [table.header[index] for index in layout.values]
    if table.format == STAR and not chosen:
        # The strand can be chosen only once the counts are read.
        return layout, [sample_name(table.stream.path)] * len(names), Measure(STAR, "counts", True)
    one_sample = _is_one_sample(names)
    if one_sample:
        sample = sample_name(table.stream.path)
        columns = {index: (sample, table.header[index]) for index in layout.values}
    elif measures and (len(names) == 1 or len(set(names)) < len(names)):
        columns = {index: (table.header[index], measures[index]) for index in layout.values}
    else:
        columns = _samples_and_measures(dict(zip(layout.values, names, strict=True)))
    if not columns:
        counted = table.format == "featureCounts"
        return layout, _without_folders(names), Measure("", "counts") if counted else Measure()
    measure = _choose(table, list(dict.fromkeys(each for _, each in columns.values())), chosen)
    kept = {index: sample for index, (sample, each) in columns.items() if each == measure}
    others = [index for index in layout.values if index not in columns]
    layout = replace(layout, values=list(kept), annotation=sorted(layout.annotation + others))
    scale, by_program = SCALES.get(plain(measure), AUTO), one_sample and len(names) > 1
    return layout, _without_folders(list(kept.values())), Measure(measure, scale, by_program)


def with_measure(matrix: Matrix, measure: Measure) -> Matrix:
    """Settle the scale, unless the values were logged or centred after they got their name."""
    name = measure.name
    if name == STAR:
        strand = _strand(*np.nansum(matrix.values[1:], axis=1))
        matrix, name = matrix.with_samples([strand]), STAR_COLUMNS[strand]
    if measure.scale != AUTO and not (matrix.values < 0).any():
        whole = bool((matrix.values[0] % 1 == 0).all())
        if measure.by_program or whole or largest(matrix.values) > LOG_CEILING:
            matrix = replace(matrix, scale=measure.scale)
    return matrix.noting(value_column=name)


def _strand(first: float, second: float) -> int:
    """The position among STAR's columns of the counts that suit the library."""
    if first + second < READS_TO_TELL or max(first, second) < STRANDED_SHARE * (first + second):
        return 0
    return 1 if first > second else 2


def _choose(table: Table, offered: list[str], chosen: str) -> str:
    if len(offered) == 1:
        return offered[0]
    if chosen:
        return choose(chosen, offered, table.name, "value column", "value_column")
    for measure in SCALES:
        for name in offered:
            if plain(name) == measure:
                return name
    problem = f"Each sample has several columns: {', '.join(offered)}."
    raise InputError(table.name, problem, "Choose the one to read.", setting="value_column")


def _is_one_sample(names: list[str]) -> bool:
    others = [name for name in names if plain(name) not in SCALES]
    if len(others) == len(names) or any(re.search(r"\d", name) for name in others):
        return False
    if measures_one_sample(names) and 2 * len(others) <= len(names):
        return True
    return all(any(map(_BESIDE_A_MEASURE.fullmatch, words_of(name))) for name in others)


def _samples_and_measures(names: dict[int, str]) -> dict[int, tuple[str, str]]:
    """The columns named like S1_count, S1.AVG_Signal or LFQ intensity S1, if the samples are."""
    columns = {}
    for index, name in names.items():
        if match := _AFFIXED[0].fullmatch(name) or _AFFIXED[1].fullmatch(name):
            columns[index] = match["sample"], match["measure"]
    spellings = {plain(measure): measure for _, measure in columns.values()}
    columns = {index: (sample, spellings[plain(m)]) for index, (sample, m) in columns.items()}
    samples = {sample for sample, _ in columns.values()}
    if len(samples) == len(columns) and len(spellings) > 1:
        return {}
    if len(columns) == len(names) or measures_many_samples(list(names.values())):
        return columns
    return columns if len(columns) >= 2 * len(samples) > 2 else {}


def _without_folders(names: list[str]) -> list[str]:
    """featureCounts names each sample by the path of its alignments."""
    if not all(name.lower().endswith((".bam", ".sam")) for name in names):
        return names
    short = sample_names([PureWindowsPath(name) for name in names])
    return short if len(set(short)) == len(set(names)) else names
