"""How the training cohort was scaled, kept so that a later patient can be scaled alone."""

from dataclasses import replace

import numpy as np

from subtypist.classify.model import Platform
from subtypist.classify.references import to_references
from subtypist.core.arrays import Floats, Ints
from subtypist.preprocess.prepare import Prepared


def depends_on_depth(prepared: Prepared) -> bool:
    """Whether its transform needs the whole profile, which a file of the model's genes lacks."""
    plain = prepared.quantile_target is None and prepared.batches is None
    return plain and prepared.transform.scale in ("counts", "log-counts")


def training_platforms(
    prepared: Prepared, genes: Ints, logs: Floats, depth_centre: Floats | None
) -> tuple[Platform, ...]:
    """The training cohort's platform or, after ComBat, one for each batch."""
    cohort, target, batches = prepared.cohort, prepared.quantile_target, prepared.batches
    features = np.array(cohort.expression.features)[prepared.columns]
    whole = Platform(
        cohort.name,
        len(cohort.samples),
        prepared.transform,
        tuple(features[genes].tolist()),
        logs.mean(axis=0),
        spread_of(logs),
        () if target is None else tuple(features.tolist()),
        target,
        depth_centre=depth_centre,
    )
    if batches is None:
        return (whole,)
    platforms = []
    for index in range(len(batches.names)):
        members = np.ix_(batches.labels == index, genes)
        before, after = batches.uncorrected[members], prepared.values[members]
        if depth_centre is not None:
            scale = prepared.transform.scale
            before, after = (to_references(depth_centre, each, scale) for each in (before, after))
        # ComBat shifts and stretches each gene within a batch, which folds into the scaling.
        stretch = (before.std(axis=0) + 1e-12) / (after.std(axis=0) + 1e-12)
        centre = before.mean(axis=0) + (whole.centre - after.mean(axis=0)) * stretch
        # Numbered, because a batch's own name can be a date or a file that identifies patients.
        name = f"{cohort.name}, batch {index + 1}"
        platforms.append(replace(whole, name=name, centre=centre, spread=whole.spread * stretch))
    return tuple(platforms)


def spread_of(values: Floats) -> Floats:
    """Each column's standard deviation; infinite for a constant one, whose z-scores are then 0."""
    spread = values.std(axis=0, ddof=1)
    return np.where(spread > 1e-6, spread, np.inf)
