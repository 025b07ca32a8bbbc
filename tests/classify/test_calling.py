from dataclasses import replace

import numpy as np
import pytest

from benchmarks import simulate
from subtypist import pipeline
from subtypist.errors import InputError
from subtypist.narrative.calls import describe_scaling
from subtypist.settings import PrepareSettings
from tests.helpers import part_of, planted_cohort, quick, with_expression, with_genes

WHOLE = planted_cohort(n=240, genes=800)
TRAINING, NEW = part_of(WHOLE, slice(0, 120)), part_of(WHOLE, slice(120, None))
SHIFTS = np.random.default_rng(0).normal(0, 2, 800)


def trained(cohort=TRAINING, panel=None, **prepare):
    settings = replace(quick(labels="label"), prepare=PrepareSettings(**prepare))
    return pipeline.train_model(pipeline.begin(cohort, settings).subtyping, panel=panel)


def calls(model, cohort):
    return pipeline.classify_cohort(model, cohort).calls


def right(found):
    return np.mean(found.model.subtypes.names_of(found.labels) == found.cohort.clinical["label"])


def on_another_platform(cohort):
    shifted = with_expression(cohort, values=0.7 * cohort.expression.values + SHIFTS / 3)
    return replace(shifted, name="elsewhere")


@pytest.fixture(scope="module")
def model():
    return trained()


@pytest.mark.parametrize("quantile", [False, True])
def test_a_patient_gets_the_same_call_alone_in_the_batch_and_among_one_subtype(quantile):
    model = trained(quantile=quantile)
    together = calls(model, NEW)
    alike = np.flatnonzero(together.nearest == np.bincount(together.nearest).argmax())
    assert right(together) > 0.95
    assert len(alike) > 20
    for patients in (alike, [0], [1]):
        apart = calls(model, part_of(NEW, patients))
        assert describe_scaling(apart) == describe_scaling(together)
        assert (apart.labels == together.labels[patients]).all()
        np.testing.assert_allclose(apart.confidence, together.confidence[patients], rtol=1e-9)


def test_gene_order_and_letter_case_do_not_matter(model):
    names = tuple(gene.lower() for gene in NEW.expression.genes[::-1])
    turned = with_expression(
        NEW, features=names, genes=names, values=NEW.expression.values[:, ::-1]
    )
    np.testing.assert_allclose(calls(model, turned).probabilities, calls(model, NEW).probabilities)


def test_failed_arrays_in_a_batch_are_unclassified_and_the_rest_unharmed(model):
    rng, values = np.random.default_rng(0), NEW.expression.values.copy()
    values[0], values[1], values[2, 200:] = rng.permutation(values[0]), 8.0, np.nan
    found = calls(model, with_expression(NEW, values=values))
    assert found.doubts[:3] == ("unlike the training patients",) * 2 + (
        "too many genes are missing",
    )
    assert (found.confidence[:3] == 0).all()
    assert (found.labels[3:] == calls(model, NEW).labels[3:]).all()


def test_a_patient_midway_between_two_subtypes_is_unclassified(model):
    first, second = (
        NEW.expression.values[NEW.clinical["label"] == f"type {at}"].mean(axis=0) for at in (0, 1)
    )
    shares = np.linspace(0, 1, 120)[:, None]
    found = calls(model, with_expression(NEW, values=(1 - shares) * first + shares * second))
    assert found.doubts[0] == found.doubts[-1] == ""
    assert "between two subtypes" in found.doubts[45:75]


def test_another_tissue_is_refused(model):
    with pytest.raises(InputError, match="another tissue"):
        calls(model, planted_cohort(seed=9, genes=800))


def test_missing_genes_are_named_and_too_many_are_refused(model):
    found = calls(model, with_genes(NEW, slice(760)))
    assert set(found.missing_genes) == set(model.genes) & set(NEW.expression.genes[760:]) != set()
    refusal = rf"It measures \d+% of the model's {len(model.genes)} genes.*Missing: G"
    with pytest.raises(InputError, match=refusal):
        calls(model, with_genes(NEW, slice(200)))


def test_a_panel_restricts_the_genes():
    panel = [f"g{number}" for number in range(100)]
    model = trained(panel=panel)
    assert {gene.lower() for gene in model.genes} == set(panel)
    assert right(calls(model, NEW)) > 0.9


def test_each_batch_of_a_corrected_study_is_a_platform():
    second = np.arange(240) % 2
    clinical = WHOLE.clinical.assign(site=second.astype(str))
    mixed = with_expression(
        replace(WHOLE, clinical=clinical), values=WHOLE.expression.values + second[:, None] * SHIFTS
    )
    model = trained(part_of(mixed, slice(0, 120)), batch="site")
    together = calls(model, part_of(mixed, slice(120, None)))
    assert right(together) > 0.95
    for patient in (0, 1):
        alone = calls(model, part_of(mixed, [120 + patient]))
        assert f"batch {patient + 1}" in describe_scaling(alone)
        assert alone.confidence[0] == pytest.approx(together.confidence[patient])


def test_on_random_labels_accuracy_and_confidence_stay_at_chance():
    rng = np.random.default_rng(0)
    values = simulate.cloud(rng, 200, 3000)
    cohort = simulate.as_cohort(values, label=rng.permutation(np.arange(200) % 2))
    model = trained(part_of(cohort, slice(0, 120)))
    assert model.cross_validation.accuracy < 0.62
    assert calls(model, part_of(cohort, slice(120, None))).probabilities.max(axis=1).mean() < 0.6


def test_a_probe_number_that_means_another_gene_on_this_platform_is_no_match():
    numbers = tuple(map(str, range(800)))
    model = trained(with_expression(TRAINING, features=numbers))
    found = calls(model, with_expression(NEW, features=numbers[::-1]))
    assert "training scaling" in describe_scaling(found)
    assert right(found) > 0.95


def as_ct(cohort, scale):
    return with_expression(cohort, values=38 - cohort.expression.values, declared_scale=scale)


@pytest.mark.parametrize(("at_training", "now"), [("log", "ct"), ("ct", "log")])
def test_values_read_upside_down_are_refused(at_training, now):
    model = trained(as_ct(TRAINING, at_training))
    assert right(calls(model, as_ct(NEW, at_training))) > 0.95
    with pytest.raises(InputError, match="run the opposite way"):
        calls(model, as_ct(NEW, now))


def test_ct_values_are_called_by_a_model_of_arrays(model):
    assert right(calls(model, as_ct(NEW, "ct"))) > 0.95


def test_centred_values_have_no_direction_to_doubt(model):
    values = NEW.expression.values
    centred = values - 1.01 * values.mean(axis=0)
    assert right(calls(model, with_expression(NEW, values=centred))) > 0.95
