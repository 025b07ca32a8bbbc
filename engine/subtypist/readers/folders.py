"""From what the user chose, files or folders, to the files to read."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from subtypist.core.cohort import InputFile
from subtypist.errors import InputError
from subtypist.readers.kinds import array_format, endings_of
from subtypist.readers.names import display_name
from subtypist.readers.sample_files import PACKED, choose_tables
from subtypist.readers.tables.streams import named_errors
from subtypist.settings import ReadSettings

MOST_FILES = 50_000
_TABLE = re.compile(
    r".*\.(txt|tsv|csv|c?tab|counts?|htseq|out|gct|soft|sf|results|fpkm_tracking|[fr]pkm|tpm"
    r"|xlsx?|ods|gz|bz2|xz)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Found:
    """The files to read, and the other files or folders that may hold samples."""

    files: list[Path]
    unread: list[Path] = field(default_factory=list)


def expression_files(entry: Path) -> list[Path]:
    """The files that would be read on default settings."""
    return look_in(entry, ReadSettings()).files


def look_in(entry: Path, settings: ReadSettings) -> Found:
    """A folder's CEL files, or else its RCC files, or else its tables, at any depth."""
    if not entry.is_dir():
        return Found([entry])
    files = _visible_files(entry)
    for ending in (".cel", ".rcc"):
        if raw := [path for path in files if ending in endings_of(path)]:
            return Found(raw)
    tables = [path for path in files if _TABLE.fullmatch(path.name)]
    chosen, unread = choose_tables(entry, tables, settings)
    if not chosen:
        fix = "Choose a folder of CEL files, RCC files or count tables, or a single table."
        raise InputError(entry.absolute().name, "The folder holds no expression files.", fix)
    return Found(chosen, unread + _unfinished_folders(entry, chosen, unread, files))


def _visible_files(folder: Path) -> list[Path]:
    """Without hidden files, and without the packed copy of a file that has been unpacked."""
    files = set()
    with named_errors(folder):
        for number, path in enumerate(folder.rglob("*")):
            if number > MOST_FILES:
                problem = f"It holds more than {MOST_FILES:,} files, which is the limit."
                raise InputError(folder.name, problem, "Choose the folder of the expression files.")
            parts = path.relative_to(folder).parts
            hidden = any(part.startswith((".", "~", "__MACOSX")) for part in parts)
            if not hidden and not path.is_dir():
                files.add(path)
    return sorted(p for p in files if p.suffix not in PACKED or p.with_suffix("") not in files)


def _unfinished_folders(
    entry: Path, chosen: list[Path], unread: list[Path], files: list[Path]
) -> list[Path]:
    """Folders that hold what a sample's folder holds, such as its logs, but not its values."""
    folders = {path.parent for path in chosen}
    if len(folders) < len(chosen) or entry in folders:
        return []
    contents: dict[Path, set[Path]] = {}
    depth = len(chosen[0].parent.parts)
    for path in files:
        if len(path.parts) > depth:
            contents.setdefault(Path(*path.parts[:depth]), set()).add(Path(*path.parts[depth:]))
    usual = set[Path]().union(*(contents.get(folder, ()) for folder in folders))
    known = {folder for path in chosen + unread for folder in path.parents}
    return [
        folder
        for folder, names in contents.items()
        if folder not in known and (names & usual or any(map(_is_partial, names)))
    ]


def _is_partial(path: Path) -> bool:
    """What an interrupted download leaves."""
    return path.suffix in (".partial", ".part", ".crdownload")


def cdfs_beside(cels: Iterable[Path]) -> list[Path]:
    found: list[Path] = []
    for folder in sorted({path.parent for path in cels}):
        with named_errors(folder):
            found += [path for path in sorted(folder.iterdir()) if ".cdf" in endings_of(path)]
    return [path for path in found if array_format(path) == "CDF"]


@contextmanager
def fingerprints(paths: Sequence[Path]) -> Iterator[Callable[[], tuple[InputFile, ...]]]:
    """Hash the files on another thread while they are read. Yields a way to wait for the result."""
    abandoned = Event()

    def fingerprint(path: Path) -> InputFile:
        digest = hashlib.sha256()
        with named_errors(path), path.open("rb") as file:
            while not abandoned.is_set() and (chunk := file.read(1 << 22)):
                digest.update(chunk)
        return InputFile(display_name(path), digest.hexdigest())

    with ThreadPoolExecutor(1) as pool:
        try:
            yield pool.submit(lambda: tuple(map(fingerprint, paths))).result
        finally:
            abandoned.set()
