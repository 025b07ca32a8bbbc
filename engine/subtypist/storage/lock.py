"""One writer at a time in a folder."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from subtypist.errors import InputError

LOCK = ".subtypist-lock"


@contextmanager
def sole_writer(folder: Path) -> Iterator[None]:
    """Refuse if another run is writing. The system frees the lock of a run that is killed."""
    with _locked(folder / LOCK) as ours:
        if not ours:
            fix = "Wait until it has finished, or choose another folder."
            raise InputError(str(folder), "Another run is writing its results here.", fix)
        yield


if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def _locked(path: Path) -> Iterator[bool]:
        # Windows deletes a temporary file when the last program closes it.
        handle = os.open(path, os.O_CREAT | os.O_RDWR | os.O_TEMPORARY)
        try:
            yield _take(handle)
        finally:
            os.close(handle)

    def _take(handle: int) -> bool:
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

else:
    import fcntl

    @contextmanager
    def _locked(path: Path) -> Iterator[bool]:
        with path.open("ab") as file:
            # The last holder may have deleted the file since it was opened here.
            ours = _take(file.fileno()) and os.fstat(file.fileno()).st_nlink > 0
            try:
                yield ours
            finally:
                if ours:
                    path.unlink(missing_ok=True)

    def _take(handle: int) -> bool:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # Some clusters' disks have no locks at all, and must still take results.
            return not isinstance(error, BlockingIOError)
        return True
