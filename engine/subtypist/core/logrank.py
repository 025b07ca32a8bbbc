"""The log-rank test for many groupings at once, and its correction for picking the best."""

import numpy as np

from subtypist.core.arrays import Floats, Ints
from subtypist.core.cohort import Survival
from subtypist.core.parallel import batch_sizes, fan_out
from subtypist.core.progress import Progress


def logrank(survival: Survival, labels: Ints) -> tuple[Floats, Floats]:
    """Chi-square and p for each row of `labels` (groupings, patients), as R's `survdiff`.

    p is 1 where fewer than two groups are ever at risk of an event.
    """
    from scipy.special import chdtrc

    known = survival.known
    time, event, labels = survival.time[known], survival.event[known], labels[:, known]
    event_times, deaths = np.unique(time[event], return_counts=True)
    groupings, k, slots = len(labels), int(labels.max(initial=0)) + 1, len(event_times) + 1

    group = np.arange(groupings)[:, None] * k + labels
    survived = np.searchsorted(event_times, time, side="right")
    leaving = np.bincount((group * slots + survived).ravel(), minlength=groupings * k * slots)
    at_risk = leaving.reshape(groupings, k, slots)[:, :, :0:-1].cumsum(axis=2)
    observed = np.bincount(group[:, event].ravel(), minlength=groupings * k).reshape(groupings, k)

    deaths, everyone = deaths[::-1], at_risk[0].sum(axis=0)
    share = at_risk / everyone
    expected = share @ deaths
    weight = deaths * (everyone - deaths) / np.maximum(everyone - 1, 1)
    variance = -(share * weight) @ share.transpose(0, 2, 1)
    # The matrix is singular by construction; the tiny ridge gives its generalised inverse.
    variance[:, np.arange(k), np.arange(k)] += share @ weight + 1e-10
    excess = (observed - expected)[:, :, None]
    chi_square = (excess * np.linalg.solve(variance, excess)).sum(axis=(1, 2))
    freedom = (expected > 0).sum(axis=1) - 1
    return chi_square, np.where(freedom > 0, chdtrc(np.maximum(freedom, 1), chi_square.clip(0)), 1)


def expected_events(survival: Survival) -> Floats:
    """Each patient's Nelson-Aalen hazard over their follow-up, and 0 for one without survival."""
    known = survival.known
    time = np.sort(survival.time[known])
    event_times = np.sort(survival.time[known & survival.event])
    hazard = np.r_[0, np.cumsum(1 / (len(time) - np.searchsorted(time, event_times)))]
    return np.where(known, hazard[np.searchsorted(event_times, survival.time, side="right")], 0)


def best_by_chance(
    survival: Survival, labels: Ints, shuffles: int, rng: np.random.Generator, progress: Progress
) -> Floats:
    """The smallest p among the rows of `labels`, after each of many shuffles of survival."""
    labels = np.unique(labels[:, survival.known], axis=0)
    survival = survival.keep(survival.known)
    patients = np.arange(labels.shape[1])
    sizes = labels.max(axis=1)
    alike = [labels[sizes == size] for size in np.unique(sizes)]

    def smallest(batch: int, rng: np.random.Generator) -> Floats:
        orders = rng.permuted(np.tile(patients, (batch, 1)), axis=1)
        p = [logrank(survival, rows[:, orders].reshape(-1, len(patients)))[1] for rows in alike]
        best: Floats = np.concatenate(p).reshape(-1, batch).min(axis=0)
        return best

    batches = batch_sizes(shuffles, max(1, 100_000 // max(rows.size for rows in alike)))
    return np.concatenate(fan_out(smallest, batches, rng, progress))
