"""Columns and rows that summarise the others, such as means and p-values."""

import re
from collections.abc import Sequence

import numpy as np

from subtypist.core.arrays import Floats
from subtypist.readers.expression.matrix import Matrix
from subtypist.readers.names import words_of

# Summaries stand at either end of a table.
MOST_AT_AN_END = 6
CASES_COMPARED, CASES_TO_TELL = 40, 8


def _phrases(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b({pattern})\b")


_CENTRE = _phrases(r"((row|base|geo) ?)?means?|average|avg(?! signal)|ave ?expr|(row)?medians?")
_STATISTIC = _phrases(
    r"st(d|andard)? ?(dev|deviation|err|error)|variance|iqr|coefficient of variation"
    r"|[pq] ?val(ue)?s?|p ?adj(ust(ed)?)?|adj(usted)? p|fdr|lfc ?se|log ?(2 )?fc|fold ?change"
    r"|(above|below) (threshold|background)|samples detected|t ?test|anova|vs .*fc|^ratio$"
)
# These are also names of patients, cell lines and responses, so they need more evidence.
_SPREAD = _phrases(r"sd|std|se|sem|cv|var|stat|fc")
_EXTREME = _phrases(r"min|max|minimum|maximum|range")
_TOTAL = _phrases(r"totals?|(row)?sums?")
_FILLER = _phrases(r"row|grand|overall|all|of|samples|counts?|reads|expr(ession)?|values?|tpm|fpkm")
_DOUBTFUL = re.compile("|".join(each.pattern for each in (_SPREAD, _EXTREME, _TOTAL)))
_LIMMA = {
    ("ave expr", "t"),
    ("ave expr", "f"),
    ("adj p val", "b"),
}
_EDGER = {("log fc", "log cpm"), ("log cpm", "lr"), ("log cpm", "f")}


def named_summaries(names: Sequence[str]) -> set[int]:
    """The positions of the columns whose names show them to be summaries."""
    texts = [" ".join(words_of(name)) for name in names]
    centres = {i for i, text in enumerate(texts) if _CENTRE.search(text)}
    centres = {i for i in centres if not _rest(texts[i], _CENTRE).isdigit()}
    groups = {_rest(texts[index], _CENTRE) for index in centres}
    found = {index for index, text in enumerate(texts) if _STATISTIC.search(text)}
    if found:
        groups.add("")
    for index, text in enumerate(texts):
        follows_a_test = (
            index > 0 and (texts[index - 1].removeprefix("unshrunk "), text) in _LIMMA | _EDGER
        )
        if follows_a_test or (_DOUBTFUL.search(text) and _is_summary(text, groups)):
            found.add(index)
    if groups and {"min", "max"} <= set(texts):
        found |= {texts.index("min"), texts.index("max")}
    # A table may hold nothing but each sample's mean, or its fold change.
    of_groups = {index for index in centres if _rest(texts[index], _CENTRE)}
    if 2 * len(of_groups) > len(names) - len(found | centres - of_groups):
        centres -= of_groups
    statistics = {tuple(_STATISTIC.findall(text)) for text in texts}
    if len(found | centres) == len(names) and len(statistics) == 1:
        return set()
    return found | centres


def _is_summary(text: str, groups: set[str]) -> bool:
    """`groups` are those that have a mean: "Tumour SD" is a summary beside "Tumour mean"."""
    rest = _rest(text, _DOUBTFUL)
    if not rest and (_TOTAL.search(text) or not _DOUBTFUL.fullmatch(text)):
        return True
    return rest in groups and text not in ("min", "max")


def _rest(text: str, statistic: re.Pattern[str]) -> str:
    return _FILLER.sub("", statistic.sub("", text)).strip()


def without_summary_samples(matrix: Matrix) -> Matrix:
    """Leave out samples whose values are a statistic of the others' values."""
    cases = matrix.values[:, :: len(matrix.ids) // CASES_COMPARED + 1]
    found = _doubtful_summaries(matrix.samples, cases) | _unnamed_summaries(cases)
    return matrix.setting_aside_samples(found)


def without_summary_features(matrix: Matrix) -> Matrix:
    """Leave out features that are named as a statistic of the others, and are one."""
    ids = matrix.ids
    found = _doubtful_summaries(ids, matrix.values[:CASES_TO_TELL].T)
    if not found:
        return matrix
    kept = [column for column in range(len(ids)) if column not in found]
    return matrix.with_features(kept).setting_aside([ids[column] for column in sorted(found)])


def _doubtful_summaries(names: Sequence[str], rows: Floats) -> set[int]:
    """Rows called Max, SD and the like, whose values bear the name out."""
    positions = range(len(names))
    ends = {*positions[:MOST_AT_AN_END], *positions[-MOST_AT_AN_END:]}
    named = [row for row in ends if _DOUBTFUL.fullmatch(" ".join(words_of(names[row])))]
    if not named or len(names) - len(named) < 2:
        return set()
    # The gene MAX, or a patient called Max, belongs with the others.
    highest = np.fmax.reduce(np.delete(rows, named, axis=0))
    named = [row for row in named if names[row].lower() != "max" or not (rows[row] < highest).any()]
    others = np.delete(rows, named, axis=0)
    return {row for row in named if is_statistic(rows[row], others, fewest=3)}


def _unnamed_summaries(rows: Floats) -> set[int]:
    """The longest run at either end in which every row is a statistic of the rows that remain."""
    for length in range(min(MOST_AT_AN_END, len(rows) - 3), 0, -1):
        for run in (range(length), range(len(rows) - length, len(rows))):
            others = np.delete(rows, run, axis=0)
            if all(is_statistic(rows[row], others, CASES_TO_TELL) for row in run):
                return set(run)
    return set()


def is_statistic(row: Floats, others: Floats, fewest: int) -> bool:
    """Whether it is one statistic throughout, up to rounding, in at least `fewest` varied cases."""
    complete = ~np.isnan(row) & ~np.isnan(others).any(axis=0)
    row, others = row[complete], others[:, complete]
    rounding = _last_place(row) + _last_place(others[0])
    varied = others.std(axis=0) > rounding
    row, others = row[varied], others[:, varied]
    if len(row) < fewest or (others == row).all(axis=1).any():
        return False
    mean, sd = others.mean(axis=0), others.std(axis=0, ddof=1)
    low, high = others.min(axis=0), others.max(axis=0)
    variation = sd / np.where(mean == 0, np.nan, mean)
    statistics = [mean, np.median(others, axis=0), high - low, others.sum(axis=0)]
    statistics += [sd, others.std(axis=0), sd**2, sd / len(others) ** 0.5]
    return (
        any(np.allclose(row, each, atol=_last_place(row)) for each in (low, high))
        or any(np.allclose(row, each, atol=rounding) for each in statistics)
        or any(np.allclose(row, each, rtol=0.03) for each in (variation, 100 * variation))
    )


def _last_place(values: Floats) -> float:
    """Half a unit in the last decimal place that the values use."""
    places = next((n for n in range(6) if np.array_equal(values.round(n), values)), 6)
    return 0.51 / float(10**places)
