from dataclasses import replace

import numpy as np
import pytest

from benchmarks import simulate
from benchmarks.panel import only
from subtypist import pipeline
from subtypist.classify.panel import Panel, recommended
from subtypist.classify.panel_genes import rank_genes
from subtypist.errors import InputError
from subtypist.export.panel_tables import of_panel
from subtypist.figures.panel import accuracy_by_size
from subtypist.figures.render import picture
from subtypist.narrative.panel import COLUMN_HELP, panel_headline, panel_methods
from subtypist.pipeline.panel import design_panel
from subtypist.settings import PrepareSettings
from subtypist.storage.archive import Format
from subtypist.storage.formats import MODEL_FILE
from subtypist.storage.schema.panel import PANEL
from tests.helpers import (
    part_of,
    planted_cohort,
    quick,
    read_tsv,
    run,
    with_expression,
    write_files,
)

WHOLE = planted_cohort(n=160, genes=400)
TRAINING, NEW = part_of(WHOLE, slice(0, 110)), part_of(WHOLE, slice(110, None))


def designed(cohort=TRAINING, most=10, allowed=None, **prepare):
    settings = replace(quick(labels="label"), prepare=PrepareSettings(**prepare))
    return design_panel(pipeline.begin(cohort, settings).subtyping, most, allowed=allowed)


def calls(panel, cohort):
    return pipeline.classify_cohort(panel.model, cohort).calls


def right(found):
    return np.mean(found.model.subtypes.names_of(found.labels) == found.cohort.clinical["label"])


def sequenced(cohort, depths):
    rng = np.random.default_rng(0)
    rates = np.exp2(cohort.expression.values) * rng.choice(depths, (len(cohort.samples), 1))
    return with_expression(cohort, values=rng.poisson(rates).astype(float))


@pytest.fixture(scope="module")
def panel():
    return designed()


def test_the_panel_is_the_smallest_that_is_within_two_points(panel):
    assert panel.sizes == (6, 8, 10)
    close = np.array(panel.accuracies) >= panel.full_accuracy - 0.02
    assert panel.size == np.array(panel.sizes)[close][0] == len(set(panel.genes))
    assert panel.roles == ("marker",) * (panel.size - 2) + ("reference",) * 2
    assert panel.model.cross_validation.accuracy == panel.accuracy > 0.95
    assert "is the smallest" in panel_headline(panel)


def test_without_a_size_that_is_close_enough_the_best_is_taken_and_its_shortfall_told(panel):
    assert recommended([0.7, 0.88, 0.95], 0.9) == 1
    assert recommended([0.7, 0.85, 0.8], 0.9) == 1
    short = replace(panel, accuracies=(0.85,) * 3, full_accuracy=0.9)
    assert not short.close_enough
    assert "falls 5.0 points short" in panel_headline(short)
    assert "No panel came within 2 points" in panel_methods(short)


def test_shuffled_labels_give_a_curve_at_chance():
    rng = np.random.default_rng(0)
    labels = rng.permutation(np.arange(80) % 2)
    panel = designed(simulate.as_cohort(rng.normal(8, 1, (80, 3000)), label=labels), most=12)
    assert 0.35 < np.mean(panel.accuracies) < 0.62
    assert "guessing" in panel_headline(panel)


def test_held_out_patients_have_no_say_in_the_genes_or_their_scaling():
    values, known = TRAINING.expression.values, np.arange(110) % 4 - 1
    changed = np.where(known[:, None] < 0, values[:, ::-1], values)
    first, second = (
        rank_genes(each, known, 3, 10, "log", referenced=True).first(10, each, known, "log")
        for each in (values, changed)
    )
    assert np.array_equal(first.columns, second.columns)
    assert np.array_equal(first.logs[known >= 0], second.logs[known >= 0])


def test_a_small_subtype_gets_its_weak_marker_before_copies_of_a_strong_one():
    rng, classes = np.random.default_rng(0), np.repeat([0, 1, 2], [90, 90, 10])
    values = rng.normal(size=(190, 200))
    values[:, :50] += 6 * (classes == 0)[:, None]
    values[:, 50] += 3 * (classes == 2)
    assert 50 in rank_genes(values, classes, 3, 2, "log", referenced=False).markers


def test_a_gene_that_repeats_a_chosen_one_gives_way_to_one_that_adds_to_it():
    rng, classes = np.random.default_rng(0), np.arange(2000) % 2
    values = rng.normal(size=(2000, 2)) + np.outer(classes, [2, 1.8])
    markers = rank_genes(values[:, [0, 0, 1]], classes, 2, 2, "log", referenced=False).markers
    assert markers[1] == 2


