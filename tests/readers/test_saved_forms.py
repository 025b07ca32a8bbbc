"""One table, saved in the ways that people and programs save it, reads the same."""

import bz2
import gzip
import io
import lzma
import zipfile
from pathlib import Path

import numpy as np
import pytest

import subtypist_resources
from tests.readers.small_files import EXPRESSION, assert_is_the_example, cells_of, text_of

ROWS = [line.split("\t") for line in EXPRESSION.splitlines()]
GERMAN = EXPRESSION.replace("\t", ";").replace(".", ",")


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def open_document(rows):
    def cell(value):
        if isinstance(value, float):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        return f'<table:table-cell office:value-type="string" office:string-value="{value}"/>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    table = f'<table:table table:name="Data">{body}</table:table>'
    members = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f"<office:document-content>{table}</office:document-content>",
    }
    return zipped(**members)


FORMS = {
    "commas": text_of(ROWS, ","),
    "commas and spaces": text_of(ROWS, ", "),
    "bars": text_of(ROWS, "|"),
    "aligned with spaces": text_of(ROWS, "   "),
    "decimal commas": GERMAN,
    "decimal commas and thousands": GERMAN.replace("1250", "1.250"),
    "quoted decimal commas": text_of([[f'"{c.replace(".", ",")}"' for c in r] for r in ROWS], ","),
    "thousands": EXPRESSION.replace("1250", "1,250"),
    "typographic minus": EXPRESSION.replace("-", "−"),
    "windows line ends": EXPRESSION.replace("\n", "\r\n"),
    "mac line ends": EXPRESSION.replace("\n", "\r"),
    "no last line end": EXPRESSION.rstrip(),
    "byte order mark": EXPRESSION.encode("utf-8-sig"),
    "utf-16": EXPRESSION.encode("utf-16"),
    "cp1252": ("Données du labo\n" + EXPRESSION).encode("cp1252"),
    "gzip": gzip.compress(EXPRESSION.encode()),
    "bzip2": bz2.compress(EXPRESSION.encode()),
    "xz": lzma.compress(EXPRESSION.encode()),
    "zip": zipped(table=EXPRESSION),
    "ods": open_document(cells_of(EXPRESSION)),
    "R's short header": EXPRESSION.removeprefix("gene\t"),
    "R's defaults": '"A1" "B2" "C3"\n' + text_of([[f'"{g}"', *r] for g, *r in ROWS[1:]], " "),
    "R's row numbers": text_of([[number or "", *row] for number, row in enumerate(ROWS)], ","),
    "filtered rows": text_of([[7 * number or "", *row] for number, row in enumerate(ROWS)], ","),
    "blank corner": EXPRESSION.removeprefix("gene"),
    "commented header": "# made by a script\n#" + EXPRESSION,
    "title": "Expression, March\n\nRows:\t3\n" + EXPRESSION,
    "padded title": "Expression\t\t\t\n\t\t\t\n" + EXPRESSION,
    "group names": "\tTreated\tTreated\tControl\n" + EXPRESSION,
    "units": EXPRESSION.replace("\n", "\n\tlog2\tlog2\tlog2\n", 1),
    "empty rows": EXPRESSION.replace("\n", "\n\t\t\t\n\n"),
    "total": EXPRESSION + "Total\t4.5\t1260.75\t9.625\n",
    "separator after every row": EXPRESSION.replace("\n", "\t\n"),
    "separator after rows of values": EXPRESSION.replace("\n", "\t\n").replace("\t\n", "\n", 1),
    "genes last": text_of([[*row, gene] for gene, *row in ROWS]),
    "genes in columns": text_of(zip(*ROWS, strict=True)).replace("gene", "sample"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_the_same(files, form):
    assert_is_the_example(files.load(FORMS[form]))


@pytest.mark.parametrize("gap", ["", "NA", "NaN", "null", "n/a", "#N/A", "-"])
def test_gaps_are_missing_values(files, gap):
    cohort = files.load(EXPRESSION.replace("2.25", gap).replace("0.125", gap))
    assert np.argwhere(np.isnan(cohort.expression.values)).tolist() == [[1, 0], [2, 2]]


def test_a_mark_that_could_be_decimal_or_thousands_is_a_question(files):
    table = "gene\tA1\tB2\nTP53\t1,234\t987\nMYC\t2,500\t3\n"
    assert files.refusal(table).setting == "decimal"
    assert files.load(table, decimal="comma").expression.values[0].tolist() == [1.234, 2.5]
    assert files.load(table, decimal="point").expression.values[0].tolist() == [1234, 2500]


def test_german_counts_are_not_taken_for_decimals(files):
    table = "gene;A1;B2\nTP53;1.234;987\nMYC;2.500;3\n"
    assert files.refusal(table).setting == "decimal"
    assert files.load(table, decimal="comma").expression.values[0].tolist() == [1234, 2500]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("1,234;9,870;2,500;12,001", [1.234, 9.87, 2.5, 12.001]),
        ("1,234;0;2,500;12", [1.234, 0, 2.5, 12]),
        ("101,234;NA;250;99,125;7,500;3,750", [101.234, np.nan, 250, 99.125, 7.5, 3.75]),
        ("1.234;9.870;2.500;12", [1.234, 9.87, 2.5, 12]),
    ],
)
def test_between_semicolons_a_comma_is_the_decimal_mark(files, cells, values):
    names = ";".join(f"P{number}" for number in range(len(values)))
    cohort = files.load(f"gene;{names}\nTP53;{cells}\nMYC;{cells}\n")
    np.testing.assert_array_equal(cohort.expression.values[:, 0], values)


