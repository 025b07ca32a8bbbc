import csv
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from subtypist.errors import InputError
from subtypist.export.spreadsheets import save_table
from subtypist.storage.files import whole_file

TABLE = pd.DataFrame({"sample": ["=1+1", "007", "Zoë"], "value": [-1.5, np.nan, 2]})


def test_names_stay_text_in_every_table_format(tmp_path):
    for suffix in ("tsv", "csv", "xlsx"):
        save_table(TABLE, tmp_path / f"table.{suffix}")
    assert (tmp_path / "table.tsv").read_text(
        "utf-8"
    ) == "sample\tvalue\n=1+1\t-1.5\n007\t\nZoë\t2.0\n"
    rows = list(csv.reader((tmp_path / "table.csv").read_text("utf-8-sig").splitlines()))
    assert rows[1:] == [["'=1+1", "-1.5"], ["007", ""], ["Zoë", "2.0"]]
    sheet = CalamineWorkbook.from_path(tmp_path / "table.xlsx").get_sheet_by_index(0).to_python()
    assert sheet[1:] == [["=1+1", -1.5], ["007", ""], ["Zoë", 2]]


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "результат 1.tsv"
    path.write_text("old")
    with pytest.raises(InputError, match="No space left"), whole_file(path) as draft:
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "old")]


def test_bytes_that_are_no_text_are_escaped_in_every_table_format(tmp_path):
    table = pd.DataFrame({"sample": ["caf\udce9", "caf\udce8"]})
    for suffix in ("tsv", "csv", "xlsx"):
        save_table(table, tmp_path / f"table.{suffix}")
    expected = ["sample", r"caf\udce9", r"caf\udce8"]
    for suffix in ("tsv", "csv"):
        assert (tmp_path / f"table.{suffix}").read_text("utf-8-sig").split() == expected
    sheet = CalamineWorkbook.from_path(tmp_path / "table.xlsx").get_sheet_by_index(0).to_python()
    assert [cell for (cell,) in sheet] == expected


KILLED = """
import os, pathlib, sys
from subtypist.storage.files import whole_file
with whole_file(pathlib.Path(sys.argv[1])) as draft:
    draft.write_text("half")
    os._exit(9)
"""


def test_a_killed_write_leaves_a_visible_draft_that_the_next_write_clears(tmp_path):
    path = tmp_path / "[a] study.subtypestudy"
    path.write_text("old")
    subprocess.run([sys.executable, "-c", KILLED, path])
    (draft,) = set(tmp_path.iterdir()) - {path}
    assert draft.name.startswith(path.name) and draft.suffix == ".unfinished"
    assert path.read_text() == "old"
    with whole_file(path) as draft:
        draft.write_text("new")
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "new")]


def test_two_writers_of_one_file_do_not_mix_their_bytes(tmp_path):
    path = tmp_path / "report.html"
    with pytest.raises(InputError), whole_file(path) as first:
        first.write_text("first")
        with whole_file(path) as second:
            second.write_text("second")
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "second")]


def test_a_file_with_the_longest_name_can_be_written(tmp_path):
    path = tmp_path / ("癌" * 83 + ".tsv")
    save_table(TABLE, path)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_private_file_stays_private_when_saved_again(tmp_path):
    path = tmp_path / "table.tsv"
    path.touch(0o600)
    save_table(TABLE, path)
    assert path.stat().st_mode & 0o777 == 0o600
