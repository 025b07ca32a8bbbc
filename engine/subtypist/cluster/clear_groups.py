"""Search for groups that lie far apart in some direction, however little variance that holds."""

from itertools import combinations

import numpy as np

from subtypist.cluster.consensus import smallest_subtype
from subtypist.cluster.kmeans import kmeans
from subtypist.cluster.mixture import Mixtures, dimensions
from subtypist.core.arrays import Floats, Ints, group_means
from subtypist.core.components import principal_components
from subtypist.core.progress import Progress

COMPONENTS = 25
STARTS = 6
ROUNDS = 10
SHRINKAGE = 0.05
# In standard deviations. Slices of one trend are about 3 apart, and batches often 6 to 10.
FAR_APART = 12
BY_CHANCE = 0.001
# Sex, or a few failed probes, can part patients as sharply as any subtype, but in few genes.
FEWEST_MARKERS, SHARE_OF_A_PANEL = 30, 0.1


def clear_groups(
    values: Floats, most: int, rng: np.random.Generator, progress: Progress
) -> Ints | None:
    """Labels of the finest grouping, of up to `most`, in which every two groups are far apart.
    `values` is centred (patients, genes)."""
    n = len(values)
    components = principal_components(values, min(COMPONENTS, n // 4))
    if not components.size:
        return None
    # At equal variances, a strong trend draws the search no more than a weak direction does.
    points = components / components.std(axis=0)
    labels, found = np.zeros(n, dtype=int), []
    for k in range(2, most + 1):
        progress.check()
        starts = np.vstack([*_random_starts(points, k, rng), *_one_more(components, labels)])
        if (best := _likeliest(points, starts, k)) is None:
            break
        labels = best
        if _far_apart(points, labels):
            found.append(labels)
    return next((each for each in reversed(found) if _in_many_genes(values, each)), None)


def _random_starts(points: Floats, k: int, rng: np.random.Generator) -> list[Ints]:
    counts = sorted({min(count, points.shape[1]) for count in (k + 1, dimensions(len(points), k))})
    return [kmeans(np.tile(points[:, :count], (STARTS, 1, 1)), k, rng)[0] for count in counts]


def _one_more(components: Floats, labels: Ints) -> list[Ints]:
    """The last grouping, with one of its groups halved along one of that group's own axes."""
    k, starts = int(labels.max()) + 1, []
    for group in range(k):
        members = np.flatnonzero(labels == group)
        for axis in principal_components(components[members], max(3, COMPONENTS // k)).T:
            starts.append(labels.copy())
            starts[-1][members[axis > 0]] = k
    return starts


def _likeliest(points: Floats, labels: Ints, k: int) -> Ints | None:
    """The best of the mixtures that (starts, n) labels settle into, if any has no tiny group."""
    for _ in range(ROUNDS):
        labels = Mixtures.fit(points, labels, k, SHRINKAGE).scores.argmax(axis=1)
    mixtures = Mixtures.fit(points, labels, k, SHRINKAGE)
    sizeable = mixtures.sizes.min(axis=(1, 2)) >= max(smallest_subtype(len(points), k), 3)
    if not sizeable.any():
        return None
    best: Ints = labels[sizeable][mixtures.likelihoods(points)[sizeable].argmax()]
    return best


def _far_apart(points: Floats, labels: Ints) -> bool:
    """Hotelling's test of each pair, with its p multiplied by the number of ways in which those
    patients could have been divided. So it holds although the search chose the groups."""
    from scipy.special import betainc, betaln

    sizes = np.bincount(labels)
    (n, d), k = points.shape, len(sizes)
    if (freedom := n - k - d + 1) < 1:
        return False
    centres = group_means(points, labels, k).astype(float)
    residuals = points - centres[labels]
    precision = np.linalg.inv(residuals.T @ residuals + 1e-6 * np.eye(d))
    for one, other in combinations(range(k), 2):
        step, (a, b) = centres[one] - centres[other], sizes[[one, other]]
        squared = step @ precision @ step
        p = betainc(freedom / 2, d / 2, 1 / (1 + squared * a * b / (a + b)))
        by_chance = p > 0 and np.log(p) - betaln(a + 1, b + 1) > np.log(BY_CHANCE)
        if by_chance or squared * freedom < FAR_APART**2:
            return False
    return True


def _in_many_genes(values: Floats, labels: Ints) -> bool:
    """Whether every two groups differ by a standard deviation in more genes than chance gives."""
    from scipy.special import erfc

    sizes = np.bincount(labels)
    centres = group_means(values, labels, len(sizes))
    residuals = values - centres[labels]
    # A strong trend would widen every gene's spread.
    trend = principal_components(residuals, 1)
    residuals -= trend @ np.linalg.lstsq(trend, residuals)[0]
    spread, genes = residuals.std(axis=0), values.shape[1]
    for one, other in combinations(range(len(sizes)), 2):
        by_chance = genes * erfc(1 / np.sqrt(2 / sizes[one] + 2 / sizes[other]))
        markers = (np.abs(centres[one] - centres[other]) > spread).sum() - by_chance
        if markers < min(FEWEST_MARKERS, SHARE_OF_A_PANEL * genes):
            return False
    return True
