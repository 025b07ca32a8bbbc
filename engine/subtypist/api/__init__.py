"""Subtypist from Python, on pandas frames. docs/api.md is the reference.

cohort = api.cohort(expression, clinical)
analysis = api.discover(cohort, k=3, covariates=["age", "stage"])
api.tables(analysis)["Cox"]
"""

from subtypist.api.analysis import discover, explain, validate
from subtypist.api.cohorts import cohort, example
from subtypist.api.outputs import (
    classify,
    export,
    figures,
    load_model,
    load_study,
    save_figure,
    save_model,
    save_report,
    save_study,
    summary,
    tables,
)
from subtypist.api.result import Analysis

__all__ = [
    "Analysis",
    "classify",
    "cohort",
    "discover",
    "example",
    "explain",
    "export",
    "figures",
    "load_model",
    "load_study",
    "save_figure",
    "save_model",
    "save_report",
    "save_study",
    "summary",
    "tables",
    "validate",
]
