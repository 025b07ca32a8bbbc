"""The model, and the calls that it made."""

from subtypist.classify.calling import Calls
from subtypist.classify.checks import LabelAgreement
from subtypist.classify.elm import Elm
from subtypist.classify.mix import Correction, Placement
from subtypist.classify.model import CrossValidation, Model, Platform, Provenance
from subtypist.classify.portable import Portable
from subtypist.classify.scaling import Scaled
from subtypist.classify.tissue import Tissue
from subtypist.storage.codecs import (
    ARRAY,
    FLAG,
    NUMBER,
    TEXT,
    TEXTS,
    WHOLE,
    Many,
    Maybe,
    Record,
    Shared,
)
from subtypist.storage.schema.cohorts import COHORT, RMA, SUBTYPES, TRANSFORM
from subtypist.storage.schema.notices import NOTICE

ELM = Record(
    Elm,
    gene_weights=ARRAY,
    input_weights=ARRAY,
    biases=ARRAY,
    output_weights=ARRAY,
    intercepts=ARRAY,
)
CROSS_VALIDATION = Record(
    CrossValidation,
    accuracy=NUMBER,
    balanced_accuracy=NUMBER,
    sharpness=NUMBER,
    least_coverage=NUMBER,
    typical_residual=NUMBER,
    largest_residual=NUMBER,
    typical_explained=NUMBER,
    least_explained=NUMBER,
    output_variances=ARRAY,
)
PORTABLE = Record(
    Portable,
    levels=ARRAY,
    differences=ARRAY,
    within=ARRAY,
    weights=ARRAY,
    centroids=ARRAY,
    scatter=ARRAY,
    blur=NUMBER,
)
CORRECTION = Record(
    Correction,
    placement=Record(Placement, means=ARRAY, noise=ARRAY, shares=ARRAY),
    mix=ARRAY,
    narrow=NUMBER,
    centred=FLAG,
)
PLATFORM = Shared(
    Platform,
    name=TEXT,
    patients=WHOLE,
    transform=TRANSFORM,
    features=TEXTS,
    centre=ARRAY,
    spread=ARRAY,
    quantile_features=TEXTS,
    quantile_target=Maybe(ARRAY),
    trust=NUMBER,
    calibrated=FLAG,
    depth_centre=Maybe(ARRAY),
    correction=Maybe(CORRECTION),
)
PROVENANCE = Record(
    Provenance,
    cohort=TEXT,
    subtypes_from=TEXT,
    finding=NOTICE,
    seed=WHOLE,
    software=TEXT,
    simulated=FLAG,
)
MODEL = Shared(
    Model,
    subtypes=SUBTYPES,
    sizes=Many(WHOLE),
    genes=TEXTS,
    elm=ELM,
    axes=ARRAY,
    axis_variances=ARRAY,
    cross_validation=CROSS_VALIDATION,
    platforms=Many(PLATFORM),
    provenance=PROVENANCE,
    rma=Maybe(RMA),
    portable=Maybe(PORTABLE),
    tissue=Maybe(Record(Tissue, variable=ARRAY, steady=ARRAY, typical=NUMBER)),
)
CALLS = Record(
    Calls,
    model=MODEL,
    cohort=COHORT,
    scaled=Record(Scaled, scores=ARRAY, platforms=Many(Maybe(PLATFORM)), foreign=Many(WHOLE)),
    probabilities=ARRAY,
    doubts=TEXTS,
)
LABEL_AGREEMENT = Record(
    LabelAgreement, column=TEXT, patients=WHOLE, adjusted_rand=NUMBER, same_name=Maybe(NUMBER)
)
