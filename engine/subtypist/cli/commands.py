"""What each command does."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, repeat

from subtypist import pipeline
from subtypist.cli.options import given
from subtypist.core.progress import Progress
from subtypist.core.subtypes import Subtypes
from subtypist.export.folder import write_analysis, write_classification
from subtypist.pipeline import explanation, findings
from subtypist.recipe import Recipe
from subtypist.settings import (
    BiologySettings,
    DiscoverSettings,
    PrepareSettings,
    ReadSettings,
    Source,
)
from subtypist.settings.explain import NO_GENE_SETS
from subtypist.storage.files import require_writable
from subtypist.study import Input, Study


def discover(options: Namespace) -> None:
    recipe = Recipe.load(options.settings) if options.settings else Recipe()
    names = vars(options).keys() & (PrepareSettings.options() | DiscoverSettings.options())
    values = {name: getattr(options, name) for name in names}
    settings = recipe.analysis.changed(values, as_published=options.as_published)
    choices = given(recipe.survival, options), _biology(recipe.biology, options)
    require_writable(options.out)
    progress = _progress()
    panel = pipeline.read_gene_list(options.genes) if options.genes else None
    source = _source(options, recipe.reading)
    cohort = pipeline.load(source, progress.part(0, 0.1, "Reading"))
    readings = chain(recipe.validation_reading, repeat(ReadSettings()))
    sources = [
        pipeline.with_files(Source((), settings=reading), files)
        for files, reading in zip(options.validation, readings, strict=False)
    ]
    others = [pipeline.load(each, rma=cohort.expression.rma) for each in sources]
    analysis = pipeline.analyse(cohort, settings, others, progress.part(0.1, 0.6), panel)
    analysis = pipeline.explain(_named(analysis, options), *choices, strict=True)
    subtyping, prognosis = analysis.subtyping, analysis.prognosis
    assert prognosis
    if options.compare:
        comparison = pipeline.compare(subtyping.discovery, progress.part(0.6, 0.8))
        analysis = replace(analysis, comparison=comparison)
    given_input, validation_inputs = Input(source, cohort), tuple(map(Input, sources, others))
    study = Study(given_input, validation_inputs, settings, (), (), *choices)
    data_files = [path for each in (source, *sources) for path in each.paths]
    write_analysis(
        analysis,
        options.out,
        progress.part(0.8, 1),
        report=not options.no_report,
        export_all=options.export_all,
        inputs=[*data_files, *filter(None, (options.genes, options.gmt, options.settings))],
        study=study.with_run(given_input, analysis),
    )
    _say(
        [
            findings.headline(subtyping),
            findings.explanation(subtyping),
            explanation.prognosis_headline(prognosis, subtyping),
            explanation.added_value(prognosis, subtyping) * bool(prognosis.settings.covariates),
            analysis.comparison.headline if analysis.comparison else "",
            *(f"{each.cohort.name}: {each.headline}" for each in analysis.validations),
        ],
        [
            *explanation.all_warnings(analysis),
            *(text for each in analysis.validations for text in each.warnings),
        ],
    )


def classify(options: Namespace) -> None:
    require_writable(options.out)
    progress = _progress()
    model = pipeline.MODEL_FILE.load(options.model)
    source = _source(options, ReadSettings())
    cohort = pipeline.load(source, progress.part(0, 0.2, "Reading"), rma=model.rma)
    result = pipeline.classify(model, cohort)
    write_classification(
        result,
        options.out,
        progress.part(0.2, 1),
        report=not options.no_report,
        inputs=[options.model, *source.paths],
    )
    survival = findings.survival_sentence(result.survival) if result.survival else ""
    _say([result.headline, result.calls.scaling, survival], result.warnings)


def inspect(options: Namespace) -> None:
    print(json.dumps(pipeline.inspect(options.file, given(ReadSettings(), options)), indent=2))


COMMANDS = {"discover": discover, "classify": classify, "inspect": inspect}


def _biology(base: BiologySettings, options: Namespace) -> BiologySettings:
    settings = replace(base, gene_sets=NO_GENE_SETS) if options.no_report else base
    settings = pipeline.with_gene_sets(settings, options.gmt) if options.gmt else settings
    return given(settings, options)


def _named(analysis: pipeline.Analysis, options: Namespace) -> pipeline.Analysis:
    if not (options.names or options.colours):
        return analysis
    old = analysis.subtyping.subtypes
    new = Subtypes(tuple(options.names or old.names), tuple(options.colours or old.colours))
    return pipeline.renamed(analysis, new)


def _source(options: Namespace, reading: ReadSettings) -> Source:
    files = (tuple(each) for each in (options.expression, options.clinical, options.annotation))
    expression, clinical, annotation = files
    return Source(expression, clinical, annotation, given(reading, options))


def _progress() -> Progress:
    def show(stage: str, fraction: float) -> None:
        print(f"{fraction:4.0%} {stage:60}", end="\r", file=sys.stderr)

    return Progress(show if sys.stderr.isatty() else None)


def _say(sentences: Iterable[str], warnings: Iterable[str]) -> None:
    if sys.stderr.isatty():
        print(" " * 65, end="\r", file=sys.stderr)
    print("\n".join(sentence for sentence in sentences if sentence))
    for warning in warnings:
        print(f"Warning: {warning}", file=sys.stderr)
