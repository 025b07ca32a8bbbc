"""Which value means the event, and which columns make an endpoint."""

import pytest

from tests.readers.small_files import expression_of, left_out, text_of
from tests.readers.told import told

IDS = [f"P{number}" for number in range(1, 7)]
SIX = expression_of(*IDS)
TIMES = "5,10,20,40,50,60"
FIRST_TWO = [True, True, False, False, False, False]


def table(columns):
    cells = [[name, *text.split(",")] for name, text in columns.items()]
    return text_of(zip(["id", *IDS], *cells, strict=True))


def two_events(event, other):
    return ",".join([event] * 2 + [other] * 4)


@pytest.mark.parametrize(
    ("name", "event", "other"),
    [
        ("Relapse-free status", "no", "yes"),
        ("Recurrence free (Y/N)", "N", "Y"),
        ("relapse_free", "FALSE", "TRUE"),
        ("No relapse", "no", "yes"),
        ("Relapse-free survival event", "yes", "no"),
        ("Relapse-free survival status", "1", "0"),
        ("RFS status", "Recurrence", "No evidence of disease"),
        ("RFS status", "1:Recurred", "0:Not Recurred"),
        ("RFS status", "relapsed", "relapse-free"),
        ("RFS status", "alive with recurrence", "alive without recurrence"),
        ("RFS status", "progressed", "not progressed"),
        ("RFS status", "event", "event-free"),
        ("RFS status", "AWD", "NED"),
        ("Recurrence", "present", "absent"),
        ("Recurrence", "local", "no"),
        ("RFS censored", "no", "yes"),
        ("RFS CNSR", "0", "2"),
        ("relapse (0=yes, 1=no)", "0", "1"),
        ("relapse (1=yes, 2=no)", "1", "2"),
        ("relapse..0.yes..1.no.", "0", "1"),
        ("relapse yes=0 no=1", "0", "1"),
        ("relapse (no=1)", "0", "1"),
        ("RFS [1 = censored]", "0", "1"),
        ("RFS status 1: relapse, 2: none", "1", "2"),
        ("RFS event (0 relapse; 1 no relapse; 9 unknown)", "0", "1"),
        ("Relapse-free (1=yes, 0=no)", "0", "1"),
        ("Relapse-free status (1=relapse)", "1", "0"),
        ("Relapse: no relapse=1, relapse=2", "2", "1"),
        ("relapse Yes/No (1/2)", "1", "2"),
    ],
)
def test_name_and_values_together_give_the_relapse(files, name, event, other):
    columns = {"OS months": TIMES, "death": "0,1,0,1,0,1", "RFS months": TIMES}
    clinical = table(columns | {name: two_events(event, other)})
    assert files.load(SIX, clinical).endpoints[1].event.tolist() == FIRST_TWO
    named = files.load(SIX, clinical, event_column=name).survival
    assert (named.endpoint, named.event.tolist()) == ("Relapse-free survival", FIRST_TWO)


@pytest.mark.parametrize(
    ("name", "event", "other"),
    [
        ("Alive", "no", "yes"),
        ("Alive at last follow-up", "N", "Y"),
        ("death (1)", "1", "0"),
        ("alive (1)", "0", "1"),
        ("status 0=dead;1=alive", "0", "1"),
        ("Dead(0)/Alive(1)", "0", "1"),
        ("Alive/Dead (1/2)", "2", "1"),
        ("Status (D=dead, A=alive)", "D", "A"),
        ("Status (1=NED, 2=AWD, 3=DOD)", "3", "2"),
        ("OS event (death=1)", "1", "0"),
        ("PUF_VITAL_STATUS", "0", "1"),
        ("Vital status recode (study cutoff used)", "Dead", "Alive"),
        ("Condition when seen", "DOD", "alive with recurrence"),
        ("status", "Dead with no evidence of disease", "Lost to follow-up"),
        ("status", "non-survivor", "survivor"),
        ("5-year OS event", "1", "0"),
    ],
)
def test_name_and_values_together_give_the_death(files, name, event, other):
    clinical = table({"Survival months": TIMES, name: two_events(event, other)})
    assert files.load(SIX, clinical).survival.event.tolist() == FIRST_TWO


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("vital status", "0,1"),
        ("death", "1,2"),
        ("OS", "1,2"),
        ("status (dead/alive)", "0,1"),
        ("OS", "yes,no"),
        ("5-year OS", "0,1"),
        ("Overall survival", "0,1"),
        ("disease-free status", "0,1"),
        ("Relapse-free survival status", "yes,no"),
        ("status (0=tot, 1=lebt)", "0,1"),
        ("status (1=dead, 2=alive)", "0,1"),
        ("OS status", "recurrence,no recurrence"),
        ("OS status", "dead of disease,alive or dead of other cause"),
        ("status", "dead of disease,not dead of disease"),
    ],
)
def test_codes_that_could_mean_either_are_a_question(files, name, values):
    clinical = table({"months": TIMES, name: two_events(*values.split(","))})
    assert files.refusal(SIX, clinical).setting == "event_value"


@pytest.mark.parametrize(
    "witness", [{"Date of death": "2019-01-02,2019-05-06,,,,"}, {"Cause of death": "a,b,,,,"}]
)
@pytest.mark.parametrize(
    ("name", "codes"), [("vital status", "0,1"), ("status", "1,2"), ("OS", "0,1"), ("death", "1,2")]
)
def test_another_column_settles_the_code(files, witness, name, codes):
    cohort = files.load(
        SIX, table({"months": TIMES, name: two_events(*codes.split(","))} | witness)
    )
    assert cohort.survival.event.tolist() == FIRST_TWO
    assert told(cohort)["event shown by another column"]["witness"] in witness


