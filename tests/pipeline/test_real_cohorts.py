from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest

from benchmarks import classifier, common, transfer
from subtypist import pipeline
from subtypist.classify.calling import NARROW_MIX, UNFAMILIAR, UNSETTLED_MIX
from subtypist.settings import DiscoverSettings, Settings
from tests.helpers import part_of, quick
from tests.real_data import COHORTS, needs_real_data

pytestmark = needs_real_data
real_cohort = cache(common.real_cohort)
SCALES = {"log": "log", "glog": "log", "z": "z", "linear": "linear", "counts": "counts"}


def with_k(settings, k):
    return replace(settings, discover=replace(settings.discover, k=k))


@pytest.mark.parametrize(
    "name", sorted(each.parent.name for each in COHORTS.glob("*/clinical.tsv"))
)
def test_every_cohort_loads_without_options_on_its_documented_scale(name):
    sources = pd.read_csv(COHORTS / "SOURCES.tsv", sep="\t", index_col="folder").loc[name]
    quality = pipeline.check_quality(common.real_cohort(name), Settings().prepare)
    prepared = quality.prepared
    assert prepared.cohort.expression.values.shape == (sources.samples, sources.genes)
    assert np.isfinite(prepared.for_clustering()).all()
    definite = [scale for start, scale in SCALES.items() if sources.scale.startswith(start)]
    assert definite in ([], [prepared.transform.scale])


def test_csiscn_as_published_separates_survival_in_both_breast_cohorts():
    settings = Settings.preset("csiscn", as_published=True)
    analysis = pipeline.begin(real_cohort("breast_GSE25055"), settings)
    for k in (2, 3, 4):
        subtyping = pipeline.with_k(analysis, k).subtyping
        assert subtyping.adjusted_p < 0.05
        model = pipeline.train_model(subtyping)
        assert (
            pipeline.classify_cohort(model, real_cohort("breast_GSE25065")).survival.logrank_p
            < 0.05
        )


def test_csiscn_on_its_defaults_gives_four_sizeable_colorectal_subtypes():
    settings = Settings(discover=DiscoverSettings(method="csiscn", k=4, max_k=4))
    labels = pipeline.begin(real_cohort("colorectal_GSE17536"), settings).subtyping.labels
    assert len(np.bincount(labels)) == 4
    assert np.bincount(labels).min() > 0.1 * len(labels)


@pytest.mark.parametrize("name", ["gastric_TCGA", "ovarian_TCGA"])
def test_elm_cc_runs_as_published_and_is_steadier_with_a_wide_layer(name):
    published = with_k(Settings.preset("elm-cc", as_published=True), 4)
    narrow, wide = (
        pipeline.begin(real_cohort(name), each).subtyping
        for each in (published, quick("elm-cc", k=4))
    )
    assert len(narrow.survival.curves) == len(wide.survival.curves) == 4
    assert wide.partition.agreement > 2 * narrow.partition.agreement


def test_held_out_colorectal_patients_get_one_call_alone_or_in_any_batch():
    cohort = real_cohort("colorectal_GSE17536")
    model = classifier.trained(part_of(cohort, slice(0, None, 2)))
    held_out = part_of(cohort, slice(1, None, 2))
    together = pipeline.classify_cohort(model, held_out).calls
    batches = [np.flatnonzero(together.nearest == each) for each in range(4)]
    for patients in [*batches, *np.arange(len(held_out.samples))[:, None]]:
        apart = pipeline.classify_cohort(model, part_of(held_out, patients)).calls
        assert (apart.labels == together.labels[patients]).all()
        np.testing.assert_allclose(apart.confidence, together.confidence[patients], rtol=1e-9)


def test_a_colorectal_model_calls_rna_seq_patients_but_not_brain_tumours_or_shuffled_genes():
    cohort = real_cohort("colorectal_GSE17536")
    model = classifier.trained(cohort)
    result = pipeline.classify_cohort(model, real_cohort("colorectal_TCGA-counts"))
    assert result.known_labels[0].same_name > 0.85
    assert transfer.given_a_subtype(model, real_cohort("medulloblastoma_GSE10327")) <= 0.01
    assert transfer.given_a_subtype(model, transfer.gene_shuffled(cohort)) <= 0.01


