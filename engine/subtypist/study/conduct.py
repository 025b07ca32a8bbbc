"""Carry a study through without a window, as the command line and the API do."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from subtypist import pipeline
from subtypist.core.progress import QUIET, Progress
from subtypist.errors import InputError
from subtypist.settings import BiologySettings, SurvivalSettings
from subtypist.study.study import Study


def conduct(
    study: Study,
    progress: Progress = QUIET,
    *,
    panel: tuple[str, ...] | None = None,
    labels: Mapping[str, Any] | None = None,
    named: Collection[str] = (),
    compare: bool = False,
    panel_size: int | None = None,
) -> Study:
    """Run a study whose inputs have been read. `labels` may give the subtypes' "names" and
    "colours", and `panel` restricts the classifier's genes. `panel_size` asks for a panel of at
    most so many. The settings in `named` call a subtype by its new name. The others come from a
    settings file, where a key stays a key."""
    assert study.input.cohort
    analysis = pipeline.begin(study.input.cohort, study.settings, progress.part(0, 0.5), panel)
    if compare:
        comparison = pipeline.compare_methods(analysis.subtyping, progress.part(0.5, 0.7))
        analysis = analysis.adding(comparison=comparison)
    if panel_size is not None:
        analysis = pipeline.with_panel(analysis, panel_size, progress.part(0.7, 0.8))
    study = relabelled(study.with_run(study.input, analysis), labels or {})
    assert study.run
    keys = study.run.analysis.subtyping.subtypes.keys
    choices = vars(study.survival) | vars(study.biology)
    keyed = by_key(
        study, {name: each for name, each in choices.items() if name in named or each not in keys}
    )
    study = replace(
        study, survival=study.survival.changed(keyed), biology=study.biology.changed(keyed)
    )
    return finish(study, progress.part(0.8, 1), strict=True)


def finish(study: Study, progress: Progress = QUIET, *, strict: bool = False) -> Study:
    """Add what the current run still lacks, without clustering again. If `strict`, a choice of
    survival or biology that the data do not allow is an error."""
    run, analysis = study.run, study.analysis
    assert run and analysis
    analysis = pipeline.complete(
        analysis, study.validation_cohorts, progress.part(0, 0.5), study.survival
    )
    explaining = progress.part(0.5, 1)
    analysis = pipeline.explain(analysis, study.survival, study.biology, explaining, strict=strict)
    return study.with_changed(run.key, analysis)


def reopen(study: Study, file: str, progress: Progress = QUIET) -> Study:
    """Finish a saved study's current run or, if its settings were changed since, its last."""
    if not study.runs:
        raise InputError(file, "It holds no results.", "Open it in the window and press Run.")
    if study.run is None:
        study = study.switched_to(study.runs[-1])
    return finish(study, progress)


def relabelled(study: Study, labels: Mapping[str, Any]) -> Study:
    """With the "names" and "colours" in `labels`, if any, for the current run's subtypes."""
    run = study.run
    assert run
    given = {part: tuple(each) for part, each in labels.items() if each is not None}
    if not given:
        return study
    subtypes = replace(run.analysis.subtyping.subtypes, **given)
    return study.with_changed(run.key, run.analysis.labelled_as(subtypes))


def by_key(study: Study, choices: Mapping[str, Any]) -> dict[str, Any]:
    """Choices as a person gave them, with the current run's keys in place of its subtypes' names.
    Do this only once, as one subtype's key may be another's name."""
    assert study.run
    subtypes, keyed = study.run.analysis.subtyping.subtypes, dict(choices)
    for group in (SurvivalSettings(), BiologySettings()):
        for name, option in group.options().items():
            if option.subtype and choices.get(name) is not None:
                keyed[name] = subtypes.key_of(getattr(group.changed({name: choices[name]}), name))
    return keyed
