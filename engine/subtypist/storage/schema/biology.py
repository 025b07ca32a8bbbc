"""Markers, gene sets, scores and clinical associations."""

from subtypist.characterize.association import Association, Overlap
from subtypist.characterize.gene_sets import Enrichment
from subtypist.characterize.markers import Markers
from subtypist.characterize.one_tailed import OneTailed
from subtypist.characterize.variables import Variable
from subtypist.pipeline.biology import Biology, Score
from subtypist.storage.codecs import ARRAY, NUMBER, TEXT, TEXTS, WHOLE, Many, Maybe, Record
from subtypist.storage.schema.notices import NOTICE, NOTICES
from subtypist.storage.schema.settings import BIOLOGY_SETTINGS

MARKERS = Record(
    Markers, difference=ARRAY, t=ARRAY, p=ARRAY, fdr=ARRAY, prior_variance=ARRAY, shrinkage=ARRAY
)
ENRICHMENT = Record(
    Enrichment,
    collection=TEXT,
    names=TEXTS,
    members=ARRAY,
    edges=ARRAY,
    untested=WHOLE,
    coverage=NUMBER,
    z=ARRAY,
    p=ARRAY,
    fdr=ARRAY,
)
VARIABLE = Record(Variable, name=TEXT, values=ARRAY, levels=TEXTS)
ASSOCIATION = Record(Association, variable=VARIABLE, test=TEXT, p=NUMBER)
OVERLAP = Record(
    Overlap,
    variable=VARIABLE,
    counts=ARRAY,
    expected=ARRAY,
    hypergeometric_p=ARRAY,
    fdr=ARRAY,
    fisher_p=ARRAY,
    adjusted_rand=NUMBER,
)
ONE_TAILED = Record(OneTailed, difference=NUMBER, t=NUMBER, lower_p=NUMBER, higher_p=NUMBER)
SCORE = Record(
    Score, association=ASSOCIATION, genes=TEXTS, absent=TEXTS, against_rest=Many(ONE_TAILED)
)
BIOLOGY = Record(
    Biology,
    settings=BIOLOGY_SETTINGS,
    markers=MARKERS,
    enrichment=Maybe(ENRICHMENT),
    refusal=Maybe(NOTICE),
    clinical=Many(ASSOCIATION),
    known=Maybe(OVERLAP),
    scores=Many(SCORE),
    gene=Maybe(SCORE),
    tracks=Many(VARIABLE),
    subtype_shown=Maybe(WHOLE),
    set_shown=Maybe(WHOLE),
    notices=NOTICES,
)
