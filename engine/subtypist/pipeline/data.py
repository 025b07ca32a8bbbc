"""Data: look at the files before any analysis."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from subtypist.errors import InputError
from subtypist.preprocess.transform import settled_scale
from subtypist.readers import inspect_file, kind_of, load, preview, sheet_names
from subtypist.settings import ReadSettings, Source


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
    """What a file holds and how it would be read."""
    found = inspect_file(path, settings)
    if found["kind"] == "expression":
        try:
            found["scale"] = settled_scale(load(Source((path,), settings=settings)))
        except InputError as error:
            found |= {"scale": None, "question": str(error), "setting": error.setting}
    return found
