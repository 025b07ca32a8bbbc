"""A subtype's name is only a label."""

from dataclasses import replace

import pytest

from subtypist.export import tables
from subtypist.figures import catalogue
from subtypist.settings import BiologySettings, SurvivalSettings
from subtypist.study import Input, Study
from subtypist.study.conduct import conduct, finish
from tests.helpers import part_of, planted_cohort, quick

NAMES = [("immune", "stromal", "cycling"), ("S2", "S1", "S3"), ("S3", "S1", "S2")]
SURVIVALS = [SurvivalSettings(reference="S2"), SurvivalSettings(against_rest="S1")]


@pytest.fixture(scope="module", params=SURVIVALS, ids=["reference", "against the rest"])
def study(request):
    whole = planted_cohort(n=150)
    discovery, other = (Input(cohort=part_of(whole, part)) for part in (slice(90), slice(90, None)))
    biology = BiologySettings(subtype_shown="S1", gene_sets="none")
    return conduct(Study(discovery, (other,), quick("csiscn", k=3), request.param, biology))


def renamed(study, names):
    subtypes = replace(study.analysis.subtyping.subtypes, names=names)
    return study.with_changed(study.run.key, study.analysis.labelled_as(subtypes))


@pytest.mark.parametrize("names", NAMES)
def test_renaming_changes_no_key_and_computes_nothing(study, names):
    after = finish(renamed(study, names))
    old, new = study.analysis, after.analysis
    assert new.subtyping.subtypes.keys == new.model.subtypes.keys == ("S1", "S2", "S3")
    assert new.subtyping.subtypes.names == new.model.subtypes.names == names
    assert (after.run.key, after.tried) == (study.run.key, study.tried)
    assert (after.survival, after.biology) == (study.survival, study.biology)
    assert new.prognosis is old.prognosis and new.biology is old.biology
    assert new.model.identity == old.model.identity
    assert list(catalogue.everything(new)) == list(catalogue.everything(old))


@pytest.mark.parametrize("names", NAMES)
def test_each_number_stays_with_its_subtype_even_when_computed_afresh(study, names):
    after = renamed(study, names)
    bare = replace(after.analysis, model=None, validations=(), prognosis=None, biology=None)
    afresh = finish(after.with_changed(after.run.key, bare))
    new_name = after.analysis.subtyping.subtypes.name_by_key
    old = tables.everything(study.analysis)
    for analysis in (after.analysis, afresh.analysis):
        new = tables.everything(analysis)
        assert list(new) == list(old)
        for title, table in old.items():
            numbers = table.select_dtypes("number")
            assert new[title].select_dtypes("number").equals(numbers), title
            for column in {"subtype", "other", "nearest"} & set(table):
                expected = [new_name.get(each, each) for each in table[column]]
                assert list(new[title][column]) == expected, title
        compared = [each.split(" vs ") for each in old["Cox"]["comparison"]]
        expected = [" vs ".join(new_name.get(each, each) for each in pair) for pair in compared]
        assert list(new["Cox"]["comparison"]) == expected
        assert analysis.biology.subtype_shown == 0
