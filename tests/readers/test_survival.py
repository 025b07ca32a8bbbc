import numpy as np
import pytest

from tests.readers.small_files import EXPRESSION, expression_of, left_out, text_of
from tests.readers.told import told

DAYS = 365.25 / 12


def table(**columns):
    cells = [[name, *text.split(",")] for name, text in {"id": "A1,B2,C3", **columns}.items()]
    return text_of(zip(*cells, strict=True))


@pytest.mark.parametrize(
    "events",
    [
        "1,0,1",
        "1.0,0.0,1",
        "2,1,2",
        "Dead,Alive,DEAD",
        "recurrence,no recurrence,recurrence",
        "1:DECEASED,0:LIVING,1:DECEASED",
        "1:DEAD WITH TUMOR,0:ALIVE OR DEAD TUMOR FREE,1:DEAD WITH TUMOR",
        "TRUE,FALSE,TRUE",
        "yes,no,yes",
    ],
)
def test_usual_event_codes_are_recognised_and_shown(files, events):
    cohort = files.load(clinical=table(time="1,2,3", event=events))
    assert cohort.survival.event.tolist() == [True, False, True]
    assert cohort.detected["event_value"] == events.split(",")[0]


@pytest.mark.parametrize(
    "column", [{"event": "a,b,a"}, {"event": "1,0,2"}, {"censored": "1,0,1"}, {"alive": "1,0,1"}]
)
def test_doubtful_event_codes_are_a_question(files, column):
    clinical = table(time="1,2,3", **column)
    assert files.refusal(EXPRESSION, clinical).setting == "event_value"
    cohort = files.load(clinical=clinical, event_value="0,b")
    assert cohort.survival.event.tolist() == [False, True, False]


@pytest.mark.parametrize(
    ("name", "times"),
    [
        ("time", "0,12,48"),
        ("OS (years)", "0,1,4"),
        ("survival_days", "0,365.25,1461"),
        ("OS.time", "0,365.25,1461"),
        ("os_time", "0,12,48"),
    ],
)
def test_times_become_months(files, name, times):
    cohort = files.load(clinical=table(**{name: times}, status="1,0,1"))
    np.testing.assert_allclose(cohort.survival.time, [0, 12, 48])


def test_times_that_could_be_years_or_months_are_a_question(files):
    clinical = table(os_time="1,2,9", os_event="1,0,1")
    assert files.refusal(EXPRESSION, clinical).setting == "time_unit"
    assert files.load(clinical=clinical, time_unit="years").survival.time.tolist() == [12, 24, 108]


def test_units_and_codes_come_from_the_whole_file(files):
    cohort = files.load(clinical="id,OS.time,status\nA1,100,1\nother,3000,2\n")
    assert (cohort.survival.time[0], cohort.survival.event[0]) == (100 / DAYS, False)


def test_a_row_of_units_is_heeded(files):
    cohort = files.load(clinical="id,time,event\n,years,\nA1,2,1\nB2,3,0\n")
    assert cohort.survival.time[:2].tolist() == [24, 36]


def test_files_in_different_units_are_refused(files):
    both = ["id,time,event\nA1,20,1\n", "ID,Time,Event\nB2,2000,1\n"]
    assert files.refusal(EXPRESSION, both).setting == "time_unit"


def test_a_time_that_could_have_either_decimal_mark_is_a_question(files):
    clinical = "id;os_days;os\nA1;1.461;1\nB2;365;0\n"
    assert files.refusal(EXPRESSION, clinical).setting == "decimal"
    assert files.load(clinical=clinical, decimal="comma").survival.time[0] == 48


def test_patients_without_usable_survival_stay_and_are_listed(files):
    cohort = files.load(clinical=table(time="-3,NA,5", event="0,1,"))
    assert len(cohort.samples) == 3
    assert cohort.survival is None
    assert left_out(cohort) == {
        "negative follow-up time": ("A1",),
        "no follow-up time": ("B2",),
        "no event status": ("C3",),
    }


def test_a_dead_patient_with_no_time_of_death_is_given_none(files):
    clinical = table(
        vital_status="Dead,Alive,Dead",
        year_of_death="2004,,2009",
        days_to_death="1461,,",
        days_to_last_follow_up="10,365.25,20",
    )
    cohort = files.load(clinical=clinical)
    np.testing.assert_allclose(cohort.survival.time, [48, 12, np.nan])
    assert left_out(cohort) == {"no follow-up time": ("C3",)}


def test_a_time_that_only_the_dead_have_is_a_question(files):
    clinical = table(months_to_death="7,,", dead="1,0,0", visit=",20,30")
    assert files.refusal(EXPRESSION, clinical).setting == "follow_up_column"
    cohort = files.load(clinical=clinical, follow_up_column="visit")
    assert cohort.survival.time.tolist() == [7, 20, 30]


def test_an_endpoint_can_be_chosen_among_several(files):
    clinical = table(DFS_MONTHS="1,2,3", DFS_STATUS="1,1,0", OS_MONTHS="4,5,6", OS_STATUS="0,1,0")
    titles = [each.endpoint for each in files.load(clinical=clinical).endpoints]
    assert titles == ["Overall survival", "Disease-free survival"]
    for choice in ({"endpoint": "dfs"}, {"endpoint": titles[1]}, {"time_column": "dfs_months"}):
        survival = files.load(clinical=clinical, **choice).survival
        assert (survival.time.tolist(), survival.events) == ([1, 2, 3], 2)
    assert files.load(clinical=clinical, endpoint="none").survival is None
    assert files.refusal(EXPRESSION, clinical, endpoint="PFS").setting == "endpoint"


