"""Writing a file so that a failure never leaves half of it, nor harms what was there."""

import glob
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from subtypist.errors import InputError

MODEL_SUFFIX = ".subtypemodel"
STUDY_SUFFIX = ".subtypestudy"
DRAFT_SUFFIX = ".unfinished"
# Release 0.1.0 drafted in hidden folders, named by this and a checksum of the target's name.
HIDDEN_DRAFT = ".subtypist-draft-"


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """Yield a path to write. It takes the place of `path` only once complete."""
    if not path.name:
        raise InputError(str(path), "This is a folder.", "Give a name for the file.")
    with writing(path):
        clear_drafts(path)
        draft = _new_draft(path)
        try:
            yield draft
            flush_to_disk(draft)
            # Many shares do not let permissions be set.
            with suppress(OSError):
                shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def clear_drafts(path: Path) -> None:
    """Remove what a crash left of earlier writes to `path`, which can hold patient data."""
    for draft in path.parent.glob(f"{glob.escape(_draft_stem(path))}.????????{DRAFT_SUFFIX}"):
        with suppress(OSError):
            draft.unlink()
    for hidden in path.parent.glob(f"{HIDDEN_DRAFT}{zlib.crc32(os.fsencode(path.name)):08x}-*"):
        shutil.rmtree(hidden, ignore_errors=True)


def require_writable(folder: Path) -> None:
    """Fail before a long run, not after it."""
    with writing(folder):
        existing = next(each for each in (folder, *folder.absolute().parents) if each.exists())
        trial = _new_draft(existing / "trial")
        trial.touch()
        trial.unlink()


@contextmanager
def writing(target: Path) -> Iterator[None]:
    """Turn any failure of the disk into one error, which names `target`."""
    try:
        yield
    except OSError as error:
        raise InputError(
            str(target),
            f"It could not be written ({error.strerror or error}).",
            "Close it in other programs, free some disk space, or choose another place.",
        ) from error


def flush_to_disk(path: Path) -> None:
    """Without this, a power cut just after a rename can leave an empty file."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def _new_draft(path: Path) -> Path:
    # Each writer has a draft of its own, so that two at once cannot mix their bytes.
    return path.with_name(f"{_draft_stem(path)}.{uuid4().hex[:8]}{DRAFT_SUFFIX}")


def _draft_stem(path: Path) -> str:
    # A name may have 255 bytes, and a letter takes up to four.
    return path.name[:55]
