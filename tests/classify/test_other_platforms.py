"""A call on another platform does not assume the training mix, nor need other patients."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks import simulate
from subtypist.classify.calling import NARROW_MIX, UNFAMILIAR
from subtypist.classify.mix import Correction, Placement
from subtypist.core.arrays import standardise
from subtypist.errors import InputError
from subtypist.narrative.calls import describe_scaling
from subtypist.storage.formats import MODEL_FILE
from tests.classify.test_calling import (
    NEW,
    SHIFTS,
    TRAINING,
    calls,
    on_another_platform,
    right,
    trained,
)
from tests.helpers import part_of, planted_cohort, values_of, with_expression, with_genes

ELSEWHERE = on_another_platform(NEW)
LABELS = NEW.clinical["label"].to_numpy()
COMMONEST = NEW.clinical["label"].mode()[0]
TYPES = sorted(set(LABELS))


@pytest.fixture(scope="module")
def model():
    return trained()


def z_scored(cohort):
    return with_expression(cohort, values=standardise(cohort.expression.values))


def as_in_the_first_release(model):
    """Its ELM alone, with the genes that it reads."""
    count, home = len(model.elm.gene_weights), model.platforms[0]
    parts = {name: getattr(home, name)[:count] for name in ("features", "centre", "spread")}
    platforms = (replace(home, **parts),)
    return replace(
        model, genes=model.genes[:count], platforms=platforms, portable=None, tissue=None
    )


def test_one_patient_is_called_alone_and_as_among_a_few(model):
    few = calls(model, part_of(ELSEWHERE, slice(4)))
    assert right(few) == 1
    for patient in range(4):
        alone = calls(model, part_of(ELSEWHERE, [patient]))
        assert "read alone" in describe_scaling(alone)
        np.testing.assert_allclose(alone.probabilities[0], few.probabilities[patient])
        assert alone.new_platform is None


@pytest.mark.parametrize("subtype", TYPES)
@pytest.mark.parametrize("only", [True, False])
def test_a_cohort_of_one_subtype_or_without_it_is_called_rightly(model, subtype, only):
    found = calls(model, part_of(ELSEWHERE, (subtype == LABELS) == only))
    assert right(found) > 0.95
    share = found.scaled.platforms[0].correction.mix[model.subtypes.names.index(subtype)]
    assert share == pytest.approx(float(only), abs=0.1)


def test_a_rare_subtype_is_found_although_its_markers_are_the_skewed_genes():
    rng = np.random.default_rng(0)
    levels, markers = rng.normal(8, 2, 1000), 2 * (np.arange(1000) < 100)

    def cohort_of(labels, offsets):
        noise = rng.normal(0, 0.5, (len(labels), 1000))
        return simulate.as_cohort(
            offsets + levels + np.outer(labels, markers) + noise, label=labels
        )

    model = trained(cohort_of(np.repeat([0, 1], [90, 10]), 0))
    assert right(calls(model, cohort_of(np.array([0, 0, 1, 1]), rng.normal(0, 1, 1000)))) == 1


@pytest.mark.parametrize(
    ("other_mix", "disputed"), [([0.9, 0.05, 0.05], True), ([0.4, 0.3, 0.3], False)]
)
def test_a_call_is_disputed_only_where_very_different_mixes_disagree(model, other_mix, disputed):
    portable = model.portable
    patient = portable.differences[:1]
    usual = portable.outputs(portable.differences)
    # On the second platform, the patient lies where the second subtype does.
    means = np.stack([usual, usual + usual[0] - usual[1]])
    placement = Placement(means, np.ones_like(means), np.array([other_mix, [0.2, 0.6, 0.2]]))
    correction = Correction(placement, model.mix, narrow=0.5, centred=False)
    assert correction.disputes(portable, patient, np.array([0])).tolist() == [disputed]


def test_the_order_of_the_file_does_not_matter(model):
    order = np.random.default_rng(0).permutation(120)
    shuffled = calls(model, part_of(ELSEWHERE, order))
    places = [ELSEWHERE.samples.index(sample) for sample in shuffled.cohort.samples]
    np.testing.assert_allclose(
        shuffled.probabilities, calls(model, ELSEWHERE).probabilities[places], atol=1e-6
    )


@pytest.mark.parametrize("form", [lambda cohort: cohort, z_scored])
def test_a_saved_calibration_calls_one_patient_as_their_cohort_did(model, form, tmp_path):
    cohort = form(ELSEWHERE)
    batch = calls(model, cohort)
    assert describe_scaling(batch).startswith("Another platform: calibrated")
    assert right(batch) > 0.95
    assert not batch.notices
    MODEL_FILE.save(batch.calibrated_model, tmp_path / "calibrated.subtypemodel")
    calibrated = MODEL_FILE.load(tmp_path / "calibrated.subtypemodel")
    alone = calls(calibrated, part_of(cohort, [0]))
    assert "saved calibration (elsewhere)" in describe_scaling(alone)
    assert alone.confidence[0] == pytest.approx(batch.confidence[0])
    assert "training scaling" in describe_scaling(calls(calibrated, NEW))


def test_levels_that_are_too_unlike_leave_a_cohort_to_its_z_scores(model):
    cohort = with_expression(NEW, values=NEW.expression.values + 3 * SHIFTS)
    assert right(calls(model, cohort)) > 0.95


def test_one_centred_patient_is_refused(model):
    with pytest.raises(InputError, match=r"1 sample cannot calibrate.*before any centring"):
        calls(model, part_of(z_scored(ELSEWHERE), [0]))


@pytest.mark.parametrize("centred_model", [False, True])
def test_a_centred_cohort_that_lacks_a_subtype_is_declined_for_that(model, centred_model):
    model = trained(z_scored(TRAINING)) if centred_model else model
    found = calls(model, z_scored(part_of(ELSEWHERE, LABELS != COMMONEST)))
    assert set(found.doubts) == {NARROW_MIX}
    assert values_of(found.notices, "centred narrow mix") == [{"cohort": "elsewhere"}]
    assert found.new_platform is None


def test_a_centred_model_knows_its_own_training_file():
    cohort = z_scored(TRAINING)
    found = calls(trained(cohort), cohort)
    assert "training scaling" in describe_scaling(found)
    assert right(found) == 1


def test_a_centred_model_does_not_take_small_values_for_its_own():
    model = trained(z_scored(TRAINING))
    other = planted_cohort(seed=9, genes=800)
    small = with_expression(other, values=0.2 * standardise(other.expression.values) + 0.05)
    with pytest.raises(InputError, match="another tissue"):
        calls(model, small)
    with pytest.raises(InputError, match="cannot calibrate"):
        calls(model, part_of(small, [0]))


def another_tissue(cohort):
    """The model's steady genes keep their levels, and its variable ones do not."""
    values, rng = cohort.expression.values.copy(), np.random.default_rng(1)
    variable = np.argsort(-TRAINING.expression.values.std(axis=0))[:530]
    values[:, variable] = values[:, rng.permutation(variable)]
    return with_expression(cohort, values=values)