@pytest.mark.parametrize("quantile", [False, True])
def test_its_genes_alone_classify_whatever_the_loading(panel, quantile):
    panel = designed(quantile=True) if quantile else panel
    loading = np.random.default_rng(0).normal(0, 2, (len(NEW.samples), 1))
    measured = only(with_expression(NEW, values=NEW.expression.values + loading), panel.genes)
    together = calls(panel, measured)
    assert right(together) > 0.9
    assert together.coverage == 1
    assert np.allclose(together.probabilities, calls(panel, NEW).probabilities, atol=0.01)
    for patient in range(len(NEW.samples)):
        assert calls(panel, part_of(measured, [patient])).labels[0] == together.labels[patient]


@pytest.mark.parametrize("batch", ["", "run"])
def test_files_of_its_raw_counts_classify_at_any_depth(tmp_path, batch):
    training = sequenced(TRAINING, [1, 4])
    training = replace(training, clinical=training.clinical.assign(run=["a", "b"] * 55))
    panel, model = designed(training, batch=batch), tmp_path / "panel.subtypemodel"
    MODEL_FILE.save(panel.model, model)
    measured = only(sequenced(NEW, [0.2, 50]), panel.genes)
    platforms = calls(panel, measured).scaled.platforms
    assert np.mean([each in panel.model.platforms for each in platforms]) > 0.95
    for name, cohort in (("all", measured), ("one", part_of(measured, [0]))):
        expression, _ = write_files(cohort, tmp_path, name)
        assert run("classify", model, expression, "--out", tmp_path / name) == 0
        found = read_tsv(tmp_path / name / "subtypes.tsv")["subtype"]
        assert np.mean(found.to_numpy() == cohort.clinical["label"]) > 0.9


def test_one_reference_gene_will_do_but_with_none_the_platform_is_not_trusted(panel):
    assert right(calls(panel, only(NEW, panel.genes[:-1]))) > 0.9
    without = calls(panel, only(NEW, panel.genes[:-2]))
    assert panel.model.platforms[0] not in without.scaled.platforms


def test_centred_values_need_no_reference_genes():
    values = WHOLE.expression.values
    centred = with_expression(WHOLE, values=values - values.mean(axis=0))
    panel = designed(part_of(centred, slice(0, 110)), most=6)
    assert set(panel.roles) == {"marker"}
    assert right(calls(panel, only(part_of(centred, slice(110, None)), panel.genes))) > 0.9


def test_unlogged_markers_that_are_mostly_at_their_floor_do_not_pass_for_centred():
    rng, labels = np.random.default_rng(0), np.arange(75) % 3
    logs = rng.normal(4, 0.3, (75, 120))
    logs[:, :60] += 7 * (np.arange(60) % 3 == labels[:, None])
    logs[:, 60:] += 2.5
    cohort = simulate.as_cohort(np.exp2(logs), label=labels)
    panel = designed(part_of(cohort, slice(0, 60)), most=6)
    assert not panel.model.portable.has_levels
    new = part_of(cohort, [60, 61, 62, 63, 66])
    assert right(calls(panel, only(new, panel.genes))) == 1


def test_it_keeps_to_the_allowed_genes_however_many_are_asked_for():
    allowed = [f"g{number}" for number in range(9)]
    panel = designed(most=5000, allowed=allowed)
    assert (panel.most, panel.sizes[-1]) == (5000, 9)
    assert {gene.lower() for gene in panel.genes} <= set(allowed)


@pytest.mark.parametrize(("most", "allowed"), [(5, None), (-1, None), (30, ["G1", "G2", "G3"])])
def test_too_few_genes_are_refused(most, allowed):
    with pytest.raises(InputError, match="3 subtypes needs at least 6 genes") as refusal:
        designed(most=most, allowed=allowed)
    assert refusal.value.setting == "panel"


def test_the_tables_and_figure_survive_saving_and_follow_renaming(panel, tmp_path):
    file = Format[Panel]("panel", PANEL, (), largest=10**8)
    file.save(panel, tmp_path / "saved")
    renamed = replace(panel.model.subtypes, names=("A", "B", "C"))
    opened = file.load(tmp_path / "saved").labelled_as(renamed)
    genes, sizes = of_panel(opened).values()
    assert tuple(genes.iloc[:, 0]) == panel.genes
    assert set(genes["marks"]) <= {"A", "B", "C", ""}
    assert sizes.equals(of_panel(panel)["Panel sizes"])
    assert sizes.loc[sizes["recommended"] == "yes", "panel_size"].tolist() == [panel.size]
    assert {*genes, *sizes} - set(COLUMN_HELP) == {"gene"}
    figure = accuracy_by_size(opened)
    assert figure.key == "panel"
    assert picture(figure).startswith(b"\x89PNG")
