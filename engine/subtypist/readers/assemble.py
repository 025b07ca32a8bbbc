"""A source's files, or data frames, to a cohort."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np
import pandas as pd

from subtypist.core.cohort import EXPRESSION, Cohort, Exclusion, Layer, RmaReference
from subtypist.core.notices import Notice
from subtypist.core.progress import QUIET, Progress
from subtypist.core.words import listing
from subtypist.errors import InputError
from subtypist.readers.clinical.columns import Clinical
from subtypist.readers.clinical.join import join_files
from subtypist.readers.clinical.rows import dispute_notices
from subtypist.readers.clinical.sheet import Sheet
from subtypist.readers.expression.matrix import Matrix
from subtypist.readers.frames import clinical_sheet
from subtypist.readers.measurements import Measurements, frame_measurements, read_measurements
from subtypist.readers.names import unique
from subtypist.readers.samples.selection import select
from subtypist.readers.samples.twins import twin_notices
from subtypist.readers.survival.follow_up import Outcome
from subtypist.readers.survival.outcomes import read_outcomes
from subtypist.settings import AUTO, ReadSettings, Source

BLANK_ID = "(blank)"


def load(source: Source, progress: Progress = QUIET, *, rma: RmaReference | None = None) -> Cohort:
    """Read a cohort. Given `rma`, CEL files are each processed alone against it."""
    try:
        measured = read_measurements(source, rma, progress.part(0, 0.9))
        return _cohort(measured, source.clinical, source.settings, progress)
    except MemoryError:
        raise InputError(
            listing(path.name for path in source.expression),
            "The computer ran out of memory while reading it.",
            "Close other programs, or keep fewer genes or samples.",
        ) from None


def load_frames(
    expression: pd.DataFrame,
    clinical: Sequence[pd.DataFrame | Path],
    annotation: Sequence[Path],
    name: str,
    settings: ReadSettings,
) -> Cohort:
    """The cohort that the same tables would give as files. The frames are left as they are.

    `expression` may have genes in rows or in columns; where nothing tells, they are in rows. Each
    `clinical` frame has its sample IDs in the index or in a column, and may be a file instead.
    """
    measured = frame_measurements(expression, name, annotation, settings)
    titles = unique([f"clinical frame of {name}"] * len(clinical))
    sheets = [
        table if isinstance(table, Path) else clinical_sheet(table, title, measured.matrix.samples)
        for table, title in zip(clinical, titles, strict=True)
    ]
    return _cohort(measured, sheets, settings, QUIET)


def _cohort(
    measured: Measurements,
    tables: Sequence[Path | Sheet],
    settings: ReadSettings,
    progress: Progress,
) -> Cohort:
    matrix = measured.matrix
    _check_names(matrix, settings)
    clinical = Clinical(matrix.samples, settings)
    clinical.add(Sheet(matrix.name, matrix.clinical))
    join_files(clinical, tables)
    outcomes, notices = read_outcomes(clinical)
    outcome = outcomes[0] if outcomes else None
    notices += dict.fromkeys(notice for each in outcomes for notice in each.notices)
    notices += _settle_disputes(clinical, outcomes)

    samples = unique(matrix.samples)
    usable = [each.survival for each in outcomes if each.survival.known.any()]
    detected = {**matrix.detected, **clinical.detected, **(outcome.detected if outcome else {})}
    layer = Layer(
        EXPRESSION,
        tuple(unique([each or BLANK_ID for each in matrix.ids])),
        tuple(matrix.genes),
        matrix.values,
        matrix.scale if measured.rma or settings.scale == AUTO else settings.scale,
        measured.rma,
    )
    cohort = Cohort(
        matrix.name,
        tuple(samples),
        (layer,),
        pd.DataFrame(clinical.columns, index=samples, dtype=object),
        survival=outcome.survival if outcome and outcome.survival in usable else None,
        notices=(*matrix.notices, *clinical.notices, *notices),
        endpoints=tuple(usable),
        detected={name: value for name, value in detected.items() if value},
        inputs=measured.inputs,
    )
    if settings.repeated_names == "first":
        firsts = np.array(samples) == np.array(matrix.samples)
        cohort = cohort.keep(firsts, "repeats the name of an earlier sample")
    cohort = select(cohort, settings)
    if outcome:
        cohort = _with_survival_gaps(cohort, samples, clinical, outcome)
    twins = twin_notices(cohort, progress.part(0.95, 1))
    progress.report(1)
    return replace(cohort, notices=(*cohort.notices, *twins))


def _check_names(matrix: Matrix, settings: ReadSettings) -> None:
    repeated = [name for name, times in Counter(matrix.samples).items() if times > 1]
    if repeated and settings.repeated_names == AUTO:
        raise InputError(
            matrix.name,
            f"More than one sample is called {listing(repeated)}.",
            "Rename them, or choose whether to keep the first of each name or all.",
            setting="repeated_names",
        )


def _settle_disputes(clinical: Clinical, outcomes: list[Outcome]) -> list[Notice]:
    """Survival columns get the value that counted. Other disagreements are listed."""
    settled = {name: cells for each in reversed(outcomes) for name, cells in each.settled.items()}
    clinical.settle(settled)
    return dispute_notices(
        {
            name: [clinical.samples[index] for index in sorted(indices)]
            for name, indices in clinical.disputed.items()
            if name not in settled
        }
    )


def _with_survival_gaps(
    cohort: Cohort, samples: list[str], clinical: Clinical, outcome: Outcome
) -> Cohort:
    """List the patients who are in the study but not in its survival analysis."""
    kept = set(cohort.samples)
    listed = np.array([sample in kept for sample in samples])
    rowless = np.array([row not in clinical.matched for row in range(len(samples))])
    rowless &= ~outcome.survival.known & bool(clinical.matched)
    gaps = {"no clinical row": rowless} | {why: who & ~rowless for why, who in outcome.gaps.items()}
    exclusions = [
        Exclusion(reason, tuple(compress(samples, flags & listed)), "survival")
        for reason, flags in gaps.items()
        if (flags & listed).any()
    ]
    return replace(
        cohort,
        survival=cohort.survival if cohort.survival and cohort.survival.known.any() else None,
        exclusions=(*cohort.exclusions, *exclusions),
    )
