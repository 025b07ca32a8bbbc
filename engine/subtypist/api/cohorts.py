"""Cohorts, from frames or from files."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from subtypist import pipeline
from subtypist.api.keywords import documenting
from subtypist.core.cohort import Cohort
from subtypist.errors import InputError
from subtypist.pipeline import Model
from subtypist.settings import ReadSettings, Source
from subtypist.study.example import example_cohorts

File = str | Path
Table = pd.DataFrame | File


@documenting(ReadSettings)
def cohort(
    expression: Table | Sequence[File],
    clinical: Table | Sequence[Table] | None = None,
    name: str | None = None,
    *,
    annotation: File | Sequence[File] | None = None,
    model: Model | None = None,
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
    is processed as its own were.
    """
    settings = ReadSettings().changed(locals())
    tables, maps = _listed(clinical), _paths(annotation)
    if isinstance(expression, pd.DataFrame):
        sheets = [each if isinstance(each, pd.DataFrame) else Path(each) for each in tables]
        return pipeline.load_frames(expression, sheets, maps, name or "cohort", settings)
    source = Source(_paths(expression), _paths(clinical), maps, settings)
    read = pipeline.load(source, rma=model.rma if model else None)
    return replace(read, name=name or read.name)


def example() -> tuple[Cohort, Cohort]:
    """Two simulated cohorts with three subtypes: one for discovery, and one for validation."""
    return example_cohorts()


def _listed(given: Table | Sequence[Table] | None) -> list[Table]:
    if given is None:
        return []
    return [given] if isinstance(given, pd.DataFrame | str | Path) else list(given)


def _paths(given: Table | Sequence[Table] | None) -> tuple[Path, ...]:
    files = [each for each in _listed(given) if isinstance(each, str | Path)]
    if len(files) < len(_listed(given)):
        fix = "Give the expression as one frame, or give every table as a file."
        raise InputError("", "Only a path can stand here, beside expression files.", fix)
    return tuple(map(Path, files))
