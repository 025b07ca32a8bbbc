"""Choose how each new patient is read: by a stored platform, with their cohort, or alone."""

from dataclasses import dataclass, replace

import numpy as np

from subtypist.classify import calibration, first_release
from subtypist.classify.matching import model_logs, require_coverage
from subtypist.classify.model import Model, Platform
from subtypist.classify.pattern import fit_to
from subtypist.classify.portable import Portable, deviations_from
from subtypist.classify.stored import FEWEST_TO_CALIBRATE, Stored, read_stored, shares_a_shift
from subtypist.classify.tissue import Tissue
from subtypist.core.arrays import Flags, Floats, column_moments, column_quantiles, some_columns
from subtypist.core.cohort import Cohort
from subtypist.preprocess.transform import choose_transform

FEWEST_IN_A_COHORT = 5
# The agreement with the model's levels that a lone patient needs, and below which a cohort is
# better read by its z-scores.
HAS_LEVELS, CLEAR_LEVELS = 0.3, 0.5
LEAST_SLOPE = 0.05
LARGEST_PANEL = 50
NEED_LEVELS = (
    "Give the values before any centring or z-scoring. Or classify at least "
    f"{FEWEST_TO_CALIBRATE} patients from this platform once, and save the calibration."
)


@dataclass(frozen=True, eq=False, repr=False)
class Scaled:
    """(patients, model genes) z-scores, NaN where missing, and each patient's platform. It is None
    for one who was read alone. `foreign` are the patients who look like another tissue."""

    scores: Floats
    platforms: tuple[Platform | None, ...]
    foreign: tuple[int, ...] = ()


def scale_for(model: Model, cohort: Cohort) -> Scaled:
    """A patient who fits a stored platform takes it, unless the file as a whole does not."""
    stored = read_stored(model, cohort)
    platforms = tuple(model.platforms[index] for index in stored.best)
    if model.portable is None or model.tissue is None:
        largest = model.cross_validation.largest_residual
        if stored.residuals.min() <= 2 * largest and not shares_a_shift(model, stored.scores):
            return Scaled(stored.scores, platforms)
        platform, scores = first_release.calibrate(model, cohort)
        return Scaled(scores, (platform,) * len(scores))

    at_home = _at_home(model, model.portable, model.tissue, stored)
    has_levels = model.portable.has_levels
    centred = not has_levels and _self_centred(model, cohort)
    mix_unknown = centred and not _as_in_training(model, stored)
    if mix_unknown or _is_another_platform(model, stored, at_home):
        at_home[:] = False
    elif at_home.all() or not has_levels:
        return Scaled(stored.scores, platforms, _places(~at_home))
    others = _elsewhere(model, model.portable, model.tissue, cohort, alone=bool(at_home.any()))
    return Scaled(
        np.where(at_home[:, None], stored.scores, others.scores),
        tuple(platforms[at] if home else others.platforms[at] for at, home in enumerate(at_home)),
        tuple(at for at in others.foreign if not at_home[at]),
    )


def _at_home(model: Model, portable: Portable, tissue: Tissue, stored: Stored) -> Flags:
    """A related tissue on the same platform lies just beyond most held-out patients, so those who
    do must show their tissue in another way."""
    held_out, residuals = model.cross_validation, stored.residuals
    usual = residuals <= held_out.largest_residual / 2
    possible = residuals <= held_out.largest_residual
    if portable.has_levels:
        home = model.platforms[0]
        logs = home.centre + stored.scores * np.nan_to_num(home.spread, posinf=0)
        alike = tissue.recognises(portable.levels, logs)
    else:
        alike = fit_to(model.axes, stored.scores).explained >= held_out.typical_explained / 2
        # Without levels to miss, any small values would fit. On a panel they come by chance.
        if len(model.genes) > LARGEST_PANEL:
            possible &= residuals >= held_out.typical_residual / 3
    at_home: Flags = possible & (usual | alike)
    return at_home


def _is_another_platform(model: Model, stored: Stored, at_home: Flags) -> bool:
    if len(at_home) < FEWEST_IN_A_COHORT:
        return not at_home.any()
    return bool(at_home.mean() < 0.5) or shares_a_shift(model, stored.scores)


def _self_centred(model: Model, cohort: Cohort) -> bool:
    """Whether the genes' means or medians are nearer 0 than any sample of patients gives. Such a
    cohort fits a centred model's platform whatever its mix."""
    if len(cohort.samples) < FEWEST_IN_A_COHORT:
        return False
    sample = some_columns(cohort.expression.values)
    # A panel's markers can vary so widely that unlogged values at their floor seem to be near 0.
    if model.platforms[0].references.any() and not (sample < 0).any():
        return False
    means, spreads = column_moments(sample)
    centres = (means, column_quantiles(sample, [0.5])[0])
    by_chance = np.nanmedian(spreads) / np.sqrt(len(sample))
    return any(np.nanmedian(np.abs(each)) < by_chance / 4 for each in centres)


def _as_in_training(model: Model, stored: Stored) -> bool:
    """Whether it varies along every axis as training did, as the training file itself does."""
    variances = fit_to(model.axes, stored.scores).coordinates.var(axis=0)
    return np.allclose(variances, model.axis_variances, rtol=0.15)


def _elsewhere(
    model: Model, portable: Portable, tissue: Tissue, cohort: Cohort, *, alone: bool
) -> Scaled:
    """With `alone`, the file's patients are of several platforms, and so no cohort."""
    transform = choose_transform(cohort)
    logs = model_logs(model, cohort, transform)
    require_coverage(model, cohort, logs)
    alike = tissue.recognises(portable.levels, logs)
    if alone:
        return _each_alone(portable, logs, alike)
    calibration.require_same_direction(model, cohort, logs)
    platform = calibration.platform_of(cohort, transform, logs)
    scores, large = platform.scores(logs), len(logs) >= FEWEST_TO_CALIBRATE
    agreement = np.median(tissue.platform_agreement(portable.levels, logs))
    if agreement < (CLEAR_LEVELS if large else HAS_LEVELS):
        calibration.require_cohort(model, cohort, scores, NEED_LEVELS)
        calibration.require_resemblance(model, cohort, scores)
        correction = calibration.correction_for(model, portable, platform, scores, centred=True)
        return Scaled(scores, (replace(platform, correction=correction),) * len(scores))
    if large:
        calibration.require_tissue(model, cohort, scores, float(alike.mean()))
    if alike.sum() < FEWEST_IN_A_COHORT or not (large or alike.mean() > 0.5):
        return _each_alone(portable, logs, alike)
    # Those who were recognised show the tissue on this very platform, which is a surer guide.
    alike |= tissue.recognises(column_quantiles(logs[alike], [0.5])[0], logs)
    platform = calibration.platform_of(cohort, transform, logs[alike])
    scores = platform.scores(logs)
    correction = calibration.correction_for(model, portable, platform, scores[alike], centred=False)
    return Scaled(
        scores, (replace(platform, correction=correction),) * len(scores), _places(~alike)
    )


def _each_alone(portable: Portable, logs: Floats, alike: Flags) -> Scaled:
    deviations, slopes = deviations_from(portable.levels, logs)
    scores = deviations / slopes.clip(LEAST_SLOPE)[:, None] / portable.spread
    return Scaled(scores, (None,) * len(scores), _places(~alike))


def _places(flags: Flags) -> tuple[int, ...]:
    return tuple(np.flatnonzero(flags).tolist())
