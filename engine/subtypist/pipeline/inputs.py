"""Look at the inputs before any analysis."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from subtypist.core.arrays import Floats, column_quantiles
from subtypist.core.cohort import Cohort
from subtypist.core.components import principal_components
from subtypist.core.progress import QUIET, Progress
from subtypist.errors import InputError
from subtypist.preprocess.prepare import Prepared, prepare
from subtypist.preprocess.transform import settled_scale
from subtypist.readers import inspect_file, kind_of, load, preview, sheet_names
from subtypist.settings import PrepareSettings, ReadSettings, Source

OUTLYING_SPREADS = 5


@dataclass(frozen=True, eq=False)
class Quality:
    """For each patient: five `quantiles` of their values, the share `missing`, the `distance` from
    the average profile (1 is typical), and scores on two principal `components`."""

    prepared: Prepared
    quantiles: Floats
    missing: Floats
    distance: Floats
    components: Floats

    @property
    def outlying_beyond(self) -> float:
        spread = 1.4826 * np.median(np.abs(self.distance - 1))
        return float(max(1 + OUTLYING_SPREADS * spread, 1.5))

    @property
    def outliers(self) -> list[str]:
        far = np.flatnonzero(self.distance > self.outlying_beyond)
        return [self.prepared.cohort.samples[patient] for patient in far]


def check_quality(cohort: Cohort, settings: PrepareSettings, progress: Progress = QUIET) -> Quality:
    prepared = prepare(cohort, settings, progress.part(0, 0.6, "Preparing genes"))
    selected = prepared.for_clustering()
    distance = np.linalg.norm(selected, axis=1)
    return Quality(
        prepared,
        column_quantiles(prepared.values.T, [0.05, 0.25, 0.5, 0.75, 0.95]),
        np.isnan(prepared.cohort.expression.values).mean(axis=1),
        distance / max(float(np.median(distance)), 1e-12),
        principal_components(selected, 2),
    )


def with_files(source: Source, paths: Sequence[Path]) -> Source:
    """Sort files by what they hold. They take the place of earlier files of their kind."""
    kinds = [kind_of(path) for path in paths]
    sorted_paths: dict[str, Any] = {}
    for path, kind in zip(paths, kinds, strict=True):
        if kind not in ("expression", "clinical", "annotation"):
            fix = "Give an expression table, a clinical table or a probe annotation."
            raise InputError(path.name, f"It holds {kind}, not a cohort's data.", fix)
        sorted_paths[kind] = (*sorted_paths.get(kind, ()), path)
    return replace(source, **sorted_paths)


def previews(source: Source) -> tuple[tuple[str, pd.DataFrame], ...]:
    """The top corner of the first expression and clinical files, as they are written."""
    found = []
    for title, paths in (
        ("Expression file", source.expression),
        ("Clinical file", source.clinical),
    ):
        with suppress(InputError):
            found += [(title, preview(path, source.settings)) for path in paths[:1]]
    return tuple(found)


def sheets(paths: Sequence[Path]) -> tuple[str, ...]:
    """The sheets to choose from, in those files that are workbooks."""
    found: list[str] = []
    for path in filter(Path.is_file, paths):
        with suppress(InputError):
            found += sheet_names(path)
    return tuple(dict.fromkeys(found))


def clinical_columns(source: Source) -> tuple[str, ...]:
    """The columns to choose from, even where the cohort as a whole cannot be read."""
    found: list[str] = []
    for path in source.clinical:
        with suppress(InputError):
            found += inspect_file(
                path, ReadSettings(clinical_sheet=source.settings.clinical_sheet)
            ).get("columns", [])
    return tuple(dict.fromkeys(found))


def inspect(path: Path, settings: ReadSettings) -> dict[str, Any]:
    found = inspect_file(path, settings)
    if found["kind"] == "expression":
        try:
            found["scale"] = settled_scale(load(Source((path,), settings=settings)))
        except InputError as error:
            found |= {"scale": None, "question": str(error), "setting": error.setting}
    return found
