"""What one file holds and how it would be read, for the user to check."""

from collections import defaultdict
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from subtypist.core.progress import QUIET
from subtypist.errors import InputError
from subtypist.readers.affymetrix.cdf import read_cdf
from subtypist.readers.affymetrix.cel import read_cel
from subtypist.readers.assemble import load
from subtypist.readers.clinical.classes import read_classes
from subtypist.readers.clinical.columns import Clinical
from subtypist.readers.clinical.join import id_candidates
from subtypist.readers.clinical.sheet import Sheet, read_sheet
from subtypist.readers.folders import cdfs_beside, expression_files
from subtypist.readers.genes.platform import one_gene, read_platform
from subtypist.readers.genes.sets import read_gene_sets
from subtypist.readers.kinds import array_format, endings_of, file_kind, sheets_of_kind
from subtypist.readers.names import choose, unique
from subtypist.readers.survival.choice import endpoint_options
from subtypist.readers.survival.endpoints import Endpoint
from subtypist.readers.survival.events import tally
from subtypist.readers.survival.hints import likely_columns
from subtypist.readers.survival.outcomes import read_outcome
from subtypist.readers.tables.cells import tidy
from subtypist.readers.tables.sheets import sheet_names
from subtypist.readers.tables.table import open_stream, open_table
from subtypist.readers.vocabulary import names_ids, names_samples
from subtypist.settings import ReadSettings, Source

SHOWN = 12
LONGEST_SHOWN = 80
DEFAULTS = ReadSettings()


def inspect_file(path: Path, settings: ReadSettings = DEFAULTS) -> dict[str, Any]:
    """`samples` and `features` count what is in the file, before anyone is excluded.

    Any `warnings` are notices, for the caller to put into words.
    """
    kind = "expression" if path.is_dir() else file_kind(path, settings.sheet)
    describe = {
        "expression": _expression,
        "clinical": _clinical,
        "annotation": _annotation,
        "gene sets": _gene_sets,
    }[kind]
    sheets = [] if path.is_dir() else sheet_names(path)
    return {"kind": kind, **describe(path, settings), **({"sheets": sheets} if sheets else {})}


def _expression(path: Path, settings: ReadSettings) -> dict[str, Any]:
    files = expression_files(path)
    if array_format(files[0]) == "CEL" and not cdfs_beside(files):
        scan = read_cel(files[0])
        cells = len(scan.intensities)
        return {"samples": len(files), "features": cells, "format": "CEL", "chip": scan.chip}
    cohort = load(Source((path,), settings=settings))
    left_out = {e.reason: list(e.samples) for e in cohort.exclusions if e.part != "survival"}
    return {
        "samples": len(cohort.samples) + sum(map(len, left_out.values())),
        "features": len(cohort.expression.features),
        **cohort.detected,
        "genes": len(set(cohort.expression.genes) - {""}),
        "clinical_columns": list(cohort.clinical.columns),
        "excluded": left_out,
        "warnings": list(cohort.notices),
    }


def _clinical(path: Path, settings: ReadSettings) -> dict[str, Any]:
    if ".cls" in endings_of(path):
        sheet = read_classes(path)
        return {"samples": sheet.rows, "features": len(sheet.columns), **sheet.detected}
    sheet = read_sheet(path, _sheet_of(path, "clinical", settings))
    id_column = id_candidates(sheet)[0]
    if settings.id_column:
        id_column = choose(settings.id_column, [*sheet.columns], sheet.name, "column", "id_column")
    rows = _rows_by_sample(sheet, id_column, chosen=bool(settings.id_column))
    clinical = Clinical(list(rows), settings)
    clinical.add(sheet, list(rows.values()))
    endpoints = [
        _endpoint(clinical, options, in_use=index == 0)
        for index, options in enumerate(endpoint_options(clinical).values())
    ]
    return {
        "samples": len(rows),
        "features": len(sheet.columns),
        **sheet.detected,
        "id_column": id_column,
        "columns": list(sheet.columns),
        **(endpoints[0] if endpoints else {"likely_columns": likely_columns(clinical.whole)}),
        "endpoints": endpoints,
    }


def _endpoint(clinical: Clinical, options: list[Endpoint], *, in_use: bool) -> dict[str, Any]:
    """How an endpoint would be read, or the question that it would raise."""
    first = options[0]
    found: dict[str, Any] = {
        "endpoint": first.title,
        "time_column": first.time,
        "event_column": first.event,
    }
    try:
        outcome = read_outcome(clinical, options, in_use=in_use)
    except InputError as error:
        found |= {"question": str(error), "setting": error.setting}
    else:
        survival = outcome.survival
        found |= outcome.detected
        found |= {"patients": int(survival.known.sum()), "events": survival.events}
        clinical.settle(outcome.settled)
        if outcome.notices:
            found["warnings"] = outcome.notices
    found["event_counts"] = tally(clinical.columns.get(first.event, []))
    return found


def _rows_by_sample(sheet: Sheet, id_column: str, *, chosen: bool) -> dict[str, list[int]]:
    """By the finest column of IDs, as a patient may have several samples."""
    others = [] if chosen else filter(names_samples, sheet.columns)
    ids = max((sheet.columns[name] for name in (id_column, *others)), key=lambda c: len(set(c)))
    if not chosen and not names_ids(id_column) and 4 * len(set(ids)) < len(ids):
        ids = unique(ids)  # So few values are groups, not patients.
    rows = defaultdict(list)
    for row, name in enumerate(ids):
        rows[name or f"row {row + 1}"].append(row)
    return rows


def _annotation(path: Path, settings: ReadSettings) -> dict[str, Any]:
    if array_format(path) == "CDF":
        return {"samples": 0, "features": len(read_cdf(path, QUIET).probe_sets), "format": "CDF"}
    genes = [one_gene(cells) for cells in read_platform(path).values()]
    return {"samples": 0, "features": len(genes), "genes": len(set(genes) - {""})}


def _gene_sets(path: Path, settings: ReadSettings) -> dict[str, Any]:
    sets = read_gene_sets(path)
    return {"samples": 0, "features": len(sets), "genes": len(set().union(*sets.values()))}


def preview(path: Path, settings: ReadSettings) -> pd.DataFrame:
    """The top left corner as text; the bare lines of a file that is no table; else nothing."""
    with suppress(InputError):
        if path.is_dir():
            return pd.DataFrame({"File": [file.name for file in expression_files(path)[:SHOWN]]})
        if format := array_format(path):
            return pd.DataFrame({"File": [path.name], "Format": [format]})
        sheet = ""
        if sheet_names(path):
            sheet = _sheet_of(path, file_kind(path, settings.sheet), settings)
        if not endings_of(path) & {".gmt", ".cls"}:
            with suppress(InputError), open_table(path, sheet) as table:
                rows = [
                    [cell[:LONGEST_SHOWN] for cell in row[:SHOWN]] for row in table.head[:SHOWN]
                ]
                return pd.DataFrame(rows, columns=unique(table.header[:SHOWN]))
        with closing(open_stream(path, sheet).lines()) as lines:
            return pd.DataFrame({"Text": [tidy(t[:LONGEST_SHOWN]) for t in islice(lines, SHOWN)]})
    return pd.DataFrame()


def _sheet_of(path: Path, kind: str, settings: ReadSettings) -> str:
    setting = "clinical_sheet" if kind == "clinical" and settings.clinical_sheet else "sheet"
    return sheets_of_kind(path, kind, getattr(settings, setting), setting, most=1)[0]
