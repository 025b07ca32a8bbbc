"""The one resampling loop, shared by every method."""

from collections.abc import Callable, Mapping

import numpy as np

from subtypist.cluster.contract import Task
from subtypist.core.arrays import Ints
from subtypist.core.parallel import batch_sizes, fan_out

# Splits each of several draws of patients (draws, m) at every k, giving labels (ks, draws, m).
Splitter = Callable[[Ints, np.random.Generator], Ints]

PATIENTS_A_BATCH = 5000


def drawn(task: Task) -> int:
    """How many patients each resample holds."""
    return int(task.settings.sample_fraction * task.n + 1e-9)


def resample(task: Task, split: Splitter, *, batch: int = 16) -> Ints:
    """Votes (ks, runs, n): each run's labels, and -1 for the patients it did not draw."""
    return resample_each(task, {split: task.runs}, min(batch, PATIENTS_A_BATCH // task.n))


def resample_each(task: Task, runs: Mapping[Splitter, int], batch: int) -> Ints:
    """The votes of several splitters, each with its own number of runs."""

    def run(job: tuple[Splitter, int], rng: np.random.Generator) -> Ints:
        split, size = job
        draws = rng.permuted(np.tile(np.arange(task.n), (size, 1)), axis=1)[:, : drawn(task)]
        return as_votes(draws, split(draws, rng), task.n)

    jobs = [(split, size) for split in runs for size in batch_sizes(runs[split], max(1, batch))]
    return np.concatenate(fan_out(run, jobs, task.rng, task.progress), axis=1)


def as_votes(draws: Ints, labels: Ints, n: int) -> Ints:
    """Spread (ks, draws, m) labels of (draws, m) patients to (ks, draws, n), with -1 between."""
    votes = np.full((len(labels), len(draws), n), -1, dtype=np.int8)
    np.put_along_axis(votes, draws[None], labels, axis=2)
    return votes


def on_everyone(task: Task, split: Splitter) -> Ints:
    """(ks, n) labels from one run on the whole cohort."""
    return split(np.arange(task.n)[None], task.rng)[:, 0]
