"""The scorer for platforms that the model has not seen. It reads each patient by themselves.

Another platform moves every gene by its own amount. Over hundreds of genes most of that cancels, so
this is a heavily penalised linear rule on how far each gene lies from its usual level.
"""

from dataclasses import dataclass
from functools import cached_property
from types import EllipsisType

import numpy as np

from subtypist.classify.elm import balancing_weights, best_of_each
from subtypist.core.arrays import Floats, Ints, blocks, group_means, one_hot, standardise

# Weaker genes than these add little signal, and much of a platform's bias.
SEPARATING_GENES = 600
# In typical standard deviations, added to each gene's own when genes are ranked.
NOISE_FLOOR = 6
# In units of a typical patient's squared length, for each patient.
RIDGE = 0.12
# One outlying patient can give a gene any skewness.
LARGEST_SKEW = 2
# Centred data have no abundant genes: their levels differ by less than this share of a spread.
FLAT_LEVELS = 0.5
SHRINKAGE = 0.3
# A subtype's own scatter is blended with that of this many patients of any subtype.
POOLING = 15
# In standard deviations. However sharp subtypes were in training, another platform blurs them.
MOST_SEPARATION = 3


@dataclass(frozen=True, eq=False, repr=False)
class Portable:
    """`levels` are the genes' (genes,) mean logs, or zeros if the training cohort was centred.
    Subtypes lie `differences` (subtypes, genes) from them, with `within` as standard deviation.

    `weights` (genes, subtypes - 1) give outputs in which held-out patients lay around their
    subtype's `centroids`, with standard deviations of `scatter`, which are near 1. Very sharp
    subtypes are taken to scatter `blur` times as much as they did.
    """

    levels: Floats
    differences: Floats
    within: Floats
    weights: Floats
    centroids: Floats
    scatter: Floats
    blur: float

    @property
    def has_levels(self) -> bool:
        return bool(self.levels.any())

    @cached_property
    def spread(self) -> Floats:
        """Each gene's standard deviation where subtypes are equally common."""
        return self.spread_in(np.full(len(self.centroids), 1 / len(self.centroids)))

    def spread_in(self, mixes: Floats, genes: Ints | EllipsisType = ...) -> Floats:
        """(..., genes) standard deviations in cohorts of (..., subtypes) shares."""
        differences = self.differences[:, genes]
        between = mixes @ differences**2 - (mixes @ differences) ** 2
        spread: Floats = np.sqrt(self.within[genes] ** 2 + between.clip(0))
        return spread

    @cached_property
    def signal(self) -> Floats:
        """Each gene's share in telling the subtypes apart."""
        parts = np.einsum("cg,gd,cd->g", self.differences, self.weights, self.centroids).clip(1e-12)
        shares: Floats = parts / parts.sum()
        return shares

    def coverage(self, deviations: Floats) -> Floats:
        """(patients,): the share of the signal that lies in the genes that each has."""
        shares: Floats = (~np.isnan(deviations) @ self.signal).clip(1e-3)
        return shares

    def outputs(self, deviations: Floats) -> Floats:
        """(patients, subtypes - 1), made up for missing genes."""
        sums = np.nan_to_num(deviations) @ self.weights
        outputs: Floats = sums / self.coverage(deviations)[:, None]
        return outputs


def has_no_levels(means: Floats, spreads: Floats) -> bool:
    """Whether genes of these means and standard deviations were centred."""
    return bool(np.nanstd(means) < FLAT_LEVELS * np.nanmedian(spreads))


def deviations_from(levels: Floats, values: Floats) -> tuple[Floats, Floats]:
    """What is left of (patients, genes) logs after a straight line in `levels` through each
    patient, which takes up loading and dynamic range; and the (patients,) slopes. Gaps stay."""
    present = ~np.isnan(values)
    counts = present.sum(axis=1, keepdims=True).clip(1)
    usual = (levels - present @ levels[:, None] / counts) * present
    own = values - np.nansum(values, axis=1, keepdims=True) / counts
    slopes = np.nansum(own * usual, axis=1) / np.square(usual).sum(axis=1).clip(1e-9)
    return own - slopes[:, None] * usual, slopes


@dataclass(frozen=True, eq=False, repr=False)
class Rule:
    """(columns, subtypes) ridge weights on some columns of the training values."""

    columns: Ints
    levels: Floats
    weights: Floats

    def outputs(self, values: Floats) -> Floats:
        outputs: Floats = deviations_from(self.levels, values[:, self.columns])[0] @ self.weights
        return outputs


