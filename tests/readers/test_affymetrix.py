import gzip

import numpy as np
import pandas as pd
import pytest

from subtypist.errors import InputError
from subtypist.readers import load
from subtypist.settings import Source
from tests.readers.small_chip import binary_cel, cdf, intensities, text_cel
from tests.real_data import FORMATS, needs_real_data

# From affy 1.76, which read these five arrays in the binary format: `exprs(rma(ReadAffy()))`.
R_PROBE_SETS = {
    "01_at": [3.423219, 3.539997, 3.539997, 3.539997, 3.539997],
    "02_at": [4.015863, 4.033587, 4.412057, 4.262343, 4.376675],
    "03_at": [6.109468, 7.10353, 7.683517, 8.48445, 9.21804],
    "30_at": [8.181602, 3.471932, 4.136034, 5.918296, 8.451325],
    "60_at": [9.483696, 4.716151, 3.252865, 6.28578, 3.488169],
}
R_MEANS = [5.452148, 5.449257, 5.442729, 5.465803, 5.430887]


def write_arrays(files, write=binary_cel):
    files.write("raw/Tiny.CDF", cdf())
    return [files.write(f"raw/a{array}.CEL", write(intensities(array))) for array in range(5)]


@pytest.mark.parametrize("write", [binary_cel, text_cel, lambda v: gzip.compress(binary_cel(v))])
def test_rma_matches_affy(files, write):
    write_arrays(files, write)
    cohort = files.load(files.folder / "raw")
    assert (cohort.samples[0], cohort.expression.declared_scale) == ("a0", "log")
    for probe_set, expected in R_PROBE_SETS.items():
        found = cohort.expression.values[:, cohort.expression.features.index(probe_set)]
        np.testing.assert_allclose(found, expected, atol=1e-5)
    np.testing.assert_allclose(cohort.expression.values.mean(axis=1), R_MEANS, atol=1e-5)


@needs_real_data
@pytest.mark.parametrize("cels", ["test3_ascii", "test3_calvin"])
@pytest.mark.parametrize("chip", ["test3_ascii", "test3_xda"])
def test_rma_matches_affy_on_real_arrays(files, cels, chip):
    folder = FORMATS / "affymetrix"
    cohort = files.load(folder / cels, annotation=folder / chip / "Test3.CDF")
    expected = pd.read_csv(folder / "test3_rma_expected.tsv", sep="\t", index_col=0)
    assert sorted(cohort.expression.features) == sorted(expected.index)
    np.testing.assert_allclose(
        cohort.expression.values.T, expected.loc[list(cohort.expression.features)], atol=1e-4
    )


def test_against_a_reference_an_array_is_the_same_alone_as_in_any_batch(files):
    cels = write_arrays(files)
    training = files.load(cels[:3])
    batch = load(Source(tuple(cels)), rma=training.expression.rma)
    alone = load(Source((cels[4],)), rma=training.expression.rma)
    np.testing.assert_array_equal(alone.expression.values[0], batch.expression.values[4])
    np.testing.assert_array_equal(batch.expression.values[:3], training.expression.values)


def test_a_reference_refuses_another_chip(files):
    reference = files.load(write_arrays(files)).expression.rma
    other = files.write("other.CEL", binary_cel(intensities(0), "Huge"))
    with pytest.raises(InputError, match="Huge chip, but the model was made from Tiny"):
        load(Source((other,)), rma=reference)


def test_probe_sets_take_genes_from_a_probe_map(files):
    cohort = files.load(write_arrays(files), annotation="probe,symbol\n02_at,TP53\n")
    assert cohort.expression.genes[:3] == ("", "TP53", "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (binary_cel(intensities(0), "Huge"), "from a Huge chip"),
        (binary_cel(intensities(0))[:-5], "damaged or cut short"),
        (text_cel(intensities(0))[:9000], "damaged or cut short"),
        (binary_cel(intensities(0) * 0), "not those of a working array"),
        (b"", "not a CEL file"),
    ],
    ids=["other chip", "cut binary", "cut text", "blank array", "empty file"],
)
def test_a_bad_array_is_named(files, content, message):
    error = files.refusal([*write_arrays(files), files.write("bad.CEL", content)])
    assert error.file == "bad.CEL"
    assert message in str(error)


def test_arrays_need_their_own_cdf(files):
    cel = files.write("a.CEL", binary_cel(intensities(0)))
    assert "only with the CDF file of their chip, Tiny" in str(files.refusal(cel))
    assert "not the CDF" in str(files.refusal(cel, (), files.write("B.CDF", cdf("Other"))))
