"""The order of the stages, in one file for each page of the window.

cohort = load(Source((expression,), (clinical,)))
analysis = analyse(cohort, Settings(), [validation_cohort])
classification = classify_cohort(analysis.model, new_patients)
"""

from subtypist.characterize.comparison import Comparison
from subtypist.characterize.lookup import Lookup
from subtypist.characterize.variables import Variable
from subtypist.classify.model import Model
from subtypist.classify.panel import Panel
from subtypist.pipeline.analysis import (
    Analysis,
    analyse,
    begin,
    complete,
    explain,
    find_subtypes,
    with_k,
    with_panel,
)
from subtypist.pipeline.biology import Biology, with_gene_sets
from subtypist.pipeline.by_hand import merge, split
from subtypist.pipeline.classify import Classification, classify_cohort
from subtypist.pipeline.compare import compare_methods
from subtypist.pipeline.data import clinical_columns, inspect, previews, sheets, with_files
from subtypist.pipeline.prepare import check_quality
from subtypist.pipeline.subtyping import Subtyping
from subtypist.pipeline.survival import Prognosis
from subtypist.pipeline.treatment import treatment_choices
from subtypist.pipeline.validate import Validation, train_model, validate_cohort
from subtypist.preprocess.quality import Quality
from subtypist.preprocess.transform import settled_scale
from subtypist.readers import current_symbols, load, load_frames, read_gene_list

__all__ = [
    "Analysis",
    "Biology",
    "Classification",
    "Comparison",
    "Lookup",
    "Model",
    "Panel",
    "Prognosis",
    "Quality",
    "Subtyping",
    "Validation",
    "Variable",
    "analyse",
    "begin",
    "check_quality",
    "classify_cohort",
    "clinical_columns",
    "compare_methods",
    "complete",
    "current_symbols",
    "explain",
    "find_subtypes",
    "inspect",
    "load",
    "load_frames",
    "merge",
    "previews",
    "read_gene_list",
    "settled_scale",
    "sheets",
    "split",
    "train_model",
    "treatment_choices",
    "validate_cohort",
    "with_files",
    "with_gene_sets",
    "with_k",
    "with_panel",
]
