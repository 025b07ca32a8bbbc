"""Which of a folder's tables hold its samples, each sample once."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from subtypist.core.words import listing
from subtypist.errors import InputError
from subtypist.readers.expression.heading import read_heading
from subtypist.readers.genes.symbols import are_entrez, are_transcripts, feature_share
from subtypist.readers.kinds import sheets_of_kind, table_kind
from subtypist.readers.names import names_of_lone_samples, plain, without_endings, words_of
from subtypist.readers.tables.table import Table, open_table
from subtypist.readers.vocabulary import names_features, names_transcripts
from subtypist.settings import AUTO, ReadSettings

PACKED = (".gz", ".bz2", ".xz")
_OTHER_INPUTS = ("clinical", "annotation")
# Words of a file's name that tell one of a sample's files from another, the first choice first.
_ROLES = (
    "gene",
    "count",
    "tpm",
    "fpkm",
    "rpkm",
    "cpm",
    "norm",
    "normalized",
    "uq",
    "isoform",
    "transcript",
    "length",
)
# What repositories put beside the data. The manifest's sizes would pass for values.
_PAPERWORK = re.compile(r"(gdc_)?(manifest|annotations|readme|license|meta_).*", re.IGNORECASE)


@dataclass(frozen=True)
class Glance:
    """What a file's name and first rows show. Without `samples` it cannot be read as expression.

    `columns` is what files of one program share: their ID column and their measure.
    """

    path: Path
    role: frozenset[str]
    kind: str = "damaged"
    samples: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    features: str = ""
    quantified: bool = False

    @property
    def layout(self) -> tuple[object, ...]:
        """Equal for files whose samples can be put side by side."""
        return self.columns, self.features

    @property
    def naming(self) -> tuple[object, ...]:
        """Equal for files that are named in the same way."""
        path = self.path.with_suffix("") if self.path.suffix in PACKED else self.path
        return self.role, path.suffix.lower(), len(path.parts)


def choose_tables(
    folder: Path, paths: Sequence[Path], settings: ReadSettings
) -> tuple[list[Path], list[Path]]:
    """The tables to read, and those left unread that may hold further samples."""
    glances = [_glance(folder, p, settings) for p in paths if not _PAPERWORK.fullmatch(p.name)]
    groups = _groups([each for each in glances if each.samples])
    if not groups:
        # Reading them says what is wrong.
        tables = [each.path for each in glances if each.kind == "expression"]
        return tables or [each.path for each in glances if each.kind == "damaged"], []
    best, *others = sorted(groups, key=_merit, reverse=True)
    _check_measured_once(folder, best)
    chosen, unread = list(best), []
    samples, namings = _samples(best), {each.naming for each in best}
    for other in (each for group in others for each in group):
        if samples.issuperset(other.samples):
            continue
        if _belongs_with(other, best[0]):
            chosen.append(other)
            samples.update(other.samples)
        elif other.features or other.naming in namings:
            unread.append(other.path)
    names = {each.path.name for each in best}
    for other in glances:
        alike = other.naming in namings and other.kind not in _OTHER_INPUTS
        if not other.samples and (alike or other.path.name in names):
            unread.append(other.path)
    return sorted(each.path for each in chosen), sorted(unread)


def _glance(folder: Path, path: Path, settings: ReadSettings) -> Glance:
    words = {word.removesuffix("s") for word in words_of(str(path.relative_to(folder)))}
    glance = Glance(path, frozenset(words.intersection(_ROLES)))
    try:
        with open_table(path, sheets_of_kind(path, "expression", "", "sheet", 1)[0]) as table:
            glance = replace(glance, kind=table_kind(table) if table.head else "damaged")
            if glance.kind == "expression":
                return _with_samples(glance, table, settings)
    except InputError:
        pass  # It matters only if it is named like a sample's file.
    return glance


def _with_samples(glance: Glance, table: Table, settings: ReadSettings) -> Glance:
    heading = read_heading(table, replace(settings, value_column=""))
    id_column = table.header[heading.layout.ids]
    ids, samples = table.column(heading.layout.ids), heading.across
    if heading.layout.genes_in == "columns":
        ids, samples, id_column = samples, ids, ""
    return replace(
        glance,
        samples=tuple(dict.fromkeys(map(without_endings, samples))),
        columns=(plain(id_column), plain(heading.measure.name)),
        features=_features(id_column, ids),
        quantified=heading.measure.scale != AUTO,
    )


def _features(id_column: str, ids: list[str]) -> str:
    """Blank where nothing shows that the rows are genes, as in a table of quality metrics."""
    if "mirna" in plain(id_column) or all(each.startswith("hsa-") for each in ids):
        return "miRNAs"
    if names_transcripts(id_column) or are_transcripts(ids):
        return "transcripts"
    if names_features(id_column) or feature_share(ids) > 0.1 or are_entrez(ids):
        return "genes"
    return ""


def _groups(glances: list[Glance]) -> list[list[Glance]]:
    """Files of one sample by layout and role; tables of several samples all together."""
    groups: dict[object, list[Glance]] = {}
    for each in glances:
        key = (each.layout, each.role) if len(each.samples) == 1 else bool(each.features)
        groups.setdefault(key, []).append(each)
    return [_named_apart(group) for group in groups.values()]


def _named_apart(group: list[Glance]) -> list[Glance]:
    if len(group[0].samples) > 1:
        return group
    paths = [each.path for each in group]
    names = names_of_lone_samples([each.samples[0] for each in group], paths)
    return [replace(each, samples=(name,)) for each, name in zip(group, names, strict=True)]


def _samples(group: list[Glance]) -> set[str]:
    return {sample for each in group for sample in each.samples}


def _merit(group: list[Glance]) -> tuple[int, ...]:
    """A quantifier's genes or transcripts first; then the most samples; then genes; then counts."""
    first = group[0]
    return (
        first.features in ("genes", "transcripts") or (first.quantified and not first.features),
        bool(first.features) or first.quantified,
        first.quantified and len(group) > 1,
        len(_samples(group)),
        first.features == "genes",
        len(first.samples) == 1,
        first.quantified,
        -max(map(_ROLES.index, first.role), default=0),
    )


def _belongs_with(other: Glance, chosen: Glance) -> bool:
    """A further sample whose file is named a little differently: P9.txt among P1_counts.txt."""
    if len(other.samples) > 1 or other.layout != chosen.layout:
        return False
    return other.quantified or (other.role ^ chosen.role) <= {"gene", "count"}


def _check_measured_once(folder: Path, group: list[Glance]) -> None:
    by_samples: dict[frozenset[str], list[Glance]] = {}
    for each in group:
        by_samples.setdefault(frozenset(each.samples), []).append(each)
    for same in by_samples.values():
        if len({each.role for each in same}) > 1:
            raise InputError(
                folder.absolute().name,
                f"Several tables hold the same samples: {listing(e.path.name for e in same)}.",
                "Choose one of them instead of the folder.",
            )
