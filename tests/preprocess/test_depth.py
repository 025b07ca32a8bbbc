"""Depth and loading form no subtypes and hide none; what is still technical is called so."""

import numpy as np
import pytest

from benchmarks import simulate
from subtypist import pipeline
from subtypist.cluster.agreement import adjusted_rand
from subtypist.core.components import principal_components
from subtypist.narrative import warnings
from subtypist.preprocess.artefacts import is_technical
from subtypist.preprocess.prepare import prepare
from subtypist.settings import PrepareSettings
from tests.helpers import quick, values_of

DEEP = np.arange(60) % 2


def run(values, settings=None, **columns):
    return pipeline.begin(simulate.as_cohort(values, **columns), settings or quick()).subtyping


def two_depths(genes, typical):
    rng = np.random.default_rng(1)
    means = typical * rng.lognormal(0, 2, genes) * rng.lognormal(0, 0.3, (60, genes))
    return rng.poisson(means * np.where(DEEP, 3, 0.3)[:, None]).astype(float)


def follows_depth(values):
    leading = principal_components(
        prepare(simulate.as_cohort(values), PrepareSettings()).for_clustering(), 1
    )
    return abs(np.corrcoef(leading[:, 0], DEEP)[0, 1])


FORMS = {
    "whole": lambda counts: counts,
    "fractional": lambda counts: counts * np.linspace(0.81, 1.23, counts.shape[1]),
    "logged": lambda counts: np.log2(counts + 1),
    "logged fractions": lambda counts: np.log2(1.37 * counts + 1),
    "per million": lambda counts: counts / counts.sum(axis=1, keepdims=True) * 1e6,
    "voom": lambda counts: np.log2((counts + 0.5) / counts.sum(axis=1, keepdims=True) * 1e6),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(("genes", "typical"), [(1500, 30), (1500, 2), (50, 300)])
def test_two_depths_are_not_the_main_difference_between_patients(form, genes, typical):
    assert follows_depth(FORMS[form](two_depths(genes, typical))) < 0.6


def test_cohorts_of_mixed_depth_without_subtypes_are_rarely_called():
    rng = np.random.default_rng(5)
    verdicts = [run(simulate.sequenced(rng, form)[0]).verdict for form in simulate.COUNT_FORMS * 5]
    assert sum(each in ("distinct", "overlapping") for each in verdicts) <= 3


@pytest.mark.parametrize("form", simulate.COUNT_FORMS)
def test_subtypes_are_found_under_mixed_depth(form):
    values, truth = simulate.sequenced(np.random.default_rng(3), form, k=3, effect=3)
    found = run(values, quick(k=3))
    assert adjusted_rand(found.labels, truth)[0] > 0.9
    assert found.verdict in ("distinct", "overlapping")


def test_gaps_in_bright_and_dim_samples_form_no_groups():
    rng = np.random.default_rng(2)
    values = rng.normal(12, 2, 400) + rng.normal(0, 0.5, (60, 400)) + 2 * DEEP[:, None]
    assert follows_depth(np.where(rng.random(values.shape) < 0.2, np.nan, values)) < 0.4


def test_a_panel_of_markers_keeps_its_common_level():
    values, _ = simulate.planted(np.random.default_rng(0), 3, 90, 40)
    assert not prepare(simulate.as_cohort(values), PrepareSettings()).levelling.offsets.any()


def test_markers_that_are_the_only_abundant_genes_survive_the_correction():
    rng = np.random.default_rng(0)
    subtype = np.arange(60) // 30
    means = (
        np.where(np.outer(subtype, np.arange(500) < 50), 60, 6) * np.where(DEEP, 2, 0.5)[:, None]
    )
    found = run(rng.poisson(means).astype(float), quick(k=2))
    assert (found.verdict, adjusted_rand(found.labels, subtype)[0]) == ("distinct", 1)


def two_groups():
    rng = np.random.default_rng(4)
    return (
        rng.normal(9, 1.5, 400)
        + rng.normal(size=(60, 400))
        + np.outer(DEEP, rng.normal(0, 1.5, 400))
    )


def test_groups_that_follow_total_signal_say_so_in_the_verdict():
    assert run(two_groups()).verdict == "distinct"
    found = run(two_groups() + 2 * DEEP[:, None])
    assert found.verdict == "technical"
    assert found.finding.values["cause"] == "signal"


@pytest.mark.parametrize(("mark", "cause"), [(np.nan, "missing"), (0, "detected")])
def test_groups_that_follow_what_was_measured_say_so(mark, cause):
    values = two_groups() - 5
    lost = np.random.default_rng(0).random(values.shape) < 0.3 * DEEP[:, None]
    found = run(np.where(lost, mark, values.clip(0.1)))
    assert found.verdict == "technical"
    assert found.finding.values["cause"] == cause


@pytest.mark.parametrize(
    ("column", "entries"),
    [
        ("Flowcell ID", np.where(DEEP, "HXA", "HXB")),
        ("RIN", (4 + 4 * DEEP + np.linspace(0, 1, 60)).round(1)),
        (
            "scan_date",
            [f"{2011 + 3 * deep}-{1 + n % 12:02}-{1 + n % 28:02}" for n, deep in enumerate(DEEP)],
        ),
    ],
)
def test_groups_that_follow_a_technical_column_say_so(column, entries):
    found = run(two_groups(), **{column: entries})
    assert found.verdict == "technical"
    assert found.finding.values["column"] == column
    shuffled = np.random.default_rng(0).permutation(entries)
    assert run(two_groups(), **{column: shuffled}).verdict == "distinct"


def test_one_group_that_is_a_batch_is_named():
    values, truth = simulate.planted(np.random.default_rng(0), 4, 120, 300, effect=4)
    plate = np.where(truth == 2, 9, np.arange(120) % 5)
    found = run(values, quick(k=4), plate=plate)
    name = found.subtypes.names[found.labels[truth == 2][0]]
    assert found.verdict == "technical"
    assert (found.finding.values["column"], found.finding.values["groups"]) == ("plate", "one")
    (artefact,) = values_of(warnings.of_subtypes(pipeline.Analysis(found)), "artefact")
    assert (artefact["subtype"], artefact["column"]) == (name, "plate")


def test_technical_columns_are_told_from_clinical_ones():
    technical = [
        "Batch2",
        "seq_run",
        "libraryPrep",
        "Sentrix_ID",
        "hospital",
        "site",
        "total reads",
    ]
    clinical = ["platelets", "tumor site", "primary_site", "hospital stay", "depth of invasion"]
    assert [name for name in technical + clinical if is_technical(name)] == technical


@pytest.mark.parametrize("genes", [60, 700])
def test_a_background_under_uneven_loading_is_not_the_main_difference(genes):
    counts = two_depths(genes, 60)
    assert follows_depth(counts + np.random.default_rng(0).poisson(10, counts.shape)) < 0.6


def test_very_tight_subtypes_are_still_distinct():
    rng = np.random.default_rng(0)
    values = rng.normal(8, 3, (3, 300))[np.arange(60) % 3] + rng.normal(0, 0.3, (60, 300))
    assert run(values).verdict == "distinct"
