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
                if sum(entry.file_size for entry in archive.infolist()) > self.largest:
                    raise ValueError("it unpacks to an impossible size")
                index = linked(archive.read(INDEX))
                if index["format"] != self.name:
                    raise ValueError(f"it holds a {index['format']}")
                if index["version"] > self.version:
                    raise InputError(
                        str(path),
                        f"This {self.name} was saved by a newer Subtypist (format "
                        f"{index['version']}; this one reads up to {self.version}).",
                        "Update Subtypist to open it.",
                    )
                store = Store(archive)
                for migrate in self.migrations[index["version"] - 1 :]:
                    migrate(index["content"], store)
                content: Content = self.schema.read(index["content"], store)
                return content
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


DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(LookupError, ValueError, TypeError, AttributeError, StopIteration),
)
