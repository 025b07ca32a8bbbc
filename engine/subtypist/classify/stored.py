"""Read patients by a platform that the model holds, and tell whether they fit it."""

from dataclasses import dataclass

import numpy as np

from subtypist.classify.matching import model_logs, stored_columns, values_in
from subtypist.classify.model import Model, Platform
from subtypist.classify.pattern import fit_to
from subtypist.classify.references import to_references
from subtypist.core.arrays import Floats, Ints, column_quantiles
from subtypist.core.cohort import Cohort
from subtypist.preprocess.normalise import to_quantiles
from subtypist.preprocess.transform import choose_transform
from subtypist.settings import AUTO

FEWEST_TO_CALIBRATE = 20
# A shift of the whole batch, in squared z-scores a gene, that biology cannot account for.
LARGEST_SHIFT = 0.15


@dataclass(frozen=True, eq=False, repr=False)
class Stored:
    """For each patient: the index of the stored platform that fits best, whoever else is in the
    file; (patients, genes) z-scores by it; and the residual, infinite with too few genes."""

    best: Ints
    scores: Floats
    residuals: Floats


def read_stored(model: Model, cohort: Cohort) -> Stored:
    each = np.array([_read(model, platform, cohort) for platform in model.platforms])
    measured = (~np.isnan(each)).mean(axis=2) >= model.cross_validation.least_coverage
    residuals = np.where(measured, [fit_to(model.axes, one).residual for one in each], np.inf)
    best = residuals.argmin(axis=0)
    return Stored(best, each[best, np.arange(len(best))], residuals.min(axis=0))


def shares_a_shift(model: Model, scores: Floats) -> bool:
    """Whatever lies along the training axes is set aside first, so that a batch of one subtype
    does not look like a new platform."""
    if len(scores) < FEWEST_TO_CALIBRATE:
        return False
    shift = fit_to(model.axes, column_quantiles(scores, [0.5])).residual[0]
    sampling = np.pi / 2 / len(scores) + len(model.subtypes) / sum(model.sizes)
    return bool(shift > LARGEST_SHIFT + model.cross_validation.typical_residual * sampling)


def at_depth_of(centre: Floats, logs: Floats) -> Floats:
    """(patients, genes) logged counts, scaled so that the typical gene of the better-detected half
    is at its `centre`. This needs none but the model's genes."""
    detected = centre >= np.median(centre)
    offsets = column_quantiles((logs - centre)[:, detected].T, [0.5]).T
    scaled: Floats = np.log2((np.exp2(logs) - 1) * np.exp2(-np.nan_to_num(offsets)) + 1)
    return scaled


def _read(model: Model, platform: Platform, cohort: Cohort) -> Floats:
    """Apply a stored platform. Nothing here looks across patients."""
    transform = platform.transform
    if cohort.expression.declared_scale not in (AUTO, transform.scale):
        transform = choose_transform(cohort)
    if platform.correction:
        return platform.scores(model_logs(model, cohort, transform))
    columns = stored_columns(model, platform.features, cohort)
    if platform.depth_centre is not None:
        logs = transform.apply(values_in(cohort.expression.values, columns))
        if platform.references.any():
            return platform.scores(to_references(platform.depth_centre, logs, transform.scale))
        return platform.scores(at_depth_of(platform.depth_centre, logs))
    values = transform.apply(cohort.expression.values)
    if platform.quantile_target is not None:
        used = np.isin(cohort.expression.features, platform.quantile_features)
        values = to_quantiles(np.where(used, values, np.nan), platform.quantile_target)
    return platform.scores(values_in(values, columns))
