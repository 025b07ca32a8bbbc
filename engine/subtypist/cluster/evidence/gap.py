"""The gap statistic (Tibshirani et al. 2001), as R's `clusGap` with `d.power = 2`."""

from dataclasses import dataclass

import numpy as np

from subtypist.cluster.kmeans import kmeans_at
from subtypist.core.arrays import Floats
from subtypist.core.parallel import batch_sizes, fan_out
from subtypist.core.progress import Progress


@dataclass(frozen=True, eq=False, repr=False)
class Gap:
    ks: tuple[int, ...]
    gap: Floats
    error: Floats

    @property
    def best_k(self) -> int:
        """The smallest k above 1 within a standard error of the first peak (R's firstSEmax)."""
        gap, error = self.gap[1:], self.error[1:]
        peak = np.flatnonzero(np.append(np.diff(gap) <= 0, True))[0]
        return self.ks[1 + int((gap >= gap[peak] - error[peak]).argmax())]


def gap_statistic(
    components: Floats,
    most: int,
    rng: np.random.Generator,
    progress: Progress,
    *,
    references: int = 50,
    starts: int = 10,
) -> Gap:
    """For k from 1 to `most`, against uniform boxes around principal `components`. They are
    (patients, dimensions)."""
    ks = tuple(range(1, most + 1))
    sides = np.ptp(components, axis=0)

    def reference(size: int, rng: np.random.Generator) -> Floats:
        boxes = rng.random((size, *components.shape), dtype=np.float32) * sides
        return log_within(boxes, ks, rng, starts=starts)

    # A poor optimum here would shift the gap, whereas the references average theirs out.
    observed = log_within(components[None], ks, rng, starts=5 * starts)[:, 0]
    null = np.hstack(fan_out(reference, batch_sizes(references, 13), rng, progress))
    error = null.std(axis=1, ddof=1) * np.sqrt(1 + 1 / references)
    return Gap(ks, null.mean(axis=1) - observed, error)


def log_within(
    points: Floats, ks: tuple[int, ...], rng: np.random.Generator, *, starts: int
) -> Floats:
    """(ks, batch) logs of the k-means sum of squares."""
    within: Floats = np.log(kmeans_at(points, ks, rng, starts=starts)[1].clip(1e-12))
    return within
