"""The portable model. It holds summaries of the training cohort, never any one patient."""

from dataclasses import dataclass, replace
from hashlib import sha256

import numpy as np

from subtypist.classify.elm import Elm
from subtypist.core.arrays import Floats
from subtypist.core.cohort import RmaReference
from subtypist.core.notices import Notice
from subtypist.core.subtypes import Subtypes
from subtypist.preprocess.transform import Transform


@dataclass(frozen=True, eq=False, repr=False)
class Platform:
    """Turns one platform's values into z-scores, for a patient alone.

    `features` names the probe chosen for each of the model's genes, blank where there is none.
    Quantile normalisation, if any, acts on `quantile_features`. `trust` is below 1 where the
    cohort that it was learned from had a narrower mix of patients than training. `calibrated`
    tells a later calibration from the training cohort's own platform, or one of its batches.
    """

    name: str
    patients: int
    transform: Transform
    features: tuple[str, ...]
    centre: Floats
    spread: Floats
    quantile_features: tuple[str, ...] = ()
    quantile_target: Floats | None = None
    trust: float = 1.0
    calibrated: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation:
    """What held-out training patients looked like, for new ones to be measured against."""

    accuracy: float
    balanced_accuracy: float
    sharpness: float
    least_coverage: float
    typical_residual: float
    largest_residual: float
    typical_explained: float
    least_explained: float
    output_variances: Floats


@dataclass(frozen=True)
class Provenance:
    cohort: str
    subtypes_from: str
    finding: Notice
    seed: int
    software: str
    simulated: bool


@dataclass(frozen=True, eq=False)
class Model:
    """`axes` are the training cohort's main directions of variation, with their `axis_variances`.
    `rma` is there if it was read from CEL files."""

    subtypes: Subtypes
    sizes: tuple[int, ...]
    genes: tuple[str, ...]
    elm: Elm
    axes: Floats
    axis_variances: Floats
    cross_validation: CrossValidation
    platforms: tuple[Platform, ...]
    provenance: Provenance
    rma: RmaReference | None = None

    def __post_init__(self) -> None:
        genes, k, nodes, elm = len(self.genes), len(self.subtypes), len(self.elm.biases), self.elm
        shapes = [
            (elm.gene_weights, (genes,)),
            (elm.input_weights, (genes, nodes)),
            (elm.output_weights, (nodes, k)),
            (elm.intercepts, (k,)),
            (self.axes, (len(self.axis_variances), genes)),
            (self.cross_validation.output_variances, (k,)),
            *((each, (k,)) for each in (self.sizes, self.subtypes.names, self.subtypes.colours)),
            *(
                (each, (genes,))
                for platform in self.platforms
                for each in (platform.features, platform.centre, platform.spread)
            ),
        ]
        if not self.platforms or any(np.shape(part) != shape for part, shape in shapes):
            raise ValueError("its parts do not fit together")

    @property
    def identity(self) -> str:
        """A short fingerprint of the classifier. Adding a calibration does not change it."""
        return sha256(self.elm.output_weights.tobytes()).hexdigest()[:12]

    def labelled_as(self, subtypes: Subtypes) -> "Model":
        """With a study's names and colours. A model lacks subtypes that were too small to learn."""
        return replace(self, subtypes=subtypes.only(self.subtypes.keys))

    def __repr__(self) -> str:
        return f"<Model {self.identity}: {len(self.subtypes)} subtypes, {len(self.genes)} genes>"
