"""Learn a new platform from a cohort, or refuse a cohort that cannot teach it."""

from dataclasses import replace

import numpy as np

from subtypist.classify.matching import require_coverage
from subtypist.classify.mix import Correction, estimate
from subtypist.classify.model import Model, Platform
from subtypist.classify.pattern import fit_to
from subtypist.classify.portable import Portable, deviations_from, has_no_levels
from subtypist.classify.stored import FEWEST_TO_CALIBRATE
from subtypist.core.arrays import Floats, column_moments, correlations
from subtypist.core.cohort import Cohort
from subtypist.core.words import count, listing
from subtypist.errors import InputError
from subtypist.preprocess.transform import Transform

OPPOSITE = 0.5
# In standard deviations, and as a correlation.
NOTICEABLE_MEAN, ALIKE_MEANS = 0.3, 0.7
# A cohort is another tissue if at most this share of it looks like the model's.
STRAYS = 0.1
LEAST_RESEMBLANCE = 0.575
CHECK_TISSUE = "Check that it is the same cancer, and that the gene names are on the right rows."


class OtherTissue(InputError):
    """A cohort's levels are not those of the tissue that the model was trained on."""


def platform_of(cohort: Cohort, transform: Transform, logs: Floats) -> Platform:
    """The means and spreads of (patients, model genes) logs. An unusable gene's centre is NaN."""
    centre, spread = column_moments(logs, ddof=1)
    usable = (spread > 1e-6) & ((~np.isnan(logs)).mean(axis=0) >= 0.5)
    centre, spread = np.where(usable, centre, np.nan), np.where(usable, spread, 1)
    features = ("",) * len(centre)
    return Platform(cohort.name, len(logs), transform, features, centre, spread, calibrated=True)


def deviations_on(
    portable: Portable, platform: Platform, scores: Floats, *, centred: bool
) -> Floats:
    """What the portable scorer reads, from (patients, genes) z-scores by a calibration."""
    logs = scores * portable.spread if centred else scores * platform.spread + platform.centre
    return deviations_from(portable.levels, logs)[0]


def correction_for(
    model: Model, portable: Portable, platform: Platform, scores: Floats, *, centred: bool
) -> Correction:
    """What a cohort's z-scores show of its platform's shift, and of its own mix."""
    deviations = deviations_on(portable, platform, scores, centred=centred)
    correction = estimate(portable, model.mix, deviations, centred=centred)
    if centred and _leans_to_a_subtype(portable, platform):
        return replace(correction, narrow=1.0)
    return correction


def _leans_to_a_subtype(portable: Portable, platform: Platform) -> bool:
    """Patients picked from a larger centred cohort keep the means of the subtypes that they are."""
    telling = portable.signal >= np.median(portable.signal)
    means = (platform.centre / platform.spread)[telling]
    if np.nanmedian(np.abs(means)) < NOTICEABLE_MEAN:
        return False
    patterns = (portable.differences / portable.spread)[:, telling]
    return any(correlations(each, means[None])[0] > ALIKE_MEANS for each in patterns)


def require_cohort(model: Model, cohort: Cohort, scores: Floats, fix: str) -> None:
    """For values whose levels say nothing, so that only a cohort's z-scores can be read."""
    if len(scores) < FEWEST_TO_CALIBRATE:
        known = listing(platform.name for platform in model.platforms)
        raise InputError(
            cohort.name,
            f"These values do not match the platform and processing that the model knows "
            f"({known}), and {count(len(scores), 'sample')} cannot calibrate a new one.",
            fix,
        )
    require_coverage(model, cohort, scores)


def require_same_direction(model: Model, cohort: Cohort, logs: Floats) -> None:
    """Upside-down values, such as Ct read as logs, vary together just as the right ones do. What
    gives them away is that the model's abundant genes are their lowest."""
    home = model.platforms[0]
    levels, spreads = column_moments(logs)
    if has_no_levels(home.centre, home.spread) or has_no_levels(levels, spreads):
        return
    # Three standard errors of Fisher's z, which matters on a small panel.
    by_chance = np.tanh(3 / np.sqrt(max((~np.isnan(levels)).sum() - 3, 1)))
    if correlations(home.centre, levels[None])[0] < -max(OPPOSITE, by_chance):
        raise InputError(
            cohort.name,
            f"Its values run the opposite way to those of {model.provenance.cohort}: the genes "
            "that are high there are low here. One of the two was read on the wrong scale.",
            "If these are Ct values, try the other of the scales ct and log. If the model was "
            "trained on Ct values read as log, train it again.",
            setting="scale",
        )


def resembles(model: Model, scores: Floats) -> bool:
    """Whether a cohort's genes move together as in training. It averages two measures: how much of
    the z-scores the training axes explain, against training, and how alike gene correlations are.
    """
    explained = float(np.median(fit_to(model.axes, scores).explained))
    explained = min(explained / model.cross_validation.typical_explained, 1)
    scores = scores[:, : model.axes.shape[1]]
    present = ~np.isnan(scores).all(axis=0)
    filled, axes = np.nan_to_num(scores[:, present]), model.axes[:, present]
    pairs = np.triu_indices(present.sum(), int(present.sum() > 1))
    seen, expected = (filled.T @ filled)[pairs], ((axes.T * model.axis_variances) @ axes)[pairs]
    alike = correlations(expected, seen[None])[0]
    # Few patients give rough correlations, which look less alike than they are.
    return bool((explained + alike) / 2 >= LEAST_RESEMBLANCE - 2 / len(scores))


def require_resemblance(model: Model, cohort: Cohort, scores: Floats) -> None:
    """For z-scores, which make any cohort look average."""
    if not resembles(model, scores):
        raise InputError(
            cohort.name,
            f"Its genes do not vary together as they do in {model.provenance.cohort}. It may be "
            "another tissue, noise, or a much narrower mix of patients.",
            CHECK_TISSUE,
        )


def require_tissue(model: Model, cohort: Cohort, scores: Floats, recognised: float) -> None:
    """`recognised` is the share of patients whose levels are those of the model's tissue."""
    if recognised <= STRAYS or (recognised < 0.5 and not resembles(model, scores)):
        raise OtherTissue(
            cohort.name,
            f"The genes that mark the tissue of {model.provenance.cohort} are at other levels "
            "here. It looks like another tissue.",
            CHECK_TISSUE,
        )
