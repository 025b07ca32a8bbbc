"""Several rows of one patient, and rows that are no patient's."""

import numpy as np
import pytest

from subtypist.readers import inspect_file
from subtypist.readers.clinical.columns import Clinical
from subtypist.readers.clinical.join import join_files
from subtypist.readers.clinical.sheet import Sheet
from subtypist.settings import ReadSettings
from tests.readers.small_files import EXPRESSION, expression_of, left_out
from tests.readers.told import told

DAYS = 365.25 / 12


def test_the_death_or_the_latest_visit_counts(files):
    visits = "id,time,event,sex\nA1,9,1,f\nA1,3,0,\nB2,20,0,m\nB2,4,0,m\nC3,5,1,f\nC3,5.0,1,f\n"
    cohort = files.load(clinical=visits)
    assert cohort.survival.time.tolist() == [9, 20, 5]
    assert cohort.clinical.to_numpy().tolist()[:2] == [["9", "1", "f"], ["20", "0", "m"]]
    assert list(told(cohort)) == ["rows made one"]


def test_the_first_relapse_counts(files):
    visits = "id,rfs_months,relapse\nA1,20,1\nA1,8,1\nA1,30,0\nB2,4,0\n"
    survival = files.load(clinical=visits).survival
    assert (survival.time[0], survival.event[0]) == (8, True)


@pytest.mark.parametrize(
    "rows",
    ["Dead,300,\nA1,Dead,900,", "Dead,300,\nA1,Alive,,340", "Alive,300,200", "Dead,300,900"],
)
def test_a_contradiction_is_listed_and_left_out_of_survival(files, rows):
    header = "id,vital_status,days_to_death,days_to_last_followup"
    cohort = files.load(clinical=f"{header}\nA1,{rows}\nB2,Alive,,50\nC3,Dead,70,75\n")
    assert left_out(cohort) == {"contradictory survival": ("A1",)}
    assert cohort.survival.known.tolist() == [False, True, True]
    assert told(cohort)["contradictory survival"]["samples"] == ("A1",)


def test_many_contradictions_are_refused(files):
    rows = "".join(f"{name},{time},1\n" for name in ("A1", "B2", "C3") for time in (5, 9))
    assert files.refusal(EXPRESSION, "id,time,event\n" + rows).setting == "time_column"


@pytest.mark.parametrize(
    "spelling", ["{table}.{name}", "{name}", "{name}.{table}", "{table}.0.{name}"]
)
def test_follow_up_comes_from_any_of_gdcs_files(files, spelling):
    status, death, last, visit = (
        spelling.format(table=table, name=name)
        for table, name in (
            ("demographic", "vital_status"),
            ("demographic", "days_to_death"),
            ("diagnoses", "days_to_last_follow_up"),
            ("follow_ups", "days_to_follow_up"),
        )
    )
    cases = f"id,{status},{death},{last}\nA1,Dead,100,'--\nB2,Alive,'--,'--\nC3,Alive,'--,700\n"
    visits = f"id,{visit}\nA1,50\nB2,400\nB2,30\nC3,600\n"
    assert files.refusal(EXPRESSION, cases.replace("700", "")).setting == "follow_up_column"
    survival = files.load(clinical=[cases, visits]).survival
    np.testing.assert_allclose(survival.time * DAYS, [100, 400, 700])


@pytest.mark.parametrize(
    ("column", "primary", "other"),
    [("diagnosis_is_primary_disease", "true", "false"), ("Tumour type", "Primary", "Recurrence")],
)
def test_the_primary_diagnosis_gives_the_stage(files, column, primary, other):
    rows = f"A1,{other},IV\nA1,{primary},II\nB2,{primary},\nB2,{other},I\nC3,{other},III\n"
    cohort = files.load(clinical=f"id,{column},stage\n{rows}")
    assert cohort.clinical["stage"].tolist() == ["II", "", "III"]


