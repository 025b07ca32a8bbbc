"""Prepare: preprocess a cohort by itself, to look at its quality before any run."""

from subtypist.core.cohort import Cohort
from subtypist.core.progress import QUIET, Progress
from subtypist.preprocess.prepare import prepare
from subtypist.preprocess.quality import Quality
from subtypist.settings import PrepareSettings


def check_quality(cohort: Cohort, settings: PrepareSettings, progress: Progress = QUIET) -> Quality:
    """What each step would do, and which patients stand out."""
    return Quality.of(prepare(cohort, settings, progress.part(0, 0.6, "Preparing genes")))
