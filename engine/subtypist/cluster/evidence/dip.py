"""Whether patients thin out between two groups, as they do not along a gradient."""

from itertools import combinations

import numpy as np

from subtypist.core.arrays import Floats, Ints


def dips(values: Floats, labels: Ints) -> tuple[float, ...]:
    """A p-value for each pair of groups, in the order of `combinations`. `values` must not be
    scaled to unit length, which would itself push the middle of a gradient out to its ends. It is
    (patients, genes)."""
    groups = [values[labels == group] for group in range(labels.max() + 1)]
    return tuple(dip_p(*pair) for pair in combinations(groups, 2))


def dip_p(first: Floats, second: Floats) -> float:
    """Count patients in three equal windows on the line between the groups: around each centre, and
    midway. With one peak, or none, the middle holds at least as many as the emptier end. Each group
    is (its patients, genes)."""
    from scipy.special import bdtr

    if min(len(first), len(second)) < 2:
        return 1.0
    one, other = _positions(first, second), -_positions(second, first)
    start, stop = np.median(one), np.median(other)
    if stop <= start:
        return 1.0
    along = (np.concatenate([one, other]) - start) / (stop - start)
    near, middle, far = np.histogram(along, [-0.25, 0.25, 0.75, 1.25])[0]
    return float(bdtr(middle, middle + min(near, far), 0.5)) if middle + min(near, far) else 1.0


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
