"""Clinical files joined to the samples, by ID."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from subtypist.core.notices import caution
from subtypist.core.words import count, listing
from subtypist.errors import InputError
from subtypist.readers.clinical.classes import read_classes
from subtypist.readers.clinical.columns import Clinical
from subtypist.readers.clinical.ids import match_ids
from subtypist.readers.clinical.rows import Matches
from subtypist.readers.clinical.sheet import UNNAMED, Sheet, read_sheet
from subtypist.readers.kinds import endings_of
from subtypist.readers.names import choose, find_name
from subtypist.readers.tables.table import sheets_to_try
from subtypist.readers.vocabulary import names_ids, names_samples

Option = TypeVar("Option")


@dataclass(frozen=True, eq=False)
class Link:
    """How a sheet's rows belong to the samples."""

    sheet: Sheet
    column: str
    matches: Matches

    @property
    def found(self) -> int:
        """How many samples have a row."""
        return sum(map(bool, self.matches))


def join_files(clinical: Clinical, paths: Sequence[Path | Sheet]) -> None:
    """Add the columns of some files, or of sheets that are already read.

    The one that matches best goes first, as another may match only through its columns.
    cBioPortal's patients do so through its samples.
    """
    read = cache(read_sheet)
    size, alone = len(clinical.samples), len(paths) == 1

    def link_sheet(path: Path, sheet: str) -> Link:
        return _link(clinical, read(path, sheet), alone=alone)

    def link_source(source: Path | Sheet) -> Link:
        if isinstance(source, Sheet):
            return _link(clinical, source, alone=alone)
        if ".cls" in endings_of(source):
            return _link_classes(clinical, read_classes(source, clinical.samples))
        sheets = sheets_to_try(source, clinical.settings.clinical_sheet, "clinical_sheet")
        return _best(sheets, partial(link_sheet, source), size / 2)[1]

    waiting = list(dict.fromkeys(paths))
    while waiting:
        source, link = _best(waiting, link_source, size)
        waiting.remove(source)
        clinical.add(link.sheet, link.matches, link.column)
        clinical.matched |= {index for index, rows in enumerate(link.matches) if rows}
        detected = {"id_column": link.column, "clinical_sheet": link.sheet.sheet}
        clinical.detected = detected | clinical.detected
    lost = [name for index, name in enumerate(clinical.samples) if index not in clinical.matched]
    if paths and lost:
        clinical.notices.append(caution("no clinical row", samples=lost))


def id_candidates(sheet: Sheet) -> list[str]:
    """Columns named as IDs, then the first, then any other of mostly different words."""
    first = next(iter(sheet.columns))

    def could_be(name: str, cells: list[str]) -> bool:
        worded = any(character.isalpha() for character in max(cells))
        return names_ids(name) or name == first or (worded and 2 * len(set(cells)) > len(cells))

    names = [name for name, cells in sheet.columns.items() if could_be(name, cells)]
    return sorted(names, key=lambda name: (not names_ids(name), name == UNNAMED))


def _best(
    options: Iterable[Option], link: Callable[[Option], Link], enough: float
) -> tuple[Option, Link]:
    """The first option to match enough samples, or else the one that matches most."""
    links, refusals = [], []
    for option in options:
        try:
            links.append((option, link(option)))
        except InputError as error:
            refusals.append(error)
        if links and links[-1][1].found >= enough:
            break
    if not links:
        raise refusals[0]
    return max(links, key=lambda pair: pair[1].found)


def _link_classes(clinical: Clinical, sheet: Sheet) -> Link:
    if sheet.rows != len(clinical.samples):
        raise InputError(
            sheet.name,
            f"It labels {count(sheet.rows, 'sample')}, but there are {len(clinical.samples):,}.",
            "A CLS file has no IDs: use it only with the expression file that it was made for.",
        )
    return Link(sheet, "", [[row] for row in range(sheet.rows)])


def _link(clinical: Clinical, sheet: Sheet, *, alone: bool) -> Link:
    chosen, columns = clinical.settings.id_column, id_candidates(sheet)
    if chosen and (alone or find_name(chosen, sheet.columns)):
        columns = [choose(chosen, list(sheet.columns), sheet.name, "column", "id_column")]
    link = _best_column(sheet, columns, clinical.samples)
    for name, other_ids in clinical.columns.items():
        if link.found < len(clinical.samples) and (names_samples(name) or name == "title"):
            link = max(link, _best_column(sheet, columns, other_ids), key=lambda each: each.found)
    if not link.found and len(sheet.columns) > 1:
        turned = sheet.turned()
        link = _best_column(turned, list(turned.columns)[:1], clinical.samples)
    if link.found:
        return link
    raise InputError(
        sheet.name,
        f"No ID here ({listing(sheet.columns[columns[0]], 3)}) is that of a sample in the "
        f"expression data ({listing(clinical.samples, 3)}).",
        "Name the column that holds the sample IDs, or check that the files belong together.",
        place=f'column "{columns[0]}"',
        setting="id_column",
    )


def _best_column(sheet: Sheet, columns: list[str], ids: list[str]) -> Link:
    links = [Link(sheet, name, match_ids(ids, sheet.columns[name])) for name in columns]
    most = max(link.found for link in links)
    # Row numbers match numbered samples by accident, so a column named as an ID goes first.
    named = [link for link in links if names_ids(link.column) and 2 * link.found >= most]
    best, *others = sorted(named or links, key=lambda e: (-e.found, sum(map(len, e.matches))))
    for other in others:
        pairs = zip(best.matches, other.matches, strict=True)
        if other.found == best.found and any(a and b and not {*a} & {*b} for a, b in pairs):
            raise InputError(
                sheet.name,
                f'Both "{best.column}" and "{other.column}" hold the sample IDs, but on different '
                "rows.",
                "Name the one that is right.",
                setting="id_column",
            )
    return best
