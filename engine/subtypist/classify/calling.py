"""Call each patient's subtype, with a confidence, or decline to."""

from dataclasses import dataclass, replace

import numpy as np

from subtypist.classify.calibration import deviations_on
from subtypist.classify.matching import missing_genes
from subtypist.classify.mix import lone_probabilities
from subtypist.classify.model import Model, Platform
from subtypist.classify.pattern import fit_to
from subtypist.classify.scaling import Scaled, scale_for
from subtypist.classify.stored import FEWEST_TO_CALIBRATE
from subtypist.core.arrays import Flags, Floats, Ints
from subtypist.core.cohort import Cohort
from subtypist.core.notices import Notice, alarm, caution

SMALLEST_LEAD = 0.2
# The ELM's part in a call, in a cohort that is surely broad.
ELM_SHARE = 0.7
TOO_FEW_GENES = "too many genes are missing"
UNFAMILIAR = "unlike the training patients"
AMBIGUOUS = "between two subtypes"
NARROW_MIX = "centred values from a narrow mix of subtypes"
UNSETTLED_MIX = "depends on the cohort's mix of subtypes, which is unclear"


@dataclass(frozen=True, eq=False, repr=False)
class Calls:
    """`doubts` says why a patient is unclassified, and is blank for the others."""

    model: Model
    cohort: Cohort
    scaled: Scaled
    probabilities: Floats
    doubts: tuple[str, ...]

    @property
    def nearest(self) -> Ints:
        nearest: Ints = self.probabilities.argmax(axis=1)
        return nearest

    @property
    def labels(self) -> Ints:
        return np.where([not doubt for doubt in self.doubts], self.nearest, -1)

    @property
    def confidence(self) -> Floats:
        """Probabilities compare the subtypes with each other, so they mean nothing for a sample
        that is like none of them."""
        return np.where(np.isin(self.doubts, ["", AMBIGUOUS]), self.probabilities.max(axis=1), 0)

    @property
    def missing_genes(self) -> list[str]:
        return missing_genes(self.model, self.scaled.scores)

    @property
    def coverage(self) -> float:
        return 1 - len(self.missing_genes) / len(self.model.genes)

    @property
    def new_platform(self) -> Platform | None:
        """The calibration made on this cohort, if it is good enough to keep."""
        platform = self.scaled.platforms[0]
        if platform is None or platform in self.model.platforms or _hides_its_mix(platform):
            return None
        return platform if platform.patients >= FEWEST_TO_CALIBRATE else None

    @property
    def calibrated_model(self) -> Model:
        """The model with this cohort's platform added, so that single patients from it work."""
        added = (self.new_platform,) if self.new_platform else ()
        return replace(self.model, platforms=self.model.platforms + added)

    @property
    def notices(self) -> list[Notice]:
        found = []
        if missing := self.missing_genes:
            found.append(caution("missing model genes", genes=missing, total=len(self.model.genes)))
        for platform in filter(None, dict.fromkeys(self.scaled.platforms)):
            if _hides_its_mix(platform):
                found.append(alarm("centred narrow mix", cohort=platform.name))
            if platform.trust < 1:
                found.append(alarm("narrow mix", cohort=platform.name))
        if self.model.provenance.simulated:
            found.append(caution("simulated model"))
        return found


def call(model: Model, cohort: Cohort) -> Calls:
    """Scale the cohort as the model needs, and call every patient."""
    scaled = scale_for(model, cohort)
    scores, held_out = scaled.scores, model.cross_validation
    probabilities = np.empty((len(scores), len(model.subtypes)))
    unfamiliar = np.isin(np.arange(len(scores)), scaled.foreign)
    unsupported, disputed = np.zeros((2, len(scores)), dtype=bool)
    for platform in dict.fromkeys(scaled.platforms):
        rows = np.array([each is platform for each in scaled.platforms])
        probabilities[rows] = _probabilities(model, platform, scores[rows])
        if platform and (platform.correction is None or platform.correction.centred):
            unfamiliar[rows] |= _off_the_axes(model, platform, scores[rows])
        unsupported[rows] = _hides_its_mix(platform)
        disputed[rows] = _disputed(model, platform, scores[rows], probabilities[rows])
    second, first = np.sort(probabilities, axis=1)[:, -2:].T
    doubts = np.select(
        [
            (~np.isnan(scores)).mean(axis=1) < held_out.least_coverage,
            unfamiliar,
            unsupported,
            first - second < SMALLEST_LEAD,
            disputed,
        ],
        [TOO_FEW_GENES, UNFAMILIAR, NARROW_MIX, AMBIGUOUS, UNSETTLED_MIX],
        "",
    )
    return Calls(model, cohort, scaled, probabilities, tuple(doubts.tolist()))


def _probabilities(model: Model, platform: Platform | None, scores: Floats) -> Floats:
    portable, correction = model.portable, platform and platform.correction
    if portable and platform is None:
        return lone_probabilities(portable, scores * portable.spread)
    if not (portable and platform and correction):
        return _by_elm(model, scores, platform.trust if platform else 1)
    deviations = deviations_on(portable, platform, scores, centred=correction.centred)
    probabilities = correction.probabilities(portable, deviations)
    if platform.patients < FEWEST_TO_CALIBRATE:
        return probabilities
    # The ELM needs each gene's mean and spread, which only a broad cohort gives, so any doubt
    # of that soon silences it.
    share = ELM_SHARE * (1 - correction.narrow) ** 3
    # A plain mean of two honest probabilities would be less sure than either warrants.
    pooled = probabilities ** (1 - share) * _by_elm(model, scores) ** share
    return np.asarray(pooled / pooled.sum(axis=1, keepdims=True))


def _disputed(
    model: Model, platform: Platform | None, scores: Floats, probabilities: Floats
) -> Flags:
    if not (model.portable and platform and (correction := platform.correction)):
        return np.zeros(len(scores), dtype=bool)
    deviations = deviations_on(model.portable, platform, scores, centred=correction.centred)
    return correction.disputes(model.portable, deviations, probabilities.argmax(axis=1))


def _by_elm(model: Model, scores: Floats, trust: float = 1) -> Floats:
    from scipy.special import softmax

    sharpened = model.elm.outputs(scores) * model.cross_validation.sharpness * trust
    # Models of 0.1.0 accept few missing genes, and keep the confidence that they gave.
    if model.portable:
        sharpened *= np.sqrt((~np.isnan(scores)).mean(axis=1, keepdims=True))
    probabilities: Floats = softmax(sharpened, axis=1)
    return probabilities


def _off_the_axes(model: Model, platform: Platform, scores: Floats) -> Flags:
    fit, held_out = fit_to(model.axes, scores), model.cross_validation
    # Another platform adds noise of its own, which its calibration cohort cannot tell from signal.
    room = 1.5 if platform.calibrated else 1
    off: Flags = fit.residual > held_out.largest_residual * room
    return off | (fit.explained < held_out.least_explained / room)


def _hides_its_mix(platform: Platform | None) -> bool:
    """Centring a narrow cohort takes away the very levels that would say what it holds."""
    correction = platform.correction if platform else None
    return correction is not None and correction.centred and correction.may_be_narrow
