"""The study, its runs, and each run's analysis."""

from subtypist.characterize.comparison import Comparison, Entry
from subtypist.characterize.replication import Replication
from subtypist.characterize.risk_order import RiskOrder
from subtypist.core.software import Software
from subtypist.pipeline import Analysis, Classification, Validation
from subtypist.pipeline.confirm import BiologyCheck, PrognosisCheck
from subtypist.storage.codecs import (
    ARRAY,
    NUMBER,
    NUMBERS,
    TABLE,
    TEXT,
    TEXTS,
    WHOLE,
    Fixed,
    Keyed,
    Many,
    Maybe,
    Record,
    Shared,
)
from subtypist.storage.schema.biology import BIOLOGY
from subtypist.storage.schema.cohorts import COHORT, SUBTYPES
from subtypist.storage.schema.model import CALLS, LABEL_AGREEMENT, MODEL
from subtypist.storage.schema.notices import NOTICE, NOTICES
from subtypist.storage.schema.panel import PANEL
from subtypist.storage.schema.settings import BIOLOGY_SETTINGS, SETTINGS, SOURCE, SURVIVAL_SETTINGS
from subtypist.storage.schema.subtypes import SUBTYPING
from subtypist.storage.schema.survival import HAZARD_RATIO, PROGNOSIS, REGRESSION, SURVIVAL_RESULT
from subtypist.study import Input, Run, Study
from subtypist.study.names import Seen

CLASSIFICATION = Record(
    Classification,
    calls=CALLS,
    survival=Maybe(SURVIVAL_RESULT),
    in_group=ARRAY,
    known_labels=Many(LABEL_AGREEMENT),
)
REPLICATION = Record(
    Replication,
    labels=ARRAY,
    confidence=ARRAY,
    likeness=ARRAY,
    agreement_with_classifier=NUMBER,
    survival=Maybe(SURVIVAL_RESULT),
)
RISK_ORDER = Record(
    RiskOrder,
    order=Many(WHOLE),
    promised=NUMBER,
    ratio=HAZARD_RATIO,
    adjusted=Maybe(HAZARD_RATIO),
    opposed=Many(WHOLE),
)
PROGNOSIS_CHECK = Record(
    PrognosisCheck,
    settings=SURVIVAL_SETTINGS,
    notices=NOTICES,
    in_study=Maybe(SURVIVAL_RESULT),
    order=Maybe(RISK_ORDER),
    regression=Maybe(REGRESSION),
)
VALIDATION = Record(
    Validation,
    cohort=COHORT,
    classification=Maybe(CLASSIFICATION),
    replication=Maybe(REPLICATION),
    notices=NOTICES,
    biology=Maybe(Record(BiologyCheck, verdict=TEXT, reason=NOTICE, likeness=Maybe(ARRAY))),
    prognosis=Maybe(PROGNOSIS_CHECK),
)
ENTRY = Record(
    Entry,
    method=TEXT,
    k=WHOLE,
    labels=ARRAY,
    logrank_p=NUMBER,
    adjusted_p=NUMBER,
    silhouette=NUMBER,
    agreement=NUMBER,
    stable_share=NUMBER,
    seconds=NUMBER,
)
ANALYSIS = Record(
    Analysis,
    subtyping=SUBTYPING,
    software=Many(Record(Software, version=TEXT, libraries=Keyed(str, TEXT))),
    panel=Maybe(TEXTS),
    model=Maybe(MODEL),
    sigclust=NUMBERS,
    validations=Many(VALIDATION),
    comparison=Maybe(Record(Comparison, cohort=COHORT, entries=Many(ENTRY), tests=WHOLE)),
    prognosis=Maybe(PROGNOSIS),
    biology=Maybe(BIOLOGY),
    lab_panel=Maybe(PANEL),
)
INPUT = Shared(
    Input,
    source=SOURCE,
    cohort=Maybe(COHORT),
    problem=TEXT,
    setting=TEXT,
    previews=Many(Fixed(TEXT, TABLE)),
    clinical_columns=TEXTS,
    sheets=TEXTS,
    clinical_sheets=TEXTS,
)
RUN = Record(
    Run,
    key=TEXT,
    name=TEXT,
    input=INPUT,
    analysis=ANALYSIS,
)
STUDY = Record(
    Study,
    input=INPUT,
    validation_inputs=Many(INPUT),
    settings=SETTINGS,
    survival=SURVIVAL_SETTINGS,
    biology=BIOLOGY_SETTINGS,
    runs=Many(RUN),
    runs_made=WHOLE,
    tried=TEXTS,
    seen=Many(Record(Seen, samples=TEXTS, labels=ARRAY, subtypes=SUBTYPES, column=TEXT)),
)