def test_another_tissue_gets_no_subtype_alone_in_a_cohort_or_among_the_right_one(model):
    other = another_tissue(ELSEWHERE)
    assert set(calls(model, part_of(other, slice(10))).doubts) == {UNFAMILIAR}
    with pytest.raises(InputError, match="looks like another tissue"):
        calls(model, other)
    stray = np.arange(120) < 10
    values = np.where(stray[:, None], other.expression.values, ELSEWHERE.expression.values)
    found = calls(model, with_expression(ELSEWHERE, values=values))
    assert (np.array(found.doubts) == UNFAMILIAR).tolist() == stray.tolist()


def test_a_patient_from_elsewhere_among_the_training_platform_is_read_alone(model):
    moved = NEW.expression.values[:1] * 1.5 + SHIFTS
    found = calls(model, with_expression(NEW, values=np.vstack([moved, NEW.expression.values[1:]])))
    alone = calls(model, with_expression(part_of(NEW, [0]), values=moved))
    assert "Read alone, as from another platform: 1 sample" in describe_scaling(found)
    np.testing.assert_allclose(found.probabilities[0], alone.probabilities[0])
    np.testing.assert_allclose(found.probabilities[1:], calls(model, NEW).probabilities[1:])


@pytest.mark.parametrize("cohort", [NEW, ELSEWHERE, part_of(ELSEWHERE, slice(4))])
def test_half_of_the_genes_still_give_calls_at_lower_confidence(model, cohort):
    half = calls(model, with_genes(cohort, slice(None, None, 2)))
    assert right(half) > 0.95
    doubt = [1 - each.confidence.mean() for each in (half, calls(model, cohort))]
    assert doubt[0] > doubt[1]


@pytest.mark.parametrize("platform_shift", [0, 0.6])
@pytest.mark.parametrize("patients", [1, 40])
def test_counts_of_the_models_genes_alone_give_the_same_calls(platform_shift, patients):
    rng = np.random.default_rng(0)

    def sequenced(cohort, shift):
        depths = rng.lognormal(0, 0.5, (len(cohort.samples), 1))
        counts = rng.poisson(2 ** (cohort.expression.values + shift * SHIFTS) * depths)
        return with_expression(cohort, values=counts.astype(float), declared_scale="counts")

    model = trained(sequenced(TRAINING, 0), panel=TRAINING.expression.genes[:200])
    cohort = part_of(sequenced(NEW, platform_shift), slice(patients))
    whole, panel = calls(model, cohort), calls(model, with_genes(cohort, slice(200)))
    assert right(whole) > 0.9
    np.testing.assert_allclose(panel.probabilities, whole.probabilities)


def test_a_patient_takes_their_own_strongest_of_several_probes(model):
    layer = ELSEWHERE.expression
    one = part_of(ELSEWHERE, [0])
    doubled = with_expression(
        one,
        features=tuple(f"probe {number}" for number in range(1600)),
        genes=layer.genes * 2,
        values=np.hstack([layer.values[:1] - 3 - np.abs(SHIFTS), layer.values[:1]]),
    )
    np.testing.assert_allclose(calls(model, doubled).probabilities, calls(model, one).probabilities)


def test_nothing_in_a_model_follows_an_outliers_profile():
    rng = np.random.default_rng(0)
    values, labels = simulate.planted(rng, 2, 30, 400)
    oddity = rng.normal(0, 4, 400)
    values[7] += oddity
    model = trained(simulate.as_cohort(values, label=labels))
    oddity = oddity[[int(gene[1:]) for gene in model.genes]]
    portable = model.portable
    for stored in (*model.axes, *portable.differences, *portable.weights.T):
        assert abs(np.corrcoef(stored, oddity[: len(stored)])[0, 1]) < 0.25
    for spread in (model.platforms[0].spread, portable.within):
        assert np.corrcoef(spread, np.abs(oddity))[0, 1] < 0.25


def test_a_model_of_the_first_release_calibrates_only_on_a_broad_mix(model):
    old = as_in_the_first_release(model)
    assert right(calls(old, ELSEWHERE)) > 0.95
    for narrow in (LABELS == COMMONEST, LABELS != COMMONEST):
        with pytest.raises(InputError, match=r"lack some of the model's subtypes.*Train the model"):
            calls(old, part_of(ELSEWHERE, narrow))
    with pytest.raises(InputError, match=r"cannot calibrate.*Train the model again"):
        calls(old, part_of(ELSEWHERE, [0]))