def test_a_time_shorter_than_the_follow_up_shows_the_relapse(files):
    columns = {"OS months": TIMES, "DFS months": "2,3,20,40,50,60"}
    clinical = table(columns | {"disease-free status": two_events("0", "1")})
    assert files.load(SIX, clinical).survival.event.tolist() == FIRST_TWO


def test_a_clear_column_that_another_contradicts_is_a_question(files):
    columns = {"time": TIMES, "event": two_events("0", "1"), "vital": two_events("Dead", "Alive")}
    error = files.refusal(SIX, table(columns))
    assert (error.setting, '"vital"' in str(error)) == ("event_value", True)
    assert files.load(SIX, table(columns), event_value="1").survival.events == 4


def test_a_code_for_not_known_is_no_status(files):
    cohort = files.load(SIX, table({"time": TIMES, "event": "1,1,0,9,0,0"}))
    assert left_out(cohort) == {"no event status": ("P4",)}


@pytest.mark.parametrize(
    ("endpoint", "events"), [("OS", [1, 1, 0, 0]), ("DSS", [1, 0, 0, 0]), ("DFS", [1, 1, 1, 0])]
)
def test_the_event_fits_the_endpoint(files, endpoint, events):
    clinical = table({"t": TIMES, "state": "DOD,DOC,AWD,NED,NED,NED"})
    cohort = files.load(SIX, clinical, endpoint=endpoint, time_column="t", event_column="state")
    assert cohort.survival.event[:4].tolist() == events


@pytest.mark.parametrize(
    "cause",
    [
        {"VITAL_STATUS": "Died of Disease,Died of Other Causes,Died of Disease" + ",Living" * 3},
        {
            "SEER cause-specific death classification": "Dead (attributable to this cancer dx),"
            "Alive or dead of other cause,Dead (attributable to this cancer dx),N/A not first tumor"
            + ",Alive or dead of other cause"
            * 2
        },
    ],
)
def test_a_cause_of_death_gives_disease_specific_survival(files, cause):
    clinical = table({"OS_MONTHS": TIMES, "OS_STATUS": "1,1,1,0,0,0"} | cause)
    assert [each.events for each in files.load(SIX, clinical).endpoints] == [3, 2]


def test_a_trial_table_gives_an_endpoint_for_each_parameter(files):
    rows = [["STUDYID", "USUBJID", "ARM", "PARAMCD", "PARAM", "AVAL", "AVALU", "CNSR"]]
    for name, censored in zip(IDS, "001122", strict=True):
        rows.append(["X", name, "A", "TTDEATH", "Time to death", 90, "DAYS", censored])
        rows.append(["X", name, "A", "PFS", "Progression-free survival", 2, "MONTHS", 0])
    overall, free = files.load(SIX, text_of(rows)).endpoints
    assert (overall.event.tolist(), free.events) == (FIRST_TWO, 6)
    assert (overall.time[0], free.time[0]) == (pytest.approx(2.957, abs=0.001), 2)


@pytest.mark.parametrize(
    ("time", "event", "title"),
    [
        ("PFS (M)", "Recurrence", "Progression-free survival"),
        ("Relapse Free Status (Months)", "relapse", "Relapse-free survival"),
        ("DFS_mths", "relapse", "Disease-free survival"),
        ("time to mets or relapse", "mets or relapse within 5 years", "Relapse-free survival"),
    ],
)
def test_a_relapse_pairs_with_the_time_that_lacks_an_event(files, time, event, title):
    survival = files.load(SIX, table({time: TIMES, event: two_events("1", "0")})).survival
    assert (survival.endpoint, survival.time[-1], survival.events) == (title, 60, 2)


def test_likely_columns_are_shown_where_no_endpoint_is_found(files):
    clinical = table({"Monate": TIMES, "verstorben": two_events("1", "0"), "age": TIMES})
    notice = told(files.load(SIX, clinical))["survival not recognised"]
    assert notice["columns"] == ("Monate", "verstorben")
    error = files.refusal(SIX, clinical, endpoint="OS")
    assert "The time may be in: Monate. The event may be in: verstorben." in str(error)


@pytest.mark.parametrize(
    "keys",
    [
        ("Details: os months", "Details: status (0: dead, 1: alive)"),
        ("OS: months", "OS: event (0=yes; 1=no)"),
    ],
)
def test_geo_keys_may_be_nested_and_hold_a_legend(files, keys):
    pairs = zip(keys, (TIMES, two_events("0", "1")), strict=True)
    columns = [
        [f"characteristics_ch1.{number}", *(f"{key}: {value}" for value in values.split(","))]
        for number, (key, values) in enumerate(pairs)
    ]
    clinical = text_of(zip(["id", *IDS], *columns, strict=True))
    assert files.load(SIX, clinical).survival.event.tolist() == FIRST_TWO


def test_patients_without_a_time_to_relapse_are_censored_at_their_follow_up(files):
    columns = {"Follow-up (months)": TIMES, "Months to relapse": "2,3,,,,", "M": "0,1,0,1,0,0"}
    survival = files.load(SIX, table(columns | {"Relapse": two_events("yes", "no")})).survival
    assert survival.time.tolist() == [2, 3, 20, 40, 50, 60]


def test_a_status_that_marks_only_the_events_is_refused(files):
    clinical = table({"time": TIMES, "death": two_events("yes", "")})
    assert files.refusal(SIX, clinical).setting == "event_column"
