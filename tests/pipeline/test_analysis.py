from dataclasses import replace
from threading import Event

import numpy as np
import pytest

from benchmarks import simulate
from subtypist import pipeline
from subtypist.core.progress import Cancelled, Progress
from subtypist.export import subtype_tables, tables
from subtypist.narrative import warnings
from subtypist.settings import SUBTYPING_METHODS, PrepareSettings, Settings
from subtypist.study.example import example_cohorts
from tests.helpers import part_of, planted_cohort, quick, values_of, with_genes

WHOLE = planted_cohort(n=200, genes=600)
DISCOVERY, OTHER = part_of(WHOLE, slice(0, 100)), part_of(WHOLE, slice(100, None))


def test_the_example_gives_three_distinct_subtypes_that_validate_and_says_it_is_simulated():
    discovery, validation = example_cohorts()
    analysis = pipeline.analyse(discovery, Settings(), [validation])
    assert (analysis.subtyping.k, analysis.subtyping.verdict) == (3, "distinct")
    assert analysis.subtyping.logrank_p < 0.001
    assert max(analysis.sigclust) < 0.05
    assert analysis.validations[0].classification.survival.logrank_p < 0.01
    assert warnings.of_analysis(analysis)[0].kind == "simulated cohort"


def test_switching_k_gives_what_asking_for_it_gives():
    switched = pipeline.with_k(pipeline.begin(DISCOVERY, quick("csiscn")), 4).subtyping
    asked = pipeline.begin(DISCOVERY, quick("csiscn", k=4)).subtyping
    assert subtype_tables.assignments(switched).equals(subtype_tables.assignments(asked))
    assert switched.logrank_p == asked.logrank_p
    assert switched.settings == asked.settings


def test_labels_leave_out_the_unlabelled_and_keep_small_classes_from_the_classifier():
    labels = DISCOVERY.clinical["label"].copy()
    labels.iloc[:3], labels.iloc[3:7], labels.iloc[7] = "", "rare", labels.iloc[7].upper()
    cohort = replace(DISCOVERY, clinical=labels.to_frame())
    analysis = pipeline.analyse(cohort, quick(labels="Label"), [OTHER])
    assert analysis.subtyping.cohort.samples == cohort.samples[3:]
    assert analysis.subtyping.subtypes.names == ("rare", "type 0", "type 1", "type 2")
    assert analysis.model.subtypes.names == ("type 0", "type 1", "type 2")
    assert values_of(warnings.of_analysis(analysis), "too small to learn") == [
        {"fewest": 5, "subtypes": ("rare",)}
    ]
    assert analysis.validations[0].classification.known_labels[0].same_name > 0.95


def test_a_fresh_clustering_takes_the_discovery_subtypes_names():
    analysis = pipeline.analyse(DISCOVERY, quick("csiscn", k=3), [OTHER])
    (validation,) = analysis.validations
    assert (validation.replication.labels == validation.classification.calls.nearest).mean() > 0.95
    assert validation.replication.likeness.min() > 0.8
    assert (validation.classification.in_group > 0.9).all()
    directions = tables.of_validation(analysis.subtyping, validation)["Hazard ratios"]
    assert list(directions["same_direction"]) == ["yes", "yes"]


def test_validation_retrains_on_few_shared_genes_names_repeated_patients_and_survives_a_refusal():
    genes = WHOLE.expression.genes[:150]
    panel = with_genes(part_of(WHOLE, slice(98, None)), slice(150))
    unrelated = planted_cohort(seed=5, genes=600)
    retrained, refused = pipeline.analyse(DISCOVERY, quick(k=3), [panel, unrelated]).validations
    assert set(retrained.classification.calls.model.genes) == set(genes)
    assert [each["genes"] for each in values_of(retrained.notices, "retrained")] == [150]
    assert values_of(retrained.notices, "shared patients") == [{"samples": ("P98", "P99")}]
    assert refused.classification is None
    assert "another tissue" in values_of(refused.notices, "refused")[0]["reason"]


def test_subtypes_that_follow_a_batch_are_named_and_go_away_once_it_is_corrected():
    rng = np.random.default_rng(0)
    batch = np.arange(60) % 2
    values = simulate.cloud(rng, 60, 300) + batch[:, None] * rng.normal(0, 2, 300)
    cohort = simulate.as_cohort(values, plate=batch)
    uncorrected = pipeline.begin(cohort, quick())
    assert uncorrected.subtyping.verdict == "technical"
    artefacts = values_of(warnings.of_analysis(uncorrected), "artefact")
    assert [(each["column"], each["subtype"]) for each in artefacts] == [("plate", "")]
    corrected = pipeline.begin(cohort, replace(quick(), prepare=PrepareSettings(batch="plate")))
    assert corrected.subtyping.verdict == "continuum"
    assert not warnings.of_analysis(corrected)


def test_a_comparison_counts_every_test_and_adjusts_for_the_best():
    rng = np.random.default_rng(1)
    cohort = simulate.as_cohort(simulate.cloud(rng, 50, 100), simulate.survival(rng, 50))
    comparison = pipeline.compare_methods(pipeline.find_subtypes(cohort, quick(max_k=3)))
    assert [entry.method for entry in comparison.at(3)] == list(SUBTYPING_METHODS)
    assert comparison.tests == 2 * (7 + 4)
    best = min(comparison.entries, key=lambda entry: entry.logrank_p)
    assert best.adjusted_p > 2 * best.logrank_p
    assert np.diag(comparison.agreement(3)) == pytest.approx(1)


def test_progress_only_moves_forward_and_cancel_stops_at_any_point():
    heard = []
    pipeline.analyse(DISCOVERY, quick("csiscn"), [OTHER], Progress(lambda _, at: heard.append(at)))
    assert np.diff(heard).min() > -1e-9
    assert heard[-1] > 0.9
    for stop_at in (0.1, 0.5, 0.8):
        cancel = Event()

        def listen(_, at, cancel=cancel, stop_at=stop_at):
            if at > stop_at:
                cancel.set()

        with pytest.raises(Cancelled):
            pipeline.analyse(DISCOVERY, quick("csiscn"), [OTHER], Progress(listen, cancel))
