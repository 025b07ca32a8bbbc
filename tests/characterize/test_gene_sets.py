from dataclasses import replace

import numpy as np
import pytest

from subtypist import pipeline
from subtypist.characterize.gene_sets import RunningScore, enrich, shipped
from subtypist.characterize.markers import find_markers
from subtypist.core.progress import QUIET
from subtypist.errors import InputError
from subtypist.pipeline.biology import study_biology
from subtypist.settings import BiologySettings, DiscoverSettings, Settings, Source
from subtypist.settings.explain import GeneSets
from subtypist.study.example import PATHWAYS, example_cohorts
from tests.real_data import COHORTS, needs_real_data

GENES = [f"G{number}" for number in range(600)]
BLOCKS = GeneSets("blocks.gmt", {f"set {n}": (*GENES[30 * n : 30 * n + 30],) for n in range(15)})
BY_LABEL = Settings(discover=DiscoverSettings(labels="label"))


def enriched(values, labels, rng, sets=BLOCKS, genes=GENES):
    markers = find_markers(values, labels, labels.max() + 1)
    return enrich(values, genes, labels, markers, sets, 200, rng, QUIET)


def correlated(rng):
    """Each set's genes move together, whatever the subtype."""
    return rng.normal(size=(60, 600)) + np.repeat(rng.normal(size=(60, 20)), 30, axis=1) * 0.7


@pytest.fixture(scope="module")
def colorectal():
    folder = COHORTS / "colorectal_GSE17536"
    cohort = pipeline.load(Source((folder / "expression.tsv.gz",), (folder / "clinical.tsv",)))
    return pipeline.begin(cohort, BY_LABEL).subtyping


@pytest.mark.parametrize("sign", [1, -1])
def test_the_running_score_and_leading_edge_follow_their_definition(sign):
    t = sign * np.array([4.0, 3, 2, 1, -1, -2, -3])
    walk = RunningScore.of(np.array([5, 0, 2]), t, np.argsort(np.argsort(-t)))
    assert walk.score == pytest.approx(sign * 0.5)
    stronger = RunningScore.of(np.array([5, 0, 1]), t, np.argsort(np.argsort(-t)))
    assert stronger.score == pytest.approx(sign * 7 / 9)
    assert stronger.leading_edge.tolist() == [0, 1]


def test_correlated_genes_rarely_make_a_set_significant_in_random_groups():
    rng, labels = np.random.default_rng(2), np.repeat([0, 1, 2], [35, 20, 5])
    runs = [enriched(correlated(rng), labels, rng) for _ in range(150)]
    assert np.mean([(run.fdr < 0.05).any(axis=1) for run in runs], axis=0).max() <= 0.1
    # The trap: judged against random genes alone, nearly every run would find sets.
    assert np.mean([(np.abs(run.z[0]) > 3).any() for run in runs]) > 0.9


def test_sets_of_random_genes_are_not_found_in_real_subtypes():
    rng, labels = np.random.default_rng(3), np.arange(60) % 2
    values = rng.normal(size=(60, 600)) + np.outer(labels, rng.normal(0, 2, 600))
    values[labels == 1, :30] += 3
    found = enriched(values, labels, rng)
    assert np.flatnonzero(found.fdr[1] < 0.05).tolist() == [0]


def test_a_ranking_of_ties_is_refused():
    rng = np.random.default_rng(4)
    with pytest.raises(InputError, match="tied"):
        enriched(np.tile(rng.normal(size=(60, 1)), 600), np.arange(60) % 2, rng)


def test_sets_that_barely_overlap_the_genes_are_refused():
    rng = np.random.default_rng(5)
    with pytest.raises(InputError, match=r"Hallmark.*measures 0 of.*gene symbols"):
        enriched(correlated(rng), np.arange(60) % 2, rng, shipped("hallmark"))


def test_only_hallmark_and_reactome_ship():
    assert len(shipped("hallmark").sets) == 50
    assert {name.split("_")[0] for name in shipped("reactome").sets} == {"REACTOME"}


def test_the_example_shows_its_planted_pathways_and_a_users_gmt_is_kept_by_content(tmp_path):
    subtyping = pipeline.begin(example_cohorts()[0], BY_LABEL).subtyping
    first = study_biology(subtyping, BiologySettings())
    for subtype, planted in enumerate(PATHWAYS):
        assert set(first.enrichment.raised(subtype)[:2]) == {f"HALLMARK_{n}" for n in planted}
    path = tmp_path / "mine.gmt"
    path.write_text("\t".join(["low oxygen", "-", *shipped("hallmark").sets["HALLMARK_HYPOXIA"]]))
    settings = pipeline.with_gene_sets(BiologySettings(), path)
    path.unlink()
    second = study_biology(subtyping, settings, earlier=first)
    assert second.enrichment.raised(2) == ["low oxygen"]
    assert second.markers is first.markers
    third = study_biology(subtyping, replace(settings, gene_shown="her2"), earlier=second)
    assert third.enrichment is second.enrichment
    assert third.gene.genes == ("ERBB2",)


@needs_real_data
def test_colorectal_subtypes_show_their_published_biology(colorectal):
    found = study_biology(colorectal, BiologySettings()).enrichment
    assert found.raised(3)[0] == "HALLMARK_EPITHELIAL_MESENCHYMAL_TRANSITION"
    assert all("INTERFERON" in name for name in found.raised(0)[:2])


@needs_real_data
def test_shuffled_colorectal_labels_rarely_give_a_marker_or_a_gene_set(colorectal):
    rng, prepared, any_found = np.random.default_rng(6), colorectal.prepared, []
    for _ in range(40):
        labels = rng.permutation(colorectal.labels)
        sets = enriched(prepared.values, labels, rng, shipped("hallmark"), prepared.genes)
        rates = np.array(
            [each.fdr.min(axis=1) for each in (find_markers(prepared.values, labels, 4), sets)]
        )
        any_found.append(rates < 0.05)
    assert np.mean(any_found, axis=(0, 2)).max() <= 0.1
