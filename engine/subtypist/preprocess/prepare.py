"""The preprocessing steps in order, each recording what it did and removed."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from subtypist.core.arrays import Flags, Floats, Ints, column_quantiles, standardise
from subtypist.core.cohort import Cohort
from subtypist.core.progress import QUIET, Progress
from subtypist.core.words import count
from subtypist.errors import InputError
from subtypist.preprocess.artefacts import Measure, technical_measures
from subtypist.preprocess.batches import Batches
from subtypist.preprocess.genes import mad, variable_genes, widest_probes
from subtypist.preprocess.levelling import (
    DetectionLimit,
    Levelling,
    Trend,
    fit_levelling,
    patient_offsets,
    shows_loading,
)
from subtypist.preprocess.normalise import quantile_target, to_quantiles
from subtypist.preprocess.transform import Transform, choose_transform
from subtypist.settings import AUTO, SCALE_TITLES, PrepareSettings

FEWEST_GENES = 2


@dataclass(frozen=True)
class Step:
    name: str
    detail: str
    genes_left: int
    removed: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Prepared:
    """`values` holds every usable gene, complete and on the log scale. They come from `columns` of
    the cohort. `selected` indexes those that passed the gene filter, the most variable first."""

    cohort: Cohort
    settings: PrepareSettings
    transform: Transform
    quantile_target: Floats | None
    batches: Batches | None
    columns: Ints
    values: Floats
    offsets: Floats
    selected: Ints
    steps: tuple[Step, ...]
    limit: DetectionLimit | None = None
    trend: Trend | None = None

    @property
    def levelling(self) -> Levelling:
        return Levelling(self.offsets, self.limit, self.trend)

    @cached_property
    def technical_measures(self) -> list[Measure]:
        return technical_measures(self.cohort, self.transform, self.settings.batch)

    @property
    def genes(self) -> list[str]:
        return [self.cohort.expression.genes[column] for column in self.columns]

    def for_clustering(self) -> Floats:
        """The selected genes, centred."""
        chosen = self.levelling.apply(self.values, self.selected)
        chosen -= chosen.mean(axis=0)
        return np.asarray(standardise(chosen) if self.settings.zscore else chosen, dtype=np.float32)


def prepare(cohort: Cohort, settings: PrepareSettings, progress: Progress = QUIET) -> Prepared:
    cohort = _without_empty_samples(cohort)
    transform = choose_transform(cohort)
    values = transform.apply(cohort.expression.values)
    columns = np.arange(values.shape[1])
    how = "Recognised" if cohort.expression.declared_scale == AUTO else "Given"
    detail = f"{how} as {SCALE_TITLES[transform.scale]}: {transform.describe()}."
    steps = [Step("Scale", detail, len(columns))]

    def keep(name: str, what: str, kept: Flags) -> None:
        nonlocal values, columns
        removed = tuple(cohort.expression.features[column] for column in columns[~kept])
        if removed:
            values, columns = values.compress(kept, axis=1), columns[kept]
        steps.append(
            Step(name, f"Removed {count(len(removed), 'row')} {what}.", len(columns), removed)
        )
        if len(columns) < FEWEST_GENES:
            raise InputError(
                cohort.name,
                f"{count(len(columns), 'gene')} left after removing those {what}.",
                "Check that the file holds expression values, and any annotation its probes.",
            )
        progress.report(len(steps) / 6)

    keep(
        "Missing genes",
        f"missing in more than {settings.max_missing:.0%} of patients",
        np.isnan(values).mean(axis=0) <= settings.max_missing,
    )
    keep(
        "Constant genes",
        "with one value for every patient",
        np.nanmax(values, axis=0) > np.nanmin(values, axis=0),
    )
    widest = widest_probes(values, [cohort.expression.genes[column] for column in columns])
    keep(
        "Probes",
        "with no single gene, or outdone by a probe of wider IQR for the same gene",
        np.isin(np.arange(len(columns)), widest),
    )
    missing = np.isnan(values)
    detail = f"Filled {count(np.count_nonzero(missing), 'missing value')} with the gene's median"
    if missing.any():
        at_own_level = settings.centre_patients and shows_loading(values, transform.scale)
        values = _impute(values, missing, at_own_level=at_own_level)
        detail += ", shifted to the patient's own level" if at_own_level else ""
    steps.append(Step("Imputation", f"{detail}.", len(columns)))

    target = quantile_target(values) if settings.quantile else None
    if target is not None:
        values = to_quantiles(values, target)
        detail = "Gave every patient the cohort's mean distribution."
        steps.append(Step("Quantile normalisation", detail, len(columns)))

    batches = None
    if settings.batch:
        batches = Batches.from_column(cohort, settings.batch, values)
        values = batches.corrected()
        detail = f"ComBat across the {len(batches.names)} batches in column {settings.batch}."
        steps.append(Step("Batch correction", detail, len(columns)))

    levelling = Levelling.none(values)
    if settings.centre_patients:
        levelling = fit_levelling(values, missing, transform.scale)
    if levelling.offsets.any():
        steps.append(Step("Patient offsets", _describe_levelling(levelling), len(columns)))

    selected = variable_genes(values, levelling, settings, z_scored=transform.scale == "z")
    if len(selected) < FEWEST_GENES:
        raise InputError(
            cohort.name,
            f"A MAD threshold of {settings.mad_threshold:g} leaves {count(len(selected), 'gene')}; "
            f"the largest MAD is {mad(values).max():.2g}.",
            "Lower the threshold, or filter by top genes.",
            setting="mad_threshold",
        )
    filtered = tuple(cohort.expression.features[column] for column in np.delete(columns, selected))
    steps.append(Step("Gene filter", _describe_filter(settings), len(selected), filtered))
    scaling = "Z-scored" if settings.zscore else "Centred"
    steps.append(Step("Gene scaling", f"{scaling} each gene within this cohort.", len(selected)))
    return Prepared(
        cohort,
        settings,
        transform,
        target,
        batches,
        columns,
        values,
        levelling.offsets,
        selected,
        (*steps,),
        levelling.limit,
        levelling.trend,
    )


def _without_empty_samples(cohort: Cohort) -> Cohort:
    measured = (~np.isnan(cohort.expression.values)).sum(axis=1)
    return cohort.keep(measured >= np.median(measured) / 2, "most expression values are missing")


def _impute(values: Floats, missing: Flags, *, at_own_level: bool) -> Floats:
    """A gap in a bright sample is filled higher, or removing the offset would leave it low."""
    offsets = patient_offsets(values) if at_own_level else 0
    return np.where(missing, column_quantiles(values - offsets, [0.5]) + offsets, values)


def _describe_levelling(levelling: Levelling) -> str:
    sentences = ["Subtracted each patient's typical difference from the gene means."]
    if levelling.limit:
        sentences.append("Gave all patients one detection limit.")
    if levelling.trend:
        sentences.append("Removed each patient's trend from scarce to abundant genes.")
    return " ".join(sentences)


def _describe_filter(settings: PrepareSettings) -> str:
    return {
        "top": f"Clustering uses up to {settings.top_genes:,} genes of highest variance.",
        "mad": f"Clustering uses genes with a MAD above {settings.mad_threshold:g}.",
        "all": "Clustering uses every gene.",
    }[settings.gene_filter]
