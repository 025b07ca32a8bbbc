import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.simulate import as_cohort, cloud
from subtypist.core.arrays import column_quantiles, standardise
from subtypist.errors import InputError
from subtypist.preprocess.genes import mad
from subtypist.preprocess.normalise import quantile_target, to_quantiles
from subtypist.preprocess.prepare import prepare
from subtypist.preprocess.scale import recognise
from subtypist.settings import PrepareSettings
from tests.helpers import with_expression

LOG = cloud(np.random.default_rng(0), 40, 400)
LINEAR = 2**LOG
SCALES = [
    ("log", LOG),
    ("log", 0.4 * (LOG - LOG.mean(axis=0))),
    ("z", standardise(LOG)),
    ("z", np.where(LOG.max() == LOG, 4000, standardise(LOG))),
    ("linear", LINEAR),
    ("linear", (LINEAR - 100).round()),
    ("linear", LINEAR.round().clip(100)),
    ("counts", np.random.default_rng(0).poisson(LINEAR / 20).astype(float)),
    ("fractions", LINEAR / LINEAR.sum(axis=1, keepdims=True)),
]


def prepared(values, **settings):
    return prepare(as_cohort(values), PrepareSettings(**settings))


@pytest.mark.parametrize(("scale", "values"), SCALES)
def test_the_scale_is_recognised_and_transformed_only_once(scale, values):
    assert recognise(values) == scale
    once = prepared(values).values
    assert np.abs(once).max() < 25
    np.testing.assert_array_equal(prepared(once).values, once)


def test_a_declared_scale_overrides_recognition():
    result = prepare(with_expression(as_cohort(LOG), declared_scale="linear"), PrepareSettings())
    np.testing.assert_allclose(result.values, np.log2(LOG.clip(0) + 1))


def test_sequencing_depth_is_removed_from_counts():
    counts = SCALES[7][1]
    deeper = counts * np.arange(1, 41)[:, None]
    np.testing.assert_allclose(prepared(deeper).values, prepared(counts).values)


def test_a_brighter_array_does_not_move_a_patient():
    brighter = LOG + np.linspace(0, 3, 40)[:, None]
    np.testing.assert_allclose(
        prepared(brighter).for_clustering(), prepared(LOG).for_clustering(), atol=0.05
    )


def test_each_step_records_what_it_removed():
    values = LOG[:, :8].copy()
    values[:25, 0], values[:, 1], values[0, 2] = np.nan, 5, np.nan
    values[:, 4] = 8 + 3 * (values[:, 3] - 8)
    genes = ("A", "B", "C", "D", "D", "", "E", "F")
    result = prepare(with_expression(as_cohort(values), genes=genes), PrepareSettings(top_genes=3))
    removed = {step.name: step.removed for step in result.steps if step.removed}
    assert len(removed.pop("Gene filter")) == 1
    assert removed == {"Missing genes": ("G0",), "Constant genes": ("G1",), "Probes": ("G3", "G5")}
    assert result.genes == ["C", "D", "E", "F"]
    assert result.values[0, 0] == pytest.approx(np.median(values[1:, 2]))
    assert result.genes[result.selected[0]] == "D"


def test_a_patient_with_almost_no_values_is_left_out_and_listed():
    values = LOG.copy()
    values[7, 10:] = np.nan
    assert [each.samples for each in prepared(values).cohort.exclusions] == [("P7",)]


def test_a_filter_that_leaves_no_genes_says_how_far_to_lower_it():
    with pytest.raises(
        InputError, match=r"simulated: A MAD threshold of 9 leaves 0 genes; the largest"
    ):
        prepared(LOG, gene_filter="mad", mad_threshold=9)


def test_z_scoring_gives_each_gene_unit_spread():
    np.testing.assert_allclose(
        prepared(LOG, zscore=True).for_clustering().std(axis=0, ddof=1), 1, 1e-5
    )


def test_among_z_scores_the_top_genes_are_those_that_vary_together():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(100, 500))
    values[:, 450:] += 2 * rng.normal(size=(100, 1))
    assert set(prepared(standardise(values), top_genes=50).selected) == set(range(450, 500))


def test_mad_and_quantile_normalisation_with_ties_equal_r():
    assert mad(np.array([[1.0], [2], [4], [8], [16], [32]]))[0] == pytest.approx(6.6717)
    values = np.array([[5.0, 2, 3, 4, 9], [4, 1, 4, 2, 7], [3, 4, 6, 8, 6]])
    limma = [[5, 2, 3, 14 / 3, 8], [29 / 6, 2, 29 / 6, 3, 8], [2, 3, 29 / 6, 8, 29 / 6]]
    np.testing.assert_allclose(to_quantiles(values, quantile_target(values)), limma)


@given(st.integers(0, 10_000))
def test_column_quantiles_equal_numpy_with_gaps(seed):
    rng = np.random.default_rng(seed)
    values = np.where(rng.random((12, 5)) < 0.3, np.nan, rng.normal(size=(12, 5)))
    shares = [0.1, 0.5, 0.75]
    np.testing.assert_allclose(column_quantiles(values, shares), np.nanquantile(values, shares, 0))
