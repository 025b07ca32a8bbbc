"""Names for the kinds of array that pass between stages. Samples are rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def one_hot(labels: Ints, k: int) -> Floats:
    """(..., n) labels to (..., k, n) indicators. A negative label belongs to no group."""
    groups = np.arange(k, dtype=labels.dtype)
    return np.asarray(labels[..., None, :] == groups[:, None], dtype=np.float32)


def unit_rows(values: Floats) -> Floats:
    """Scale each row to length 1, leaving rows of zeros as they are."""
    lengths = np.sqrt(np.einsum("...i,...i", values, values))[..., None]
    scaled: Floats = values / np.where(lengths > 0, lengths, 1)
    return scaled


def shapes(profiles: Floats) -> Floats:
    """Each row centred and of unit length, so that their products are correlations."""
    return unit_rows(profiles - profiles.mean(axis=1, keepdims=True))


def squared_distances(rows: Floats, columns: Floats) -> Floats:
    """(n, d) and (m, d) points to (n, m) squared Euclidean distances, by one matrix product."""
    distances: Floats = rows @ columns.T
    distances *= -2
    distances += np.einsum("ij,ij->i", rows, rows)[:, None]
    distances += np.einsum("ij,ij->i", columns, columns)
    np.maximum(distances, 0, out=distances)
    return distances


def group_means(values: Floats, labels: Ints, k: int) -> Floats:
    """(k, d) centroids. An empty group's is zero."""
    members = one_hot(labels, k)
    means: Floats = members @ values / np.maximum(members.sum(axis=1, keepdims=True), 1)
    return means


def blocks(length: int, width: int) -> list[slice]:
    """Cut an axis so that no temporary array is large, nor holds up the window for long."""
    step = max(1, 1_000_000 // max(width, 1))
    return [slice(start, start + step) for start in range(0, max(length, 1), step)]


def some_columns(values: Floats) -> Floats:
    """About a million values, evenly spread over the columns."""
    return values[:, :: max(1, values.size // 1_000_000)]


def column_quantiles(values: Floats, shares: list[float]) -> Floats:
    """(shares, columns) quantiles that skip NaN. One sort is far faster than `np.nanquantile`."""
    parts = blocks(values.shape[1], len(values))
    return np.hstack([_sorted_quantiles(values[:, part], shares) for part in parts])


def _sorted_quantiles(values: Floats, shares: list[float]) -> Floats:
    ordered = np.array(values.T, order="C")
    ordered.sort(axis=1)
    last = np.maximum((~np.isnan(ordered)).sum(axis=1) - 1, 0)
    position = np.multiply.outer(shares, last)
    columns = np.arange(len(ordered))
    below = ordered[columns, np.floor(position).astype(int)]
    above = ordered[columns, np.ceil(position).astype(int)]
    quantiles: Floats = (below + (above - below) * (position % 1)).astype(values.dtype)
    return quantiles


def column_moments(values: Floats, ddof: int = 0) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation, skipping NaN. Too few values give NaN."""
    masked = np.ma.masked_invalid(values)
    return masked.mean(axis=0).filled(np.nan), masked.std(axis=0, ddof=ddof).filled(np.nan)


def correlations(target: Floats, rows: Floats) -> Floats:
    """(rows,): of each row with `target`, over the columns that the row has."""
    pair = np.ma.masked_invalid([rows, rows * 0 + target])
    own, wanted = unit_rows((pair - pair.mean(axis=2, keepdims=True)).filled(0))
    products: Floats = (own * wanted).sum(axis=1)
    return products


def standardise(values: Floats) -> Floats:
    """Z-score each column. A constant column becomes zero."""
    centred: Floats = values - values.mean(axis=0)
    spread = np.sqrt(np.einsum("ij,ij->j", centred, centred) / max(len(values) - 1, 1))
    centred /= np.where(spread > 1e-9, spread, np.inf).astype(values.dtype)
    return centred


def simulated_p(observed: float, null: Floats) -> float:
    """The chance of a value this small under the null: (b + 1) / (B + 1), which is never 0."""
    as_small = (null <= observed + 1e-9 * abs(observed)).sum()
    return float((as_small + 1) / (len(null) + 1))
