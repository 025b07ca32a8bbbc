"""The parts that schemas are built from. Each turns one kind of value into JSON and back.

Arrays go beside the JSON, as entries of the same zip. A file never names a class: what is built
from it is decided by the schema alone.
"""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol
from zipfile import ZipFile, ZipInfo

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Json = Any


@dataclass
class Store:
    """One file, being written or read. `seen` lets an object that occurs twice be stored once."""

    archive: ZipFile | None = None
    seen: dict[int | str, Any] = field(default_factory=dict)

    def write_array(self, array: NDArray[Any]) -> str:
        assert self.archive
        if id(array) not in self.seen:
            name = f"arrays/{len(self.archive.filelist)}.npy"
            with self.archive.open(ZipInfo(name), "w", force_zip64=True) as entry:
                np.save(entry, array, allow_pickle=False)
            # Holding the object keeps its id from being used again.
            self.seen[id(array)] = name, array
        return str(self.seen[id(array)][0])

    def read_array(self, name: str) -> NDArray[Any]:
        assert self.archive
        if name not in self.seen:
            with self.archive.open(name) as entry:
                self.seen[name] = np.lib.format.read_array(entry, allow_pickle=False)
                # The checksum is verified only at the end of an entry.
                if entry.read(1) or self.seen[name].dtype.kind not in "biuf":
                    raise ValueError(f"{name} is not an array of numbers")
        array: NDArray[Any] = self.seen[name]
        return array


class Codec(Protocol):
    def write(self, value: Any, store: Store) -> Json: ...
    def read(self, data: Json, store: Store) -> Any: ...


@dataclass(frozen=True)
class Simple:
    """A value that is stored by itself."""

    to_json: Callable[[Any], Json]
    from_json: Callable[[Json], Any]

    def write(self, value: Any, store: Store) -> Json:
        return self.to_json(value)

    def read(self, data: Json, store: Store) -> Any:
        return self.from_json(data)


def _exactly(kind: type) -> Simple:
    def checked(data: Json) -> Any:
        if not isinstance(data, kind):
            raise TypeError(f"a {type(data).__name__} stands where a {kind.__name__} should")
        return data

    return Simple(kind, checked)


TEXT, WHOLE, FLAG = _exactly(str), _exactly(int), _exactly(bool)
# JSON has no NaN or infinity, so these are written as text.
NUMBER = Simple(lambda value: float(value) if math.isfinite(value) else str(value), float)
PATH = Simple(Path.as_posix, Path)


class _Array:
    def write(self, value: NDArray[Any], store: Store) -> Json:
        return store.write_array(value)

    def read(self, data: Json, store: Store) -> NDArray[Any]:
        return store.read_array(data)


class _Table:
    """A data frame, column by column: text as lists, and numbers as arrays."""

    def write(self, value: pd.DataFrame, store: Store) -> Json:
        columns = [
            column.tolist() if column.dtype == object else store.write_array(column.to_numpy())
            for _, column in value.items()
        ]
        return {"rows": value.index.tolist(), "names": list(value.columns), "columns": columns}

    def read(self, data: Json, store: Store) -> pd.DataFrame:
        columns = {
            at: store.read_array(cells) if isinstance(cells, str) else np.array(cells, dtype=object)
            for at, cells in enumerate(data["columns"])
        }
        return pd.DataFrame(columns, index=data["rows"]).set_axis(data["names"], axis=1)


ARRAY, TABLE = _Array(), _Table()


@dataclass(frozen=True)
class Maybe:
    item: Codec

    def write(self, value: Any, store: Store) -> Json:
        return None if value is None else self.item.write(value, store)

    def read(self, data: Json, store: Store) -> Any:
        return None if data is None else self.item.read(data, store)


@dataclass(frozen=True)
class Many:
    item: Codec

    def write(self, value: Any, store: Store) -> Json:
        return [self.item.write(each, store) for each in value]

    def read(self, data: Json, store: Store) -> Any:
        if not isinstance(data, list):
            raise TypeError(f"a {type(data).__name__} stands where a list should")
        return tuple(self.item.read(each, store) for each in data)


TEXTS, NUMBERS = Many(TEXT), Many(NUMBER)


class Fixed:
    """A tuple whose items are of different kinds."""

    def __init__(self, *items: Codec) -> None:
        self.items = items

    def write(self, value: Any, store: Store) -> Json:
        return [item.write(each, store) for item, each in zip(self.items, value, strict=True)]

    def read(self, data: Json, store: Store) -> Any:
        return tuple(item.read(each, store) for item, each in zip(self.items, data, strict=True))


@dataclass(frozen=True)
class Keyed:
    """A dictionary, whose keys are text or whole numbers."""

    key: type[str] | type[int]
    item: Codec

    def write(self, value: Any, store: Store) -> Json:
        return {str(key): self.item.write(each, store) for key, each in value.items()}

    def read(self, data: Json, store: Store) -> Any:
        return {self.key(key): self.item.read(each, store) for key, each in data.items()}


@dataclass(frozen=True)
class From:
    """In a `Record`, a field whose attribute has another name than it has in files."""

    attribute: str
    codec: Codec


class Record:
    """An instance of `build`, as a JSON object of these fields, by their names in files. A field
    that a file lacks takes the class's default."""

    def __init__(self, build: Callable[..., Any], /, **fields: Codec | From) -> None:
        self.build = build
        self.fields = {
            name: each if isinstance(each, From) else From(name, each)
            for name, each in fields.items()
        }

    def write(self, value: Any, store: Store) -> Json:
        return {
            name: each.codec.write(getattr(value, each.attribute), store)
            for name, each in self.fields.items()
        }

    def read(self, data: Json, store: Store) -> Any:
        values = {}
        for name, stored in data.items():
            if name not in self.fields:
                raise ValueError(f"{name} is not known")
            values[self.fields[name].attribute] = self.fields[name].codec.read(stored, store)
        return self.build(**values)


class Shared(Record):
    """A record that several others refer to. It is written once, with an "@id", and after that as
    {"@same": id}; and it is one object again when read."""

    def write(self, value: Any, store: Store) -> Json:
        if id(value) in store.seen:
            return {"@same": store.seen[id(value)][0]}
        number = len(store.seen)
        store.seen[id(value)] = number, value
        return {"@id": number, **super().write(value, store)}

    def read(self, data: Json, store: Store) -> Any:
        if id(data) not in store.seen:
            store.seen[id(data)] = self, super().read(data, store)
        reader, value = store.seen[id(data)]
        if reader is not self:
            raise TypeError("one record stands for another")
        return value


def linked(text: bytes) -> Json:
    """Parse JSON, putting the very object that each {"@same": id} refers to in its place."""
    objects: dict[int, Json] = {}

    def link(data: dict[str, Json]) -> Json:
        # A user's own names can be keys too, but their values are never whole numbers.
        if isinstance(data.get("@same"), int):
            return objects[data["@same"]]
        if isinstance(data.get("@id"), int):
            objects[data.pop("@id")] = data
        return data

    return json.loads(text, object_hook=link)
