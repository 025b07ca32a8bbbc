import os
import shutil
import signal
import subprocess
import sys
import zlib
from itertools import count
from pathlib import Path

import pytest

from subtypist.errors import InputError
from subtypist.storage.folders import DRAFT, EARLIER, RECORD, WARNING, whole_folder

FIRST = dict.fromkeys(["a.tsv", "figures/b.pdf", "model.subtypemodel"], "first")
SECOND = dict.fromkeys(["a.tsv", "patients/c.pdf"], "second")
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals or permissions")


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def run(folder, files, inputs=(), **options):
    with whole_folder(folder, inputs, **options) as draft:
        fill(draft, files)


def everything(folder):
    files = (each for each in folder.rglob("*") if each.is_file() and each.name != RECORD)
    return {each.relative_to(folder).as_posix(): each.read_text() for each in files}


def shown(folder):
    found = everything(folder)
    return {name: found[name] for name in found if not name.startswith((EARLIER, DRAFT))}


def earlier(folder):
    return [everything(each) for each in sorted(folder.glob(f"{EARLIER}/*"))]


def test_a_failed_folder_is_not_created(tmp_path):
    with pytest.raises(ZeroDivisionError), whole_folder(tmp_path / "new" / "out") as draft:
        (draft / "subtypes.tsv").write_text(str(1 / 0))
    assert not list(tmp_path.iterdir())


