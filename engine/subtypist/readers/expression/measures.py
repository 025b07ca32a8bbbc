"""Which column to read where a sample has several, and what its name says of the scale."""

import re
from dataclasses import dataclass, replace
from pathlib import PureWindowsPath

import numpy as np

from subtypist.errors import InputError
from subtypist.readers.expression.layout import Layout
from subtypist.readers.expression.matrix import LOG_CEILING, Matrix, largest
from subtypist.readers.expression.measure_names import SCALES, are_one_samples, samples_and_measures
from subtypist.readers.names import choose, plain, sample_name, sample_names
from subtypist.readers.tables.table import Table
from subtypist.settings import AUTO

STAR = "STAR"
STAR_COLUMNS = ["unstranded", "stranded_first", "stranded_second"]
# An unstranded library puts half of its reads on each strand.
STRANDED_SHARE, READS_TO_TELL = 0.8, 1000

# Typical and latest Ct values. A run has 40 cycles, or at most 50.
USUAL_CYCLES, MOST_CYCLES = (18, 40), 50
# Spectronaut numbers the names of its runs.
_RAW_FILE = re.compile(r"(\[\d+\] )?(?P<path>.+)\.(bam|sam|mzml|raw|d|wiff|htrms)", re.IGNORECASE)


@dataclass(frozen=True)
class Measure:
    """`by_program` is true where a program chose the name, which is then sure to be right."""

    name: str = ""
    scale: str = AUTO
    by_program: bool = False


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
    one_sample = are_one_samples(names)
    if one_sample:
        sample = sample_name(table.stream.path)
        columns = {index: (sample, table.header[index]) for index in layout.values}
    elif measures and (len(names) == 1 or len(set(names)) < len(names)):
        columns = {index: (table.header[index], measures[index]) for index in layout.values}
    else:
        columns = samples_and_measures(dict(zip(layout.values, names, strict=True)))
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


def with_failed_wells(matrix: Matrix) -> Matrix:
    """Values beside a word such as "Undetermined" are Ct values, if they lie where those do."""
    present = matrix.values[~np.isnan(matrix.values)]
    early, late = USUAL_CYCLES
    if len(present) and early <= np.median(present) <= late and present.max() <= MOST_CYCLES:
        return replace(matrix, scale="ct")
    return matrix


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


def _without_folders(names: list[str]) -> list[str]:
    """featureCounts and DIA-NN name each sample by the path of its raw data."""
    paths = {name: match["path"] for name in names if (match := _RAW_FILE.fullmatch(name))}
    if 2 * len(paths) <= len(names):
        return names
    shortened = sample_names([PureWindowsPath(path) for path in paths.values()])
    short = list(map(dict(zip(paths, shortened, strict=True)).get, names, names))
    return short if len(set(short)) == len(set(names)) else names
