from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from benchmarks import simulate
from subtypist import api
from subtypist.characterize.column_kinds import BOOKKEEPING, OUTCOME, RESPONSE, set_aside
from subtypist.characterize.variables import variables
from tests.real_data import COHORTS, FORMATS, needs_real_data

NAMES = {
    OUTCOME: "overall_event (death from any cause)|e.dmfs|_OS_IND|DAYS_LAST_FOLLOWUP|vital_cause"
    "|death_days_to|NEW_TUMOR_EVENT_AFTER_INITIAL_TREATMENT|Relapse|year_of_death.demographic"
    "|PERSON_NEOPLASM_CANCER_STATUS|lost_follow_up|Cause of death|fustat|survtime"
    "|days_to_metastasis",
    RESPONSE: "response|pathologic_response_pcr_rd|pCR|Best RECIST|treatment_outcome_first_course",
    BOOKKEEPING: "last_update_date|day_of_dcc_upload|FORM_COMPLETION_DATE|Unnamed: 0|sample_type_id"
    "|IN_PANCANPATHWAYS_FREEZE|characteristics_ch1.5|vial_number|contact_city|data_row_count",
    None: "age|overall_stage|er_status|Recurrence score|survivin|5-FU|her2_pcr|prior_relapse|batch"
    "|metastasis|RCB_prediction|days_to_birth|treatment protocol|performance status|ICD_10|label"
    "|year_of_diagnosis|progesterone_receptor|eye contact|tumor_status|smoking_years|source_file",
}


def cohort_with(columns):
    survival = simulate.survival(np.random.default_rng(0), 60)
    return simulate.as_cohort(np.ones((60, 2)), survival, **columns(survival))


@pytest.mark.parametrize("kind", NAMES)
def test_a_name_tells_the_kind_of_column(kind):
    names = NAMES[kind].split("|")
    found = set_aside(cohort_with(lambda _: dict.fromkeys(names, ["a", "b", "c"] * 20)))
    assert {name: found.get(name) for name in names} == dict.fromkeys(names, kind)


def test_values_tell_it_where_the_name_does_not():
    cohort = cohort_with(
        lambda survival: {
            "verstorben": np.where(survival.event, "ja", "nein"),
            "code": survival.event * (1 + np.arange(60) % 2),
            "Tage": (survival.time * 30.4).round(),
            "state": ["Alive", "Dead"] * 30,
            "tumor_status": ["WITH TUMOR", "TUMOR FREE"] * 30,
            "entered": ["2012-01-25", "2011-05-30"] * 30,
            "sex": ["f", "m"] * 30,
        }
    )
    assert list(variables(cohort)) == ["sex"]


def test_metastasis_is_an_outcome_where_it_has_a_time():
    columns = {"metastasis": [0, 1] * 30, "metastasis_months": np.arange(60)}
    assert set_aside(cohort_with(lambda _: columns)) == dict.fromkeys(columns, OUTCOME)


@needs_real_data
def test_geos_own_table_offers_only_what_describes_the_patients():
    expression = COHORTS / "colorectal_GSE17536" / "expression.tsv.gz"
    samples = pd.read_csv(expression, sep="\t", index_col=0, nrows=20)
    cohort = api.cohort(samples, pd.read_csv(FORMATS / "r_output" / "GSE17536_full_pdata.csv"))
    assert list(variables(cohort)) == ["age", "gender", "ethnicity", "ajcc_stage", "grade"]


@needs_real_data
def test_the_real_cohorts_lose_their_outcomes_and_nothing_else():
    outcomes = {"time", "event", "response", "vital_cause", "sample"}
    outcomes |= {
        f"{each}_{part}" for each in ("os", "dfs", "dss", "pfi") for part in ("time", "event")
    }
    for path in COHORTS.parent.glob("*/*/clinical.tsv"):
        table = pd.read_csv(path, sep="\t", dtype=str).fillna("")
        cohort = replace(simulate.as_cohort(np.ones((len(table), 2))), clinical=table)
        assert set_aside(cohort).keys() == outcomes & set(table), path
