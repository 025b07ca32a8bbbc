"""Cohorts, and the small records that studies and models both hold."""

from subtypist.core.cohort import (
    Causes,
    Cohort,
    Exclusion,
    InputFile,
    Layer,
    RmaReference,
    Survival,
)
from subtypist.core.subtypes import Subtypes
from subtypist.preprocess.transform import Transform
from subtypist.storage.codecs import (
    ARRAY,
    FLAG,
    NUMBER,
    TABLE,
    TEXT,
    TEXTS,
    From,
    Keyed,
    Many,
    Maybe,
    Record,
    Shared,
)
from subtypist.storage.schema.notices import NOTICES

SUBTYPES = Record(Subtypes, keys=TEXTS, names=TEXTS, colours=TEXTS)
TRANSFORM = Record(Transform, scale=TEXT, floor=NUMBER, zero_is_missing=FLAG, base=NUMBER)
RMA = Shared(RmaReference, chip=TEXT, quantiles=ARRAY, probe_effects=ARRAY)

SURVIVAL = Shared(
    Survival,
    months=From("time", ARRAY),
    event=ARRAY,
    endpoint=TEXT,
    causes=Maybe(Record(Causes, names=TEXTS, codes=ARRAY)),
)
LAYER = Record(
    Layer, kind=TEXT, features=TEXTS, genes=TEXTS, values=ARRAY, declared_scale=TEXT, rma=Maybe(RMA)
)
COHORT = Shared(
    Cohort,
    name=TEXT,
    samples=TEXTS,
    layers=Many(LAYER),
    clinical=TABLE,
    survival=Maybe(SURVIVAL),
    simulated=FLAG,
    exclusions=Many(Record(Exclusion, reason=TEXT, samples=TEXTS, part=TEXT)),
    notices=NOTICES,
    endpoints=Many(SURVIVAL),
    detected=Keyed(str, TEXT),
    inputs=Many(Record(InputFile, name=TEXT, sha256=TEXT)),
    filter=TEXT,
)
