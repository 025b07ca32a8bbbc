"""Everything that a cohort's files say about its samples, gathered in one place."""

from collections import defaultdict
from dataclasses import dataclass, field

from subtypist.core.notices import Notice, note
from subtypist.core.words import listing
from subtypist.readers.clinical.geo import REPEATED_KEY
from subtypist.readers.clinical.rows import Matches, agreed, primary_rows
from subtypist.readers.clinical.sheet import Sheet
from subtypist.readers.expression.matrix import Columns
from subtypist.readers.names import choose
from subtypist.readers.vocabulary import names_samples
from subtypist.settings import ReadSettings


@dataclass(frozen=True)
class Records:
    """One file's columns, and each sample's rows in them."""

    columns: Columns
    matches: Matches


@dataclass
class Clinical:
    """`columns` has a cell for each sample. It is blank where the sample's rows disagree, and
    `disputed` holds those samples' positions. `records` keeps the rows apart.

    `whole` has every row of the files that a column came from, and `parts` the same by file, so
    that units and codes do not depend on which patients are being read. The numbers of an
    `unclear` column could have either decimal mark.
    """

    samples: list[str]
    settings: ReadSettings
    columns: Columns = field(default_factory=dict)
    whole: Columns = field(default_factory=dict)
    parts: dict[str, Columns] = field(default_factory=dict)
    records: list[Records] = field(default_factory=list)
    disputed: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    unclear: set[str] = field(default_factory=set)
    matched: set[int] = field(default_factory=set)
    detected: dict[str, str] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)

    def file_of(self, *columns: str) -> str:
        """Where some columns came from, or all of them."""
        return listing(dict.fromkeys(file for c in columns or self.parts for file in self.parts[c]))

    def column(self, wanted: str, setting: str) -> str:
        """The column that a setting names."""
        return choose(wanted, list(self.columns), self.file_of(), "clinical column", setting)

    def side_by_side(self, *names: str) -> list[tuple[str, ...]]:
        """The cells of some columns: by row where files hold them all, and else by sample."""
        tables = [each.columns for each in self.records if each.columns.keys() >= set(names)]
        return [
            row
            for table in tables or [self.columns]
            for row in zip(*(table[name] for name in names), strict=True)
        ]

    def rows_of(self, names: list[str]) -> list[list[dict[str, str]]]:
        """For each sample, its rows in all files, as the cells of those of `names` they have."""
        found: list[list[dict[str, str]]] = [[] for _ in self.samples]
        for each in self.records:
            if held := [name for name in names if name in each.columns]:
                for own, rows in zip(found, each.matches, strict=True):
                    own += [{name: each.columns[name][row] for name in held} for row in rows]
        return found

    def add(self, sheet: Sheet, matches: Matches | None = None, id_column: str = "") -> None:
        """Without `matches`, the sheet has one row for each sample, in order."""
        if matches is None:
            matches = [[row] for row in range(len(self.samples))]
        earlier = {name.casefold(): name for name in self.columns}
        describing = primary_rows(sheet.columns, matches)
        records = Records({}, matches)
        self.records.append(records)
        for own_name, written in sheet.columns.items():
            if own_name == id_column and self._repeats_samples(written, matches):
                continue
            key = REPEATED_KEY.sub("", own_name)
            name = earlier.get(key.casefold(), key)
            whole, clear = sheet.values(own_name, self.settings.decimal)
            if name in records.columns:
                self.records.append(Records({name: whole}, matches))
            else:
                records.columns[name] = whole
            self._merge(name, whole, describing)
            self.whole[name] = self.whole.get(name, []) + whole
            self.parts.setdefault(name, {}).setdefault(sheet.name, []).extend(whole)
            if not clear:
                self.unclear.add(name)
        self.notices += sheet.notices
        repeated = [s for s, rows in zip(self.samples, matches, strict=True) if len(rows) > 1]
        if repeated:
            self.notices.append(note("rows made one", file=sheet.name, samples=repeated))

    def settle(self, cells: dict[str, dict[int, str]]) -> None:
        """Put the value that counts, by column and sample, in place of a disagreement."""
        for name, chosen in cells.items():
            for index, cell in chosen.items():
                self.columns[name][index] = cell

    def _merge(self, name: str, whole: list[str], matches: Matches) -> None:
        known = name in self.columns
        cells = self.columns.setdefault(name, [""] * len(matches))
        # Files spell one ID in different ways, which is no disagreement.
        first_stands = known and names_samples(name)
        disputed = self.disputed[name]
        for index, rows in enumerate(matches):
            if len(rows) == 1 and not known:
                cells[index] = whole[rows[0]]
            elif index not in disputed and not (first_stands and cells[index]):
                value = agreed([cells[index], *(whole[row] for row in rows)])
                cells[index] = value or ""
                if value is None:
                    disputed.add(index)

    def _repeats_samples(self, ids: list[str], matches: Matches) -> bool:
        pairs = zip(self.samples, matches, strict=True)
        return all(ids[rows[0]] == sample for sample, rows in pairs if rows)
