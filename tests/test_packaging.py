"""The rules on what may ship. Packages themselves are tested by their builds."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import numpy as np
import PySide6
import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture(autouse=True)
def packaging_modules(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tools" / "packaging")


def test_the_notices_hold_each_component_and_the_lgpl(tmp_path):
    sources = [np.__file__, PySide6.__file__, str(ROOT / "main.py")]
    listed, notices = import_module("components").write_licences(sources, tmp_path)
    assert f"numpy\t{np.__version__}\t" in listed.read_text(encoding="utf-8")
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in notices.read_text(encoding="utf-8")


def test_a_component_under_the_gpl_stops_the_build(tmp_path, monkeypatch):
    components = import_module("components")
    monkeypatch.setattr(components, "_licence_of", lambda _: "GPL-3.0-or-later")
    with pytest.raises(SystemExit, match="numpy cannot ship"):
        components.write_licences([np.__file__], tmp_path)


def test_the_pdf_libraries_may_ship_with_their_notices(tmp_path):
    sources = [import_module(name).__file__ for name in ("fpdf", "uharfbuzz")]
    listed, notices = import_module("components").write_licences(sources, tmp_path)
    rows = listed.read_text(encoding="utf-8").splitlines()[1:]
    assert [row.split("\t")[0] for row in rows] == ["fpdf2", "uharfbuzz"]
    assert "HarfBuzz is licensed under" in notices.read_text(encoding="utf-8")


WITHOUT_UNUSED_MODULES = """
import runpy, sys
hook, *unused = sys.argv[1:]
sys.modules.update(dict.fromkeys(unused))
runpy.run_path(hook)
from subtypist.export.document import Document, Style, Typeface
document = Document("Title", Typeface.for_text(""))
document.add_page()
document.paragraph("Text", Style(9))
sys.stdout.buffer.write(document.output())
"""


def test_a_pdf_is_made_without_the_modules_that_are_left_out():
    hook = ROOT / "tools" / "packaging" / "hooks" / "without_ssl.py"
    unused = import_module("contents").UNUSED_MODULES
    command = [sys.executable, "-c", WITHOUT_UNUSED_MODULES, hook, *unused]
    assert subprocess.check_output(command).startswith(b"%PDF")


@pytest.mark.parametrize(
    ("target", "source", "wanted"),
    [
        ("libreadline.so.8", "/lib/x86_64-linux-gnu/libreadline.so.8", False),
        ("libxcb-cursor.so.0", "/lib/x86_64-linux-gnu/libxcb-cursor.so.0", True),
        ("PySide6/Qt6Network.dll", "", False),
        ("PySide6/plugins/platforms/qwindows.dll", "", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", "", False),
    ],
)
def test_what_is_bundled(target, source, wanted):
    assert import_module("contents").is_wanted(target, source) == wanted
