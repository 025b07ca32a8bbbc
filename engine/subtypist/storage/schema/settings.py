"""Settings, under the names of their options on the command line."""

from subtypist.settings import (
    BiologySettings,
    DiscoverSettings,
    PrepareSettings,
    ReadSettings,
    Settings,
    Source,
    SurvivalSettings,
)
from subtypist.settings.explain import Covariate, GeneSets, Signature
from subtypist.storage.codecs import (
    FLAG,
    NUMBER,
    NUMBERS,
    PATH,
    TEXT,
    TEXTS,
    WHOLE,
    Keyed,
    Many,
    Maybe,
    Record,
)
from subtypist.study import Recipe

READING = Record(
    ReadSettings,
    scale=TEXT,
    endpoint=TEXT,
    filter=TEXT,
    orientation=TEXT,
    sheet=TEXT,
    gene_column=TEXT,
    annotation_columns=TEXT,
    id_type=TEXT,
    value_column=TEXT,
    decimal=TEXT,
    repeated_names=TEXT,
    keep_normals=FLAG,
    keep_repeats=FLAG,
    clinical_sheet=TEXT,
    id_column=TEXT,
    time_column=TEXT,
    event_column=TEXT,
    event_value=TEXT,
    time_unit=TEXT,
    follow_up_column=TEXT,
    start_date_column=TEXT,
    end_date_column=TEXT,
    date_order=TEXT,
)
SOURCE = Record(
    Source, expression=Many(PATH), clinical=Many(PATH), annotation=Many(PATH), settings=READING
)
PREPARE_SETTINGS = Record(
    PrepareSettings,
    gene_filter=TEXT,
    top_genes=WHOLE,
    mad_threshold=NUMBER,
    max_missing=NUMBER,
    quantile=FLAG,
    batch=TEXT,
    centre_patients=FLAG,
    zscore=FLAG,
)
DISCOVER_SETTINGS = Record(
    DiscoverSettings,
    method=TEXT,
    k=WHOLE,
    labels=TEXT,
    split=TEXTS,
    merge=TEXTS,
    seed=WHOLE,
    max_k=WHOLE,
    runs=WHOLE,
    sample_fraction=NUMBER,
    distance=TEXT,
    kmeans_starts=WHOLE,
    tune_sigma=FLAG,
    merge_runs=FLAG,
    sigmas=NUMBERS,
    relative_sigma=FLAG,
    max_landmarks=WHOLE,
    permutations=WHOLE,
    hidden_nodes=WHOLE,
    inner=TEXT,
    linkage=TEXT,
    final_linkage=TEXT,
    gene_fraction=NUMBER,
)
SETTINGS = Record(Settings, prepare=PREPARE_SETTINGS, discover=DISCOVER_SETTINGS)
SURVIVAL_SETTINGS = Record(
    SurvivalSettings,
    outcome=TEXT,
    cut_off_months=WHOLE,
    reference=TEXT,
    against_rest=TEXT,
    covariates=Many(Record(Covariate, column=TEXT, cut=TEXT, reference=TEXT)),
    restricted_months=WHOLE,
    treatment=TEXT,
    treated=TEXT,
    control=TEXT,
    response=TEXT,
    responders=TEXT,
)
BIOLOGY_SETTINGS = Record(
    BiologySettings,
    subtype_shown=TEXT,
    gene_shown=TEXT,
    gene_sets=TEXT,
    set_shown=TEXT,
    known_labels=TEXT,
    set_shuffles=WHOLE,
    signatures=Many(Record(Signature, name=TEXT, genes=TEXTS)),
    tracks=TEXTS,
    own_sets=Maybe(Record(GeneSets, name=TEXT, sets=Keyed(str, TEXTS))),
)
RECIPE = Record(
    Recipe,
    reading=READING,
    validation_reading=Many(READING),
    analysis=SETTINGS,
    survival=SURVIVAL_SETTINGS,
    biology=BIOLOGY_SETTINGS,
)