def test_values_that_disagree_become_missing_and_are_listed(files):
    both = [
        "id,grade,form_id\nA1,1,x\nB2,2,y\nC3,unknown,z\n",
        "id,Grade,form_id\nA1,3,u\nC3,1,v\n",
    ]
    cohort = files.load(clinical=both)
    assert cohort.clinical["grade"].tolist() == ["", "2", "1"]
    assert told(cohort) == {"values disagree": {"columns": ("grade",), "samples": ("A1",)}}


def test_a_geo_key_with_two_values_is_missing_and_listed(files):
    clinical = "id,characteristics_ch1,characteristics_ch1.1\nA1,arm: x,arm: y\nB2,arm: x,arm: x\n"
    cohort = files.load(clinical=clinical)
    assert cohort.clinical.to_dict("list") == {"arm": ["", "x", ""]}
    assert told(cohort)["values disagree"]["columns"] == ("arm",)


@pytest.mark.parametrize(
    "foot",
    [
        "Mean,12.3,0.67\nSD,4,0.5\nn = 3,,\n",
        "Median (range),12 (5-20),\n",
        ",12.3,0.67\n",
        "Abbreviations: OS, overall survival, in all, of them\n",
        "\nKey\nOS,overall survival\n",
        "† One patient withdrew.,,\nData were locked in May 2020,,\n",
    ],
)
def test_notes_and_summaries_are_not_patients(files, foot):
    path = files.write("a.csv", "sample,time,event\nA1,5,1\nB2,12,0\nC3,20,1\nD4,,\n" + foot)
    found = inspect_file(path)
    assert (found["samples"], found["event_counts"]) == (4, {"1": 2, "0": 1})


def test_patients_with_names_like_summaries_stay(files):
    cohort = files.load(expression_of("Ann", "SD", "Max"), "id,age\nAnn,50\nSD,60\n\nMax,70\n")
    assert cohort.clinical["age"].tolist() == ["50", "60", "70"]


def test_a_footnote_can_give_the_legend_and_the_unit(files):
    text = "id,time*,status**\nA1,1,0\nB2,2,1\n* In years\n** 0 = dead, 1 = alive\n"
    survival = files.load(clinical=text).survival
    assert (survival.time[0], survival.event[0]) == (12, True)


def test_sample_names_show_how_numbered_classes_are_meant(files):
    classes = files.write("a.cls", "3 2 1\n# mut wt\n1 0 1\n")
    cohort = files.load(expression_of("wt_1", "mut_1", "wt_2"), classes)
    assert (cohort.clinical["class"].tolist(), cohort.notices) == (["wt", "mut", "wt"], ())
    cohort = files.load(clinical=classes)
    assert cohort.clinical["class"].tolist() == ["mut", "wt", "mut"]
    assert told(cohort)["classes in order of use"]["counts"] == ("mut 2", "wt 1")


def test_a_filter_passes_over_empty_columns(files):
    clinical = "id,figo_stage,ajcc_stage\nA1,'--,Stage I\nB2,'--,Stage II\n"
    assert files.load(clinical=clinical, filter="stage=2").samples == ("B2",)


def test_a_row_of_dashes_for_units_is_no_patient(files):
    path = files.write("a.csv", "sample,sex,time,event\n,,-,-\nA1,f,5,1\nB2,m,12,0\n")
    assert inspect_file(path)["samples"] == 2


def test_the_row_of_the_death_gives_its_cause(files):
    visits = "id,time,status\nA1,3,AWD\nA1,9,DOD\nB2,4,NED\nB2,8,DOC\nC3,5,NED\n"
    causes = files.load(clinical=visits).survival.causes
    assert (causes.names, causes.codes.tolist()) == (("DOD", "DOC"), [0, 1, -1])


def test_a_ready_made_sheet_is_joined_beside_a_file(files):
    clinical = Clinical(["A1", "B2"], ReadSettings())
    sheet = Sheet("frame", {"id": ["B2", "A1"], "age": ["60", "50"]})
    join_files(clinical, (sheet, files.write("a.csv", "id,sex\nA1,f\nB2,m\n")))
    assert clinical.columns == {"age": ["50", "60"], "sex": ["f", "m"]}
