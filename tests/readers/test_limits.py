"""Large input is read in stages, or refused before it can do harm."""

import gzip

import numpy as np
import pytest

from subtypist.core.progress import Cancelled, Progress
from subtypist.readers import limits, load
from subtypist.readers.expression import matrix
from subtypist.settings import Source
from tests.readers.small_files import text_of

GENES, SAMPLES = 12_000, 200


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """The value of each cell is its gene's number plus its sample's."""
    path = tmp_path_factory.mktemp("large") / "large.tsv"
    numbers = list(map(str, range(GENES + SAMPLES)))
    header = ["gene", *(f"P{sample}" for sample in range(SAMPLES))]
    path.write_text(
        text_of([header, *([f"x{g}", *numbers[g : g + SAMPLES]] for g in range(GENES))])
    )
    return path


def test_the_stated_limit_is_above_real_use():
    assert limits.MOST_VALUES >= 500_000_000


@pytest.mark.parametrize(("most", "kind"), [(10**7, np.float64), (10**6, np.float32)])
def test_a_large_table_is_read_whole_with_progress(large, monkeypatch, most, kind):
    monkeypatch.setattr(matrix, "MOST_IN_DOUBLE_PRECISION", most)
    heard = []
    values = load(Source((large,)), Progress(lambda _, done: heard.append(done))).expression.values
    assert (values.dtype, values.flags.c_contiguous) == (kind, True)
    np.testing.assert_array_equal(values, np.add.outer(np.arange(SAMPLES), np.arange(GENES)))
    assert len(heard) > 20
    assert (heard, heard[-1]) == (sorted(heard), 1)


def test_reading_stops_when_cancelled(large):
    heard = []

    def listener(_, done):
        heard.append(done)
        if done > 0.2:
            progress.cancel.set()

    progress = Progress(listener)
    with pytest.raises(Cancelled):
        load(Source((large,)), progress)
    assert heard[-1] < 0.3


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("MOST_VALUES", 2_200_000, "more than 2,200,000 values"),
        ("installed_memory", lambda: 35_000_000, "GB of memory"),
    ],
)
def test_too_large_a_table_is_refused_before_its_end(
    files, large, monkeypatch, limit, value, message
):
    monkeypatch.setattr(limits, limit, value)
    spoiled = large.read_text().replace("x8000\t8000", "x8000\tnever reached")
    assert message in str(files.refusal(spoiled))


@pytest.mark.parametrize(
    "filling", [b"0", b" " * 999 + b"\n", b"TP53" + b"\t0" * 498 + b"\n"], ids=len
)
def test_an_archive_that_expands_without_end_is_refused(files, filling):
    megabyte = gzip.compress(filling * (1_000_000 // len(filling)))
    header = gzip.compress(text_of([["gene", *(f"P{n}" for n in range(498))]]).encode())
    assert "expands" in str(files.refusal(header + megabyte * 2000))


def test_a_workbook_that_spans_billions_of_cells_is_refused(files, monkeypatch):
    monkeypatch.setattr(limits, "installed_memory", lambda: 1_000_000)
    rows = [["gene", "A1"], *[[]] * 2000, [None] * 100 + [1]]
    assert "memory" in str(files.refusal(files.workbook("sparse.xlsx", Data=rows)))
