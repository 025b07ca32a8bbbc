"""Genes chosen and weighed by survival (Bair and Tibshirani 2004), and whether they predict it."""

from dataclasses import replace

import numpy as np

from subtypist.core.arrays import Flags, Floats, simulated_p
from subtypist.core.cohort import Survival
from subtypist.core.logrank import expected_events
from subtypist.core.parallel import batch_sizes, fan_out
from subtypist.core.progress import Progress

GENES = 100
FOLDS = 5
SHUFFLES_A_BATCH = 100


def gene_weights(scores: Floats, survival: Survival, used: Flags) -> Floats:
    """(genes,) Cox scores among the `used` patients, and 0 for all but the strongest genes.
    `scores` is z-scored (patients, genes)."""
    seen = replace(survival, time=np.where(used, survival.time, np.nan))
    weights: Floats = _strongest(_excess_events(seen)[None] @ scores)[0]
    return weights


def prediction_p(
    scores: Floats, survival: Survival, shuffles: int, rng: np.random.Generator, progress: Progress
) -> float:
    """How often genes chosen on shuffled survival predict it as well in held-out patients.

    A log-rank test of held-out patients is not enough: each was held out of their own genes, but
    helped to choose everyone else's.
    """
    scores, excess = scores[survival.known], _excess_events(survival)[survival.known]
    folds = rng.permutation(len(excess)) % FOLDS

    def skill(outcomes: Floats) -> Floats:
        whole, total = outcomes @ scores, np.zeros(len(outcomes))
        for fold in range(FOLDS):
            held = outcomes[:, folds == fold] @ scores[folds == fold]
            weights = _strongest(whole - held)
            total += (weights * held).sum(axis=1) / np.abs(weights).sum(axis=1).clip(1e-9)
        return total

    def shuffled(size: int, rng: np.random.Generator) -> Floats:
        return skill(rng.permuted(np.tile(excess, (size, 1)), axis=1))

    null = fan_out(shuffled, batch_sizes(shuffles, SHUFFLES_A_BATCH), rng, progress)
    return simulated_p(-skill(excess[None])[0], -np.concatenate(null))


def _excess_events(survival: Survival) -> Floats:
    """Martingale residuals. Their product with a gene is its score in a Cox model."""
    excess = (survival.event & survival.known) - expected_events(survival)
    return np.asarray(excess, dtype=np.float32)


def _strongest(weights: Floats) -> Floats:
    """(rows, genes), with all but each row's strongest set to 0."""
    strengths, kept = np.abs(weights), min(GENES, weights.shape[1])
    return np.where(strengths >= np.partition(strengths, -kept)[:, [-kept]], weights, 0)
