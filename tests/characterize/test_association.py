"""Reference numbers are from R's kruskal.test, chisq.test, fisher.test and phyper."""

import numpy as np
import pytest
from pytest import approx

from benchmarks import simulate
from subtypist import pipeline
from subtypist.characterize.association import associate, overlap
from subtypist.characterize.variables import Variable, variables
from subtypist.export.biology_tables import of_biology
from subtypist.pipeline.biology import study_biology
from subtypist.settings import BiologySettings, DiscoverSettings, Settings, Source
from subtypist.settings.explain import Signature
from tests.characterize.reference_data import patients
from tests.real_data import COHORTS, needs_real_data

_, SUBTYPE, AGE, STAGE = patients()


def staged(codes):
    return Variable("stage", codes.astype(float), ("I", "II", "III", "IV"))


@pytest.mark.parametrize(
    ("variable", "labels", "test", "p"),
    [
        (Variable("age", AGE), SUBTYPE, "Kruskal-Wallis", approx(0.45275519503)),
        (staged(STAGE), SUBTYPE, "chi-square", approx(0.47215825541)),
        (staged(STAGE > 0), SUBTYPE.clip(0, 1), "Fisher's exact", approx(0.52887286369)),
        (staged(STAGE[:30]), SUBTYPE[:30], "Fisher's, simulated", approx(0.3827, abs=0.02)),
    ],
)
def test_each_variable_gets_the_fitting_test(variable, labels, test, p):
    found = associate(variable, labels, 3, np.random.default_rng(0))
    assert (found.test, found.p) == (test, p)


def test_overlaps_equal_r():
    found = overlap(staged(STAGE), SUBTYPE, 3)
    assert found.hypergeometric_p[0, 0] == approx(0.82153146025)
    assert found.fisher_p[0, 0] == approx(0.52887286369)


def test_outcomes_identifiers_and_constants_are_not_variables():
    cohort = simulate.as_cohort(
        np.ones((120, 2)),
        age=AGE,
        grade=STAGE + 8,
        sex=["Male", "Male", "male", "female"] * 30,
        dfs_time=AGE,
        OS_STATUS=STAGE > 1,
        patient=[f"p{number}" for number in range(120)],
        tissue="colon",
    )
    levels = {name: each.levels for name, each in variables(cohort).items()}
    assert levels == {"age": (), "grade": ("8", "9", "10", "11"), "sex": ("female", "Male")}


def test_a_signature_is_the_mean_of_its_measured_genes_and_missing_values_are_counted():
    values = simulate.cloud(np.random.default_rng(0), 120, 50)
    cohort = simulate.as_cohort(values, label=SUBTYPE, age=AGE)
    subtyping = pipeline.begin(
        cohort, Settings(discover=DiscoverSettings(labels="label"))
    ).subtyping
    settings = BiologySettings(signatures=(Signature.parse("mine=G1, g2 G999"),))
    biology = study_biology(subtyping, settings)
    found = of_biology(biology, subtyping)
    assert found["Scores"]["mine score"].to_numpy() == approx(values[:, 1:3].mean(axis=1))
    assert biology.scores[0].absent == ("G999",)
    assert found["Characteristics"].iloc[1, 2:5].astype(int).sum() == np.isnan(AGE).sum()
    assert "Gene sets were not tested" in biology.refusal.values["reason"]


@needs_real_data
def test_five_medulloblastoma_subtypes_match_the_published_classes():
    folder = COHORTS / "medulloblastoma_GSE10327"
    cohort = pipeline.load(Source((folder / "expression.tsv.gz",), (folder / "clinical.tsv",)))
    subtyping = pipeline.begin(cohort, Settings(discover=DiscoverSettings(k=5))).subtyping
    known = study_biology(subtyping, BiologySettings(gene_sets="none")).known
    assert sorted(known.hypergeometric_p.argmin(axis=1)) == [0, 1, 2, 3, 4]
    assert known.fdr.min(axis=1).max() < 0.01
