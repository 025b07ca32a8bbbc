"""A figure is known by its key: in the catalogue, on its tab and in its files' names."""

import re
from dataclasses import replace

import numpy as np
import pytest

from benchmarks import simulate
from subtypist import api, pipeline
from subtypist.figures import catalogue
from subtypist.settings import BiologySettings
from subtypist.settings.explain import Signature
from subtypist.study import Study
from subtypist.study.conduct import conduct
from tests.helpers import part_of, quick
from tests.trial import trial_cohort


@pytest.fixture(scope="module")
def analysis():
    """One that has every figure."""
    example = Study.example()
    small = replace(example.input, cohort=part_of(example.input.cohort, slice(60)))
    biology = BiologySettings(gene_shown="ESR1", signatures=(Signature.parse("p53=MDM2,TP53"),))
    settings = quick("csiscn", k=3, max_k=3).changed({"top_genes": 100})
    study = replace(example, input=small, settings=settings, biology=biology)
    (other,) = study.validation_inputs
    halves = (part_of(other.cohort, slice(start, None, 2)) for start in (0, 1))
    study = replace(study, validation_inputs=tuple(replace(other, cohort=each) for each in halves))
    return conduct(study, compare=True, panel_size=10).analysis


@pytest.fixture(scope="module")
def outside_the_report(analysis):
    """And those that need a treatment, a response or causes."""
    cohort, settings = analysis.subtyping.cohort, analysis.subtyping.settings
    figures = catalogue.of_quality(pipeline.check_quality(cohort, settings.prepare), "stage")
    sloping = simulate.as_cohort(simulate.under_trend(np.random.default_rng(2), 1, 200, 100)[0])
    figures |= catalogue.of_tree(pipeline.find_subtypes(sloping, quick()))
    for patients in (cohort, part_of(cohort, [0])):
        figures |= catalogue.of_classification(pipeline.classify_cohort(analysis.model, patients))
    trial = api.discover(trial_cohort(), labels="label", treatment="arm", response="response")
    return figures | catalogue.of_prognosis(trial.subtyping, trial.results.prognosis)


def test_each_figure_has_its_key_in_the_catalogue(analysis, outside_the_report):
    for figures in (catalogue.everything(analysis), outside_the_report):
        assert [make().key for make in figures.values()] == list(figures)


def test_each_figure_has_a_tab_title_and_each_title_a_figure(analysis, outside_the_report):
    keys = {re.sub(r"validation\d_", "", key) for key in catalogue.everything(analysis)}
    assert keys | set(outside_the_report) == set(catalogue.TAB_TITLES)
