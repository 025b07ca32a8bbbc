"""Names in any script, in the PDFs, the figures and on the console."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from uuid import uuid4
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

from subtypist import cli, pipeline
from subtypist.core.notices import caution
from subtypist.export.patient_sheets import save_patient_sheets
from subtypist.export.report.content import Paragraph, Report, Section, Table
from subtypist.export.report.pdf import save_pdf
from subtypist.figures import fonts
from subtypist.figures.marks import Figure, Panel, Text, hidden_axis, named_axis
from subtypist.figures.render import picture, save_figure
from tests.export import small_fonts
from tests.helpers import part_of, planted_cohort, quick, write_files

CHINESE = "免疫型"
AWKWARD = "\ufeff한국어 سرطان हिन्दी น้ำ 🧬 a\tb\x07c caf\udce9"
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


@pytest.fixture(autouse=True)
def installed(tmp_path_factory, monkeypatch):
    """The folder that holds all of the system's fonts."""
    folder = tmp_path_factory.mktemp("fonts")
    monkeypatch.setattr(fonts, "findSystemFonts", lambda: list(folder.iterdir()))
    fonts._covering.cache_clear()
    yield folder
    fonts._covering.cache_clear()


@pytest.fixture(params=["TrueType", "CFF"])
def chinese_font(request, installed):
    """The family of a font that is the second of its file."""
    family = f"Squares{uuid4().hex[:8]}"
    first = small_fonts.font("Other", "あ", request.param)
    second = small_fonts.font(family, CHINESE, request.param)
    small_fonts.save_collection(installed / "squares.ttc", first, second)
    return family


@pytest.fixture(scope="module")
def calls():
    cohort = planted_cohort(genes=60)
    model = pipeline.analyse(cohort, quick(labels="label")).model
    return pipeline.classify_cohort(model, part_of(cohort, [0, 1])).calls


def pages_of(path):
    # pypdf reads a zero before each letter of a CFF font, where viewers do not.
    texts = (page.extract_text().replace("\0", "") for page in PdfReader(path).pages)
    return [" ".join(text.split()) for text in texts]


def report_of(path, *blocks):
    save_pdf(Report("Title", "Notice.", [Section("Section", blocks)]), {}, path)
    return pages_of(path)


def figure_of(name):
    panel = Panel([Text(0, 0, name)], named_axis([name], name), hidden_axis(-1, 1), name)
    return Figure("figure", name, [[panel]], [(name, "#ffffff")], name)


def ink(png):
    return (np.asarray(Image.open(BytesIO(png)).convert("L")) < 128).sum()


def test_fonts_are_chosen_by_the_letters_that_they_have(installed):
    for name, letters in (("few", "免"), ("many", CHINESE), ("thai", "น"), ("unused", "あ")):
        small_fonts.font(name, letters).save(installed / f"{name}.ttf")
    placeholders = small_fonts.font("placeholders", f"{CHINESE}น한")
    placeholders["head"].flags |= fonts.LAST_RESORT
    placeholders.save(installed / "placeholders.ttf")
    (installed / "broken.ttf").write_text("not a font")
    assert [each.family for each in fonts.fallback_fonts(f"{CHINESE} น 한")] == ["many", "thai"]


def test_latin_greek_and_cyrillic_need_no_search(monkeypatch):
    monkeypatch.delattr(fonts, "findSystemFonts")
    assert fonts.fallback_fonts("Münster σ ≥ 2 – Москва\t…\n") == ()


def test_the_report_shows_chinese_in_text_and_tables(chinese_font, tmp_path):
    path = tmp_path / "report.pdf"
    (page,) = report_of(path, Paragraph(CHINESE, "lead"), Table(CHINESE, [CHINESE], [[CHINESE]]))
    assert page.count(CHINESE) == 4
    assert chinese_font.encode() in path.read_bytes()


def test_a_figure_shows_chinese_in_every_format(chinese_font, tmp_path):
    for suffix in ("pdf", "svg"):
        save_figure(figure_of(CHINESE), tmp_path / f"figure.{suffix}")
    assert pages_of(tmp_path / "figure.pdf")[0].count(CHINESE) == 7
    assert b"LastResort" not in (tmp_path / "figure.pdf").read_bytes()
    assert chinese_font in (tmp_path / "figure.svg").read_text("utf-8")
    # Seven times three squares, each about 18 by 16 pixels.
    drawn = ink(picture(figure_of(CHINESE))) - ink(picture(figure_of(" ")))
    assert drawn == pytest.approx(7 * 3 * 18 * 16, rel=0.15)


def test_a_patients_page_shows_chinese(chinese_font, calls, tmp_path):
    cohort = replace(calls.cohort, samples=(CHINESE, "रोगी/b"))
    save_patient_sheets(replace(calls, cohort=cohort), tmp_path)
    assert {each.name for each in tmp_path.iterdir()} == {
        f"page_for_{CHINESE}.pdf",
        "page_for_रोगी_b.pdf",
    }
    (page,) = pages_of(tmp_path / f"page_for_{CHINESE}.pdf")
    assert f"Sample: {CHINESE} {calls.model.subtypes.names[calls.nearest[0]]} Confidence" in page


