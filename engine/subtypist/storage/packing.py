"""Frozen dataclasses to JSON and arrays in a zip, and back by their declared types."""

import math
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints
from zipfile import ZipFile, ZipInfo

import numpy as np
import pandas as pd

_hints = cache(get_type_hints)


class Packer:
    """An object that several others refer to is written once, and stays one object when read."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        # Holding the objects keeps their ids from being reused.
        self._seen: dict[int, tuple[Any, object]] = {}

    def pack(self, value: Any) -> Any:
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, float) and not math.isfinite(value):
            return str(value)
        if value is None or isinstance(value, str | int | float):
            return value
        if id(value) in self._seen:
            return self._seen[id(value)][0]
        if isinstance(value, tuple):
            return [self.pack(item) for item in value]
        if isinstance(value, dict):
            return {str(key): self.pack(item) for key, item in value.items()}
        if isinstance(value, Path):
            return value.as_posix()
        if isinstance(value, pd.DataFrame):
            columns = [self._column(value.iloc[:, at]) for at in range(value.shape[1])]
            return {"rows": value.index.tolist(), "names": list(value.columns), "columns": columns}
        if isinstance(value, np.ndarray):
            name = f"arrays/{len(self._archive.filelist)}.npy"
            with self._archive.open(ZipInfo(name), "w", force_zip64=True) as entry:
                np.save(entry, value, allow_pickle=False)
            self._seen[id(value)] = name, value
            return name
        number = len(self._seen)
        self._seen[id(value)] = {"@same": number}, value
        return {"@id": number} | {
            each.name: self.pack(getattr(value, each.name)) for each in fields(value)
        }

    def _column(self, column: "pd.Series[Any]") -> Any:
        return column.tolist() if column.dtype == object else self.pack(column.to_numpy())


class Unpacker:
    """Builds only what the declared types call for: a file cannot name a class."""

    def __init__(self, archive: ZipFile | None = None) -> None:
        self._archive = archive
        self._seen: dict[int | str, Any] = {}

    def unpack(self, kind: Any, data: Any) -> Any:
        if kind in (int, str, bool):
            if not isinstance(data, kind):
                raise TypeError(f"a {type(data).__name__} stands where a {kind.__name__} should")
            return data
        if kind in (float, Path):
            return kind(data)
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            (present,) = (part for part in parts if part is not NoneType)
            return None if data is None else self.unpack(present, data)
        if origin is tuple:
            kinds = parts[:1] * len(data) if parts[-1] is ... else parts
            return tuple(self.unpack(*pair) for pair in zip(kinds, data, strict=True))
        if origin is dict:
            return {parts[0](key): self.unpack(parts[1], item) for key, item in data.items()}
        if kind is pd.DataFrame:
            return self._table(data)
        return self._record(kind, data) if is_dataclass(kind) else self._array(data)

    def _record(self, kind: Any, data: dict[str, Any]) -> Any:
        if "@same" in data:
            if not isinstance(self._seen[data["@same"]], kind):
                raise TypeError(f"a {kind.__name__} is missing")
            return self._seen[data["@same"]]
        named = {name: item for name, item in data.items() if name != "@id"}
        record = kind(
            **{name: self.unpack(_hints(kind)[name], item) for name, item in named.items()}
        )
        self._seen[data.get("@id", -1)] = record
        return record

    def _table(self, data: dict[str, Any]) -> pd.DataFrame:
        columns = {
            at: self._array(column) if isinstance(column, str) else np.array(column, dtype=object)
            for at, column in enumerate(data["columns"])
        }
        return pd.DataFrame(columns, index=data["rows"]).set_axis(data["names"], axis=1)

    def _array(self, name: str) -> Any:
        if self._archive and name not in self._seen:
            with self._archive.open(name) as entry:
                array = self._seen[name] = np.lib.format.read_array(entry, allow_pickle=False)
                # The checksum is verified only at the end of an entry.
                if entry.read(1) or array.dtype.kind not in "biuf":
                    raise ValueError(f"{name} is not an array of numbers")
        return self._seen[name]
