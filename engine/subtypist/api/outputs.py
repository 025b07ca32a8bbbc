"""What an analysis gives: tables, figures, the report, calls, and saved files."""

from typing import TYPE_CHECKING, Any

import pandas as pd

from subtypist import pipeline
from subtypist.api.arguments import File, flag_of, path_of, required
from subtypist.api.cohorts import checked_cohort
from subtypist.api.result import Analysis, checked
from subtypist.core.cohort import Cohort
from subtypist.core.words import listing
from subtypist.errors import InputError
from subtypist.export import summary as summaries
from subtypist.export import tables as all_tables
from subtypist.export.folder import write_report, write_study
from subtypist.figures import catalogue
from subtypist.narrative import warnings
from subtypist.narrative.wording import sentences
from subtypist.pipeline import Model
from subtypist.storage.formats import MODEL_FILE, STUDY_FILE
from subtypist.study.conduct import reopen

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def tables(analysis: Analysis) -> dict[str, pd.DataFrame]:
    """Every table by its title, such as "Subtypes", "Survival", "Cox", "Markers", "Gene sets"."""
    return all_tables.everything(checked(analysis).results)


def summary(analysis: Analysis) -> dict[str, Any]:
    """What `summary.json` holds."""
    return summaries.of_analysis(checked(analysis).results)


def figures(analysis: Analysis) -> dict[str, "Figure"]:
    """Every figure by its key, such as "survival" or "heatmap", as a matplotlib figure."""
    from subtypist.figures.render import drawn

    makers = catalogue.everything(checked(analysis).results)
    return {key: drawn(make()) for key, make in makers.items()}


def save_figure(analysis: Analysis, key: str, path: File) -> None:
    """As PDF, SVG or PNG, by the path's ending."""
    from subtypist.figures import render

    makers = catalogue.everything(checked(analysis).results)
    if required(key, str, "key", "text") not in makers:
        raise InputError("", f"There is no figure {key}.", f"Choose from {listing(makers, 60)}.")
    render.save_figure(makers[key](), path_of(path, "path"))


def save_report(analysis: Analysis, path: File) -> None:
    """As HTML or PDF, by the path's ending."""
    write_report(checked(analysis).results, [path_of(path, "path")], tried=analysis.study.tried)


def export(
    analysis: Analysis, folder: File, *, report: bool = True, export_all: bool = False
) -> None:
    """The folder that `subtypist discover` writes. `export_all` adds one workbook, and every figure
    in every format with its source data."""
    write_study(
        checked(analysis).study,
        path_of(folder, "folder"),
        report=flag_of(report, "report"),
        export_all=flag_of(export_all, "export_all"),
    )


def save_study(analysis: Analysis, path: File) -> None:
    """A `.subtypestudy` file, which the window opens too. It holds the patients' data."""
    STUDY_FILE.save(checked(analysis).study, path_of(path, "path"))


def load_study(path: File) -> Analysis:
    """A saved study's current run, or its last. Nothing is clustered again."""
    return Analysis(reopen(STUDY_FILE.load(path_of(path, "path")), str(path)))


def classify(model: Model, cohort: Cohort) -> pd.DataFrame:
    """A row for each patient. Any warnings are in the frame's `attrs["warnings"]`."""
    result = pipeline.classify_cohort(_required(model), checked_cohort(cohort, "cohort"))
    calls = all_tables.calls(result)
    calls.attrs["warnings"] = sentences(warnings.of_classification(result))
    return calls


def save_model(model: Model, path: File) -> None:
    """A `.subtypemodel` file. It holds no patient's data."""
    MODEL_FILE.save(_required(model), path_of(path, "path"))


def load_model(path: File) -> Model:
    """A model saved by this release or an earlier one."""
    return MODEL_FILE.load(path_of(path, "path"))


def _required(model: Model | None) -> Model:
    if model is None:
        problem = "There is no model, as fewer than two subtypes have enough patients."
        raise InputError("", problem, "Ask for fewer subtypes, or use a larger cohort.")
    return required(model, Model, "model", "analysis.model, or a model from api.load_model")
