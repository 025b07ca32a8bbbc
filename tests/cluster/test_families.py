import pytest

from subtypist import pipeline
from subtypist.export import tables
from subtypist.figures import catalogue
from subtypist.figures.marks import Text
from subtypist.narrative.subtypes import headline
from tests.helpers import nested_cohort, planted_cohort, quick


@pytest.mark.parametrize(("families", "members"), [(2, 2), (3, 2), (2, 3)])
def test_subtypes_are_shown_within_their_families(families, members):
    cohort, k = nested_cohort(1, families, members, n=160), families * members
    analysis = pipeline.begin(cohort, quick("ensemble", runs=60, max_k=8))
    assert headline(analysis.subtyping).startswith(f"{k} distinct subtypes in {families} families")
    found = tables.of_subtypes(analysis)
    assert len(set(zip(found["Subtypes"].family, cohort.clinical.kin, strict=True))) == families
    assert found["Subtypes"].family.nunique() == families
    assert list(found["Splits"].border) == ["gap"] * (k - 1)
    assert found["Splits"].support[0] > 0.99 and found["Each subtype"].comes_back.min() > 2 / 3
    ((panel,),) = catalogue.of_tree(analysis.subtyping)["tree"]().rows
    assert sum(isinstance(mark, Text) for mark in panel.marks) == 2 * k - 1


def test_subtypes_that_are_equally_far_apart_form_no_families():
    found = pipeline.find_subtypes(planted_cohort(n=150, genes=1000, k=4), quick(k=4))
    assert found.tree.families == ("F1",) * 4
    assert "famil" not in headline(found)


def test_subtypes_from_a_column_get_a_tree_but_no_claim_about_held_out_patients():
    analysis = pipeline.begin(nested_cohort(), quick(labels="label"))
    found = tables.of_subtypes(analysis)
    assert list(found["Each subtype"].family) == ["F1", "F1", "F2", "F2"]
    assert "comes_back" not in found["Each subtype"]
    assert found["Splits"].support.isna().all()
