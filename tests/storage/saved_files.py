"""The files in tests/saved, and ways to compare and to alter saved files."""

import gzip
import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

SAVED = Path(__file__).parents[1] / "saved"


def expected(name):
    """What the release that saved this file showed for it."""
    return json.loads(gzip.decompress((SAVED / f"{name}.json.gz").read_bytes()))


def as_lists(tables):
    return {
        title: table.astype(object).where(table.notna(), None).to_dict("list")
        for title, table in tables.items()
    }


def assert_shows(found, wanted, at=""):
    """`found` has everything in `wanted`, and may have more. What is worked out for display from
    the stored numbers may differ in its last digits between machines."""
    if isinstance(wanted, dict):
        for name, each in wanted.items():
            assert_shows(found[name], each, f"{at}/{name}")
    elif isinstance(wanted, list):
        for pair in zip(found, wanted, strict=True):
            assert_shows(*pair, at)
    elif isinstance(wanted, float):
        assert found == pytest.approx(wanted, rel=1e-9, abs=0), at
    else:
        assert found == wanted, at


def assert_same(first, second):
    if is_dataclass(first):
        assert type(first) is type(second)
        for each in fields(first):
            assert_same(getattr(first, each.name), getattr(second, each.name))
    elif isinstance(first, dict):
        assert_same(tuple(first.items()), tuple(second.items()))
    elif isinstance(first, tuple):
        for pair in zip(first, second, strict=True):
            assert_same(*pair)
    elif isinstance(first, pd.DataFrame):
        pd.testing.assert_frame_equal(
            first, second, check_index_type=False, check_column_type=False, check_exact=True
        )
    else:
        np.testing.assert_equal(first, second)


def index_of(path):
    with ZipFile(path) as archive:
        return json.loads(archive.read("index.json"))


def rewritten(saved, change, folder=None):
    """A copy, after `change(index, entries)`. It lies beside the file unless a folder is given."""
    with ZipFile(saved) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    index = json.loads(entries["index.json"])
    change(index, entries)
    path = (folder or saved.parent) / f"changed{saved.suffix}"
    with ZipFile(path, "w") as archive:
        for name, data in (entries | {"index.json": json.dumps(index)}).items():
            archive.writestr(name, data)
    return path
