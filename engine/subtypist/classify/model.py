"""The portable model. It holds summaries of the training cohort, never any one patient."""

from dataclasses import dataclass, replace
from hashlib import sha256

import numpy as np

from subtypist.classify.elm import Elm
from subtypist.classify.mix import Correction
from subtypist.classify.portable import Portable
from subtypist.classify.tissue import Tissue
from subtypist.core.arrays import Flags, Floats
from subtypist.core.cohort import RmaReference
from subtypist.core.notices import Notice
from subtypist.core.subtypes import Subtypes
from subtypist.preprocess.transform import Transform


@dataclass(frozen=True, eq=False, repr=False)
class Platform:
    """Turns one platform's values into z-scores, for a patient alone.

    `features` names the probe chosen for each of the model's genes, blank where there is none.
    Quantile normalisation, if any, acts on `quantile_features`. Counts are brought to the depth of
    `depth_centre`. A panel has that on any scale, with NaN for all but its reference genes.
    `calibrated` tells a later calibration from the training cohort's own platform, or one of its
    batches. One with a `correction` is for the portable scorer; 0.1.0 made those without, and set
    `trust` below 1 where their cohort looked narrow.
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
    depth_centre: Floats | None = None
    correction: Correction | None = None

    @property
    def references(self) -> Flags:
        """Which of the model's genes are a panel's reference genes."""
        if self.depth_centre is None or not np.isnan(self.depth_centre).any():
            return np.zeros(len(self.features), dtype=bool)
        references: Flags = ~np.isnan(self.depth_centre)
        return references

    def scores(self, logs: Floats) -> Floats:
        """(patients, model genes) logs to z-scores."""
        scores: Floats = (logs - self.centre) / self.spread
        return scores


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
    They and the `elm` use the first of the `genes`. `rma` is there if it was read from CEL files.
    Models of 0.1.0 have no `portable` scorer and no `tissue`."""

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
    portable: Portable | None = None
    tissue: Tissue | None = None

    def __post_init__(self) -> None:
        genes, k, nodes, elm = len(self.genes), len(self.subtypes), len(self.elm.biases), self.elm
        markers = min(len(elm.gene_weights), genes)
        shapes = [
            (elm.gene_weights, (markers,)),
            (elm.input_weights, (markers, nodes)),
            (elm.output_weights, (nodes, k)),
            (elm.intercepts, (k,)),
            (self.axes, (len(self.axis_variances), markers)),
            (self.cross_validation.output_variances, (k,)),
            *((each, (k,)) for each in (self.sizes, self.subtypes.names, self.subtypes.colours)),
            *(
                (each, (genes,))
                for platform in self.platforms
                for each in (platform.features, platform.centre, platform.spread)
            ),
        ]
        if portable := self.portable:
            shapes += [
                (portable.levels, (genes,)),
                (portable.within, (genes,)),
                (portable.differences, (k, genes)),
                (portable.weights, (genes, k - 1)),
                (portable.centroids, (k, k - 1)),
                (portable.scatter, (k, k - 1)),
            ]
        tissue = self.tissue
        stray = tissue is not None and (np.append(tissue.variable, tissue.steady) >= genes).any()
        if stray or not self.platforms or any(np.shape(part) != shape for part, shape in shapes):
            raise ValueError("its parts do not fit together")

    @property
    def mix(self) -> Floats:
        """Each subtype's share of the training cohort."""
        shares: Floats = np.array(self.sizes) / sum(self.sizes)
        return shares

    @property
    def identity(self) -> str:
        """A short fingerprint of the classifier. Adding a calibration does not change it."""
        return sha256(self.elm.output_weights.tobytes()).hexdigest()[:12]

    def labelled_as(self, subtypes: Subtypes) -> "Model":
        """With a study's names and colours. A model lacks subtypes that were too small to learn."""
        return replace(self, subtypes=subtypes.only(self.subtypes.keys))

    def __repr__(self) -> str:
        return f"<Model {self.identity}: {len(self.subtypes)} subtypes, {len(self.genes)} genes>"
