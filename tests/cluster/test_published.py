"""The papers' settings, and the CSISCN paper's spectral comparator."""

import json
from dataclasses import replace

import numpy as np
import pytest
from scipy.linalg import subspace_angles
from sklearn.manifold import spectral_embedding

from benchmarks import simulate
from benchmarks.common import known_labels
from subtypist import api, pipeline
from subtypist.cluster import kmeans
from subtypist.cluster.agreement import adjusted_rand
from subtypist.cluster.methods.spectral import exact_embedding, published_kernel
from subtypist.cluster.run import FEWEST_JUDGING_RUNS, cluster
from subtypist.core.arrays import squared_distances
from subtypist.core.progress import QUIET
from subtypist.errors import InputError
from subtypist.export import provenance
from subtypist.narrative import methods, warnings
from subtypist.settings import PUBLISHED, Settings
from subtypist.storage.formats import STUDY_FILE
from tests.cluster.reference_data import three_blobs
from tests.helpers import part_of, planted_cohort, quick, run, values_of, write_files

COHORT = planted_cohort()
SPECTRAL = Settings.preset("spectral", as_published=True)


def test_the_comparators_embedding_spans_scikit_learns():
    points = three_blobs(60, 20, 1)
    distances = squared_distances(points, points)
    # It ignores the diagonal, as the paper does, and divides each row by the root of its degree.
    similarity = np.exp(-distances / (2 * 3**2))
    theirs = spectral_embedding(similarity, n_components=4, drop_first=False, random_state=0)
    theirs *= np.sqrt(similarity.sum(axis=1) - 1)[:, None]
    assert subspace_angles(exact_embedding(published_kernel(distances, 3), 4), theirs).max() < 1e-6


def test_the_comparator_keeps_the_best_of_forty_runs_and_corrects_its_p():
    rng = np.random.default_rng(2)
    cohort = simulate.as_cohort(simulate.cloud(rng, 60, 800), simulate.survival(rng, 60))
    analysis = pipeline.begin(cohort, SPECTRAL.changed({"k": 6}))
    subtyping, search = analysis.subtyping, analysis.subtyping.search
    assert list(search.sigmas) == [sigma for sigma in (20, 30, 40, 50) for _ in range(10)]
    assert subtyping.survival.logrank_p == pytest.approx(search.scores.min())
    assert subtyping.logrank_p == subtyping.adjusted_p > 1.5 * subtyping.survival.logrank_p
    assert "optimistic" in [notice.kind for notice in warnings.of_analysis(analysis)]
    text = methods.paragraph(analysis)
    for part in ("comparator", "10 runs at each σ", "1 k-means start.", "1,999 shuffles"):
        assert part in text


def test_the_comparator_carries_its_sigma_to_a_validation_cohort():
    whole = planted_cohort(n=150)
    discovery, validation = part_of(whole, slice(0, 90)), part_of(whole, slice(90, None))
    analysis = pipeline.analyse(discovery, SPECTRAL.changed({"k": 3}), [validation])
    fresh = analysis.validations[0].replication
    assert adjusted_rand(fresh.labels, known_labels(validation))[0] > 0.95


def test_tuned_spectral_clustering_also_merges_runs_on_resampled_patients():
    subtyping = pipeline.find_subtypes(COHORT, quick("spectral", tune_sigma=True, k=3))
    assert len(subtyping.search.candidates) == 4
    assert adjusted_rand(subtyping.labels, known_labels(COHORT))[0] > 0.95


def test_the_comparator_names_a_collapsed_kernel():
    settings = SPECTRAL.changed({"sigmas": [3], "k": 2, "max_k": 2})
    notices = warnings.of_analysis(pipeline.begin(COHORT, settings))
    assert values_of(notices, "collapsed kernel") == [{"sigma": 3}]


def test_a_patient_who_is_similar_to_nobody_leaves_the_embedding_finite():
    points = three_blobs(30, 5, 3)
    points[0] += 1e4
    embedding = exact_embedding(published_kernel(squared_distances(points, points), 2), 3)
    assert np.isfinite(embedding).all()


def test_untuned_spectral_clustering_ignores_the_search_and_does_not_list_it():
    plain, other = (
        pipeline.begin(COHORT, quick("spectral", **changes))
        for changes in ({}, {"merge_runs": False, "sigmas": (9.0,)})
    )
    assert other.subtyping.search is None
    assert (plain.subtyping.confidence == other.subtyping.confidence).all()
    assert "σ values" not in set(provenance.settings(other)["setting"])


@pytest.mark.parametrize("name", ["csiscn", "elm-cc", "elm-cc-gastric", "spectral"])
def test_as_published_k_means_starts_once_in_each_run(name, monkeypatch):
    tried, spread = [], kmeans._spread_centres

    def counted(points, *others):
        tried.append(len(points))
        return spread(points, *others)

    monkeypatch.setattr(kmeans, "_spread_centres", counted)
    settings = PUBLISHED[name].changed({"runs": 10, "max_k": 2})
    prepared = pipeline.check_quality(COHORT, settings.prepare).prepared
    cluster(prepared, settings.discover, QUIET)
    # ELM-CC's reported run comes on top of those that measure its stability.
    assert sum(tried) == (11 if name.startswith("elm-cc") else 40) + FEWEST_JUDGING_RUNS


def test_the_gastric_preset_keeps_genes_whose_mad_is_above_one(tmp_path):
    expression, clinical = write_files(COHORT, tmp_path)
    options = ["--preset", "elm-cc-gastric", "--k", "3", "--no-report", "--out", tmp_path / "out"]
    assert run("discover", expression, "--clinical", clinical, *options) == 0
    summary = json.loads((tmp_path / "out" / "summary.json").read_text("utf-8"))
    values = COHORT.expression.values
    mad = 1.4826 * np.median(np.abs(values - np.median(values, axis=0)), axis=0)
    assert summary["genes"] == (mad > 1).sum() < (mad > 0.5).sum()
    assert (summary["preset"], summary["as_published"]) == ("elm-cc-gastric", True)
    saved = STUDY_FILE.load(tmp_path / "out" / "study.subtypestudy")
    assert saved.run.name.startswith("ELM-CC as published for gastric cancer")
    assert "published settings for gastric cancer" in methods.paragraph(saved.analysis)


@pytest.mark.parametrize("name", PUBLISHED)
def test_each_preset_is_known_under_any_seed_and_k_and_not_once_it_is_changed(name):
    settings = Settings().changed({"preset": name, "seed": 7, "k": 3})
    assert (settings.published_as, settings.changes()) == (name, {"seed": 7})
    changed = replace(settings, discover=replace(settings.discover, kmeans_starts=5))
    assert changed.published_as is None


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"preset": "gastric"}, "must be one of csiscn, elm-cc, elm-cc-gastric"),
        ({"preset": ["elm-cc"]}, "must be one of"),
        ({"preset": "elm-cc-gastric", "method": "csiscn"}, "for the method elm-cc, not csiscn"),
    ],
)
def test_a_preset_that_is_unknown_or_of_another_method_is_refused(keywords, message):
    with pytest.raises(InputError, match=message) as refusal:
        api.discover(COHORT, **keywords)
    assert refusal.value.setting == "preset"
