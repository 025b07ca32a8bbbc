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
from subtypist.core.notices import Notice, Severity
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
    Simple,
)

SEVERITIES = {"note": Severity.NOTE, "caution": Severity.CAUTION, "alarm": Severity.ALARM}
SEVERITY = Simple({level: name for name, level in SEVERITIES.items()}.get, SEVERITIES.__getitem__)
NOTICE_VALUE = Simple(
    lambda value: value, lambda data: (*data,) if isinstance(data, list) else data
)
NOTICE = Record(Notice, kind=TEXT, severity=SEVERITY, values=Keyed(str, NOTICE_VALUE))
NOTICES = Many(NOTICE)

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
)
