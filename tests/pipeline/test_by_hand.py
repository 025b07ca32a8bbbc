"""Splitting a subtype, and merging two."""

import json
from dataclasses import replace

import numpy as np
import pytest

from benchmarks import simulate
from subtypist import api, pipeline
from subtypist.cluster.agreement import adjusted_rand
from subtypist.errors import InputError
from subtypist.figures import catalogue
from subtypist.narrative import warnings
from subtypist.narrative.subtypes import headline
from subtypist.storage.formats import STUDY_FILE
from tests.helpers import nested_cohort, planted_cohort, quick, read_tsv, run, write_files
from tests.storage.saved_files import SAVED

NESTED = nested_cohort()


def test_a_split_finds_what_the_whole_cohorts_genes_cannot_show():
    rng = np.random.default_rng(0)
    kin, part = np.arange(120) < 70, np.arange(120) % 2
    values = rng.normal(8, 1, (120, 400))
    values[:, :200] += np.outer(kin - 0.5, [-3, 3] * 100)
    values[:, 200:260] += np.outer(kin * (part - 0.5), [-1.5, 1.5] * 30)
    settings = quick("ensemble", runs=40, k=2).changed({"top_genes": 100})
    whole = pipeline.find_subtypes(simulate.as_cohort(values), settings)
    assert whole.prepared.selected.max() < 200
    found = pipeline.split(whole, 0)
    assert found.subtypes.names == ("S1a", "S1b", "S2")
    assert adjusted_rand(found.labels, np.where(kin, part, 2))[0] == 1
    assert (found.verdict, found.tree.families) == ("distinct", ("F1", "F1", "F2"))
    assert found.edits[0].structure_p < 0.05


def test_splitting_one_cloud_is_said_in_the_headline():
    cohort = planted_cohort(n=150)
    analysis = pipeline.begin(cohort, quick("ensemble", runs=40, k=3, split=("S1",)))
    assert analysis.subtyping.verdict == "unsupported"
    assert "do not support a split" in headline(analysis.subtyping)
    assert "in split" in [each.kind for each in warnings.of_analysis(analysis)]


def test_merging_two_halves_of_one_subtype_removes_the_doubt_between_them():
    cohort = planted_cohort(n=120)
    four = pipeline.find_subtypes(cohort, quick(k=4, runs=40))
    truth = cohort.clinical.label.to_numpy()
    kinds = [truth[four.labels == label][0] for label in range(4)]
    halves = [label for label in range(4) if kinds.count(kinds[label]) == 2]
    three = pipeline.merge(four, *halves)
    assert four.verdict != "distinct" and three.verdict == "distinct"
    assert three.comeback.overall > four.comeback.overall
    assert three.confidence.mean() > four.confidence.mean()


def test_everything_follows_the_edits_and_the_report_records_them(tmp_path):
    expression, clinical = write_files(NESTED, tmp_path)
    out, options = tmp_path / "out", ["--k", 2, "--runs", 40, "--max-k", 4, "--gene-sets", "none"]
    edits = ["--merge", "s1b", "S2a", "--split", "S1", "--split", "S2=2"]
    assert run("discover", expression, "--clinical", clinical, *options, *edits, "--out", out) == 0
    names = ["S1a", "S1b+S2a", "S2b"]
    summary = json.loads((out / "summary.json").read_text("utf-8"))
    assert list(summary["sizes"]) == summary["classifier"]["subtypes"] == names
    assert [each["to"] for each in summary["edits"]] == [["S1a", "S1b"], ["S2a", "S2b"], names[1:2]]
    for table in ("subtypes", "survival", "markers"):
        assert sorted(set(read_tsv(out / f"{table}.tsv").subtype)) == names
    report = (out / "report.html").read_text("utf-8")
    assert "S1 was split by hand into S1a, S1b" in report
    assert "S1b and S2a were merged by hand" in report


def test_the_api_splits_a_class_of_a_clinical_column():
    found = api.discover(NESTED, labels="kin", split="1", runs=40, max_k=4, gene_sets="none")
    assert found.subtyping.subtypes.names == found.model.subtypes.names == ("0", "1.a", "1.b")
    assert found.headline.endswith("edited by hand.")


def test_edits_after_tuning_by_survival_keep_the_corrected_p():
    found = pipeline.find_subtypes(NESTED, quick("csiscn", k=4, merge=("S1", "S2")))
    assert found.logrank_p == found.adjusted_p > found.survival.logrank_p


@pytest.mark.parametrize("seed", range(6))
def test_any_sequence_of_edits_stays_consistent_and_its_settings_replay_it(seed):
    rng = np.random.default_rng(seed)
    found = pipeline.find_subtypes(NESTED, quick(k=3))
    for _ in range(4):
        large = np.flatnonzero(np.bincount(found.labels) >= 20)
        if found.k > 2 and rng.random() < 0.5:
            found = pipeline.merge(found, *rng.choice(found.k, 2, replace=False))
        else:
            found = pipeline.split(found, rng.choice(large), int(rng.choice([0, 2, 3])))
        found.subtypes.check()
        assert (found.level, len(found.tree.splits)) == (3, found.k - 1)
        assert found.held_out.shape == (120, found.k) and np.bincount(found.labels).all()
        np.testing.assert_allclose(
            found.held_out.sum(axis=1), found.partition.held_out.sum(axis=1), rtol=1e-5
        )
    replayed = pipeline.find_subtypes(NESTED, found.settings)
    assert replayed.subtypes.names_of(replayed.labels) == found.subtypes.names_of(found.labels)
    assert all(make().rows for make in catalogue.everything(pipeline.Analysis(found)).values())


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ({"split": ["S9"]}, "There is no subtype S9. Choose from S1, S2, S3."),
        ({"split": ["S1", "S1"]}, "There is no subtype S1. Choose from S1a"),
        ({"split": ["S1=1"]}, "cannot be split into 1 part"),
        ({"split": ["S3=15"]}, "cannot be split into 15 parts. Ask for 2 to"),
        ({"merge": ["S1"]}, "S1 has no partner"),
        ({"merge": ["S1", "S1"]}, "two different subtypes"),
        ({"merge": ["S1", "S2", "S1+S2", "S3"]}, "must leave at least two"),
    ],
)
def test_impossible_edits_are_refused_by_name(edits, message):
    with pytest.raises(InputError, match=message) as refusal:
        pipeline.find_subtypes(NESTED, quick(k=3).changed(edits))
    assert refusal.value.setting in edits


def test_a_subtype_of_identical_patients_cannot_be_split():
    values = np.random.default_rng(0).normal(8, 1, (2, 50))[np.arange(30) % 2]
    with pytest.raises(InputError, match="patients have the same values"):
        pipeline.find_subtypes(simulate.as_cohort(values), quick(k=2, split=("S1",)))


def test_a_study_of_the_first_release_can_be_given_another_k_and_be_edited():
    old = STUDY_FILE.load(SAVED / "format_1.subtypestudy").analysis
    three = pipeline.with_k(old, 3).subtyping
    assert (three.k, three.comeback, len(three.tree.splits)) == (3, None, 2)
    bare = replace(three, tree=None)
    assert pipeline.split(bare, 0, 2).subtypes.keys == ("S1a", "S1b", "S2", "S3")
    assert "held-out" not in headline(pipeline.merge(bare, 0, 1))