def test_one_subtype_of_rna_seq_patients_is_not_dealt_out_among_all_four():
    rows = [
        transfer.outcomes(transfer.ARRAY, transfer.COUNTS, samples)
        for samples in transfer.files_of(transfer.COUNTS, "One subtype")
    ]
    found = transfer.summary(pd.concat(rows), "One subtype")
    assert found["Nearest centroid"] < 0.4
    assert found["Called"] > 0.7
    assert found["Right among called"] > 0.7


def test_a_subtype_that_varies_as_much_as_a_whole_cohort_is_not_taken_for_one():
    labels = transfer.labels_of(transfer.COUNTS)
    rows = transfer.outcomes(transfer.ARRAY, transfer.COUNTS, labels.index[labels == "CMS4"])
    found = transfer.summary(rows, "One subtype")
    assert found["Called"] > 0.7
    assert found["Right among called"] > 0.8


def test_calls_that_rest_on_an_unclear_mix_are_withheld():
    labels, cohort = transfer.labels_of(transfer.COUNTS), real_cohort(transfer.COUNTS)
    model = transfer.model_of(transfer.ARRAY)
    cohort = transfer.part(cohort, labels.index[labels.isin(["CMS1", "CMS4"])])
    calls = pipeline.classify_cohort(model, cohort).calls
    right = model.subtypes.names_of(calls.nearest) == cohort.clinical["label"].to_numpy()
    withheld = np.array(calls.doubts) == UNSETTLED_MIX
    assert right[withheld].mean() < 0.5 < 0.75 < right[calls.labels >= 0].mean()
    whole = pipeline.classify_cohort(model, real_cohort(transfer.COUNTS)).calls
    assert UNSETTLED_MIX not in whole.doubts


def test_lone_rna_seq_patients_are_right_as_often_as_their_confidence_says():
    rows = [
        transfer.outcomes(transfer.ARRAY, transfer.COUNTS, samples)
        for samples in transfer.files_of(transfer.COUNTS, "Lone patients")
    ]
    found = transfer.summary(pd.concat(rows), "Lone patients")
    assert found["`nearest` right"] > 0.78
    assert found["Their mean confidence"] == pytest.approx(found["Right among called"], abs=0.07)


def test_a_related_tumour_on_the_models_own_array_is_seldom_given_a_subtype():
    model = transfer.model_of("medulloblastoma_GSE10327")
    cohort = real_cohort("glioblastoma_Vital")
    files = [part_of(cohort, [patient]) for patient in range(len(cohort.samples))]
    assert np.mean([transfer.given_a_subtype(model, each) for each in files]) < 0.15


def test_two_subtypes_of_the_same_cancer_are_not_another_tissue():
    labels = transfer.labels_of(transfer.ARRAY)
    samples = labels.index[labels.isin(["CMS2", "CMS3"])]
    found = transfer.summary(transfer.outcomes(transfer.COUNTS, transfer.ARRAY, samples), "Two")
    assert found["Called"] > 0.7
    assert found["Right among called"] > 0.8


def test_breast_tumours_get_no_colorectal_subtype_together_or_alone():
    model, breast = transfer.model_of(transfer.ARRAY), real_cohort("breast_GSE96058")
    files = [breast, *(part_of(breast, [patient]) for patient in range(20))]
    assert not any(transfer.given_a_subtype(model, each) for each in files)


def test_one_subtype_picked_from_a_z_scored_cohort_is_declined():
    cohort = real_cohort("colorectal_GSE39582")
    model = classifier.trained(real_cohort(transfer.ARRAY), panel=cohort.expression.genes)
    picked = part_of(cohort, (cohort.clinical["label"] == "CMS4").to_numpy())
    assert set(pipeline.classify_cohort(model, picked).calls.doubts) <= {NARROW_MIX, UNFAMILIAR}
    assert transfer.given_a_subtype(model, cohort) > 0.85
