"""How the command line's choices name subtypes, and how it counts events."""

import json

import pytest

from subtypist.storage.formats import STUDY_FILE, save_recipe
from subtypist.study import Recipe
from tests.helpers import planted_cohort, read_tsv, run, write_files

COHORT = planted_cohort(genes=100)


@pytest.fixture
def discover(tmp_path):
    """Runs with these options into a folder of this name, and returns the folder."""
    expression, clinical = write_files(COHORT, tmp_path)
    quick = ["--method", "kmeans", "--runs", 4, "--k", 3, "--max-k", 3, "--no-report"]

    def into(name, *options):
        files = [expression, "--clinical", clinical, "--out", tmp_path / name]
        assert run("discover", *files, *quick, *options) == 0
        return tmp_path / name

    return into


def cox_numbers(folder):
    return read_tsv(folder / "cox.tsv").drop(columns="comparison")


@pytest.mark.parametrize("names", [["low", "middle", "high"], ["S2", "S1", "S3"]])
@pytest.mark.parametrize("option", ["--reference", "--against-rest"])
def test_a_subtype_is_chosen_by_its_new_name(discover, option, names):
    by_name = discover("named", "--names", *names, option, names[1].upper())
    assert cox_numbers(by_name).equals(cox_numbers(discover("plain", option, "S2")))
    expected = {
        "--reference": [f"{names[0]} vs {names[1]}", f"{names[2]} vs {names[1]}"],
        "--against-rest": [f"{names[1]} vs the rest"],
    }
    assert list(read_tsv(by_name / "cox.tsv")["comparison"]) == expected[option]


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ([], ["low", "middle", "high"]),
        ([], ["S2", "S1", "S3"]),
        (["--labels", "label"], ["type 1", "type 2", "type 0"]),
    ],
)
def test_a_settings_file_replays_the_same_subtype_whatever_the_names(
    discover, tmp_path, source, names
):
    first = discover("first", *source, "--names", *names, "--reference", names[1])
    settings = tmp_path / "settings.json"
    save_recipe(Recipe.of(STUDY_FILE.load(first / "study.subtypestudy")), settings)
    again = discover("again", "--settings", settings, "--names", *names)
    assert (again / "cox.tsv").read_bytes() == (first / "cox.tsv").read_bytes()
    assert cox_numbers(discover("unnamed", "--settings", settings)).equals(cox_numbers(first))
    overridden = discover(
        "other", "--settings", settings, "--names", *names, "--reference", names[0]
    )
    assert read_tsv(overridden / "cox.tsv")["comparison"][0] == f"{names[1]} vs {names[0]}"


def test_the_summary_counts_the_events_that_the_tables_show(discover):
    def events(folder):
        return json.loads((folder / "summary.json").read_text("utf-8"))["events"]

    survival = COHORT.survival
    assert events(discover("whole")) == survival.event.sum()
    early = survival.event & (survival.time <= 24)
    assert events(discover("cut", "--cut-off-months", 24)) == early.sum() < survival.event.sum()


def test_patient_flow_lists_the_events_by_cause(discover, tmp_path):
    clinical = read_tsv(tmp_path / "cohort_clinical.tsv")
    states = ["Living"] * 40 + ["Died of Disease"] * 35 + ["Died of Other Causes"] * 15
    clinical = clinical.drop(columns="event").assign(vital_status=states)
    clinical.to_csv(tmp_path / "cohort_clinical.tsv", sep="\t", index=False)
    flow = read_tsv(discover("out") / "patient_flow.tsv").set_index("step")["patients"]
    assert flow.filter(like="Events").to_dict() == {
        "Events": 50,
        "Events: Died of Disease": 35,
        "Events: Died of Other Causes": 15,
    }
