"""Cohorts, from frames or from files."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

import pandas as pd

from subtypist import pipeline
from subtypist.api.arguments import File, path_of, paths_of, recipe_of, required
from subtypist.api.keywords import taking
from subtypist.core.cohort import Cohort
from subtypist.errors import InputError
from subtypist.pipeline import Model
from subtypist.settings import ReadSettings, Source
from subtypist.settings.option import entries, refusal
from subtypist.study.example import example_cohorts

Table = pd.DataFrame | File


@taking(ReadSettings)
def cohort(
    expression: Table | Sequence[File],
    clinical: Table | Sequence[Table] | None = None,
    name: str | None = None,
    *,
    annotation: File | Sequence[File] | None = None,
    model: Model | None = None,
    settings: File | None = None,
    scale: str | None = None,
    endpoint: str | None = None,
    filter: str | None = None,
    orientation: str | None = None,
    sheet: str | None = None,
    gene_column: str | None = None,
    annotation_columns: str | Sequence[str] | None = None,
    id_type: str | None = None,
    value_column: str | None = None,
    decimal: str | None = None,
    repeated_names: str | None = None,
    keep_normals: bool | None = None,
    keep_repeats: bool | None = None,
    clinical_sheet: str | None = None,
    id_column: str | None = None,
    time_column: str | None = None,
    event_column: str | None = None,
    event_value: str | int | Sequence[str | int] | None = None,
    time_unit: str | None = None,
    follow_up_column: str | None = None,
    start_date_column: str | None = None,
    end_date_column: str | None = None,
    date_order: str | None = None,
) -> Cohort:
    """Read a cohort, with the same checks whether it comes in frames or in files.

    `expression` has genes in rows or in columns, or is one or more files or folders. `clinical` is
    indexed by sample or has a column of sample IDs; several tables are joined. `annotation` maps
    probes or transcripts to genes. Give the `model` that is to call CEL files, so that each array
    is processed as its own were. `settings` is a file exported from the window.
    """
    reading = recipe_of(settings).reading.changed(locals())
    name = "" if name is None else required(name, str, "name", "text")
    rma = None if model is None else required(model, Model, "model", "a model").rma
    maps = paths_of(annotation, "annotation")
    tables = [] if clinical is None else [_table(each, "clinical") for each in _listed(clinical)]
    if isinstance(expression, pd.DataFrame):
        return pipeline.load_frames(expression, tables, maps, name or "cohort", reading)
    files = [_table(each, "expression") for each in _listed(expression)]
    if not files or any(isinstance(each, pd.DataFrame) for each in (*files, *tables)):
        fix = "Give the expression as one frame, or give every table as a file."
        raise InputError("", "These tables cannot be read together.", fix, setting="expression")
    source = Source(paths_of(files, "expression"), paths_of(tables, "clinical"), maps, reading)
    read = pipeline.load(source, rma=rma)
    return replace(read, name=name or read.name)


def example() -> tuple[Cohort, Cohort]:
    """Two simulated cohorts with three subtypes: one for discovery, and one for validation."""
    return example_cohorts()


def checked_cohort(given: object, name: str) -> Cohort:
    return required(given, Cohort, name, "a cohort from api.cohort")


def _listed(tables: object) -> list[object]:
    # A series is one column of values, and no list of tables.
    return [tables] if isinstance(tables, pd.Series) else entries(tables)


def _table(given: object, name: str) -> pd.DataFrame | Path:
    if isinstance(given, pd.DataFrame):
        return given
    if not isinstance(given, str | PathLike):
        raise refusal(name, given, "a pandas DataFrame or a path", name)
    return path_of(given, name)
