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
        ("RFS status", "recurrence", "norecurrence"),
        ("RFS EVENT (0=censored; 1=any recurrence (local or distant) or death", "1", "0"),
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
        ("SURVIVAL_STATUS_Dead 0_Alive_1", "0", "1"),
        ("survival status", "D", "A"),
        ("status", "DOD (dead of disease)", "NED (no evidence of disease)"),
        ("Mortality", "1", "0"),
    ],
)
def test_name_and_values_together_give_the_death(files, name, event, other):
    clinical = table({"Survival months": TIMES, name: two_events(event, other)})
    assert files.load(SIX, clinical).survival.event.tolist() == FIRST_TWO


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("death", "1,2"),
        ("censor", "1,0"),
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


@pytest.mark.parametrize(
    ("name", "event", "other"),
    [
        ("vital_status", "1", "0"),
        ("OS_status", "2", "1"),
        ("OS", "2", "1"),
        ("os_event", "2", "1"),
        ("OS_status", "yes", "no"),
        ("OS_CNSR", "0", "1"),
    ],
)
class TestACustomWhoseOppositeIsMetToo:
    def test_is_followed_with_a_caution(self, files, name, event, other):
        cohort = files.load(SIX, table({"OS months": TIMES, name: two_events(event, other)}))
        assert cohort.survival.event.tolist() == FIRST_TWO
        assert told(cohort) == {"event taken by custom": {"column": name, "value": event}}

    def test_needs_no_caution_where_the_times_bear_it_out(self, files, name, event, other):
        cohort = files.load(*early_and_late(name, event, other))
        assert (cohort.survival.events, cohort.notices) == (10, ())

    def test_is_a_question_where_the_times_speak_against_it(self, files, name, event, other):
        assert files.refusal(*early_and_late(name, other, event)).setting == "event_value"


def early_and_late(name, early, late):
    """Thirty patients, of whom the first ten have the shortest times."""
    rows = [[f"P{months}", months, early if months < 13 else late] for months in range(3, 33)]
    return expression_of(*(row[0] for row in rows)), text_of([["id", "OS months", name], *rows])


@pytest.mark.parametrize(
    ("name", "event", "other"), [("censOS", "1", "0"), ("Censor", "0", "1"), ("death", "1", "2")]
)
def test_clearly_shorter_times_show_the_event_where_the_name_does_not(files, name, event, other):
    cohort = files.load(*early_and_late(name, event, other))
    assert cohort.survival.event.tolist() == [True] * 10 + [False] * 20
    assert told(cohort)["event shown by the times"]["value"] == event


def test_times_do_not_explain_unknown_words_or_overrule_a_legend(files):
    assert files.refusal(*early_and_late("status", "x", "z")).setting == "event_value"
    assert files.load(*early_and_late("status (1=dead, 0=alive)", 0, 1)).survival.events == 20


def test_relapses_show_which_code_is_the_death(files):
    rows = [[f"P{n}", 40 + n, 10 if n % 2 else 40 + n, n % 2] for n in range(30)]
    clinical = text_of([["id", "OS", "PFS", "OS censor"], *rows])
    cohort = files.load(expression_of(*(row[0] for row in rows)), clinical)
    assert cohort.survival.event.tolist() == [False, True] * 15


@pytest.mark.parametrize(
    ("time", "event", "title"),
    [
        ("osmonths", "osevent", "Overall survival"),
        ("TIMEsurvival", "EVENTdeath", "Overall survival"),
        ("X_OS", "X_OS_IND", "Overall survival"),
        ("Survival after surgery (months)", "Death", "Overall survival"),
        ("months before relapse/censor:ch1", "relapse:ch1", "Relapse-free survival"),
        ("Recurr months", "Recurr status", "Relapse-free survival"),
    ],
)
def test_names_may_run_together_or_say_where_the_clock_starts(files, time, event, title):
    survival = files.load(SIX, table({time: TIMES, event: two_events("1", "0")})).survival
    assert (survival.endpoint, survival.time[-1], survival.events) == (title, 60, 2)