def separating_genes(values: Floats, classes: Ints, k: int) -> Ints:
    """Large differences count for more than tidy ones, as they outlast a change of platform."""
    means = group_means(values, classes, k)
    within = _within(values, classes, means)
    merits = np.abs(means - means.mean(axis=0)) / (within + NOISE_FLOOR * np.median(within) + 1e-9)
    return best_of_each(merits, SEPARATING_GENES)


def fit_rule(values: Floats, classes: Ints, k: int, columns: Ints) -> Rule:
    """From (patients, genes) logs. Patients of class -1 play no part."""
    values, classes = values[:, columns][classes >= 0].astype(np.float64), classes[classes >= 0]
    levels, weights = _levels(values, classes, k), balancing_weights(classes)
    rows = deviations_from(levels, values)[0]
    rows -= np.average(rows, 0, weights)
    penalty = RIDGE * np.square(rows).sum() + 1e-9
    # One more row, of no subtype, weighs as much as all the patients. So the rule ignores that
    # direction, unless the subtypes differ along it by far more than a platform would.
    rows = np.vstack([rows, _compression(levels, values)])
    targets = np.vstack([one_hot(classes, k).T - 1 / k, np.zeros(k)])
    kernel = rows @ rows.T + np.diag(penalty / np.append(weights, len(weights)))
    return Rule(columns, levels, rows.T @ np.linalg.solve(kernel, targets))


def _compression(levels: Floats, values: Floats) -> Floats:
    """(genes,): a likely error in the levels, of a typical gene's spread. A gene near its probe's
    floor is skewed to the right and reads lower on other platforms; one near its ceiling, higher.
    """
    skewness = (standardise(values) ** 3).mean(axis=0).clip(-LARGEST_SKEW, LARGEST_SKEW)
    direction = deviations_from(levels, skewness[None])[0][0]
    error: Floats = direction * np.median(values.std(axis=0)) / (direction.std() + 1e-9)
    return error


def portable_of(values: Floats, classes: Ints, weights: Floats, held_out: Floats) -> Portable:
    """From (patients, model genes) logs, a rule's (model genes, subtypes) weights, and each
    patient's (patients, subtypes) outputs when held out."""
    k = weights.shape[1]
    levels = _levels(values, classes, k)
    deviations = deviations_from(levels, values)[0]
    means = group_means(deviations, classes, k)
    within = _within(deviations, classes, means).clip(1e-6)
    axes = _discriminant_axes(held_out, classes, k)
    centroids = group_means(held_out @ axes, classes, k)
    squares = group_means(np.square(held_out @ axes - centroids[classes]), classes, k)
    sizes = np.bincount(classes)[:, None]
    pooled = (sizes * squares).sum(axis=0) / (len(classes) - k) + 1e-6
    centroids -= centroids.mean(axis=0)
    blur = max(1.0, float(centroids.std()) / MOST_SEPARATION)
    return Portable(
        levels,
        means - means.mean(axis=0),
        within,
        weights @ axes / blur,
        centroids / blur,
        np.sqrt((sizes * squares + POOLING * pooled) / (sizes - 1 + POOLING)),
        blur,
    )


def _levels(values: Floats, classes: Ints, k: int) -> Floats:
    levels: Floats = group_means(values, classes, k).mean(axis=0)
    flat = has_no_levels(values.mean(axis=0), values.std(axis=0))
    return np.zeros_like(levels) if flat else levels


def _within(values: Floats, classes: Ints, means: Floats) -> Floats:
    known = classes >= 0
    lefts = (
        values[known, at] - means[classes[known], at] for at in blocks(values.shape[1], len(values))
    )
    return np.concatenate(
        [np.sqrt(np.einsum("ij,ij->j", left, left) / len(left)) for left in lefts]
    )


def _discriminant_axes(outputs: Floats, classes: Ints, k: int) -> Floats:
    """(k, k - 1): along these, subtypes have unit variance and uncorrelated means."""
    contrasts = np.linalg.svd(np.eye(k) - 1 / k)[0][:, : k - 1]
    scores = outputs @ contrasts
    means = group_means(scores, classes, k)
    noise = np.atleast_2d(np.cov((scores - means[classes]).T))
    average = np.trace(noise) / (k - 1) + 1e-12
    variances, turn = np.linalg.eigh((1 - SHRINKAGE) * noise + SHRINKAGE * average * np.eye(k - 1))
    whitening = turn / np.sqrt(variances)
    rotation = np.linalg.svd((means - means.mean(axis=0)) @ whitening)[2].T
    axes: Floats = contrasts @ whitening @ rotation
    return axes
