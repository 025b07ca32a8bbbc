"""Hierarchical trees: one tree serves every k."""

from collections.abc import Iterable

import numpy as np

from subtypist.core.arrays import Floats, Ints


def linkage_tree(dissimilarity: Floats, method: str) -> Floats:
    """From an (n, n) matrix to SciPy's (n - 1, 4) table of merges."""
    # Twice as fast as SciPy's, and it lets other threads run.
    from fastcluster import linkage
    from scipy.spatial.distance import squareform

    tree: Floats = linkage(squareform(dissimilarity, checks=False), method)
    return tree


def cut_at(trees: Iterable[Floats], ks: tuple[int, ...]) -> Ints:
    """(ks, trees, n) labels, for trees of n patients each."""
    children = np.array([tree[:, :2] for tree in trees], dtype=np.intp)
    batch, n, most = len(children), children.shape[1] + 1, max(ks)
    # The nodes of all trees are numbered in one sequence, so that each step serves them all.
    above = np.arange(batch * (2 * n - 1))
    nodes = above.reshape(batch, -1).copy()
    children += nodes[:, :1, None]
    above[children[:, : n - most]] = nodes[:, n : 2 * n - most, None]
    while ((higher := above[above]) != above).any():
        above = higher

    # Undo the last merges from the top: one side keeps the label, and the other takes a new one.
    label = np.zeros(nodes.size, dtype=int)
    for group in range(1, most):
        label[children[:, -group, 0]] = label[nodes[:, -group]]
        label[children[:, -group, 1]] = group
    found = {most: label[above[nodes[:, :n]]]}
    for k in reversed(range(min(ks), most)):
        found[k] = np.where(found[k + 1] == k, label[nodes[:, -k, None]], found[k + 1])
    return np.array([found[k] for k in ks])


def large_branches(tree: Floats, smallest: int) -> Ints:
    """For cuts into 1 group, 2 and so on, the number of groups of at least `smallest` patients.
    `tree` is the (n - 1, 4) table of merges."""
    large = np.append(np.ones(len(tree) + 1), tree[:, 3]) >= smallest
    gains = large[tree[:, :2].astype(int)].sum(axis=1) - large[-len(tree) :]
    return np.append(large[-1], gains[::-1]).cumsum()
