"""How far two groupings of the same patients agree."""

import numpy as np

from subtypist.core.arrays import Floats, Ints


def adjusted_rand(first: Ints, second: Ints) -> Floats:
    """The adjusted Rand index between matching rows, over the patients that both rows label. Each
    is (rows, n), or (n,) for one row; the result is (rows,)."""
    first, second = np.atleast_2d(first), np.atleast_2d(second)
    rows, side = len(first), int(max(first.max(), second.max())) + 1
    cells = (np.arange(rows)[:, None] * side + first) * side + second
    table = np.bincount(cells[(first >= 0) & (second >= 0)], minlength=rows * side * side)
    table = table.reshape(rows, side, side)

    def pairs(counts: Ints) -> Floats:
        total: Floats = (counts * (counts - 1) / 2).reshape(rows, -1).sum(axis=1)
        return total

    in_first, in_second = pairs(table.sum(axis=2)), pairs(table.sum(axis=1))
    chance = in_first * in_second / np.maximum(pairs(table.sum(axis=(1, 2))), 1)
    room = (in_first + in_second) / 2 - chance
    index: Floats = np.divide(pairs(table) - chance, room, out=np.ones(rows), where=room > 0)
    return index


def agreement_between_runs(votes: Ints) -> float:
    """The mean index over pairs of runs half the list apart, so that pairs cross batches. `votes`
    is (runs, n)."""
    if len(votes) < 2:
        return float("nan")
    return float(adjusted_rand(votes, np.roll(votes, len(votes) // 2, axis=0)).mean())
