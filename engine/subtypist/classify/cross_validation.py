"""The ELM's accuracy, the scale of its confidence and its limits, from held-out patients."""

from collections.abc import Sequence

import numpy as np

from subtypist.classify.model import CrossValidation
from subtypist.classify.pattern import Fit
from subtypist.core.arrays import Floats, Ints, one_hot

LEAST_COVERAGE = 0.3


def cross_validation(truth: Ints, outputs: Floats, fits: Sequence[Fit]) -> CrossValidation:
    """From the (patients, subtypes) outputs and the fits of patients who were held out."""
    right = outputs.argmax(axis=1) == truth
    residual = np.concatenate([fit.residual for fit in fits])
    explained = np.concatenate([fit.explained for fit in fits])
    return CrossValidation(
        accuracy=float(right.mean()),
        balanced_accuracy=float(np.mean(np.bincount(truth, right) / np.bincount(truth))),
        sharpness=_sharpness(truth, outputs),
        least_coverage=LEAST_COVERAGE,
        typical_residual=float(np.median(residual)),
        largest_residual=2 * float(np.quantile(residual, 0.95)),
        typical_explained=float(np.median(explained)),
        least_explained=float(np.quantile(explained, 0.05)) / 2,
        output_variances=outputs.var(axis=0),
    )


def _sharpness(truth: Ints, outputs: Floats) -> float:
    """The factor on the outputs under which their softmax best predicts held-out subtypes."""
    from scipy.special import log_softmax

    n, k = outputs.shape
    # One imagined mistake keeps a flawless cross-validation from claiming certainty.
    targets = (one_hot(truth, k).T * n + 1 / k) / (n + 1)
    factors = np.geomspace(0.05, 100, 200)
    likelihoods = (log_softmax(factors[:, None, None] * outputs, axis=2) * targets).sum(axis=(1, 2))
    return float(factors[likelihoods.argmax()])