def test_two_time_columns_are_a_question_only_if_they_differ(files):
    same = table(os_months="12,24,48", os_years="1,2,4", os="1,0,1")
    assert files.load(clinical=same).survival.time.tolist() == [12, 24, 48]
    assert files.refusal(EXPRESSION, same.replace("48", "30")).setting == "time_column"


def test_unrecognised_columns_are_pointed_out_and_can_be_named(files):
    clinical = table(time="1,2,3", verstorben="ja,nein,ja")
    assert "survival not recognised" in told(files.load(clinical=clinical))
    cohort = files.load(clinical=clinical, event_column="verstorben", event_value="ja")
    assert cohort.survival.events == 2


def test_text_in_a_time_column_names_the_patient(files):
    error = files.refusal(EXPRESSION, table(time="1,>60,3", event="1,0,1"))
    assert 'people.txt, column "time", sample B2' in str(error)


@pytest.mark.parametrize("end", ["2020-02-14", "14/02/2020", "2/14/20", "14-Feb-2020", "14.2.2020"])
def test_time_is_counted_between_two_dates(files, end):
    clinical = table(surgery="2020-01-01,2020-01-01,", seen=f"{end},,{end}", dead="1,0,1")
    dates = {"start_date_column": "surgery", "end_date_column": "seen", "event_column": "dead"}
    time = files.load(clinical=clinical, **dates).survival.time
    np.testing.assert_allclose(time, [44 / DAYS, np.nan, np.nan])


def test_dates_that_read_either_way_are_a_question(files):
    clinical = table(a="01/01/2020,01/01/2020,", died="01/02/2020,,", seen=",03/01/2020,")
    dates = {"start_date_column": "a", "end_date_column": "died", "follow_up_column": "seen"}
    assert files.refusal(EXPRESSION, clinical, **dates).setting == "date_order"
    survival = files.load(clinical=clinical, date_order="day-first", **dates).survival
    np.testing.assert_allclose(survival.time[:2] * DAYS, [31, 2])
    assert survival.event.tolist() == [True, False, False]


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("2020-01-01T20:30:00", "2020-02-14T08:00:00"),
        ("2020-01-01T23:30:00-05:00", "2020-02-14T00:10:00Z"),
        ("20200101", "February 14 2020"),
        ("01.01.60", "14.02.1960"),
    ],
)
def test_timestamps_and_short_years_give_the_day_as_written(files, start, end):
    clinical = table(surgery=f"{start},,", seen=f"{end},,", dead="1,,")
    dates = {"start_date_column": "surgery", "end_date_column": "seen", "event_column": "dead"}
    assert files.load(clinical=clinical, **dates).survival.time[0] == pytest.approx(44 / DAYS)


@pytest.mark.parametrize("end", ["2020", "March 2020", "02/14/2020", "31/02/2020", "43875"])
def test_part_of_a_date_or_one_in_the_other_order_is_refused(files, end):
    clinical = table(a="2020-01-01,,", b=f"{end},,", dead="1,,")
    dates = {"start_date_column": "a", "end_date_column": "b", "date_order": "day-first"}
    assert f'"{end}" is not a date' in str(files.refusal(EXPRESSION, clinical, **dates))


def study(name, times, events=None):
    ids = [f"P{number}" for number in range(len(times))]
    rows = zip(ids, times, events or [1] * len(times), strict=True)
    return expression_of(*ids), text_of([["id", name, "os_event"], *rows])


@pytest.mark.parametrize("odd", [[999], [9999], [-99], [658], [999, 999, 999]])
def test_an_odd_value_is_queried_and_does_not_decide_the_unit(files, odd):
    cohort = files.load(*study("os_time", [*odd, 5, 12, 30, 44, 61, 80]))
    assert cohort.survival.time[-1] == 80
    assert len(left_out(cohort)["impossible follow-up time"]) == len(odd)
    assert told(cohort)["times not used"]["times"][0] == f"P0 ({odd[0]})"


def test_999_among_days_is_a_time(files):
    cohort = files.load(*study("os_time", [999, 50, 400, 870, 1500, 2100]))
    assert (cohort.survival.time[0], cohort.notices) == (999 / DAYS, ())


@pytest.mark.parametrize(
    ("name", "times"),
    [
        ("os_time", [10, 50, 120, 200, 650]),
        ("os_time", [1, 3, 5, 9, 12, 45]),
        ("os_months", [100, 700, 900, 1500, 2000]),
    ],
)
def test_a_unit_that_rests_on_one_value_or_cannot_be_true_is_a_question(files, name, times):
    assert files.refusal(*study(name, times)).setting == "time_unit"


@pytest.mark.parametrize(
    ("name", "months"),
    [("OS (y)", 24), ("OS (d)", 2 / DAYS), ("OS mths", 2), ("OS_m", 2), ("5-year OS (months)", 2)],
)
def test_short_units_are_read_and_a_horizon_is_no_unit(files, name, months):
    assert files.load(*study(name, [2, 3])).survival.time[0] == months


@pytest.mark.parametrize(("untimed", "setting"), [(0, "follow_up_column"), (1, "time_column")])
def test_times_missing_mainly_on_one_side_are_refused(files, untimed, setting):
    events = [untimed] * 5 + [1 - untimed] * 3
    assert files.refusal(*study("time", ["", "", "", 4, 5, 6, 7, 8], events)).setting == setting
    assert files.load(*study("time", ["", "", "", 4, 5, "", "", 8], events)).survival.known.any()
