"""Qualify an installation: run the example through everything, and compare with what is known."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from subtypist.core.progress import QUIET, Progress
from subtypist.self_test import analyses, reading, writing
from subtypist.self_test.check import Outcome, attempt, verdict
from subtypist.self_test.trial import Trial

__all__ = ["Outcome", "run", "verdict"]

CHECKS = reading.CHECKS | analyses.CHECKS | writing.CHECKS


def run(progress: Progress = QUIET) -> Iterator[Outcome]:
    """Each check's outcome, as soon as it is known."""
    with TemporaryDirectory(prefix="subtypist-self-test-") as folder:
        # A listener would see every check's stages as a new job, so only Cancel is passed on.
        trial = Trial(Path(folder), Progress(cancel=progress.cancel))
        for name, _ in progress.each(list(CHECKS)):
            yield attempt(name, CHECKS[name], trial)
