"""Prepared values, clusterings and the evidence for them."""

from subtypist.cluster.contract import Clustering, ConsensusSummary, Partition, SigmaSearch, Trends
from subtypist.cluster.evidence.choice import Evidence
from subtypist.cluster.evidence.gap import Gap
from subtypist.cluster.families import Split, Tree
from subtypist.pipeline.subtyping import Edit, Pair, Subtyping
from subtypist.preprocess.batches import Batches
from subtypist.preprocess.levelling import DetectionLimit, Levelling, Trend
from subtypist.preprocess.prepare import Prepared, Step
from subtypist.storage.codecs import (
    ARRAY,
    FLAG,
    NUMBER,
    NUMBERS,
    TEXT,
    TEXTS,
    WHOLE,
    Keyed,
    Many,
    Maybe,
    Record,
    Shared,
)
from subtypist.storage.schema.cohorts import COHORT, SUBTYPES, TRANSFORM
from subtypist.storage.schema.notices import NOTICE
from subtypist.storage.schema.settings import PREPARE_SETTINGS, SETTINGS
from subtypist.storage.schema.survival import SURVIVAL_RESULT

LEVELLING = Record(
    Levelling,
    offsets=ARRAY,
    limit=Maybe(Record(DetectionLimit, floors=ARRAY, pseudo_count=NUMBER)),
    trend=Maybe(Record(Trend, weights=ARRAY, curves=ARRAY)),
)
PREPARED = Shared(
    Prepared,
    cohort=COHORT,
    settings=PREPARE_SETTINGS,
    transform=TRANSFORM,
    quantile_target=Maybe(ARRAY),
    batches=Maybe(Record(Batches, names=TEXTS, labels=ARRAY, uncorrected=ARRAY)),
    columns=ARRAY,
    values=ARRAY,
    levelling=LEVELLING,
    selected=ARRAY,
    steps=Many(Record(Step, name=TEXT, detail=NOTICE, genes_left=WHOLE, removed=TEXTS)),
)
CONSENSUS = Record(
    ConsensusSummary, matrix=ARRAY, matrix_labels=ARRAY, cdf=ARRAY, pac=NUMBER, cophenetic=NUMBER
)
PARTITION = Record(
    Partition,
    labels=ARRAY,
    confidence=ARRAY,
    agreement=NUMBER,
    consensus=CONSENSUS,
    held_out=Maybe(ARRAY),
)
SIGMA_SEARCH = Record(
    SigmaSearch,
    candidates=ARRAY,
    sigmas=ARRAY,
    scores=ARRAY,
    chosen=WHOLE,
    steadiest=WHOLE,
    by_survival=FLAG,
    collapsed=NUMBERS,
)
CLUSTERING = Record(
    Clustering,
    partitions=Keyed(int, PARTITION),
    searches=Maybe(Keyed(int, SIGMA_SEARCH)),
    features=Maybe(ARRAY),
    trends=Maybe(Record(Trends, axes=ARRAY, kept=ARRAY, share=NUMBER)),
    prediction_p=Maybe(NUMBER),
)
EVIDENCE = Record(
    Evidence,
    structure_p=NUMBER,
    gap=Record(Gap, ks=Many(WHOLE), gap=ARRAY, error=ARRAY),
    silhouette=Keyed(int, NUMBER),
    dips=Keyed(int, NUMBERS),
    recommended_k=WHOLE,
    rule=TEXT,
)
SPLIT = Record(Split, one=Many(WHOLE), other=Many(WHOLE), support=NUMBER, border=TEXT)
EDIT = Record(
    Edit, before=TEXTS, after=TEXTS, genes=WHOLE, structure_p=Maybe(NUMBER), finding=Maybe(NOTICE)
)
SUBTYPING = Record(
    Subtyping,
    prepared=PREPARED,
    settings=SETTINGS,
    components=ARRAY,
    subtypes=SUBTYPES,
    labels=ARRAY,
    confidence=ARRAY,
    pairs=Many(Record(Pair, first=WHOLE, second=WHOLE, dip_p=NUMBER)),
    finding=NOTICE,
    survival=Maybe(SURVIVAL_RESULT),
    clustering=Maybe(CLUSTERING),
    evidence=Maybe(EVIDENCE),
    adjusted_p=Maybe(NUMBER),
    held_out=Maybe(ARRAY),
    tree=Maybe(Record(Tree, lineages=Many(TEXTS), splits=Many(SPLIT))),
    edits=Many(EDIT),
    found_as=TEXTS,
)