def test_a_patients_page_holds_every_warning_on_one_page(calls, tmp_path, monkeypatch):
    texts = [f"{'A long warning. ' * 15}Number {number}." for number in range(20)]
    notices = [caution("saved text", text=text) for text in texts]
    monkeypatch.setattr(type(calls), "notices", property(lambda _: notices))
    save_patient_sheets(calls, tmp_path)
    (page,) = PdfReader(tmp_path / "page_for_P0.pdf").pages
    heights = []
    text = page.extract_text(visitor_text=lambda *found: heights.append(found[2][5]))
    assert "Number 19." in " ".join(text.split()) and min(heights) >= 0


def test_without_a_font_a_letter_is_marked_and_nothing_is_said(tmp_path, caplog):
    (page,) = report_of(tmp_path / "report.pdf", Paragraph(f"{CHINESE} a\tb\x07c caf\udce9"))
    assert "��� a b c caf�" in page
    for suffix in ("pdf", "png", "svg"):
        save_figure(figure_of(AWKWARD), tmp_path / f"figure.{suffix}")
    assert "a b c caf�" in "".join(ElementTree.parse(tmp_path / "figure.svg").getroot().itertext())
    assert not caplog.records


def test_arabic_letters_are_joined(tmp_path):
    def glyphs(text):
        report_of(tmp_path / "report.pdf", Paragraph(text))
        used = PdfReader(tmp_path / "report.pdf").pages[0]["/Resources"]["/Font"].values()
        return sum(each["/ToUnicode"].get_data().count(b"<0628>") for each in used)

    # The letter beh has one form alone, and others at the start, middle and end of a word.
    assert (glyphs("ب ب ب"), glyphs("ببب")) == (1, 3)


def test_markup_stays_text(tmp_path):
    text = "<b>a</b> &amp; <img src='x'> $x$ **b** __c__ {nb} [d](e) (f\\"
    (page,) = report_of(tmp_path / "report.pdf", Paragraph(text), Table("T", [text], [[text]]))
    assert page.count(text) == 3


def test_a_long_wide_table_keeps_every_cell_with_its_headings_and_page_numbers(tmp_path):
    headings = [f"heading{column}" for column in range(14)]
    rows = [[f"r{row}c{column}." for column in range(14)] for row in range(70)]
    rows[3][5] = "W" * 299
    pages = report_of(tmp_path / "report.pdf", Table("Wide", headings, rows), Table("No", [], []))
    for number, page in enumerate(pages, start=1):
        assert "heading0 heading1" in page and f"Page {number} of {len(pages)}" in page
    whole = "".join(pages).replace(" ", "")
    assert "Wide,continued" in whole and all(cell in whole for row in rows for cell in row)


def run(*arguments, **environment):
    code = "import sys; from subtypist import cli; sys.exit(cli.main(sys.argv[1:]))"
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a file name")
def test_awkward_names_give_the_same_bytes_twice_and_no_noise_on_an_ascii_console(tmp_path):
    expression, clinical = write_files(planted_cohort(genes=60), tmp_path, AWKWARD)
    options = ["--clinical", clinical, "--labels", "label", "--names", CHINESE, AWKWARD, "c"]
    for _ in range(2):
        done = run("discover", expression, *options, "--out", tmp_path, PYTHONIOENCODING="ascii")
        assert done.returncode == 0, done.stderr
        assert all(line.startswith(b"Warning: ") for line in done.stderr.splitlines())
    assert json.loads((tmp_path / "summary.json").read_text("utf-8"))["k"] == 3
    assert (tmp_path / "report.pdf").exists() and not (tmp_path / "earlier-results").exists()


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_help_errors_and_json_survive_a_narrow_console(tmp_path, encoding):
    helped = run("discover", "--help", PYTHONIOENCODING=encoding)
    assert helped.returncode == 0 and b"--out" in helped.stdout
    missing = run("inspect", tmp_path / f"{CHINESE}.tsv", PYTHONIOENCODING=encoding)
    assert missing.returncode == 2 and len(missing.stderr.splitlines()) == 1
    (tmp_path / "c.tsv").write_text(f"sample\t{CHINESE}🧬\nP1\ta\nP2\tb\n", encoding="utf-8")
    found = json.loads(run("inspect", tmp_path / "c.tsv", PYTHONIOENCODING=encoding).stdout)
    assert f"{CHINESE}🧬" in json.dumps(found, ensure_ascii=False)


def test_a_figure_that_cannot_be_written_gives_one_message(tmp_path, monkeypatch, capsys):
    write_bytes = Path.write_bytes

    def full(path, content):
        if path.parent.name == "figures":
            raise OSError(28, "No space left on device")
        return write_bytes(path, content)

    expression, clinical = write_files(planted_cohort(genes=60), tmp_path)
    monkeypatch.setattr(Path, "write_bytes", full)
    options = ["--clinical", clinical, "--labels", "label", "--out", tmp_path / "out"]
    assert cli.main(["discover", *map(str, [expression, *options])]) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert "out: It could not be written (No space left" in message
    assert not (tmp_path / "out").exists()
