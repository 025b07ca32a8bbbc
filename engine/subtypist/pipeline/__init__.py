"""The stages in order: all that the window, the command line and scripts call.

cohort = load(Source((expression,), (clinical,)))
analysis = analyse(cohort, Settings(), [validation_cohort])
classification = classify(analysis.model, new_patients)
"""

from subtypist.characterize.variables import Variable
from subtypist.classify.model import MODEL_FILE, Model
from subtypist.example import example_cohorts
from subtypist.pipeline.analysis import Analysis, analyse, begin, complete, explain, with_k
from subtypist.pipeline.biology import Biology, with_gene_sets
from subtypist.pipeline.classification import Classification, classify
from subtypist.pipeline.comparison import Comparison, compare
from subtypist.pipeline.discovery import Discovery, discover
from subtypist.pipeline.inputs import (
    Quality,
    check_quality,
    clinical_columns,
    inspect,
    previews,
    sheets,
    with_files,
)
from subtypist.pipeline.libraries import preload
from subtypist.pipeline.lookup import variables_of
from subtypist.pipeline.prognosis import Prognosis
from subtypist.pipeline.renaming import renamed
from subtypist.pipeline.subtyping import Subtyping, subtype
from subtypist.pipeline.validation import Validation, train_model, validate
from subtypist.preprocess.transform import settled_scale
from subtypist.readers import load, read_gene_list

__all__ = [
    "MODEL_FILE",
    "Analysis",
    "Biology",
    "Classification",
    "Comparison",
    "Discovery",
    "Model",
    "Prognosis",
    "Quality",
    "Subtyping",
    "Validation",
    "Variable",
    "analyse",
    "begin",
    "check_quality",
    "classify",
    "clinical_columns",
    "compare",
    "complete",
    "discover",
    "example_cohorts",
    "explain",
    "inspect",
    "load",
    "preload",
    "previews",
    "read_gene_list",
    "renamed",
    "settled_scale",
    "sheets",
    "subtype",
    "train_model",
    "validate",
    "variables_of",
    "with_files",
    "with_gene_sets",
    "with_k",
]
