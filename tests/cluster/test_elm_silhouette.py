"""Reference numbers are from `silhouette` in R's cluster 2.1.4."""

from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx

from benchmarks import simulate
from subtypist import pipeline
from subtypist.cluster import elm_silhouette
from subtypist.cluster.contract import Clustering
from subtypist.export import subtype_tables
from subtypist.narrative import methods
from subtypist.settings import Settings
from tests.cluster.reference_data import three_blobs
from tests.helpers import planted_cohort, quick

PATIENTS = np.arange(30)


def width(features, labels):
    clustering = Clustering({0: SimpleNamespace(labels=labels)}, features=features)
    return elm_silhouette.elm_silhouettes(clustering)[0]


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (PATIENTS % 3, 0.326447155455),
        (PATIENTS % 2, -0.0325567503847),
        (np.r_[3, PATIENTS[1:] % 3], 0.18906761207),
    ],
)
def test_the_mean_width_equals_r(labels, expected):
    assert width(three_blobs(30, 3, 1.5), labels) == approx(expected)


def test_a_sample_of_a_large_cohort_gives_nearly_the_same_width(monkeypatch):
    features, labels = three_blobs(3000, 3, 1.5), np.arange(3000) % 3
    sampled = width(features, labels)
    monkeypatch.setattr(elm_silhouette, "MOST_MEASURED", 3000)
    assert sampled == approx(width(features, labels), abs=0.02)


def test_noise_scores_well_in_elm_space_alone_and_the_two_are_shown_together():
    cohort = simulate.as_cohort(np.random.default_rng(0).normal(8, 1, size=(300, 2000)))
    analysis = pipeline.begin(cohort, Settings().changed({"preset": "elm-cc", "k": 4}))
    table = subtype_tables.number_of_subtypes(analysis.subtyping).set_index("k")
    assert list(table.columns[:2]) == ["silhouette", "elm_space_silhouette"]
    genes, own = table.iloc[:, :2].loc[4]
    assert abs(genes) < 0.01 and 0.2 < own < 0.3
    assert f"{own:.2f} in the space of the ELM features, which flatters" in methods.paragraph(
        analysis
    )


def test_other_methods_have_no_such_column():
    subtyping = pipeline.find_subtypes(planted_cohort(), quick())
    assert "elm_space_silhouette" not in subtype_tables.number_of_subtypes(subtyping)
