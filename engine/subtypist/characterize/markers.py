"""Each subtype against the rest, gene by gene, by limma's moderated t (Smyth 2004)."""

from dataclasses import dataclass

import numpy as np

from subtypist.characterize.multiple import FDR_LIMIT, false_discovery_rates
from subtypist.core.arrays import Floats, Ints, one_hot

GENES_AT_ONCE = 2000


@dataclass(frozen=True, eq=False, repr=False)
class Markers:
    """Arrays are (subtypes, genes). `difference` is the subtype's mean less the rest's. Gene
    variances were shrunk towards `prior_variance`, with the weight `shrinkage` for each subtype."""

    difference: Floats
    t: Floats
    p: Floats
    fdr: Floats
    prior_variance: Floats
    shrinkage: Floats

    def raised(self, subtype: int) -> int:
        """How many genes are significantly higher in a subtype."""
        return int(((self.fdr[subtype] < FDR_LIMIT) & (self.t[subtype] > 0)).sum())

    def lowered(self, subtype: int) -> int:
        """How many genes are significantly lower in a subtype."""
        return int(((self.fdr[subtype] < FDR_LIMIT) & (self.t[subtype] < 0)).sum())

    def strongest(self, subtype: int) -> Ints:
        """Genes from the most raised to the most lowered."""
        return np.argsort(-self.t[subtype], kind="stable")

    def places(self, subtype: int) -> Ints:
        """Each gene's place in that order."""
        return np.argsort(self.strongest(subtype))


def find_markers(values: Floats, labels: Ints, k: int) -> Markers:
    """As `eBayes(lmFit(values, ~ in_subtype))` for each subtype in turn."""
    from scipy.special import stdtr

    n, genes = values.shape
    members = one_hot(labels, k).astype(float)
    sums, squares = np.empty((k, genes)), np.empty(genes)
    # In pieces, as a double-precision copy of a large cohort would triple its memory.
    for start in range(0, genes, GENES_AT_ONCE):
        part = slice(start, start + GENES_AT_ONCE)
        centred = values[:, part] - values[:, part].mean(axis=0, dtype=float)
        sums[:, part], squares[part] = members @ centred, np.einsum("ij,ij->j", centred, centred)
    sizes = members.sum(axis=1, keepdims=True)
    unit = n / np.maximum(sizes * (n - sizes), 1)
    variances = residual_variances(sums, squares, unit, n)
    prior, prior_freedom = np.array([_prior(each, n - 2) for each in variances]).T[:, :, None]
    shrinkage = 1 - (n - 2) / (n - 2 + prior_freedom)
    t = moderated_t(sums, variances, unit, prior, shrinkage)
    p = 2 * stdtr(np.minimum(n - 2 + prior_freedom, genes * (n - 2)), -np.abs(t))
    fdr = np.array([false_discovery_rates(each) for each in p])
    return Markers(sums * unit, t, p, fdr, prior[:, 0], shrinkage[:, 0])


def residual_variances(sums: Floats, squares: Floats, unit: Floats | float, n: int) -> Floats:
    """From a group's `sums` of centred values, and the whole cohort's sums of `squares`. `unit` is
    the variance of a difference of means, for a gene of variance 1."""
    variances: Floats = np.maximum(squares - sums * sums * unit, 0) / (n - 2)
    return variances


def moderated_t(
    sums: Floats,
    variances: Floats,
    unit: Floats | float,
    prior: Floats | float,
    shrinkage: Floats | float,
) -> Floats:
    """t, with each variance shrunk towards the `prior` by the share `shrinkage`. `unit` scales
    the squared `sums` to a variance. All arguments broadcast together."""
    posterior = shrinkage * prior + (1 - shrinkage) * variances
    t: Floats = sums * np.sqrt(unit / np.maximum(posterior, 1e-20))
    return t


def _prior(variances: Floats, freedom: int) -> tuple[float, float]:
    """The scale and degrees of freedom of the variances' distribution, by their log's moments."""
    from scipy.special import digamma, polygamma

    floored = np.maximum(variances, 1e-5 * (np.median(variances) or 1))
    logs = np.log(floored) - digamma(freedom / 2) + np.log(freedom / 2)
    excess = logs.var(ddof=1) - polygamma(1, freedom / 2)
    if excess <= 0:
        return float(floored.mean()), np.inf
    half = _inverse_trigamma(excess)
    return float(np.exp(logs.mean() + digamma(half) - np.log(half))), 2 * half


def _inverse_trigamma(target: float) -> float:
    """By bisection on the log scale: the trigamma function only falls."""
    from scipy.special import polygamma

    low, high = 1e-8, 1e16
    for _ in range(64):
        middle = (low * high) ** 0.5
        low, high = (middle, high) if polygamma(1, middle) > target else (low, middle)
    return low
