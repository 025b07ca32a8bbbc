"""Where the subtypes lie on another platform, which is uncertain, and the calls that follow.

A platform shifts and stretches the portable outputs. One patient cannot show by how much. A cohort
can, but only together with its mix of subtypes, so both are estimated, by importance sampling.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from subtypist.classify.portable import Portable
from subtypist.core.arrays import Flags, Floats, Ints, blocks, column_moments

# The shifts to expect, in standard deviations within a subtype, from like to unlike platforms.
SHIFTS = np.array([0.25, 0.4, 0.6])
# A lone patient bears the whole difference between two cohorts. That lies largely along the genes
# that part the subtypes, so these are in standard deviations of the centroids.
LONE_SHIFTS = np.array([0.25, 0.5, 1])
# On the log scale: how far a lone patient's slope may miss the platform's stretch, and how far a
# platform's separation and noise may differ from what its genes' spread suggests.
STRETCH_DOUBT, SEPARATION_DOUBT, NOISE_DOUBT = 0.4, 0.15, 0.15
# Real tails are heavier than a Gaussian's, so no call is certain.
LEAST_DOUBT = 0.01
# Each subtype also moves a little by itself.
JITTER = 0.2
# Subtypes are not quite Gaussian, so a cohort's shape counts as that of this many patients at most.
# Centred values have nothing else to go by.
MOST_EVIDENCE, MOST_EVIDENCE_CENTRED = 20, 30
# That caution leaves a cohort's calls less sure than they prove, so their odds take this power.
SHARPENING = 1.2
DRAWS, KEPT_DRAWS = 4000, 200
PATIENTS_WEIGHED, GENES_WEIGHED = 100, 500
# A typical mix differs from training's as a sample of this many patients a subtype would.
TYPICAL_MIX = 4
# A subtype that seems absent keeps this share, so that a clear case of it is still called.
LEAST_SHARE = 0.03
# A mix is narrow if a subtype has less than this part of its share in training.
NEARLY_ABSENT = 0.15
# Somewhat under even odds, as a wrong call costs more than none.
LIKELY_NARROW = 0.4
# A cohort's mix is unsettled if the possible ones differ from their mean by this share of patients.
# Its calls would then be wrong all together, so each must hold under this share of the mixes.
UNSETTLED, LEAST_SUPPORT = 0.2, 0.7


@dataclass(frozen=True, eq=False, repr=False)
class Placement:
    """Possible platforms. Each has (subtypes, outputs) `means` and `noise`, and (subtypes,)
    `shares` of patients."""

    means: Floats
    noise: Floats
    shares: Floats

    def densities(self, outputs: Floats, coverage: Floats) -> Floats:
        """(patients, platforms, subtypes), up to a factor for each patient. Fewer genes make a
        patient's outputs noisier."""
        precision = self.noise**-2
        # The squared distance, expanded so that it is one matrix product.
        terms = np.dstack([precision, -2 * self.means * precision])
        distances = np.tensordot(np.hstack([outputs**2, outputs]), terms, (1, 2))
        distances += (self.means**2 * precision).sum(axis=2)
        logs = np.log(self.shares / self.noise.prod(axis=2))
        logs = logs - distances * np.sqrt(coverage)[:, None, None] / 2
        densities: Floats = np.exp(logs - logs.max(axis=(1, 2), keepdims=True))
        return densities

    def in_blocks(self, portable: Portable, deviations: Floats) -> Iterator[Floats]:
        """The densities of (patients, genes) deviations, for some patients at a time."""
        outputs, coverage = portable.outputs(deviations), portable.coverage(deviations)
        for at in blocks(len(outputs), self.shares.size):
            yield self.densities(outputs[at], coverage[at])


@dataclass(frozen=True, eq=False, repr=False)
class Correction:
    """What a cohort showed of its platform. `mix` is its expected (subtypes,) shares, and `narrow`
    the chance that it lacks a subtype. `centred` values were z-scored within the cohort."""

    placement: Placement
    mix: Floats
    narrow: float
    centred: bool

    @property
    def may_be_narrow(self) -> bool:
        return self.narrow > LIKELY_NARROW

    def probabilities(self, portable: Portable, deviations: Floats) -> Floats:
        """(patients, subtypes) from (patients, genes). The cohort has weighed the possible
        platforms, and no patient weighs them again."""
        parts = self.placement.in_blocks(portable, deviations)
        sums = [(each / each.sum(axis=2, keepdims=True).clip(1e-300)).sum(1) for each in parts]
        return _with_doubt(np.vstack(sums) ** SHARPENING, portable.coverage(deviations))

    def disputes(self, portable: Portable, deviations: Floats, nearest: Ints) -> Flags:
        """Whether each patient's call rests on a mix that the cohort has not settled."""
        shares = self.placement.shares / self.placement.shares.sum(axis=1, keepdims=True)
        if np.abs(shares - shares.mean(axis=0)).sum(axis=1).mean() / 2 <= UNSETTLED:
            return np.zeros(len(nearest), dtype=bool)
        parts = self.placement.in_blocks(portable, deviations)
        votes = np.vstack([each.argmax(axis=2) for each in parts])
        disputed: Flags = (votes == nearest[:, None]).mean(axis=1) < LEAST_SUPPORT
        return disputed


