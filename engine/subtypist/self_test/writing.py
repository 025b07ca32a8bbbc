"""What is saved must be whole, and hold the example's results."""

from functools import partial

import numpy as np

from subtypist import pipeline
from subtypist.export.folder import write_report
from subtypist.export.spreadsheets import save_table
from subtypist.export.tables import everything
from subtypist.figures import catalogue
from subtypist.self_test.analyses import expect_planted
from subtypist.self_test.check import Check, expect, expect_equal
from subtypist.self_test.trial import Trial
from subtypist.settings import ReadSettings
from subtypist.storage.files import MODEL_SUFFIX, STUDY_SUFFIX
from subtypist.storage.formats import MODEL_FILE, STUDY_FILE
from subtypist.study import Input, Study

# How a whole file of each format starts and ends.
BOUNDS = {
    ".pdf": (b"%PDF", b"%%EOF"),
    ".svg": (b"<?xml", b"</svg>"),
    ".png": (b"\x89PNG", b"IEND\xaeB`\x82"),
}


def _expect_whole(content: bytes, suffix: str) -> str:
    start, end = BOUNDS[suffix]
    whole = content.startswith(start) and content.rstrip().endswith(end)
    return expect(whole, f"{len(content) // 1000} kB", f"a whole {suffix} file")


def _figure(suffix: str, trial: Trial) -> str:
    from subtypist.figures.render import save_figure

    path = trial.folder / f"figure{suffix}"
    save_figure(catalogue.everything(trial.analysis)["patients"](), path)
    return _expect_whole(path.read_bytes(), suffix)


def _report(trial: Trial) -> str:
    html, pdf = trial.folder / "report.html", trial.folder / "report.pdf"
    write_report(trial.analysis, [html, pdf], trial.progress)
    page = html.read_text(encoding="utf-8")
    for part in (*trial.analysis.subtyping.subtypes.names, trial.cohorts[1].name, "<img"):
        expect(part in page, "an incomplete report", part)
    return (
        f"HTML with {page.count('<img')} figures, PDF of {_expect_whole(pdf.read_bytes(), '.pdf')}"
    )


def _tables(trial: Trial) -> str:
    table = everything(trial.analysis)["Subtypes"]
    for suffix in (".tsv", ".csv", ".xlsx"):
        path = trial.folder / f"subtypes{suffix}"
        save_table(table, path)
        expect_equal(pipeline.inspect(path, ReadSettings())["samples"], len(table))
    return f"{len(table)} patients read back from TSV, CSV and XLSX"


def _study(trial: Trial) -> str:
    given, path = Input(cohort=trial.cohorts[0]), trial.folder / f"example{STUDY_SUFFIX}"
    STUDY_FILE.save(Study(given).with_run(given, trial.analysis), path)
    subtyping = STUDY_FILE.load(path).runs[0].analysis.subtyping
    same = np.array_equal(subtyping.cohort.expression.values, trial.cohorts[0].expression.values)
    expect(same, "other expression values", "those saved")
    return expect_planted(subtyping.cohort, subtyping.labels)


def _model(trial: Trial) -> str:
    path, cohort = trial.folder / f"example{MODEL_SUFFIX}", trial.cohorts[1]
    assert trial.analysis.model
    MODEL_FILE.save(trial.analysis.model, path)
    calls = pipeline.classify_cohort(MODEL_FILE.load(path), cohort).calls
    return expect_planted(cohort, calls.nearest)


CHECKS: dict[str, Check] = {
    **{f"Figure as {suffix}": partial(_figure, suffix) for suffix in BOUNDS},
    "Report": _report,
    "Tables": _tables,
    "Saved study": _study,
    "Saved model": _model,
}
