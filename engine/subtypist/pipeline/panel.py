"""Validate: the few genes that a laboratory would measure to call these subtypes."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from subtypist.classify.model import Model
from subtypist.classify.panel import Panel, design
from subtypist.classify.training import training_set
from subtypist.core.progress import QUIET, Progress
from subtypist.pipeline.subtyping import Subtyping
from subtypist.pipeline.validate import train_model
from subtypist.preprocess.prepare import prepare


def design_panel(
    subtyping: Subtyping,
    most: int,
    progress: Progress = QUIET,
    allowed: Collection[str] | None = None,
    full: Model | None = None,
) -> Panel:
    """A panel of at most so many genes. `allowed` restricts both it and the `full` model that it is
    measured against, which is trained unless given."""
    full = full or train_model(subtyping, progress.part(0, 0.25), allowed)
    prepared, labels = subtyping.prepared, subtyping.labels
    if prepared.quantile_target is not None:
        # Quantiles need the whole profile, which a laboratory that runs the panel will not have.
        prepared = prepare(subtyping.cohort, replace(prepared.settings, quantile=False))
        labels = labels[np.isin(subtyping.cohort.samples, prepared.cohort.samples)]
    training, rng = training_set(prepared, labels, subtyping.subtypes, full.provenance, allowed)
    return design(training, most, full.cross_validation.accuracy, rng, progress.part(0.25, 1))
