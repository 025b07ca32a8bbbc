"""Values are put on the log scale the right way up, or the user is asked."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.simulate import as_cohort, cloud
from subtypist.errors import InputError
from subtypist.preprocess.transform import choose_transform

RNG = np.random.default_rng(0)
CENTRED = cloud(RNG, 40, 1200) - 8
COUNTS = RNG.poisson(2 ** (CENTRED + 3)).astype(float)


def logged(values, scale="auto", name="simulated", **changes):
    cohort = as_cohort(values)
    layer = replace(cohort.expression, declared_scale=scale, **changes)
    return choose_transform(replace(cohort, name=name, layers=(layer,))).apply(values)


def question(values, **changes):
    with pytest.raises(InputError) as raised:
        logged(values, **changes)
    return raised.value.setting


@pytest.mark.parametrize(("genes", "typical"), [(12, 22), (48, 27), (380, 30)])
def test_values_that_could_be_ct_are_a_question_and_then_run_the_other_way(genes, typical):
    ct = typical - CENTRED[:, :genes]
    assert question(ct) == "scale"
    np.testing.assert_allclose(logged(ct, "ct"), 40 - ct)
    np.testing.assert_allclose(logged(ct, "log"), ct)


@pytest.mark.parametrize("failed", [0, 999])
def test_the_code_of_a_failed_well_is_no_cycle(failed):
    ct = 27 - CENTRED[:, :60]
    late = ct > 30
    assert question(np.where(late, failed, ct)) == "scale"
    assert (np.isnan(logged(np.where(late, failed, ct), "ct")) == late).all()


@pytest.mark.parametrize("name", ["dCt.csv", "tumours_delta_Ct.xlsx", "ΔΔCq values.txt"])
def test_a_file_named_for_delta_ct_is_a_question(name):
    assert question(CENTRED[:, :40] + 5, name=name) == "scale"


def test_a_name_that_only_contains_those_letters_is_no_question():
    values = CENTRED[:, :40] + 5
    np.testing.assert_array_equal(logged(values, name="oviduct_mdct.csv"), values)


def test_a_proteome_of_logged_intensities_above_30_is_not_logged_again():
    np.testing.assert_array_equal(logged(CENTRED + 29), CENTRED + 29)


def test_abundant_housekeeping_genes_show_which_way_a_panel_runs():
    values = 27 + CENTRED[:, :40]
    genes = ("ACTB", "GAPDH", *(f"G{each}" for each in range(38)))
    values[:, :2] += 6
    np.testing.assert_array_equal(logged(values, genes=genes), values)
    assert question(54 - values, genes=genes) == "scale"


@pytest.mark.parametrize("written", [lambda x: x, lambda x: x / 3.32, lambda x: (2**x).round()])
def test_zeros_far_below_all_other_values_are_missing(written):
    intensities = 26 + CENTRED[:, :300]
    unseen = intensities + RNG.normal(0, 1, intensities.shape) < 24
    assert (np.isnan(logged(np.where(unseen, 0, written(intensities)))) == unseen).all()


def test_the_zeros_of_a_shallow_library_scaled_to_a_million_are_real():
    shallow = RNG.poisson(2 ** (CENTRED + 1))
    per_million = shallow / shallow.sum(axis=1, keepdims=True) * 1e6
    assert per_million[per_million > 0].min() > 100
    assert not np.isnan(logged(per_million)).any()
    assert not np.isnan(logged(np.log2(per_million + 1))).any()


@pytest.mark.parametrize("log_ratios", [CENTRED[:, :60] - 5, CENTRED - CENTRED.mean(axis=0)])
def test_ratios_are_logged_without_adding_one(log_ratios):
    np.testing.assert_allclose(logged(2**log_ratios), log_ratios, atol=1e-9)


def test_logged_tpm_with_many_small_values_is_not_taken_for_ratios():
    values = np.log2(2 ** (CENTRED + RNG.normal(-1, 3, 1200)) + 1)
    np.testing.assert_array_equal(logged(values), values)


@pytest.mark.parametrize("log", [np.log2, np.log, np.log10])
def test_logged_counts_are_normalised_as_counts_are(log):
    np.testing.assert_allclose(logged(log(COUNTS + 1).round(4)), logged(COUNTS), atol=0.01)


def test_logarithms_rounded_to_whole_numbers_are_not_taken_for_counts():
    values = (CENTRED + 8).clip(0).round()
    np.testing.assert_array_equal(logged(values), values)


def test_counts_with_shared_reads_are_still_counts():
    shared = COUNTS * np.where(RNG.random(COUNTS.shape) < 0.4, RNG.uniform(0.9, 1.1, 1200), 1)
    assert choose_transform(as_cohort(shared)).scale == "counts"


def test_early_cycles_beside_the_code_of_a_failed_well_are_a_question():
    ct = (13 - CENTRED[:, :48]).clip(3)
    assert question(np.where(ct > 16, 999, ct)) == "scale"


def test_a_large_card_whose_wells_pile_up_on_the_last_cycle_is_a_question():
    assert question(np.minimum(33 - CENTRED, 35)) == "scale"


def test_reference_genes_far_below_the_rest_show_delta_ct():
    delta = 7 - CENTRED[:, :40]
    delta[:, 0] = 0
    genes = ("GAPDH", *(f"G{each}" for each in range(39)))
    assert question(delta, genes=genes) == "scale"
    np.testing.assert_array_equal(logged(-delta, genes=genes), -delta)


@pytest.mark.parametrize("patients", [1, 3, 10])
def test_fold_changes_of_a_few_patients_are_ratios(patients):
    logs = np.random.default_rng(1).normal(0, 1, (patients, 400))
    np.testing.assert_allclose(logged(2**logs), logs, atol=1e-9)


def test_a_small_panel_of_counts_without_zeros_is_counts():
    assert (
        choose_transform(as_cohort(COUNTS[:10, :20] * 9 + np.arange(10)[:, None] + 2)).scale
        == "counts"
    )


def test_the_zeros_of_mostly_tiny_fpkm_are_real():
    fpkm = 2 ** (3 * CENTRED - 5)
    fpkm[fpkm < 0.005] = 0
    np.testing.assert_allclose(logged(fpkm), np.log2(fpkm + 1))


def test_many_gaps_at_every_level_are_not_those_of_ct_values():
    intensities = 26 + CENTRED[:, :300]
    unseen = np.random.default_rng(0).random(intensities.shape) < 0.25
    assert (np.isnan(logged(np.where(unseen, 0, intensities))) == unseen).all()
