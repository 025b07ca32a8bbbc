"""What is written reads back the same, and what is damaged never escapes as another error."""

import csv
import gzip
import io
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from subtypist.errors import InputError
from subtypist.readers import inspect_file, kind_of, preview
from subtypist.settings import ReadSettings
from tests.readers import small_chip
from tests.readers.small_files import EXPRESSION, Files, cells_of, expression_of

NAMES = st.from_regex(r'[XYZ][0-9]{1,3}([ ,;"é-][a-z])?', fullmatch=True)
NUMBERS = st.floats(-1e30, 1e30) | st.integers(0, 10**6).map(float) | st.just(np.nan)
CLINICAL = "sample,time,event,stage\nA1,5.5,dead,II\nB2,7,alive,III\nC3,9,dead,I\n"
ORIGINALS = {
    "plain.tsv": EXPRESSION.encode(),
    "wide.tsv": EXPRESSION.encode("utf-16"),
    "clinical.csv": CLINICAL.encode(),
    "a.gct": b"#1.3\n2\t2\t1\t1\nid\tsymbol\tA1\tB2\nage\tna\t5\t6\n"
    b"1_at\tMYC\t1\t2\n2_at\tAR\t3\t4\n",
    "series.txt": b"!Sample_geo_accession\tGSM1\n!Sample_characteristics_ch1\tage: 5\n"
    b"!series_matrix_table_begin\nID_REF\tGSM1\n1_at\t2\n!series_matrix_table_end\n",
    "a.cls": b"3 2 1\n# a b\na b a\n",
    "a.gmt": b"ONE\tna\tTP53\tMYC\nTWO\tna\tAR\n",
    "a.chip": b"Probe Set ID\tGene Symbol\n1_at\tMYC\n",
    "text.CEL": small_chip.text_cel(small_chip.intensities(0)),
    "binary.CEL": small_chip.binary_cel(small_chip.intensities(0)),
    "chip": small_chip.cdf(),
}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    return Files(tmp_path_factory.mktemp("properties"))


@pytest.fixture(scope="module")
def workbook(shared):
    return shared.workbook("whole.xlsx", Data=cells_of(EXPRESSION)).read_bytes()


@st.composite
def matrices(draw):
    samples, genes = (draw(st.lists(NAMES, min_size=1, max_size=6, unique=True)) for _ in range(2))
    row = st.lists(NUMBERS, min_size=len(genes), max_size=len(genes))
    return samples, genes, np.array([draw(row) for _ in samples])


@st.composite
def saved(draw, rows, separator):
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=separator,
        quoting=draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
        lineterminator=draw(st.sampled_from(["\n", "\r\n", "\r"])),
    ).writerows(rows)
    data = text.getvalue().encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))
    return draw(st.sampled_from([data, gzip.compress(data)]))


@settings(max_examples=150)
@given(matrices(), st.sampled_from("\t,;"), st.sampled_from(["point", "comma"]), st.data())
def test_a_written_matrix_reads_back_the_same(shared, matrix, separator, decimal, data):
    samples, genes, values = matrix
    mark = "." if decimal == "point" else ","
    cells = [
        [repr(v).replace(".", mark).replace("nan", "NA") for v in r] for r in values.T.tolist()
    ]
    rows = [["gene", *samples], *([gene, *row] for gene, row in zip(genes, cells, strict=True))]
    cohort = shared.load(data.draw(saved(rows, separator)), decimal=decimal)
    assert (list(cohort.samples), list(cohort.expression.features)) == (samples, genes)
    np.testing.assert_array_equal(cohort.expression.values, values)


@given(st.dictionaries(NAMES, st.tuples(st.floats(0, 300), st.booleans()), min_size=1), st.data())
def test_survival_follows_its_patient_in_any_order(shared, patients, data):
    rows = data.draw(st.permutations([[name, *outcome] for name, outcome in patients.items()]))
    clinical = data.draw(saved([["sample", "time", "event"], *rows], ","))
    survival = shared.load(expression_of(*patients), clinical).survival
    assert list(zip(survival.time, survival.event, strict=True)) == list(patients.values())


@given(st.floats(0, 0.97))
def test_a_truncated_file_gives_an_error_that_names_it(shared, workbook, share):
    for name, whole in (("cut.gz", gzip.compress(EXPRESSION.encode())), ("cut.xlsx", workbook)):
        assert shared.refusal(shared.write(name, whole[: int(share * len(whole))])).file == name


@settings(max_examples=300)
@given(st.sampled_from([*ORIGINALS, "a.xlsx"]), st.data())
def test_a_damaged_file_is_read_or_refused_but_never_crashes(shared, workbook, name, data):
    content = bytearray(ORIGINALS.get(name, workbook))
    junk = st.binary(max_size=3) | st.sampled_from([b"\t", b"\n", b'"', b",", b"#", b"9"])
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(content)))
        content[start : start + data.draw(st.sampled_from([0, 1, 3, 10**6]))] = data.draw(junk)
    path = shared.write(name, bytes(content))
    assert kind_of(path) in ("expression", "clinical", "annotation", "gene sets")
    assert len(preview(path, ReadSettings())) <= 12
    with suppress(InputError):
        assert inspect_file(path)["features"] >= 0
    for given_as in ((path,), (EXPRESSION, path), (EXPRESSION, (), path)):
        with suppress(InputError):
            cohort = shared.load(*given_as)
            assert cohort.expression.values.shape == (
                len(cohort.clinical),
                len(cohort.expression.genes),
            )
