import json
import os
import subprocess
import sys

import numpy as np
import pytest
from pypdf import PdfReader

from tests.helpers import part_of, planted_cohort, read_tsv, run, with_expression, write_files
from tests.readers import small_chip

WHOLE = planted_cohort(n=120)
QUICK = ["--runs", "10", "--max-k", "4", "--no-report"]


@pytest.fixture
def files(tmp_path):
    return write_files(part_of(WHOLE, slice(0, 80)), tmp_path)


def test_discover_then_classify_a_cohort_and_one_patient(files, tmp_path, capsys):
    out, new = tmp_path / "out", write_files(part_of(WHOLE, slice(80, None)), tmp_path, "new")
    assert (
        run(
            "discover", files[0], "--clinical", files[1], "--validation", *new, *QUICK, "--out", out
        )
        == 0
    )
    assert capsys.readouterr().out.splitlines()[1].startswith("3 distinct subtypes")
    summary = json.loads((out / "summary.json").read_text("utf-8"))
    assert [summary[key] for key in ("method", "seed", "samples", "k")] == ["ensemble", 1, 80, 3]
    assert max(summary["logrank_p"], summary["structure_p"]) < 0.05
    assert list(read_tsv(out / "subtypes.tsv")) == ["sample", "subtype", "confidence", "family"]

    model = out / "model.subtypemodel"
    assert (
        run("classify", model, new[0], "--clinical", new[1], "--no-report", "--out", tmp_path / "b")
        == 0
    )
    calls = read_tsv(tmp_path / "b" / "subtypes.tsv")
    assert list(calls)[:4] == ["sample", "subtype", "confidence", "nearest"]
    assert calls.equals(read_tsv(out / "validation1_subtypes.tsv"))

    one, _ = write_files(part_of(WHOLE, [80]), tmp_path, "one")
    assert run("classify", model, one, "--out", tmp_path / "c") == 0
    assert read_tsv(tmp_path / "c" / "subtypes.tsv").equals(calls[:1])
    assert len(PdfReader(tmp_path / "c" / "patients" / "page_for_P80.pdf").pages) == 1


def test_a_model_from_cel_files_calls_one_later_array_as_it_would_in_a_batch(tmp_path):
    rng, chip = np.random.default_rng(0), tmp_path / "Tiny.CDF"
    chip.write_bytes(small_chip.cdf())
    arrays = [tmp_path / f"A{number}.CEL" for number in range(44)]
    for number, path in enumerate(arrays):
        values = small_chip.intensities(number % 2) * rng.lognormal(0, 0.2, small_chip.SIDE**2)
        path.write_bytes(small_chip.binary_cel(values))
    labels = tmp_path / "labels.csv"
    labels.write_text("sample,label\n" + "".join(f"A{at},{'xy'[at % 2]}\n" for at in range(40)))
    options = ["--annotation", chip, "--no-report", "--out"]
    assert (
        run(
            "discover",
            *arrays[:40],
            "--clinical",
            labels,
            "--labels",
            "label",
            *options,
            tmp_path / "a",
        )
        == 0
    )
    model = tmp_path / "a" / "model.subtypemodel"
    assert run("classify", model, *arrays[40:], *options, tmp_path / "batch") == 0
    assert run("classify", model, arrays[40], *options, tmp_path / "one") == 0
    batch, one = (read_tsv(tmp_path / each / "subtypes.tsv") for each in ("batch", "one"))
    assert list(batch["subtype"]) == list("xyxy")
    assert one.equals(batch[:1])


def test_without_survival_the_logrank_p_is_null(files, tmp_path):
    assert run("discover", files[0], "--method", "csiscn", *QUICK, "--out", tmp_path / "out") == 0
    summary = json.loads((tmp_path / "out" / "summary.json").read_text("utf-8"))
    assert summary["logrank_p"] is None and summary["events"] is None


def test_a_patient_with_a_negative_time_is_left_out_of_survival_and_listed(files, tmp_path, capsys):
    clinical = read_tsv(files[1])
    clinical.loc[0, "time"] = -3
    clinical.to_csv(files[1], sep="\t", index=False)
    assert run("discover", files[0], "--clinical", files[1], *QUICK, "--out", tmp_path / "out") == 0
    assert "P79" in capsys.readouterr().err
    assert len(read_tsv(tmp_path / "out" / "subtypes.tsv")) == 80
    assert read_tsv(tmp_path / "out" / "survival.tsv")["patients"].sum() == 79


def spoil_a_value(expression, clinical):
    table = read_tsv(expression).astype(str)
    table.loc[3, "P5"] = "high"
    table.to_csv(expression, sep="\t", index=False)


def rename_patients(expression, clinical):
    clinical.write_text(clinical.read_text().replace("\nP", "\nQ"))


def spoil_events(expression, clinical):
    read_tsv(clinical).assign(event=[0, 1, 2, 3] * 20).to_csv(clinical, sep="\t", index=False)


