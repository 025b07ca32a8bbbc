"""The CSISCN paper's search for a kernel width: cluster at each σ, and let survival choose."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from subtypist.cluster.agreement import agreement_between_runs
from subtypist.cluster.consensus import Consensus, at_each_k
from subtypist.cluster.contract import Clustering, Partition, SigmaSearch, Task
from subtypist.cluster.nystrom import Landmarks
from subtypist.cluster.resample import Splitter, resample
from subtypist.core.arrays import Ints
from subtypist.core.logrank import logrank

FEWEST_EVENTS = 5
# Where most patients are less similar than this to their nearest neighbour, the graph has fallen
# apart and the embedding reflects outliers, or which landmarks were drawn.
COLLAPSED_SIMILARITY = 1e-5


def search_sigma(
    task: Task, landmarks: Landmarks, splitter_at: Callable[[float], Splitter]
) -> Clustering:
    """Keep the best candidate at every k. `splitter_at` takes σ in the units of the `landmarks`'
    distances."""
    settings = task.settings
    unit = landmarks.median_distance if settings.relative_sigma else 1.0
    nearest = float(np.median(np.partition(landmarks.distances, 1, axis=1)[:, 1]))
    collapsed = tuple(
        sigma
        for sigma in settings.sigmas
        if nearest / (2 * (sigma * unit) ** 2) > -np.log(COLLAPSED_SIMILARITY)
    )
    votes = np.array(
        [
            resample(
                replace(task, progress=progress),
                splitter_at(sigma * unit),
                batch=-(-task.runs // 2),
            )
            for sigma, progress in task.progress.each(settings.sigmas)
        ]
    )
    searches = {}

    def describe(index: int, k: int) -> Partition:
        search = searches[k] = _choose(task, votes[:, index], k, collapsed)
        runs = votes[settings.sigmas.index(search.sigma), index]
        return Consensus(runs).partition(search.candidates[search.chosen])

    return Clustering(at_each_k(task, describe), searches)


def _choose(task: Task, votes: Ints, k: int, collapsed: tuple[float, ...]) -> SigmaSearch:
    """Choose among the clusterings that (sigmas, runs, n) votes offer."""
    if task.settings.merge_runs:
        candidates = np.array([Consensus(runs).robust_cut(k) for runs in votes])
    else:
        candidates = votes.reshape(-1, task.n).astype(int)
    each = len(candidates) // len(votes)
    sigmas = np.repeat(task.settings.sigmas, each)
    stability = np.repeat([agreement_between_runs(runs) for runs in votes], each)
    steadiest = int(stability.argmax())
    if not task.survival or task.survival.events < FEWEST_EVENTS:
        return SigmaSearch(candidates, sigmas, stability, steadiest, steadiest, False, collapsed)
    chi_square, p = logrank(task.survival, candidates)
    # In a very large cohort several p can round to zero.
    chosen = int(np.lexsort((-chi_square, p))[0])
    return SigmaSearch(candidates, sigmas, p, chosen, steadiest, True, collapsed)