def test_between_semicolons_a_comma_is_the_decimal_mark_of_times_too(files):
    cohort = files.load(clinical="id;time;event\nA1;12,345;1\nB2;7;0\nC3;1,500;1\n")
    assert cohort.survival.time.tolist() == [12.345, 7, 1.5]


@pytest.mark.parametrize("row", ["1,234;987;450", "1,234;2.500;3"])
def test_between_semicolons_what_looks_like_thousands_is_still_a_question(files, row):
    assert files.refusal(f"gene;A1;B2;C3\nTP53;{row}\nMYC;{row}\n").setting == "decimal"


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_accents_are_kept_however_late_they_come(files, encoding, pack):
    towns = ["Münster", "Mönster", "Šibenik – Cœur €"]
    others = [[f"X{number}", "Bonn" * 25] for number in range(3000)]
    rows = [["id", "town"], *others, *zip(["A1", "B2", "C3"], towns, strict=True)]
    cohort = files.load(clinical=pack(text_of(rows).encode(encoding)))
    assert cohort.clinical["town"].tolist() == towns


@pytest.mark.parametrize("encoding", ["gbk", "shift_jis"])
def test_names_in_another_encoding_stay_apart(files, encoding):
    text = "id,town\nA1,北京\nB2,南京\nC3,東京\n"
    assert files.load(clinical=text.encode(encoding)).clinical["town"].nunique() == 3


def test_a_decimal_comma_far_down_a_file_of_points_is_refused(files):
    error = files.refusal("gene\tA1\tB2\n" + "TP53\t1.5\t2\n" * 500 + "MYC\t1,234\t2\n")
    assert error.setting == "decimal"
    assert 'line 502, column "A1"' in str(error)


def test_a_workbook_tells_true_numbers_from_german_text(files):
    rows = [["gene", "A1", "B2"], ["TP53", 1.653, "1.653"], ["MYC", "2,5", "1.246,5"]]
    cohort = files.load(files.workbook("a.xlsx", Data=rows))
    assert cohort.expression.values.tolist() == [[1.653, 2.5], [1653, 1246.5]]


def test_one_workbook_can_hold_notes_values_and_patients(files):
    patients = [["sample", "time", "event"], ["C3", 5, 1], ["A1", 7, 0], ["B2", 9, 1]]
    book = files.workbook("a.xlsx", Notes=[["Read me"]], P=patients, Data=cells_of(EXPRESSION))
    cohort = files.load(book, book)
    assert_is_the_example(cohort)
    assert cohort.survival.time.tolist() == [7, 9, 5]
    assert (cohort.detected["sheet"], cohort.detected["clinical_sheet"]) == ("Data", "P")


def test_an_old_excel_workbook_reads_the_same(files):
    assert_is_the_example(files.load(Path(subtypist_resources.__file__).with_name("self_test.xls")))


def test_two_sheets_of_values_are_a_question(files):
    other = cells_of(EXPRESSION.replace("1.5", "99"))
    book = files.workbook("a.xlsx", Raw=other, Normalised=cells_of(EXPRESSION))
    assert files.refusal(book).setting == "sheet"
    assert_is_the_example(files.load(book, sheet="normalised"))


def test_an_archive_of_several_files_must_be_unpacked(files):
    assert "Unpack" in str(files.refusal(zipped(one=EXPRESSION, two=EXPRESSION)))
