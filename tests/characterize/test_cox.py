"""Reference numbers are from R's survival 3.5.3: coxph, anova, concordance, cox.zph, survdiff."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from benchmarks import simulate
from subtypist import pipeline
from subtypist.errors import InputError
from subtypist.export import tables
from subtypist.narrative import warnings
from subtypist.narrative.survival import added_value, survival_headline
from subtypist.pipeline.survival import study_survival
from subtypist.settings import DiscoverSettings, Settings, SurvivalSettings
from subtypist.settings.explain import Covariate
from tests.characterize.reference_data import noise, patients
from tests.helpers import values_of

SURVIVAL, SUBTYPE, AGE, STAGE = patients()
UNTIED = replace(SURVIVAL, time=SURVIVAL.time + noise(120, 8) / 2)


def subtyping(survival=SURVIVAL, **extra):
    columns = {
        "label": np.array(["A", "B", "C"])[SUBTYPE],
        "age": ["" if np.isnan(age) else age for age in AGE],
        "stage": np.array(["I", "II", "III", "IV"])[STAGE],
    }
    cohort = simulate.as_cohort(noise(2400, 9).reshape(120, 20) + 8, survival, **columns | extra)
    other = replace(survival, event=~survival.event, endpoint="Relapse")
    cohort = replace(cohort, endpoints=(survival, other))
    return pipeline.begin(cohort, Settings(discover=DiscoverSettings(labels="label"))).subtyping


def study(*covariates, given=None, **choices):
    settings = SurvivalSettings(covariates=tuple(map(Covariate.parse, covariates)), **choices)
    return study_survival(given or subtyping(), settings, strict=True)


def numbers(*effects):
    return np.array([[*term.ratio.estimate, term.ratio.p] for e in effects for term in e.terms])


def test_the_multivariable_model_equals_coxph():
    model = study("age", "stage", reference="A").regression
    factors = *model.covariates, model.subtype
    in_r = [
        [1.02970948252, 1.01035245999, 1.0494373601, 0.0024974195169],
        [0.84690812237, 0.46384266724, 1.5463289999, 0.5885461613498],
        [0.59802753530, 0.30792511711, 1.1614412502, 0.1290009528019],
        [1.31366540598, 0.73882363399, 2.3357628525, 0.3528312241207],
        [1.55241712865, 0.86074170601, 2.7999095716, 0.1438488495951],
        [2.14390112994, 1.27431638625, 3.6068845261, 0.0040625403856],
    ]
    assert numbers(*(each.adjusted for each in factors)) == approx(np.array(in_r), rel=1e-6)
    assert (model.patients, model.events, model.lost) == (112, 86, 8)
    added = [model.added_p, model.concordance_without, model.concordance]
    assert added == approx([0.014084624848, 0.634150943396, 0.654339622642], rel=1e-6)
    drift = [*(each.adjusted.hazards_p for each in factors), model.hazards_p]
    assert drift == approx([0.71550040057, 0.85689538457, 0.68464543162, 0.95922516937], rel=1e-6)


def test_cut_points_and_reference_levels_equal_coxph():
    age, stage = study("age@65", "stage=IV").regression.covariates
    in_r = [
        [1.6353667171, 1.0633317637, 2.5151362828, 0.025119361881],
        [0.61523915016, 0.36088600898, 1.0488608659, 0.074311537722],
        [0.63653115367, 0.36009677834, 1.1251750472, 0.120139949138],
        [0.43549479477, 0.22907842795, 0.8279073589, 0.011208142514],
    ]
    assert numbers(age.alone, stage.alone) == approx(np.array(in_r), rel=1e-6)
    (pooled,) = study("stage@III").regression.covariates
    assert [pooled.reference, *(term.level for term in pooled.alone.terms)] == ["I, II", "III, IV"]


def test_one_subtype_against_the_rest_with_a_cut_off_equals_coxph():
    found = study(against_rest="C", cut_off_months=24)
    in_r = [1.9362701951, 1.2069848692, 3.1062048615, 0.0061421684597]
    assert numbers(found.regression.subtype.alone)[0] == approx(in_r, rel=1e-6)
    assert tables.of_prognosis(subtyping(), found)["Cox"]["comparison"][0] == "C vs the rest"


def test_log_rank_contrasts_equal_survdiff():
    found = study()
    raw, holm = zip(*((each.logrank_p, each.holm_p) for each in found.pairwise), strict=True)
    assert raw == approx((0.4202040081994, 0.0030807425193, 0.0393689054798), rel=1e-6)
    assert holm == approx((0.4202040081994, 0.0092422275578, 0.0787378109595), rel=1e-6)
    rest = [each.logrank_p for each in found.against_rest]
    assert rest == approx([0.0238059279680, 0.5203330513294, 0.0019443619139], rel=1e-6)


def test_another_endpoint_is_used_throughout():
    found = study(outcome="relapse")
    assert found.survival.endpoint == "Relapse"
    assert found.regression.events == 120 - SURVIVAL.events


@pytest.mark.parametrize(
    ("column", "term", "reason"),
    [
        (np.where(~SURVIVAL.event & (STAGE == 0), "y", "n"), "x y", "no events"),
        (np.where(SUBTYPE == 2, "y", "n"), "subtype C", "it is constant or repeats"),
        (np.where(SURVIVAL.time < 5, "y", "n"), "x y", "it separates"),
        (-UNTIED.time, "x", "it separates"),
    ],
)
def test_a_term_that_cannot_be_estimated_is_named(column, term, reason):
    given = subtyping(UNTIED, x=column)
    found = study("x", given=given, reference="A")
    named = values_of(warnings.of_prognosis(found, given.subtypes), "not estimable")
    assert {each["term"]: each["reason"] for each in named}[term].startswith(reason)


def test_a_level_without_events_leaves_the_other_estimates_as_without_its_patients():
    spared = ~SURVIVAL.event & (STAGE == 0)
    with_level = study("x", given=subtyping(x=np.where(spared, "y", "n")), reference="A")
    absent = subtyping(replace(SURVIVAL, time=np.where(spared, np.nan, SURVIVAL.time)))
    without = study(given=absent, reference="A").regression.subtype.alone
    assert numbers(with_level.regression.subtype.adjusted) == approx(numbers(without), rel=1e-6)


def test_a_cohort_without_events_gives_no_estimates():
    found = study("age", given=subtyping(replace(SURVIVAL, event=np.zeros(120, bool))))
    assert np.isnan(numbers(*(each.adjusted for each in found.regression.factors))).all()


@pytest.mark.parametrize("covariate", ["weight", "age@200", "age@old", "stage=V", "stage@I"])
def test_an_impossible_covariate_is_refused_or_else_skipped_with_a_warning(covariate):
    with pytest.raises(InputError, match="Choose from") as refusal:
        study(covariate)
    assert refusal.value.setting == "covariates"
    lenient = study_survival(
        subtyping(), SurvivalSettings(covariates=(Covariate.parse(covariate),))
    )
    assert [notice.kind for notice in lenient.notices] == ["choice not used"]


def test_statistics_of_groups_chosen_by_survival_are_labelled_optimistic():
    tuned = replace(subtyping(), adjusted_p=0.3)
    found = study("age", given=tuned, cut_off_months=24)
    assert all(
        set(t["caution"]) == {"optimistic"} for t in tables.of_prognosis(tuned, found).values()
    )
    assert "optimistic" in added_value(tuned, found)
    assert "optimistic" in survival_headline(tuned, found)
