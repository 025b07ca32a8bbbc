"""What each command does."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, repeat
from pathlib import Path

from subtypist import pipeline
from subtypist.core.progress import Progress
from subtypist.export.folder import write_classification, write_study
from subtypist.narrative import calls, overview, warnings
from subtypist.narrative.survival import survival_sentence
from subtypist.narrative.wording import sentence, sentences
from subtypist.settings import BiologySettings, ReadSettings, Source
from subtypist.settings.explain import NO_GENE_SETS
from subtypist.storage.files import require_writable
from subtypist.storage.formats import MODEL_FILE, STUDY_FILE, load_recipe
from subtypist.study import Input, Recipe, Study
from subtypist.study.conduct import conduct, reopen


def discover(options: Namespace) -> None:
    """Read a cohort, run a whole study, and write its results."""
    recipe = load_recipe(options.settings) if options.settings else Recipe()
    settings = recipe.analysis.changed(vars(options), as_published=options.as_published)
    survival, biology = recipe.survival.changed(vars(options)), _biology(recipe.biology, options)
    require_writable(options.out)
    progress = _progress()
    panel = pipeline.read_gene_list(options.genes) if options.genes else None
    source = _source(options, recipe.reading)
    cohort = pipeline.load(source, progress.part(0, 0.1, "Reading"))
    readings = chain(recipe.validation_reading, repeat(ReadSettings()))
    others = []
    for files, reading in zip(options.validation, readings, strict=False):
        other = pipeline.with_files(Source((), settings=reading), files)
        others.append(Input(other, pipeline.load(other, rma=cohort.expression.rma)))
    study = conduct(
        Study(Input(source, cohort), tuple(others), settings, survival, biology),
        progress.part(0.1, 0.8),
        panel=panel,
        labels={"names": options.names, "colours": options.colours},
        named=vars(options),
        compare=options.compare,
        panel_size=options.panel,
    )
    read = filter(None, (options.genes, options.gmt, options.settings))
    _write(study, options, progress.part(0.8, 1), read)


def export(options: Namespace) -> None:
    """Write a saved study's results, after adding whatever its run still lacks."""
    require_writable(options.out)
    progress = _progress()
    study = reopen(STUDY_FILE.load(options.study), str(options.study), progress.part(0, 0.2))
    _write(study, options, progress.part(0.2, 1), [options.study])


def classify(options: Namespace) -> None:
    """Call a cohort's subtypes with a saved model, and write the calls."""
    require_writable(options.out)
    progress = _progress()
    model = MODEL_FILE.load(options.model)
    source = _source(options, ReadSettings())
    cohort = pipeline.load(source, progress.part(0, 0.2, "Reading"), rma=model.rma)
    result = pipeline.classify_cohort(model, cohort)
    write_classification(
        result,
        options.out,
        progress.part(0.2, 1),
        report=not options.no_report,
        inputs=[options.model, *source.paths],
    )
    findings = [calls.calls_headline(result.calls), calls.describe_scaling(result.calls)]
    if result.survival:
        findings.append(survival_sentence(result.survival))
    _say(findings, sentences(warnings.of_classification(result)))


def inspect(options: Namespace) -> None:
    """Print what a file holds, as JSON."""
    found = pipeline.inspect(options.file, ReadSettings().changed(vars(options)))
    print(json.dumps(found, indent=2, default=sentence))


COMMANDS = {"discover": discover, "export": export, "classify": classify, "inspect": inspect}


def _write(study: Study, options: Namespace, progress: Progress, read: Iterable[Path]) -> None:
    report, everything = not options.no_report, options.export_all
    write_study(study, options.out, progress, report=report, export_all=everything, inputs=[*read])
    assert study.analysis
    _say(overview.findings(study.analysis), overview.all_warnings(study.analysis))


def _biology(base: BiologySettings, options: Namespace) -> BiologySettings:
    settings = replace(base, gene_sets=NO_GENE_SETS) if options.no_report else base
    settings = pipeline.with_gene_sets(settings, options.gmt) if options.gmt else settings
    return settings.changed(vars(options))


def _source(options: Namespace, reading: ReadSettings) -> Source:
    expression, clinical = tuple(options.expression), tuple(options.clinical)
    return Source(expression, clinical, tuple(options.annotation), reading.changed(vars(options)))


def _progress() -> Progress:
    def show(stage: str, fraction: float) -> None:
        print(f"{fraction:4.0%} {stage:60}", end="\r", file=sys.stderr)

    return Progress(show if sys.stderr.isatty() else None)


def _say(findings: Iterable[str], cautions: Iterable[str]) -> None:
    if sys.stderr.isatty():
        print(" " * 65, end="\r", file=sys.stderr)
    print("\n".join(findings))
    for text in cautions:
        print(f"Warning: {text}", file=sys.stderr)