def test_an_earlier_run_moves_aside_whole_and_the_users_files_stay(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    own = {"notes.txt": "mine", "patients/list.txt": "mine", "my.subtypemodel": "mine"}
    fill(tmp_path, own)
    for files in (FIRST, SECOND, FIRST, SECOND):
        run(Path(), files)
    assert shown(tmp_path) == SECOND | own
    assert earlier(tmp_path) == [FIRST, SECOND, FIRST]
    assert not (tmp_path / "figures").exists()


def test_a_run_that_repeats_the_last_leaves_no_copy(tmp_path):
    run(tmp_path, FIRST)
    run(tmp_path, FIRST)
    assert everything(tmp_path) == FIRST


def test_an_edit_survives_in_a_copy_of_the_folder(tmp_path):
    run(tmp_path / "out", FIRST)
    (tmp_path / "out" / "a.tsv").write_text("fixed")
    unhidden = shutil.ignore_patterns(".*")
    copy = shutil.copytree(tmp_path / "out", tmp_path / "copy", False, unhidden, shutil.copy)
    run(copy, FIRST)
    assert shown(copy) == FIRST
    assert earlier(copy) == [FIRST | {"a.tsv": "fixed"}]


def test_whatever_is_in_the_way_is_kept(tmp_path):
    own = {"a.tsv/inside.txt": "mine", "figures": "mine", "model.subtypemodel": "mine"}
    fill(tmp_path, own)
    run(tmp_path, FIRST)
    assert (shown(tmp_path), earlier(tmp_path)) == (FIRST, [own])


@pytest.mark.parametrize("name", ["a.tsv", "a.tsv/inside.txt"])
def test_results_never_take_the_place_of_an_input(tmp_path, name):
    fill(tmp_path, {name: "mine"})
    with pytest.raises(InputError, match=r"input a\.tsv"):
        run(tmp_path, FIRST, [tmp_path / name])
    assert everything(tmp_path) == {name: "mine"}


def test_an_earlier_result_stays_for_as_long_as_it_is_an_input(tmp_path):
    run(tmp_path, FIRST)
    for _ in range(2):
        run(tmp_path, SECOND, [tmp_path / "model.subtypemodel"])
        assert shown(tmp_path) == SECOND | {"model.subtypemodel": "first"}
    run(tmp_path, SECOND)
    assert shown(tmp_path) == SECOND


def test_added_pages_join_what_is_there(tmp_path):
    run(tmp_path, FIRST)
    for name, text in (("p1.pdf", "old"), ("p2.pdf", "old"), ("p1.pdf", "new")):
        run(tmp_path, {name: text}, adding=True)
    assert shown(tmp_path) == FIRST | {"p1.pdf": "new", "p2.pdf": "old"}
    assert earlier(tmp_path) == [{"p1.pdf": "old"}]


def test_a_folder_of_the_first_release_is_taken_over_and_its_hidden_drafts_go(tmp_path):
    out = tmp_path / "out"
    old = FIRST | {".subtypist-discovery": "a.tsv\nfigures/b.pdf\ngone.tsv"}
    fill(out, old | {".subtypist-draft-0a1b2c3d-x/subtypes.tsv": "patients"})
    fill(tmp_path, {f".subtypist-draft-{zlib.crc32(b'out'):08x}-y/subtypes.tsv": "patients"})
    run(out, SECOND)
    assert (shown(out), earlier(out)) == (SECOND, [old])
    assert list(tmp_path.iterdir()) == [out]


def test_a_damaged_record_moves_nothing_from_outside_the_folder(tmp_path):
    fill(tmp_path, {"mine.txt": "mine", f"out/{RECORD}": f"../mine.txt\n\n{tmp_path}/mine.txt\n"})
    run(tmp_path / "out", FIRST)
    assert (tmp_path / "mine.txt").read_text() == "mine"
    assert shown(tmp_path / "out") == FIRST


@pytest.mark.parametrize("locked", [*FIRST, RECORD, "c.pdf"])
def test_a_locked_file_leaves_the_old_run_as_it_was(tmp_path, monkeypatch, locked):
    run(tmp_path, FIRST)
    before, rename = sorted(tmp_path.rglob("*")), Path.rename

    def refuse(source, target):
        if source.match(locked):
            raise PermissionError(13, "In use")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", refuse)
    with pytest.raises(InputError, match=f"{Path(locked).name}: .*In use"):
        run(tmp_path, SECOND)
    assert (sorted(tmp_path.rglob("*")), everything(tmp_path)) == (before, FIRST)


def test_a_second_run_at_the_same_time_is_refused(tmp_path):
    with whole_folder(tmp_path) as draft:
        fill(draft, FIRST)
        with pytest.raises(InputError, match="Another run"):
            run(tmp_path, SECOND)
    assert everything(tmp_path) == FIRST


KILLED_AT_A_STEP = """
import os, pathlib, signal, sys
from subtypist.storage.folders import whole_folder

steps = int(sys.argv[2])
def count(event, _):
    global steps
    if event in ("os.rename", "os.remove") and (steps := steps - 1) < 0:
        os.kill(os.getpid(), signal.SIGKILL)

sys.addaudithook(count)
with whole_folder(pathlib.Path(sys.argv[1])) as draft:
    (draft / "patients").mkdir()
    for name in ("a.tsv", "patients/c.pdf"):
        (draft / name).write_text("second")
"""


@posix_only
def test_a_kill_at_any_step_leaves_one_run_or_a_warning_and_the_next_run_tidies_up(tmp_path):
    states = set()
    for step in count():
        out = tmp_path / str(step)
        run(out, FIRST)
        status = subprocess.run([sys.executable, "-c", KILLED_AT_A_STEP, out, str(step)]).returncode
        if status == 0:
            break
        assert status == -signal.SIGKILL
        assert not any(each.stat().st_size for each in out.rglob(".*"))
        found = {name: text for name, text in shown(out).items() if not name.startswith(".")}
        warned = bool(found.pop(WARNING, None))
        assert len(set(found.values())) <= 1
        assert warned or found in (FIRST, SECOND)
        states.add(warned)

        with pytest.raises(ZeroDivisionError), whole_folder(out):
            raise ZeroDivisionError
        assert (out / WARNING).exists() == warned
        run(out, {"d.tsv": "third"})
        assert shown(out) == {"d.tsv": "third"} and not (out / DRAFT).exists()
        assert list(everything(out).values()).count("first") == len(FIRST)
    assert states == {True, False}


@posix_only
@pytest.mark.parametrize("umask", [0o002, 0o027])
def test_results_get_the_ordinary_permissions(tmp_path, umask):
    before = os.umask(umask)
    try:
        run(tmp_path / "out", FIRST)
        run(tmp_path / "out", SECOND)
    finally:
        os.umask(before)
    modes = {(each.is_dir(), each.stat().st_mode & 0o777) for each in tmp_path.rglob("*")}
    assert modes == {(True, 0o777 & ~umask), (False, 0o666 & ~umask)}