@pytest.mark.parametrize("time", ["Months from relapse to death", "Months to treatment"])
def test_a_time_between_other_events_is_not_survival(files, time):
    cohort = files.load(SIX, table({time: TIMES, "death": two_events("1", "0")}))
    assert (cohort.survival, list(told(cohort))) == (None, ["survival not recognised"])


def test_icgcs_living_donors_are_censored_at_their_last_follow_up(files):
    columns = {
        "donor_vital_status": two_events("deceased", "alive"),
        "donor_survival_time": "700,800,900,,,",
        "donor_interval_of_last_followup": "600,800,,1000,1100,1200",
    }
    days = files.load(SIX, table(columns)).survival.time * 365.25 / 12
    assert days.tolist() == pytest.approx([700, 800, 900, 1000, 1100, 1200])


def test_a_table_with_no_sign_of_survival_gets_no_hint(files):
    columns = {"ki67": TIMES, "ER": two_events("1", "0"), "metastasis": two_events("yes", "no")}
    assert files.load(SIX, table(columns)).notices == ()


def causes_of(survival):
    names, codes = survival.causes.names, survival.causes.codes
    return [names[code] if code >= 0 else None for code in codes]


@pytest.mark.parametrize(
    ("columns", "settings", "causes"),
    [
        ({"status": "DOD,DOC,Died of disease,Dead,AWD,NED"}, {}, ["DOD", "DOC", "DOD", "?"]),
        ({"status": "1,2,1,1,0,0"}, {"event_value": "1,2"}, ["1", "2", "1", "1"]),
        (
            {"status (0=alive, 1=dead of cancer, 2=dead of other cause)": "1,2,1,1,0,0"},
            {},
            ["dead of cancer", "dead of other cause", "dead of cancer", "dead of cancer"],
        ),
        (
            {"death": "1,1,1,1,0,0", "Cause of death": "Tumour,Stroke,Cancer,,,"},
            {},
            ["Tumour", "Stroke", "Tumour", "?"],
        ),
        (
            {"death": "1,1,1,1,0,0", "fate": "DOD,DOC,DOC,unknown,Living,Living"},
            {},
            ["DOD", "DOC", "DOC", "?"],
        ),
    ],
)
def test_every_event_has_a_cause_where_the_file_tells_them_apart(files, columns, settings, causes):
    survival = files.load(SIX, table({"months": TIMES} | columns), **settings).survival
    expected = ["Unknown cause" if cause == "?" else cause for cause in causes]
    assert causes_of(survival) == [*expected, None, None]


@pytest.mark.parametrize("statuses", ["Dead,DECEASED,died,1:Dead", "DOD,Dead,Died of disease,DOD"])
def test_spellings_of_one_status_are_not_causes(files, statuses):
    survival = files.load(SIX, table({"months": TIMES, "status": f"{statuses},Alive,NED"})).survival
    assert (survival.events, survival.causes) == (4, None)


def test_each_kind_of_first_event_is_an_event_and_a_cause(files):
    first = "Relapse,Induction failure,Death,Relapse,Censored,Censored"
    cohort = files.load(SIX, table({"EFS months": TIMES, "First Event": first}))
    assert causes_of(cohort.survival) == [*first.split(",")[:4], None, None]


@pytest.mark.parametrize(
    "other",
    [
        {"tumor_status": "WITH TUMOR," * 5 + "TUMOR FREE"},
        {"Survival from surgery (months)": "1,2,3,4,5,6"},
        {"Days since diagnosis": "1,2,3,4,5,6"},
        {"Interval (days)": "1,2,3,4,5,6"},
    ],
)
def test_a_column_about_something_near_does_not_displace_the_plain_one(files, other):
    columns = other | {"Survival months": TIMES, "vital_status": two_events("Dead", "Alive")}
    survival = files.load(SIX, table(columns)).survival
    assert (survival.time[-1], survival.event.tolist()) == (60, FIRST_TWO)
