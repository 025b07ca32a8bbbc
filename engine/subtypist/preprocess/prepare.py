"""The preprocessing steps in order, each recording what it did and removed."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from subtypist.core.arrays import Flags, Floats, Ints, column_quantiles, some_columns, standardise
from subtypist.core.cohort import Cohort
from subtypist.core.notices import Notice, note
from subtypist.core.progress import QUIET, Progress
from subtypist.core.words import count
from subtypist.errors import InputError
from subtypist.preprocess.artefacts import Measure, technical_measures
from subtypist.preprocess.batches import Batches
from subtypist.preprocess.genes import mad, variable_genes, widest_probes
from subtypist.preprocess.levelling import (
    Levelling,
    fit_levelling,
    patient_offsets,
    shows_loading,
)
from subtypist.preprocess.normalise import quantile_target, to_quantiles
from subtypist.preprocess.transform import Transform, choose_transform
from subtypist.settings import AUTO, PrepareSettings

FEWEST_GENES = 2
MOST_STEPS = 9


@dataclass(frozen=True, repr=False)
class Step:
    name: str
    detail: Notice
    genes_left: int
    removed: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Prepared:
    """`values` holds every usable gene, complete and on the log scale. They come from `columns` of
    the expression layer. `selected` indexes those that passed the gene filter, the most variable
    first."""

    cohort: Cohort
    settings: PrepareSettings
    transform: Transform
    quantile_target: Floats | None
    batches: Batches | None
    columns: Ints
    values: Floats
    levelling: Levelling
    selected: Ints
    steps: tuple[Step, ...]

    @cached_property
    def technical_measures(self) -> list[Measure]:
        return technical_measures(self.cohort, self.transform, self.settings.batch)

    @property
    def genes(self) -> list[str]:
        return [self.cohort.expression.genes[column] for column in self.columns]

    def for_clustering(self) -> Floats:
        """(patients, selected genes), levelled and centred."""
        chosen = self.levelling.apply(self.values, self.selected)
        chosen -= chosen.mean(axis=0)
        return np.asarray(standardise(chosen) if self.settings.zscore else chosen, dtype=np.float32)


def prepare(cohort: Cohort, settings: PrepareSettings, progress: Progress = QUIET) -> Prepared:
    """Take a cohort's expression layer through every step."""
    cohort = _without_empty_samples(cohort)
    layer, transform = cohort.expression, choose_transform(cohort)
    values = transform.apply(layer.values)
    columns = np.arange(values.shape[1])
    steps: list[Step] = []

    def record(name: str, detail: Notice, removed: tuple[str, ...] = ()) -> None:
        steps.append(Step(name, detail, len(columns), removed))
        progress.report(len(steps) / MOST_STEPS)

    def drop(name: str, dropped: Flags, detail: Notice) -> None:
        nonlocal values, columns
        removed = tuple(layer.features[column] for column in columns[dropped])
        if removed:
            values, columns = values.compress(~dropped, axis=1), columns[~dropped]
        record(name, detail, removed)
        if len(columns) < FEWEST_GENES:
            raise InputError(
                cohort.name,
                f"{count(len(columns), 'gene')} left after the step {name!r}.",
                "Check that the file holds expression values, and any annotation its probes.",
            )

    record("Scale", _scale_note(transform, declared=layer.declared_scale != AUTO))
    sparse = np.isnan(values).mean(axis=0) > settings.max_missing
    detail = note("missing genes removed", rows=int(sparse.sum()), share=settings.max_missing)
    drop("Missing genes", sparse, detail)
    constant = np.nanmax(values, axis=0) == np.nanmin(values, axis=0)
    drop("Constant genes", constant, note("constant genes removed", rows=int(constant.sum())))
    widest = widest_probes(values, [layer.genes[column] for column in columns])
    outdone = ~np.isin(np.arange(len(columns)), widest)
    drop("Probes", outdone, note("probes removed", rows=int(outdone.sum())))

    missing = np.isnan(values)
    gaps = int(np.count_nonzero(missing))
    if gaps and settings.centre_patients and shows_loading(values, transform.scale):
        values = _impute(values, missing, patient_offsets(values))
        record("Imputation", note("imputed at own level", gaps=gaps))
    else:
        values = _impute(values, missing) if gaps else values
        record("Imputation", note("imputed", gaps=gaps))

    target = batches = None
    if settings.quantile:
        target = quantile_target(values)
        values = to_quantiles(values, target)
        record("Quantile normalisation", note("quantile normalised"))
    if settings.batch:
        batches = Batches.from_column(cohort, settings.batch, values)
        values = batches.corrected()
        detail = note("batches corrected", batches=len(batches.names), column=settings.batch)
        record("Batch correction", detail)

    levelling = Levelling.none(values)
    if settings.centre_patients:
        signal = patient_offsets(transform.unnormalised().apply(some_columns(layer.values)))[:, 0]
        levelling = fit_levelling(values, missing, transform.scale, signal)
    if levelling.offsets.any():
        one_limit, trend = bool(levelling.limit), bool(levelling.trend)
        record("Patient offsets", note("offsets removed", one_limit=one_limit, trend=trend))

    selected = variable_genes(values, levelling, settings, z_scored=transform.scale == "z")
    _require_variable_genes(cohort, settings, values, selected)
    filtered = tuple(layer.features[column] for column in np.delete(columns, selected))
    steps.append(Step("Gene filter", _filter_note(settings, levelling), len(selected), filtered))
    scaling = note("genes z-scored") if settings.zscore else note("genes centred")
    steps.append(Step("Gene scaling", scaling, len(selected)))
    return Prepared(
        cohort,
        settings,
        transform,
        target,
        batches,
        columns,
        values,
        levelling,
        selected,
        (*steps,),
    )


