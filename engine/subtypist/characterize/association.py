"""Clinical variables, scores and known classes, compared across subtypes."""

from dataclasses import dataclass

import numpy as np

from subtypist.characterize.multiple import false_discovery_rates
from subtypist.characterize.variables import Variable
from subtypist.cluster.agreement import adjusted_rand
from subtypist.core.arrays import Floats, Ints, simulated_p

SIMULATED_TABLES = 9999
LEAST_EXPECTED = 5


@dataclass(frozen=True, eq=False, repr=False)
class Association:
    variable: Variable
    test: str
    p: float


@dataclass(frozen=True, eq=False, repr=False)
class Overlap:
    """Arrays are (subtypes, classes). The hypergeometric p is for an overlap at least this large,
    and `fdr` adjusts it over all cells; Fisher's p is two-sided."""

    variable: Variable
    counts: Ints
    expected: Floats
    hypergeometric_p: Floats
    fdr: Floats
    fisher_p: Floats
    adjusted_rand: float


def cross_table(variable: Variable, labels: Ints, k: int) -> Ints:
    """(k, levels) counts of the patients who have a value, from (patients,) labels."""
    known, width = variable.known, len(variable.levels)
    cells = labels[known] * width + variable.codes[known]
    return np.bincount(cells, minlength=k * width).reshape(k, width)


def quartiles(variable: Variable, labels: Ints, k: int) -> Floats:
    """(subtypes, 3): the lower quartile, the median and the upper quartile."""
    groups = (variable.values[variable.known & (labels == subtype)] for subtype in range(k))
    return np.array(
        [np.quantile(each, [0.25, 0.5, 0.75]) if len(each) else [np.nan] * 3 for each in groups]
    )


def associate(variable: Variable, labels: Ints, k: int, rng: np.random.Generator) -> Association:
    """By the test that fits the variable, on the patients who have a value. `labels` is
    (patients,)."""
    from scipy import stats
    from scipy.special import chdtrc, gammaln

    values, groups = variable.values[variable.known], labels[variable.known]
    if len(np.unique(groups)) < 2 or len(np.unique(values)) < 2:
        return Association(variable, "not testable", np.nan)
    if not variable.levels:
        p = stats.kruskal(*(values[groups == each] for each in np.unique(groups))).pvalue
        return Association(variable, "Kruskal-Wallis", float(p))
    table = cross_table(variable, labels, k)
    table = table[table.any(axis=1)][:, table.any(axis=0)]
    if table.shape == (2, 2):
        return Association(variable, "Fisher's exact", float(stats.fisher_exact(table).pvalue))
    expected = _expected(table)
    if expected.min() >= LEAST_EXPECTED:
        freedom = (len(table) - 1) * (table.shape[1] - 1)
        p = chdtrc(freedom, ((table - expected) ** 2 / expected).sum())
        return Association(variable, "chi-square", float(p))
    tables = stats.random_table(table.sum(axis=1), table.sum(axis=0))
    drawn = tables.rvs(SIMULATED_TABLES, random_state=rng)
    log_factorials = gammaln(np.arange(len(values) + 1) + 1)
    p = simulated_p(-log_factorials[table].sum(), -log_factorials[drawn].sum(axis=(1, 2)))
    return Association(variable, "Fisher's, simulated", p)


def overlap(variable: Variable, labels: Ints, k: int) -> Overlap:
    """Each subtype against each known class, from (patients,) labels."""
    from scipy import stats

    counts = cross_table(variable, labels, k)
    total, in_subtype, in_class = counts.sum(), counts.sum(axis=1), counts.sum(axis=0)
    p = stats.hypergeom.sf(counts - 1, total, in_class, in_subtype[:, None])
    fisher = np.empty(counts.shape)
    for (subtype, level), both in np.ndenumerate(counts):
        only_subtype, only_class = in_subtype[subtype] - both, in_class[level] - both
        neither = total - both - only_subtype - only_class
        two_by_two = [[both, only_subtype], [only_class, neither]]
        fisher[subtype, level] = stats.fisher_exact(two_by_two).pvalue
    fdr = false_discovery_rates(p.ravel()).reshape(p.shape)
    agreement = float(adjusted_rand(labels, variable.codes)[0])
    return Overlap(variable, counts, _expected(counts), p, fdr, fisher, agreement)


def _expected(table: Ints) -> Floats:
    expected: Floats = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    return expected
