"""k-means on a whole batch of small problems at once.

Resampling needs thousands of fits on a few hundred points each, where a library call per fit
would spend its time on overhead. Inside, points and centres end in an extra coordinate of 1, so
that one matrix product gives distances, and another both the sums and the sizes of groups.
"""

import numpy as np

from subtypist.core.arrays import Flags, Floats, Ints, one_hot

MAX_ITERATIONS = 100
FEW_DIMENSIONS = 15
MOST_FITTED = 2000


def kmeans_at(
    points: Floats,
    ks: tuple[int, ...],
    rng: np.random.Generator,
    *,
    starts: int = 1,
    tolerance: float = 1e-4,
) -> tuple[Ints, Floats]:
    """Cluster each (n, d) problem in `points` (batch, n, d), keeping the best of `starts` fits.

    Returns labels (ks, batch, n) and within-cluster sums of squares (ks, batch). A fit stops when
    that sum changes by less than `tolerance`, relatively (CSISCN step 11).
    """
    batch, n, d = points.shape
    centred = np.ones((batch, n, d + 1), dtype=np.float32)
    centred[:, :, :d] = points - np.full((1, n), 1 / n, dtype=points.dtype) @ points
    # More points barely move the centres, so the others just join the nearest.
    fitted = centred[:, rng.permutation(n)[:MOST_FITTED]] if n > MOST_FITTED else centred
    tries = np.repeat(fitted, starts, axis=0) if starts > 1 else fitted
    norms = _squares(tries)
    # The first k of these seeds are the ones that k alone would have drawn.
    seeds = _spread_centres(tries, norms, max(ks), rng)

    def fit(k: int) -> tuple[Ints, Floats]:
        labels, within = _settle(tries, norms, seeds[:, :k], tolerance)
        best = within.reshape(batch, starts).argmin(axis=1) + starts * np.arange(batch)
        if fitted is centred:
            return labels[best], within[best]
        offsets = _offsets(centred, _centres(one_hot(labels[best], k), fitted)[0])
        return offsets.argmin(axis=1), (_squares(centred) + offsets.min(axis=1)).sum(axis=1)

    labels, within = zip(*map(fit, ks), strict=True)
    return np.array(labels), np.array(within)


def kmeans(
    points: Floats, k: int, rng: np.random.Generator, *, starts: int = 1, tolerance: float = 1e-4
) -> tuple[Ints, Floats]:
    """`kmeans_at` for one k."""
    labels, within = kmeans_at(points, (k,), rng, starts=starts, tolerance=tolerance)
    return labels[0], within[0]


def _squares(points: Floats) -> Floats:
    squares: Floats = np.einsum("bnd,bnd->bn", points[:, :, :-1], points[:, :, :-1])
    return squares


def _centres(members: Floats, points: Floats) -> tuple[Floats, Floats]:
    """With the groups' sizes, (batch, k, 1)."""
    sums = members @ points
    sizes = sums[:, :, -1:]
    return sums / np.maximum(sizes, 1), sizes


def _offsets(points: Floats, centres: Floats) -> Floats:
    """(batch, k, n) squared distances, less each point's own squared length."""
    factors = -2 * centres
    factors[:, :, -1] = _squares(centres)
    offsets: Floats = factors @ points.mT
    return offsets


def _spread_centres(points: Floats, norms: Floats, k: int, rng: np.random.Generator) -> Floats:
    """Greedy k-means++: each new centre is the best of a few points far from the others."""
    batch, n, _ = points.shape
    problems = np.arange(batch)
    centres = [points[problems, rng.integers(n, size=batch)]]
    nearest = _offsets(points, centres[0][:, None])[:, 0] + norms
    for _ in range(k - 1):
        mass = np.maximum(nearest, 0).cumsum(axis=1)
        draws = rng.random((batch, 3, 1), dtype=np.float32) * mass[:, None, -1:]
        candidates = points[problems[:, None], (mass[:, None] >= draws).argmax(axis=2)]
        outcomes = np.minimum(_offsets(points, candidates) + norms[:, None], nearest[:, None])
        best = outcomes.sum(axis=2).argmin(axis=1)
        centres.append(candidates[problems, best])
        nearest = outcomes[problems, best]
    return np.stack(centres, axis=1)


def _nearest(costs: Floats) -> Flags:
    """(batch, k, n) memberships. Several times faster than argmin along so short an axis."""
    members: Flags = costs == costs.min(axis=1, keepdims=True)
    return members


def _settle(points: Floats, norms: Floats, seeds: Floats, tolerance: float) -> tuple[Ints, Floats]:
    """Improve each fit until it settles. `best` holds the memberships that `trial` must beat."""
    labels = np.empty(points.shape[:2], dtype=np.int8)
    groups = np.arange(seeds.shape[1], dtype=np.int8)[:, None]
    within = np.full(len(points), np.inf)
    totals = norms.sum(axis=1, dtype=np.float64)
    running = np.arange(len(points))
    trial = best = _nearest(_offsets(points, seeds))
    for remaining in reversed(range(MAX_ITERATIONS)):
        centres, sizes = _centres(trial.astype(np.float32), points)
        objective = (totals[running] - (sizes[:, :, 0] * _squares(centres)).sum(axis=1)).clip(0)
        gain = within[running] - objective
        within[running] = np.minimum(within[running], objective)
        following = _nearest(_costs(points, norms[running], centres, trial, sizes))
        done = (gain <= tolerance * objective) | (remaining == 0)
        if (worse := gain < 0).any():
            # Moves that each help alone can hurt together: go back, and try half of them.
            moved = (trial[worse] != best[worse]).any(axis=1, keepdims=True)
            half = moved & (2 * moved.cumsum(axis=2) <= moved.sum(axis=2, keepdims=True))
            following[worse] = np.where(half, trial[worse], best[worse])
            trial[worse] = best[worse]
            done[worse] = ~half.any(axis=(1, 2)) | (remaining == 0)
        best, trial = trial, following
        if done.any():
            labels[running[done]] = (best[done] * groups).max(axis=1)
            if done.all():
                break
            running, points, best, trial = (part[~done] for part in (running, points, best, trial))
    return labels, within


def _costs(points: Floats, norms: Floats, centres: Floats, members: Flags, sizes: Floats) -> Floats:
    costs = _offsets(points, centres)
    if points.shape[2] - 1 > FEW_DIMENSIONS:
        # In many dimensions a point's pull on its own centre would hold it there for good.
        # Hartigan's rule, which R's kmeans follows, prices the move exactly.
        costs += norms[:, None]
        costs *= np.where(members, sizes / np.maximum(sizes - 1, 1), sizes / (sizes + 1))
    return costs