def lone_probabilities(portable: Portable, deviations: Floats) -> Floats:
    """(patients, subtypes) from deviations divided by each patient's slope. The platform's shift
    counts as further noise."""
    stretches = np.exp(STRETCH_DOUBT * np.array([-1.5, -0.7, -0.2, 0.2, 0.7, 1.5]))
    shifts = LONE_SHIFTS * portable.centroids.std()
    noise = np.sqrt(portable.scatter**2 + shifts[:, None, None] ** 2)
    stretch = np.tile(stretches, len(shifts))[:, None, None]
    placement = Placement(
        stretch * portable.centroids,
        stretch * np.repeat(noise, len(stretches), axis=0),
        np.ones((len(stretch), len(portable.centroids))),
    )
    sums = np.vstack([each.sum(axis=1) for each in placement.in_blocks(portable, deviations)])
    return _with_doubt(sums, portable.coverage(deviations))


def _with_doubt(odds: Floats, coverage: Floats) -> Floats:
    doubt = np.minimum(LEAST_DOUBT / coverage, 1)[:, None]
    likely = odds / odds.sum(axis=1, keepdims=True)
    probabilities: Floats = (1 - doubt) * likely + doubt / odds.shape[1]
    return probabilities


def estimate(
    portable: Portable, typical: Floats, deviations: Floats, *, centred: bool
) -> Correction:
    """From a cohort's (patients, genes) deviations. `typical` is the mix in training."""
    from scipy.special import logsumexp, softmax

    rng, outputs = np.random.default_rng(0), portable.outputs(deviations)
    n = len(outputs)
    evidence = min(n, MOST_EVIDENCE_CENTRED) if centred else 1 / (1 / n + 1 / MOST_EVIDENCE)
    mixes = _possible_mixes(typical, rng)
    stretch = _stretches(portable, deviations, mixes)[:, None]
    separation = rng.lognormal(0, SEPARATION_DOUBT, (DRAWS, 1, 1)) * portable.centroids
    separation += rng.normal(0, JITTER, separation.shape)
    noise = rng.lognormal(0, NOISE_DOUBT, (DRAWS, 1, outputs.shape[1])) * portable.scatter

    # Each draw's shift is about that which puts its mix's mean on the cohort's mean.
    mean = np.einsum("jc,jcd->jd", mixes, separation)
    variance = np.einsum("jc,jcd->jd", mixes, (separation - mean[:, None]) ** 2 + noise**2)
    error, luck = np.sqrt(variance / evidence), rng.normal(size=mean.shape)
    shift = outputs.mean(axis=0) / stretch - mean + error * luck
    means = stretch[:, None] * (shift[:, None] + separation)
    drawn = Placement(means, stretch[:, None] * noise, mixes.clip(1e-4))

    # Sorted, so that the order of the file cannot matter.
    order = np.argsort(outputs[:, 0])
    weighed = order[np.linspace(0, len(order) - 1, min(len(order), PATIENTS_WEIGHED)).astype(int)]
    # Patients are blurred as the subtypes are, or a tight cohort would pass for a shrunken mix.
    seen = rng.normal(outputs[weighed], np.sqrt(1 - portable.blur**-2))
    fits = drawn.densities(seen, portable.coverage(deviations)[weighed]).sum(axis=2)
    log_weights = evidence * np.log(fits.clip(1e-300)).mean(axis=0)
    log_weights += (luck**2 / 2 + np.log(error)).sum(axis=1)
    if not centred:
        variances = SHIFTS[:, None, None] ** 2
        log_weights += logsumexp(-(shift**2 / variances + np.log(variances)).sum(axis=2) / 2, 0)

    weights = softmax(log_weights)
    kept = np.searchsorted(np.cumsum(weights), (np.arange(KEPT_DRAWS) + 0.5) / KEPT_DRAWS)
    placement = Placement(means[kept], drawn.noise[kept], mixes[kept].clip(LEAST_SHARE))
    narrow = (mixes < NEARLY_ABSENT * typical).any(axis=1)
    return Correction(placement, weights @ mixes, float(weights @ narrow), centred)


def _possible_mixes(typical: Floats, rng: np.random.Generator) -> Floats:
    """(draws, subtypes). Half are near the typical mix, and half lack one subtype or more."""
    k = len(typical)
    amounts = rng.gamma(1 + TYPICAL_MIX * k * typical, size=(DRAWS, k))
    present = np.where(np.arange(DRAWS) % 2, rng.integers(1, k, DRAWS), k)
    amounts *= rng.permuted(np.arange(k) < present[:, None], axis=1)
    mixes: Floats = amounts / amounts.sum(axis=1, keepdims=True)
    return mixes


def _stretches(portable: Portable, deviations: Floats, mixes: Floats) -> Floats:
    """(draws,): how much more the telling genes vary here than each mix would in training."""
    spreads = np.nan_to_num(column_moments(deviations, ddof=1)[1])
    signal = portable.signal * (spreads > 0)
    genes = np.argsort(-signal, kind="stable")[:GENES_WEIGHED]
    ratios = spreads[genes] / portable.spread_in(mixes, genes)
    stretches: Floats = ratios @ signal[genes] / signal[genes].sum()
    return stretches
