"""Carry a study through without a window, as the command line and the API do."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from subtypist import pipeline
from subtypist.core.progress import QUIET, Progress
from subtypist.core.subtypes import Subtypes
from subtypist.errors import InputError
from subtypist.settings.option import Group
from subtypist.study.study import Study


def conduct(
    study: Study,
    progress: Progress = QUIET,
    *,
    panel: tuple[str, ...] | None = None,
    labels: Mapping[str, Any] | None = None,
    compare: bool = False,
) -> Study:
    """Run a study whose inputs have been read. `labels` may give the subtypes' "names" and
    "colours", and `panel` restricts the classifier's genes."""
    assert study.input.cohort
    analysis = pipeline.begin(study.input.cohort, study.settings, progress.part(0, 0.5), panel)
    if compare:
        comparison = pipeline.compare_methods(analysis.subtyping, progress.part(0.5, 0.7))
        analysis = analysis.adding(comparison=comparison)
    return finish(study.with_run(study.input, analysis), progress.part(0.7, 1), labels, strict=True)


def finish(
    study: Study,
    progress: Progress = QUIET,
    labels: Mapping[str, Any] | None = None,
    *,
    strict: bool = False,
) -> Study:
    """Add what the current run still lacks, without clustering again. If `strict`, the survival and
    biology settings come from a person, who may call subtypes by name and is told of mistakes."""
    run, analysis = study.run, study.analysis
    assert run and analysis
    given = {part: tuple(each) for part, each in (labels or {}).items() if each is not None}
    if given:
        analysis = analysis.labelled_as(replace(analysis.subtyping.subtypes, **given))
    if strict:
        subtypes = analysis.subtyping.subtypes
        survival, biology = _by_key(study.survival, subtypes), _by_key(study.biology, subtypes)
        study = replace(study, survival=survival, biology=biology)
    analysis = pipeline.complete(analysis, study.validation_cohorts, progress.part(0, 0.5))
    explaining = progress.part(0.5, 1)
    analysis = pipeline.explain(analysis, study.survival, study.biology, explaining, strict=strict)
    return study.with_changed(run.key, analysis)


def reopen(study: Study, file: str, progress: Progress = QUIET) -> Study:
    """Finish a saved study's current run or, if its settings were changed since, its last."""
    if not study.runs:
        raise InputError(file, "It holds no results.", "Open it in the window and press Run.")
    if study.run is None:
        study = study.switched_to([run for run in study.runs if not run.parent][-1])
    return finish(study, progress)


def _by_key(choices: Group, subtypes: Subtypes) -> Group:
    naming = (name for name, option in choices.options().items() if option.subtype)
    return choices.changed({name: subtypes.key_of(getattr(choices, name)) for name in naming})
