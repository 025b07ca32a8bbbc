"""Notice when groups of patients follow something technical rather than biology."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from subtypist.core.arrays import Flags, Floats, Ints, some_columns
from subtypist.core.cohort import SOURCE_COLUMN, Cohort
from subtypist.preprocess.batches import FEWEST_IN_A_BATCH
from subtypist.preprocess.levelling import FEWEST_IN_A_PANEL, patient_offsets, well_measured
from subtypist.preprocess.transform import Transform

# The share of a measure's variation that the groups must account for.
FOLLOWS = 0.5
# Subtypes can differ a little in any total. These differences between groups are too large for
# that: in log2 units of signal, as a share of the genes, and in standard errors over the genes.
SIGNAL_APART, SHARE_APART, ERRORS_APART = 0.5, 0.05, 6
# Whole words of a column's name, run together or not.
_TECHNICAL = re.compile(
    r"""\b(
    \w*batch\w* | plate | run | lane | flow.?cell | chip | slide | sentrix | cartridge | pool
    | platform | instrument | machine | sequencer | scanner | kit | lot | operator | technician
    | lab(oratory)? | cent(re|er) | institut(e|ion) | hospital | tss | data.?set
    | (source|collection|study|recruit\w*|enrol\w*|clinical|trial).?site
    | (scan|hyb\w*|seq\w*|extraction|processing|prep\w*|array|experiment|assay).?(date|day|round)
    | date.of.(scan|hyb|seq|extraction|processing)\w*
    | (library|lib|rna|extraction|seq\w*).?(prep\w*|protocol|method|type|layout|strategy|input)
    | preservation | fixation | ffpe | storage | strandedness
    | rine? | rqn | dv.?200 | rna.?(quality|integrity|conc\w*)
    | binding.?density | code.?set | fovs?
    | (library|lib).?size | (seq\w*|read).?depth | reads | (mapping|duplication|alignment).?rate
    )\b
    | ^(site|study|cohort|series|set|source|protocol|array|depth)(.(id|name|code|no|number))?$
    """,
    re.VERBOSE,
)
# Results of a hospital's laboratory, and stays there, describe the patient.
_OF_THE_PATIENT = re.compile(r"\b(stay|days|results?|values?|germinal|cell.of.origin|count)\b")


@dataclass(frozen=True, eq=False)
class Measure:
    """Something technical about each patient: numbers, or codes of `categories`. NaN is unknown.

    `kind` is "signal", "detected", "missing" or "column". Groups whose means are less than
    `least_difference` apart do not count as following it.
    """

    kind: str
    values: Floats
    column: str = ""
    categories: bool = False
    least_difference: float = 0.0


@dataclass(frozen=True)
class Artefact:
    """A measure that all the groups follow, or that sets one `group` apart from the rest."""

    kind: str
    column: str
    group: int | None


def technical_measures(cohort: Cohort, transform: Transform, batch: str) -> list[Measure]:
    """From the values as they were in the file, and from clinical columns with technical names."""
    columns = (
        _of_column(name, cohort.clinical[name])
        for name in cohort.clinical.columns
        if name.casefold() in (batch.casefold(), SOURCE_COLUMN) or is_technical(name)
    )
    return [*filter(None, columns), *_of_values(cohort, transform)]


def is_technical(column: str) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column)
    words = re.sub(r"[\W_]+", " ", spaced).casefold().removesuffix(" ch1").strip()
    return bool(_TECHNICAL.search(words)) and not _OF_THE_PATIENT.search(words)


def find_artefacts(labels: Ints, measures: list[Measure]) -> list[Artefact]:
    """The measures that these groups follow."""
    k = int(labels.max()) + 1
    found = []
    for measure in measures:
        if _follows(labels, measure):
            found.append(Artefact(measure.kind, measure.column, None))
        elif apart := [each for each in range(k) if _follows(labels == each, measure)]:
            found.append(Artefact(measure.kind, measure.column, apart[0]))
    return found


def _of_values(cohort: Cohort, transform: Transform) -> Iterator[Measure]:
    values = transform.unnormalised().apply(some_columns(cohort.expression.values))
    missing = np.isnan(values)
    yield _total("missing", missing, missing.mean(axis=1), SHARE_APART)
    if values.shape[1] < FEWEST_IN_A_PANEL:
        return
    undetected = values == np.fmin.reduce(values, axis=1, keepdims=True)
    reliable = values[:, well_measured(undetected | missing)]
    yield _total("signal", reliable, patient_offsets(reliable)[:, 0], SIGNAL_APART)
    yield _total("detected", undetected, undetected.mean(axis=1), SHARE_APART)


def _total(kind: str, cells: Floats | Flags, totals: Floats, least_difference: float) -> Measure:
    """The fewer the genes, the further a subtype's own markers can move its total."""
    spread = np.sqrt(np.ma.masked_invalid(cells - totals[:, None]).var(axis=0).mean())
    by_markers = float(ERRORS_APART * spread / np.sqrt(cells.shape[1]))
    return Measure(kind, totals, least_difference=max(least_difference, by_markers))


def _of_column(name: str, entries: "pd.Series[str]") -> Measure | None:
    given = entries.where(entries != "")
    if given.nunique() < 2:
        return None
    numbers = pd.to_numeric(given, errors="coerce")
    # RIN or reads, as against the number of a run.
    measured = numbers.count() == given.count() and (numbers.dropna() % 1).any()
    if not measured and given.nunique() <= given.count() / FEWEST_IN_A_BATCH:
        codes = pd.factorize(given)[0]
        return Measure("column", np.where(codes < 0, np.nan, codes), name, categories=True)
    if not numbers.count():
        numbers = pd.to_datetime(given, errors="coerce", format="mixed", utc=True)
    return Measure("column", numbers.rank().to_numpy(float), name)


def _follows(labels: Ints, measure: Measure) -> bool:
    known = ~np.isnan(measure.values)
    values, groups = measure.values[known], np.unique(labels[known], return_inverse=True)[1]
    if known.mean() < 0.5 or not groups.any() or not np.ptp(values):
        return False
    if measure.categories:
        return _cramers_v_squared(groups, values) > FOLLOWS
    sizes = np.bincount(groups)
    means = np.bincount(groups, values) / sizes
    within = np.square(values - means[groups]).sum() / max(len(values) - len(sizes), 1)
    explained = 1 - within / values.var(ddof=1)
    return bool(explained > FOLLOWS and np.ptp(means) >= measure.least_difference)


def _cramers_v_squared(groups: Ints, categories: Floats) -> float:
    """Less what chance gives. It is near 1 where either one decides the other."""
    codes = np.unique(categories, return_inverse=True)[1]
    rows, columns = groups.max() + 1, codes.max() + 1
    table = np.bincount(groups * columns + codes, minlength=rows * columns).reshape(rows, columns)
    association = (table**2 / np.outer(table.sum(axis=1), table.sum(axis=0))).sum() - 1
    chance = (rows - 1) * (columns - 1) / (len(groups) - 1)
    return float((association - chance) / (min(rows, columns) - 1))
