"""The pipeline on pandas frames. docs/command-line.md has an example."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd

from subtypist import pipeline
from subtypist.core.cohort import Cohort
from subtypist.export import tables as all_tables
from subtypist.pipeline import MODEL_FILE, Analysis, Model
from subtypist.settings import ReadSettings, Settings, Source


def cohort(
    expression: pd.DataFrame,
    clinical: pd.DataFrame | None = None,
    name: str = "cohort",
    **settings: Any,
) -> Cohort:
    """`expression` has genes in rows, and `clinical` is indexed by sample. `settings` are those of
    `ReadSettings`."""
    # By way of files, so that frames get exactly the checks and the matching that files get.
    with TemporaryDirectory() as folder:
        values, columns = Path(folder, "expression.tsv"), Path(folder, "clinical.tsv")
        expression.to_csv(values, sep="\t", index_label="gene")
        if clinical is not None:
            clinical.to_csv(columns, sep="\t", index="sample" not in clinical, index_label="sample")
        source = Source(
            (values,), (columns,) * (clinical is not None), (), ReadSettings(**settings)
        )
        return replace(pipeline.load(source), name=name)


def discover(
    cohort: Cohort,
    validation: Sequence[Cohort] = (),
    *,
    as_published: bool = False,
    **settings: Any,
) -> Analysis:
    """`settings` are those of `PrepareSettings` and `DiscoverSettings`."""
    return pipeline.analyse(
        cohort, Settings().changed(settings, as_published=as_published), validation
    )


def tables(analysis: Analysis) -> dict[str, pd.DataFrame]:
    return all_tables.everything(analysis)


def classify(model: Model, cohort: Cohort) -> pd.DataFrame:
    return all_tables.calls(pipeline.classify(model, cohort))


def save_model(model: Model, path: str | Path) -> None:
    MODEL_FILE.save(model, Path(path))


def load_model(path: str | Path) -> Model:
    return MODEL_FILE.load(Path(path))
