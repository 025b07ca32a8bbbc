"""A file's bytes and lines, whatever its compression and encoding."""

import bz2
import codecs
import gzip
import io
import json
import lzma
import re
import zipfile
import zlib
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, cast

from subtypist.core.progress import QUIET, Progress
from subtypist.errors import InputError
from subtypist.readers import limits
from subtypist.readers.names import display_name

CHUNK = 1 << 18
ZIP = b"PK\x03\x04"
GET_AGAIN = "Download or export it again."
_START = 4096
# Control characters, and the private ones that arbitrary bytes give as UTF-16.
_NOT_TEXT = re.compile(r"[\0-\x08\x0e-\x19\ue000-\uf8ff]")
# Like Windows, keep the five bytes that have no letter, so that different names stay different.
_WINDOWS_1252 = [bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)]


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """An accent may first come gigabytes into a file, so each is decoded where it stands."""
    error = cast(UnicodeDecodeError, error)
    return "".join(_WINDOWS_1252[byte] for byte in error.object[error.start : error.end]), error.end


codecs.register_error("windows-1252", _as_windows_1252)


@contextmanager
def named_errors(path: Path) -> Iterator[None]:
    name = display_name(path)
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(name, "There is no such file.", "Check its name and folder.") from error
    except (PermissionError, IsADirectoryError) as error:
        fix = "Check that it is a file that you may read, and close it in other programs."
        raise InputError(name, "It could not be opened.", fix) from error
    except (
        OSError,
        EOFError,
        zlib.error,
        lzma.LZMAError,
        zipfile.BadZipFile,
        NotImplementedError,
    ) as error:
        raise InputError(name, "It is damaged or cut short.", GET_AGAIN) from error


class Stream:
    """One pass through a file. `fraction` is how much of it has been read."""

    def __init__(self, path: Path, progress: Progress = QUIET) -> None:
        self.path = path
        self.name = display_name(path)
        self.progress = progress
        self.fraction = 0.0

    def start(self, size: int) -> bytes:
        with self._opened() as (_, content):
            return content.read(size)

    def chunks(self) -> Generator[bytes, None, None]:
        with self._opened() as (file, content):
            while chunk := content.read(CHUNK):
                self._advance(file, content)
                yield chunk

    def lines(self) -> Generator[str, None, None]:
        with self._opened() as (file, content):
            start = content.read(_START)
            if start[257:262] == b"ustar":
                raise self._several_files()
            content.seek(0)
            with io.TextIOWrapper(content, json.detect_encoding(start), "windows-1252") as text:
                rest = ""
                chunk = text.read(CHUNK)
                self._require_text(chunk[:_START])
                while chunk:
                    self._advance(file, content)
                    first, *others = chunk.split("\n")
                    *whole, rest = rest + first, *others
                    limits.check_count(
                        self.name, len(rest), limits.LONGEST_LINE, "characters on one line"
                    )
                    yield from whole
                    chunk = text.read(CHUNK)
                if rest:
                    yield rest

    def _advance(self, file: IO[bytes], content: IO[bytes]) -> None:
        limits.check_expansion(self.name, file.tell(), content.tell())
        self.fraction = min(1.0, file.tell() / max(1, self.path.stat().st_size))
        self.progress.report(self.fraction)

    def _require_text(self, start: str) -> None:
        if len(_NOT_TEXT.findall(start)) > 1 + len(start) / 20:
            fix = "Save it as CSV (UTF-8), tab-separated text or XLSX."
            raise InputError(self.name, "It is neither text nor a spreadsheet.", fix)

    @contextmanager
    def _opened(self) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        with named_errors(self.path), ExitStack() as stack:
            file = stack.enter_context(self.path.open("rb"))
            yield file, stack.enter_context(self._unpacked(file))

    def _unpacked(self, file: IO[bytes]) -> IO[bytes]:
        magic = file.read(6)
        file.seek(0)
        if magic.startswith(b"\x1f\x8b"):
            return cast(IO[bytes], gzip.open(file))
        if magic.startswith(b"BZh"):
            return bz2.open(file)
        if magic == b"\xfd7zXZ\0":
            return lzma.open(file)
        if not magic.startswith(ZIP):
            return file
        archive = zipfile.ZipFile(file)
        members = [
            each
            for each in archive.infolist()
            if not each.is_dir() and not Path(each.filename).name.startswith(".")
        ]
        if len(members) != 1:
            raise self._several_files()
        if members[0].flag_bits & 1:
            raise InputError(self.name, "It is locked with a password.", "Unpack it first.")
        return archive.open(members[0])

    def _several_files(self) -> InputError:
        fix = "Unpack it, and choose the files or their folder."
        return InputError(self.name, "It is an archive of several files.", fix)
