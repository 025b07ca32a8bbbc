"""Whether patients thin out between two groups, as they do not along a gradient."""

from itertools import combinations, pairwise

import numpy as np

from subtypist.core.arrays import Floats, Ints, group_means

SIGNIFICANT = 0.05
FEWEST_AT_AN_END = 4
# Centres lie on one line if it holds this share of their spread.
ON_ONE_LINE = 0.85


def dips(values: Floats, labels: Ints) -> tuple[float, ...]:
    """A p-value for each pair of groups, in the order of `combinations`. `values` must not be
    scaled to unit length, which would itself push the middle of a gradient out to its ends. It is
    (patients, genes)."""
    groups = [values[labels == group] for group in range(labels.max() + 1)]
    return tuple(dip_p(*pair) for pair in combinations(groups, 2))


def slice_one_trend(values: Floats, labels: Ints) -> bool:
    """Whether the groups lie in a row, each running on into the next."""
    sizes = np.bincount(labels)
    centres = group_means(values, labels, len(sizes))
    weighted = centres * np.sqrt(sizes)[:, None]
    spreads, axes = np.linalg.eigh(weighted @ weighted.T)
    if spreads[-1] < ON_ONE_LINE * spreads.sum():
        return False
    row = np.argsort(axes[:, -1] / np.sqrt(sizes))
    return all(runs_on(values[labels == a], values[labels == b]) for a, b in pairwise(row))


def dip_p(first: Floats, second: Floats) -> float:
    """With one peak, or none, the middle holds at least as many patients as the emptier end. Each
    group is (its patients, genes)."""
    from scipy.special import bdtr

    middle, end = _middle_and_end(first, second)
    return float(bdtr(middle, middle + end, 0.5)) if middle + end else 1.0


def runs_on(first: Floats, second: Floats) -> bool:
    """Whether patients fill the way from one group to the other, as along a trend: no dip shows,
    and there are enough of them to rule out one of half the height."""
    from scipy.special import bdtr

    middle, end = _middle_and_end(first, second)
    if end < FEWEST_AT_AN_END:
        return False
    dip, no_dip = bdtr(middle, middle + end, 1 / 2), bdtr(end, middle + end, 2 / 3)
    return bool(no_dip < SIGNIFICANT <= dip)


def places_between(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """Each group's patients on the line from the first's centre to the second's."""
    return _positions(first, second), -_positions(second, first)


def _middle_and_end(first: Floats, second: Floats) -> tuple[int, int]:
    """Count patients in three equal windows on that line: midway, and around each centre."""
    if min(len(first), len(second)) < 2:
        return 0, 0
    one, other = places_between(first, second)
    start, stop = np.median(one), np.median(other)
    if stop <= start:
        return 0, 0
    along = (np.concatenate([one, other]) - start) / (stop - start)
    near, middle, far = np.histogram(along, [-0.25, 0.25, 0.75, 1.25])[0]
    return int(middle), int(min(near, far))


def _positions(own: Floats, other: Floats) -> Floats:
    """Places on the line from the own centre to the other, with the midpoint at 0.

    Each patient is left out of their own centre. Otherwise their noise, summed over thousands of
    genes, would pull them towards it and open a gap between any two groups.
    """
    target = other.mean(axis=0)
    from_target = own - target
    total = from_target.sum(axis=0)
    shared, lengths = from_target @ total, np.einsum("ij,ij->i", from_target, from_target)
    mates = len(own) - 1
    towards_centre = (shared - lengths) / mates
    centre_length = (total @ total - 2 * shared + lengths) / mates**2
    positions: Floats = (centre_length / 2 - towards_centre) / np.sqrt(centre_length.clip(1e-12))
    return positions