@pytest.mark.parametrize(
    ("spoil", "options", "expected"),
    [
        (spoil_a_value, [], ["cohort.tsv", "line 5", "P5", "high"]),
        (rename_patients, [], ["cohort_clinical.tsv", "Q79"]),
        (spoil_events, [], ["cohort_clinical.tsv", "event"]),
        (lambda expression, _: expression.write_text(""), [], ["cohort.tsv", "empty"]),
        (lambda expression, _: expression.unlink(), [], ["cohort.tsv"]),
        (
            None,
            ["--gene-filter", "mad", "--mad-threshold", "50"],
            ["cohort.tsv", "--mad-threshold"],
        ),
        (None, ["--k", "1"], ["cohort.tsv", "--k"]),
        (None, ["--seed", "-1"], ["Seed cannot be -1"]),
        (None, ["--method", "nmf", "--as-published"], ["no settings for the method nmf"]),
    ],
)
def test_bad_input_gets_one_message_and_no_output(
    files, tmp_path, capsys, spoil, options, expected
):
    if spoil:
        spoil(*files)
    assert (
        run("discover", files[0], "--clinical", files[1], *options, "--out", tmp_path / "out") == 2
    )
    (message,) = capsys.readouterr().err.splitlines()
    assert [part for part in expected if part not in message] == []
    assert not (tmp_path / "out").exists()


def test_inspect_prints_json_and_needs_no_qt(files):
    script = (
        "import sys; from subtypist_gui.launch import main; main(); assert 'PySide6' "
        "not in sys.modules"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, "inspect", files[0]], capture_output=True, check=True
    )
    found = json.loads(done.stdout)
    assert [found[key] for key in ("kind", "samples", "features", "scale")] == [
        "expression",
        80,
        300,
        "log",
    ]


OFFLINE = """
import sys
from subtypist import cli
from subtypist.core import parallel

def refuse(event, _):
    if event.startswith("socket."):
        print("NETWORK", event)

sys.addaudithook(refuse)
parallel.THREADS = int(sys.argv.pop())
status = cli.main(sys.argv[1:])
import socket
socket.gethostname()
sys.exit(status)
"""


def test_a_whole_run_touches_no_network_and_gives_the_same_tables_on_one_thread(files, tmp_path):
    for threads, extra in (("2", []), ("1", ["--no-report"])):
        options = [
            "--clinical",
            files[1],
            "--runs",
            "20",
            "--max-k",
            "3",
            *extra,
            "--out",
            tmp_path / threads,
        ]
        command = [sys.executable, "-c", OFFLINE, "discover", files[0], *options, threads]
        environment = os.environ | {"OPENBLAS_NUM_THREADS": threads}
        lines = subprocess.check_output(command, env=environment, text=True).splitlines()
        # The one event is the script's own, which shows that the watch works.
        assert [line for line in lines if "NETWORK" in line] == ["NETWORK socket.gethostname"]
    assert (tmp_path / "2" / "report.pdf").exists()
    for name in ("subtypes.tsv", "survival.tsv", "pairs.tsv"):
        assert (tmp_path / "1" / name).read_bytes() == (tmp_path / "2" / name).read_bytes()


def test_probes_that_match_the_model_are_not_warned_about(tmp_path, capsys):
    probes = tuple(f"{number}_at" for number in range(1000, 1000 + len(WHOLE.expression.features)))
    expression, _ = write_files(with_expression(WHOLE, features=probes, genes=probes), tmp_path)
    assert run("discover", expression, *QUICK, "--out", tmp_path / "a") == 0
    assert "are probes" in capsys.readouterr().err
    model = tmp_path / "a" / "model.subtypemodel"
    assert run("classify", model, expression, "--no-report", "--out", tmp_path / "b") == 0
    assert "are probes" not in capsys.readouterr().err


def test_a_file_of_only_the_panels_genes_is_classified_by_the_panels_model(tmp_path):
    whole, out = planted_cohort(n=120), tmp_path / "out"
    expression, clinical = write_files(part_of(whole, slice(90)), tmp_path)
    options = ["--clinical", clinical, "--labels", "label", "--panel", 20, "--no-report"]
    assert run("discover", expression, *options, "--out", out) == 0
    panel = read_tsv(out / "panel.tsv")
    assert panel.columns[0] == "gene" and len(panel) <= 20
    others = write_files(part_of(whole, slice(90, None)), tmp_path, "new")[0]
    read_tsv(others).set_index("gene").loc[panel.gene].to_csv(others, sep="\t")
    arguments = [out / "panel.subtypemodel", others, "--no-report", "--out", tmp_path / "calls"]
    assert run("classify", *arguments) == 0
    calls = read_tsv(tmp_path / "calls" / "subtypes.tsv")
    assert (calls.subtype.to_numpy() == whole.clinical.label[90:].to_numpy()).mean() > 0.85
