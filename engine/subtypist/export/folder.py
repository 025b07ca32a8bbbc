"""A folder of results. It is written whole, or not at all."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from subtypist.core.progress import QUIET, Progress
from subtypist.export import summary, tables
from subtypist.export.report.sections import compose
from subtypist.export.source_data import source_data
from subtypist.export.spreadsheets import UNDECODABLE, save_table, save_workbook
from subtypist.figures import catalogue
from subtypist.figures.marks import Figure
from subtypist.pipeline import Analysis, Classification
from subtypist.storage.files import MODEL_SUFFIX, STUDY_SUFFIX
from subtypist.storage.folders import whole_folder
from subtypist.storage.formats import MODEL_FILE, STUDY_FILE
from subtypist.study import Study

Makers = Sequence[Callable[[], Figure]]


def write_study(
    study: Study,
    folder: Path,
    progress: Progress = QUIET,
    *,
    report: bool = True,
    export_all: bool = False,
    with_study: bool = True,
    inputs: Sequence[Path] = (),
) -> None:
    """The results of the study's current run. Its own input files, and these other `inputs`, are
    never moved or replaced."""
    analysis, saved = study.analysis, f"study{STUDY_SUFFIX}"
    assert analysis
    makers = list(catalogue.everything(analysis).values())
    with whole_folder(folder, [*study.paths, *inputs]) as draft:
        found, drawn = tables.everything(analysis), {}
        _write_results(draft, found, summary.of_analysis(analysis))
        if analysis.model:
            MODEL_FILE.save(analysis.model, draft / f"model{MODEL_SUFFIX}")
        if analysis.lab_panel:
            MODEL_FILE.save(analysis.lab_panel.model, draft / f"panel{MODEL_SUFFIX}")
        # A study that is exported into its own folder is there already.
        if with_study and (folder / saved).resolve() not in map(Path.resolve, inputs):
            STUDY_FILE.save(study, draft / saved)
        if export_all:
            save_workbook(found, draft / "tables.xlsx")
            _write_for_journals(draft, makers, progress.part(0, 0.8))
        elif report:
            drawn = _write_figures(draft, makers, progress.part(0, 0.8))
        if report:
            paths = [draft / "report.html", draft / "report.pdf"]
            write_report(analysis, paths, progress.part(0.8, 1), study.tried, drawn)


def write_report(
    analysis: Analysis,
    paths: Sequence[Path],
    progress: Progress = QUIET,
    tried: Sequence[str] = (),
    drawn: dict[str, bytes] | None = None,
) -> None:
    """As HTML or PDF, by each path's ending."""
    from subtypist.export.report.saving import save_report

    save_report(compose(analysis, tried), paths, progress, drawn)


def write_classification(
    result: Classification,
    folder: Path,
    progress: Progress = QUIET,
    *,
    report: bool = True,
    inputs: Sequence[Path] = (),
) -> None:
    """The calls and, with `report`, figures and patients' pages. `inputs` are never moved."""
    with whole_folder(folder, inputs) as draft:
        _write_results(draft, tables.of_classification(result), summary.of_classification(result))
        if result.calls.new_platform:
            MODEL_FILE.save(result.calls.calibrated_model, draft / f"calibrated{MODEL_SUFFIX}")
        if report:
            from subtypist.export.patient_sheets import save_patient_sheets

            figures = list(catalogue.of_classification(result).values())
            _write_figures(draft, figures, progress.part(0, 0.1))
            save_patient_sheets(result.calls, draft / "patients", progress.part(0.1, 1))


def _write_results(folder: Path, found: tables.Tables, overview: dict[str, Any]) -> None:
    for title, table in found.items():
        save_table(table, folder / f"{title.lower().replace(' ', '_')}.tsv")
    text = json.dumps(overview, indent=2, ensure_ascii=False, allow_nan=False)
    (folder / "summary.json").write_text(text + "\n", encoding="utf-8", errors=UNDECODABLE)


def _write_figures(folder: Path, makers: Makers, progress: Progress) -> dict[str, bytes]:
    """Write each as a PDF, and return each as a picture."""
    from subtypist.figures.render import picture

    return {
        figure.key: picture(figure, folder / "figures" / f"{figure.key}.pdf")
        for figure in _each_figure(folder, makers, progress)
    }


def _write_for_journals(folder: Path, makers: Makers, progress: Progress) -> None:
    from subtypist.figures.render import save_for_journals

    for figure in _each_figure(folder, makers, progress):
        save_for_journals(figure, folder / "figures")
        save_table(source_data(figure), folder / "figures" / f"{figure.key}.csv")


def _each_figure(folder: Path, makers: Makers, progress: Progress) -> Iterator[Figure]:
    (folder / "figures").mkdir()
    return (make() for make, _ in progress.part(0, 1, "Drawing figures").each(makers))
