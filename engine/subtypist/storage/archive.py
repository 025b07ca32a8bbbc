"""A saved file: a zip of versioned JSON and plain arrays. Opening one runs no code."""

import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from subtypist.errors import OUT_OF_MEMORY, InputError
from subtypist.storage.codecs import Codec, Json, Store, linked
from subtypist.storage.files import whole_file

Content = TypeVar("Content")
INDEX = "index.json"


@dataclass(frozen=True)
class Format(Generic[Content]):
    """The first of the `migrations` turns version 1 into version 2, and so on. `largest` bounds
    the unpacked bytes, so that a hostile or broken zip cannot fill memory."""

    name: str
    schema: Codec
    migrations: tuple[Callable[[Json, Store], None], ...]
    largest: int

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def save(self, content: Content, path: Path) -> None:
        with whole_file(path) as draft, ZipFile(draft, "w") as archive:
            packed = self.schema.write(content, Store(archive))
            index = {"format": self.name, "version": self.version, "content": packed}
            archive.writestr(ZipInfo(INDEX), json.dumps(index, allow_nan=False), ZIP_DEFLATED)

    def load(self, path: Path) -> Content:
        try:
            with ZipFile(path) as archive:
                return self._read(archive)
        except _NewerFormat as error:
            problem = (
                f"This {self.name} was saved by a newer Subtypist (format {error}; this one reads "
                f"up to {self.version})."
            )
            raise InputError(str(path), problem, "Update Subtypist to open it.") from None
        except FileNotFoundError as error:
            raise InputError(str(path), "There is no such file.", "Check the path.") from error
        except MemoryError as error:
            raise InputError(str(path), "It could not be opened.", OUT_OF_MEMORY) from error
        except DAMAGE as error:
            raise InputError(
                str(path),
                f"This is not a {self.name}, or it is damaged ({error}).",
                "Check that it is the right file, or copy it again from its source.",
            ) from error

    def _read(self, archive: ZipFile) -> Content:
        if sum(entry.file_size for entry in archive.infolist()) > self.largest:
            raise ValueError("it unpacks to an impossible size")
        index, store = linked(archive.read(INDEX)), Store(archive)
        if index["format"] != self.name:
            raise ValueError(f"it holds a {index['format']}")
        version = index.get("version")
        if type(version) is not int or version < 1:
            raise ValueError("it does not say which format it has")
        if version > self.version:
            raise _NewerFormat(version)
        for migrate in self.migrations[version - 1 :]:
            migrate(index["content"], store)
        content: Content = self.schema.read(index["content"], store)
        return content


class _NewerFormat(Exception):
    """Its argument is the file's version."""


# An InputError here comes from a setting that no release could have saved.
DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError, InputError),
    *(LookupError, ValueError, TypeError, AttributeError, ArithmeticError, StopIteration),
)
