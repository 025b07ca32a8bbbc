"""The small inputs that release 0.1.0 got wrong, through the command line."""

import json
import shlex

import pytest

from subtypist.cli import main
from subtypist.cluster.agreement import adjusted_rand
from tests.helpers import read_tsv
from tests.real_data import DATA, needs_real_data

pytestmark = needs_real_data
CASES = DATA.parent / "cases"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Gives the summary or what `inspect` printed, or else the refusal as text."""

    def run(case, command):
        monkeypatch.chdir(CASES / case)
        words = shlex.split(command)
        discovering = words[0] == "discover"
        status = main([*words, "--no-report", "--out", str(tmp_path)] if discovering else words)
        printed = capsys.readouterr()
        if status:
            return printed.err
        return json.loads(
            (tmp_path / "summary.json").read_text("utf-8") if discovering else printed.out
        )

    return run


WITH = "discover expr.tsv --runs 30 --clinical"
TRANSCRIPTS = "discover salmon --clinical clinical.tsv --labels grp --annotation"
RESULTS = [
    ("event_words", f"{WITH} relapse_free.csv", {"events": 23}),
    ("event_words", f"{WITH} five_year.csv", {"events": 23}),
    ("event_legend", f"{WITH} legend_0.tsv", {"events": 6}),
    ("event_legend", f"{WITH} legend_12.tsv --outcome 'Relapse-free survival'", {"events": 6}),
    ("pfs_with_recurrence", "inspect clinical.txt --endpoint PFS", {"patients": 30, "events": 26}),
    ("gdc_prefixed_clinical", f"{WITH} clinical.tsv", {"samples": 30, "events": 23}),
    ("gdc_follow_up", f"{WITH} clinical.tsv --filter stage=2,3", {"samples": 12}),
    ("gdc_follow_up", f"{WITH} clinical_one_living.tsv --clinical follow_up.tsv", {"events": 8}),
    ("geo_nested_keys", "discover nested_keys_series_matrix.txt", {"events": 6}),
    ("gdc_tissue_type", "discover cart --clinical sample_sheet.tsv", {"samples": 12}),
    (
        "geo_normal_tissue",
        "discover expr.tsv --clinical pdata.csv",
        {"samples": 30, "k": 2, "events": 25},
    ),
    ("nsolver_summary_columns", "discover nsolver.txt", {"samples": 30, "genes": 60}),
    ("footnotes_counted", "inspect supplement.xlsx", {"samples": 30}),
    (
        "event_legend",
        f"{WITH} first_appearance.cls --labels class",
        {"sizes": {"mutant": 6, "wildtype": 18}},
    ),
    ("depth", "discover counts_whole.tsv", {"verdict": "continuum"}),
    ("depth", "discover counts_fractional.tsv", {"verdict": "continuum"}),
    ("depth", "discover shallow_counts.tsv", {"verdict": "continuum"}),
    ("depth", "discover panel_loading.tsv", {"verdict": "continuum"}),
    ("scales", "discover proteins_zero_for_missing.tsv", {"verdict": "continuum"}),
    ("one_file_a_sample", "inspect salmon", {"samples": 3}),
    ("one_file_a_sample", "inspect rsem", {"samples": 3}),
    ("one_file_a_sample", "inspect stringtie/tumour_a.tab", {"samples": 1}),
    ("nanostring_rcc", "inspect rcc", {"samples": 12, "features": 60, "genes": 60}),
    (
        "genomestudio_sample_suffix",
        "discover profile.txt --clinical clinical.tsv",
        {"samples": 30, "events": 23},
    ),
    ("late_text_column", "inspect expr.csv.gz", {"samples": 160, "features": 60}),
    ("late_text_column", "inspect same_name_twice.csv.gz", {"samples": 160, "features": 60}),
]
WARNINGS = [
    ("event_words", f"{WITH} time_999.csv", ["999", "P05"]),
    ("alive_with_death_time", f"{WITH} clinical.tsv --labels grp", ["contradict", "P006", "P008"]),
    ("repeated_patient_rows", f"{WITH} clinical.tsv --labels grp", ["rows", "P003"]),
]
REFUSALS = [
    ("gdc_follow_up", f"{WITH} clinical_one_living.tsv", "--follow-up-column"),
    ("replicates", "discover expr.tsv", "4 patients"),
    ("scales", "discover ct_values.tsv", "--scale"),
    ("late_text_column", "inspect no_gene_column.csv", "--gene-column"),
]


@pytest.mark.parametrize(("case", "command", "expected"), RESULTS)
def test_the_result_is_right(run, case, command, expected):
    found = run(case, command)
    assert isinstance(found, dict), found
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize(("case", "command", "parts"), WARNINGS)
def test_the_run_goes_on_and_says_what_it_did(run, case, command, parts):
    warnings = run(case, command)["warnings"]
    assert any(all(part in warning for part in parts) for warning in warnings), warnings


@pytest.mark.parametrize(("case", "command", "part"), REFUSALS)
def test_the_refusal_names_its_cause(run, case, command, part):
    refusal = run(case, command)
    assert isinstance(refusal, str) and part in refusal


def test_one_odd_time_leaves_the_unit_months(run):
    assert run("event_words", "inspect time_999.csv")["time_unit"] == "months"


def test_a_legend_holds_for_an_endpoint_that_is_not_the_first(run, tmp_path):
    run("event_legend", f"{WITH} legend_12.tsv --outcome 'Relapse-free survival'")
    assert read_tsv(tmp_path / "survival.tsv")["events"].sum() == 6


def test_the_primary_stays_and_other_material_goes(run):
    excluded = run("tcga_sample_codes", "inspect expr.tsv")["excluded"]
    codes = {sample[-3:-1] for samples in excluded.values() for sample in samples}
    assert codes == {"04", "11", "20", "50", "60"}


def test_a_low_ct_is_a_raised_gene(run, tmp_path):
    run("scales", "discover ct_values.tsv --scale ct")
    positive = read_tsv(tmp_path / "subtypes.tsv").set_index("sample").loc["ERpos0", "subtype"]
    markers = read_tsv(tmp_path / "markers.tsv").set_index(["gene", "subtype"])
    assert markers.loc[("ESR1", positive), "log2_difference"] == pytest.approx(5, abs=0.3)


def test_small_ratios_give_their_subtypes(run, tmp_path):
    assert run("scales", "discover ratios.tsv")["verdict"] == "distinct"
    found = read_tsv(tmp_path / "subtypes.tsv")["subtype"].factorize()[0]
    truth = read_tsv(CASES / "scales" / "truth.tsv")["true_group"].factorize()[0]
    assert adjusted_rand(found, truth)[0] == 1


@pytest.mark.parametrize("annotation", ["tx2gene.csv", "tx2gene_no_version.csv"])
def test_a_switch_of_isoforms_is_no_marker(run, tmp_path, annotation):
    run("transcripts_to_genes", f"{TRANSCRIPTS} {annotation}")
    assert read_tsv(tmp_path / "markers.tsv").query("gene == 'A2M'")["fdr"].min() > 0.05


def test_counts_of_a_panel_alone_give_the_calls_of_the_whole_profile(run, tmp_path):
    run("panel_only_counts", "discover train.tsv --k 3 --genes panel.txt")
    found = []
    for name in ("new_all_genes", "new_panel_only"):
        model, out = str(tmp_path / "model.subtypemodel"), tmp_path / name
        assert main(["classify", model, f"{name}.tsv", "--no-report", "--out", str(out)]) == 0
        found.append(read_tsv(out / "subtypes.tsv")["subtype"].tolist())
    assert found[0] == found[1]
    assert len(found[0]) == 12
    assert "unclassified" not in found[0]
