"""Call each patient's subtype, with a confidence, or decline to."""

from dataclasses import dataclass, replace

import numpy as np

from subtypist.classify.model import Model, Platform
from subtypist.classify.pattern import fit_to
from subtypist.classify.scaling import Scaled, missing_genes, scale_for
from subtypist.core.arrays import Floats, Ints
from subtypist.core.cohort import Cohort
from subtypist.core.notices import Notice, alarm, caution

SMALLEST_LEAD = 0.2
TOO_FEW_GENES = "too many genes are missing"
UNFAMILIAR = "unlike the training patients"
AMBIGUOUS = "between two subtypes"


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
        """The calibration made on this cohort, if no stored platform fitted."""
        platform = self.scaled.platforms[0]
        return None if platform in self.model.platforms else platform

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
        for platform in dict.fromkeys(self.scaled.platforms):
            if platform.trust < 1:
                found.append(alarm("narrow mix", cohort=platform.name))
        if self.model.provenance.simulated:
            found.append(caution("simulated model"))
        return found


def call(model: Model, cohort: Cohort) -> Calls:
    """Scale the cohort as the model needs, and call every patient."""
    from scipy.special import softmax

    scaled = scale_for(model, cohort)
    held_out, scores = model.cross_validation, scaled.scores
    outputs = model.elm.outputs(scores)
    trust = np.array([[platform.trust] for platform in scaled.platforms])
    probabilities = softmax(outputs * held_out.sharpness * trust, axis=1)
    second, first = np.sort(probabilities, axis=1)[:, -2:].T
    fit = fit_to(model.axes, scores)
    # Another platform adds noise of its own, which its calibration cohort cannot tell from signal.
    room = np.array([1.5 if platform.calibrated else 1 for platform in scaled.platforms])
    doubts = np.select(
        [
            (~np.isnan(scores)).mean(axis=1) < held_out.least_coverage,
            (fit.residual > held_out.largest_residual * room)
            | (fit.explained < held_out.least_explained / room),
            first - second < SMALLEST_LEAD,
        ],
        [TOO_FEW_GENES, UNFAMILIAR, AMBIGUOUS],
        "",
    )
    return Calls(model, cohort, scaled, probabilities, tuple(doubts.tolist()))
