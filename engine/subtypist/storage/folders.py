"""A folder holds one run's results, whole. What they replace is moved aside, never deleted."""

import filecmp
import os
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from subtypist.errors import InputError
from subtypist.storage.files import HIDDEN_DRAFT, clear_drafts, flush_to_disk, writing
from subtypist.storage.lock import sole_writer

DRAFT = "subtypist-unfinished"
EARLIER = "earlier-results"
# The files of the run, one a line. It is not hidden, so that every copy of the folder has it.
RECORD = "subtypist-files.txt"
WARNING = "SUBTYPIST-UNFINISHED.txt"
WARNING_TEXT = (
    "Subtypist was stopped while it put new results in this folder, so some are missing.\n"
    f'Run it again. Whatever it had moved aside is in "{EARLIER}".\n'
)
# Release 0.1.0's records, and the files that it left beside later runs without listing them.
OLD_RECORDS = (".subtypist-discovery", ".subtypist-classification")
OLD_UNLISTED = ("model.subtypemodel", "calibrated.subtypemodel", "patients/page_for_*.pdf")


@contextmanager
def whole_folder(
    folder: Path, inputs: Sequence[Path] = (), *, adding: bool = False
) -> Iterator[Path]:
    """Yield a folder to fill. Its files move to `folder` only once all are complete.

    The earlier run's files, and any others in the way, move to a dated folder within EARLIER.
    `inputs` stay where they are. With `adding`, the files are no run, and join what is there.
    """
    with writing(folder), _made(folder), sole_writer(folder), _draft(folder) as draft:
        new = draft / "new"
        new.mkdir()
        yield new
        names = sorted(each.relative_to(new) for each in new.rglob("*") if each.is_file())
        sources = {each.resolve() for each in inputs}
        leaving = _in_the_way(folder, names, sources)
        if not adding:
            earlier = _earlier_run(folder)
            staying = {name for name in earlier if (folder / name).resolve() in sources}
            leaving |= earlier - staying
            # An input that is an earlier result stays on the record, to leave with this run.
            _write_record(new, sorted([*names, *staying]))
            # Whenever it is stopped, the record lists what is in place: first in, and last out.
            names.insert(0, Path(RECORD))
        for name in names:
            flush_to_disk(new / name)
        repeated = all(_same(folder / name, new / name) for name in leaving)
        aside = draft / "repeated" if repeated else _dated(folder / EARLIER)
        _exchange(folder, sorted(leaving, key=_records_last), aside, names, new)
        if not adding:
            (folder / WARNING).unlink(missing_ok=True)


@contextmanager
def _made(folder: Path) -> Iterator[None]:
    """Make a folder and its parents, and take them away again if the block fails."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        _remove_if_empty(missing)
        raise


@contextmanager
def _draft(folder: Path) -> Iterator[Path]:
    # Inside the folder, it is on the same disk and gets the same permissions.
    draft = folder / DRAFT
    for leftover in (draft, *folder.glob(f"{HIDDEN_DRAFT}*")):
        shutil.rmtree(leftover, ignore_errors=True)
    clear_drafts(folder.resolve())
    draft.mkdir()
    try:
        yield draft
    except InputError as error:
        # A file's place within the draft means nothing to users, so the folder is named instead.
        if isinstance(error.__cause__, OSError) and Path(error.file).is_relative_to(draft):
            raise error.__cause__ from None
        raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _in_the_way(folder: Path, names: Sequence[Path], sources: set[Path]) -> set[Path]:
    """What has the name of a result, or is a file with the name of a folder of results."""
    parents = {parent for name in names for parent in name.parents}
    needed = [*names, *(parent for parent in parents if not (folder / parent).is_dir())]
    found = {name for name in needed if os.path.lexists(folder / name)}
    guarded = sources.union(*(source.parents for source in sources))
    for name in sorted(found):
        if (folder / name).resolve() in guarded:
            problem = f"The results would take the place of the input {name}."
            raise InputError(str(folder), problem, "Choose another folder.")
    return found


def _earlier_run(folder: Path) -> set[Path]:
    """The records in a folder, and the files that they list."""
    names: set[Path] = set()
    for record in (RECORD, *OLD_RECORDS):
        if not (folder / record).is_file():
            continue
        listed = (folder / record).read_text("utf-8", "replace").splitlines()
        names.update(map(Path, [record, *listed]))
        if record in OLD_RECORDS:
            unlisted = (path for pattern in OLD_UNLISTED for path in folder.glob(pattern))
            names.update(path.relative_to(folder) for path in unlisted)
    inside = (name for name in names if not name.anchor and ".." not in name.parts)
    return {name for name in inside if (folder / name).is_file()}


def _write_record(folder: Path, names: Iterable[Path]) -> None:
    text = "".join(f"{name.as_posix()}\n" for name in names)
    (folder / RECORD).write_text(text, encoding="utf-8")


def _records_last(name: Path) -> tuple[bool, Path]:
    return str(name) in (RECORD, *OLD_RECORDS), name


def _same(old: Path, new: Path) -> bool:
    return old.is_file() and new.is_file() and filecmp.cmp(old, new, shallow=False)


def _dated(parent: Path) -> Path:
    now = f"{datetime.now():%Y-%m-%d %H.%M.%S}"
    choices = (parent / (now if number == 1 else f"{now} ({number})") for number in count(1))
    return next(each for each in choices if not each.exists())


def _exchange(
    folder: Path, leaving: Sequence[Path], aside: Path, arriving: Sequence[Path], new: Path
) -> None:
    """All old files leave before a new one arrives, so the two never stand together. An error
    undoes every move. Only a kill, or a failure to undo, leaves the warning behind."""
    warning = folder / WARNING
    warned_before = warning.exists()
    moved: list[tuple[Path, Path]] = []
    try:
        if not warned_before:
            warning.write_text(WARNING_TEXT, encoding="utf-8")
        for names, origin, destination in ((leaving, folder, aside), (arriving, new, folder)):
            for name in names:
                # On a disk that ignores letter case, the file may have left under another name.
                if os.path.lexists(origin / name):
                    moved.append((origin / name, destination / name))
                    with writing(folder / name):
                        _move(*moved[-1])
    except BaseException:
        for source, target in reversed(moved):
            if not os.path.lexists(source):
                _move(target, source)
                _remove_if_empty(each for each in target.parents if folder in each.parents)
        if not warned_before:
            warning.unlink(missing_ok=True)
        raise
    _remove_if_empty({(folder / name).parent for name in leaving} - {folder})
    if not warned_before:
        warning.unlink()


def _move(source: Path, target: Path) -> None:
    with _made(target.parent):
        source.rename(target)


def _remove_if_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()