def within(prepared: Prepared, patients: Flags) -> Prepared:
    """The flagged patients' prepared values, with genes selected afresh among them."""
    cohort, settings = prepared.cohort.keep(patients, "of other subtypes"), prepared.settings
    values, levelling = prepared.values[patients], prepared.levelling.keep(patients)
    selected = variable_genes(values, levelling, settings, z_scored=prepared.transform.scale == "z")
    _require_variable_genes(cohort, settings, values, selected)
    return replace(
        prepared, cohort=cohort, batches=None, values=values, levelling=levelling, selected=selected
    )


def _without_empty_samples(cohort: Cohort) -> Cohort:
    measured = (~np.isnan(cohort.expression.values)).sum(axis=1)
    return cohort.keep(measured >= np.median(measured) / 2, "most expression values are missing")


def _impute(values: Floats, missing: Flags, offsets: Floats | float = 0) -> Floats:
    """A gap in a bright sample is filled higher, or removing the offset would leave it low."""
    return np.where(missing, column_quantiles(values - offsets, [0.5]) + offsets, values)


def _require_variable_genes(
    cohort: Cohort, settings: PrepareSettings, values: Floats, selected: Ints
) -> None:
    if len(selected) < FEWEST_GENES:
        raise InputError(
            cohort.name,
            f"A MAD threshold of {settings.mad_threshold:g} leaves {count(len(selected), 'gene')}; "
            f"the largest MAD is {mad(values).max():.2g}.",
            "Lower the threshold, or filter by top genes.",
            setting="mad_threshold",
        )


def _scale_note(transform: Transform, *, declared: bool) -> Notice:
    return note(
        "scale",
        scale=transform.scale,
        declared=declared,
        floor=transform.floor,
        zero_is_missing=transform.zero_is_missing,
    )


def _filter_note(settings: PrepareSettings, levelling: Levelling) -> Notice:
    if settings.gene_filter == "top" and levelling.limit:
        return note("top detected genes", genes=settings.top_genes)
    return {
        "top": note("top genes", genes=settings.top_genes),
        "mad": note("genes above mad", threshold=settings.mad_threshold),
        "all": note("all genes"),
    }[settings.gene_filter]
