"""Merge many runs into one partition. Votes are (runs, n) labels, -1 for a patient not drawn."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from subtypist.cluster.agreement import agreement_between_runs
from subtypist.cluster.contract import ConsensusSummary, Partition, Proposal, Task
from subtypist.cluster.tree import cut_at, large_branches, linkage_tree
from subtypist.core.arrays import Floats, Ints, blocks, group_means, one_hot, unit_rows
from subtypist.core.parallel import fan_out
from subtypist.core.subtypes import by_size

MOST_ANCHORS = 1000
MOST_SHOWN = 250
AMBIGUOUS = (0.1, 0.9)


def smallest_subtype(n: int, k: int) -> int:
    """Fewer patients than this are outliers, not a subtype."""
    return max(1, min(int(np.clip(0.03 * n, 5, 15)), n // (2 * k)))


class Consensus:
    """In a large cohort the tree is grown on a sample of anchor patients, and the others join the
    group that they were most often clustered with."""

    def __init__(self, votes: Ints, linkage: str = "average") -> None:
        self.votes = votes
        n = votes.shape[1]
        # The same sample every time, and not every i-th row: files can hold patients in cycles.
        self.anchors = np.sort(np.random.default_rng(0).permutation(n)[:MOST_ANCHORS])
        self.linkage = linkage

    @classmethod
    def pooled(cls, parts: Sequence["Consensus"]) -> "Consensus":
        """Of the same draws, each split in several ways."""
        whole = cls(np.concatenate([part.votes for part in parts]))
        whole.matrix = np.mean([part.matrix for part in parts], axis=0)
        return whole

    @cached_property
    def matrix(self) -> Floats:
        return together(self.votes[:, self.anchors])

    @cached_property
    def tree(self) -> Floats:
        return linkage_tree(1 - self.matrix, self.linkage)

    def plain_cut(self, k: int) -> Ints:
        """ConsensusClusterPlus's labels."""
        return self._extend(cut_at([self.tree], (k,))[0, 0], k)

    def robust_cut(self, k: int) -> Ints:
        """Descend until k branches are large enough, then move each patient to their best group."""
        smallest = smallest_subtype(len(self.anchors), k)
        # Whole rows of the matrix vary far less from seed to seed than single entries do.
        rows = unit_rows(self.matrix)
        labels = _first_branches(linkage_tree((1 - rows @ rows.T).clip(0), "average"), k, smallest)
        for _ in range(30):
            moved = group_means(self.matrix, labels, k).argmax(axis=0)
            if (moved == labels).all() or np.bincount(moved, minlength=k).min() < smallest:
                break
            labels = moved
        return self._extend(labels, k)

    def partition(self, labels: Ints, *, keep_order: bool = False) -> Proposal:
        """Describe how well these runs support (n,) labels, renumbered by size unless kept."""
        labels = labels if keep_order else by_size(labels)
        agreement = agreement_between_runs(self.votes)
        confidence = _confidence(self.votes, labels)
        return Proposal(labels, confidence, agreement, self._summary(labels), votes=self.votes)

    def _extend(self, anchor_labels: Ints, k: int) -> Ints:
        labels = np.full(self.votes.shape[1], -1)
        labels[self.anchors] = anchor_labels
        if (labels < 0).any():
            shares = _overlaps(self.votes[:, self.anchors], anchor_labels) / np.bincount(
                anchor_labels
            )
            closeness = np.zeros((len(labels), k))
            for run, share in zip(self.votes, shares, strict=True):
                closeness += share[run + 1]
            labels = np.where(labels < 0, closeness.argmax(axis=1), labels)
        return labels

    def _summary(self, labels: Ints) -> ConsensusSummary:
        from scipy.cluster.hierarchy import cophenet, leaves_list
        from scipy.spatial.distance import squareform

        pairs = squareform(self.matrix, checks=False)
        # 100 bins, each closed on the right, as ConsensusClusterPlus takes them.
        bins = np.ceil(pairs * 100 - 1e-4).clip(1, 100).astype(int)
        cdf = np.bincount(bins, minlength=101)[1:].cumsum() / len(pairs)
        heights = cophenet(self.tree)
        varies = np.ptp(pairs) > 0 and np.ptp(heights) > 0
        order = leaves_list(self.tree)
        order = order[np.argsort(labels[self.anchors][order], kind="stable")]
        shown = order[np.linspace(0, len(order) - 1, min(len(order), MOST_SHOWN)).astype(int)]
        return ConsensusSummary(
            matrix=self.matrix[np.ix_(shown, shown)],
            matrix_labels=labels[self.anchors][shown],
            cdf=cdf,
            pac=float(((pairs > AMBIGUOUS[0]) & (pairs < AMBIGUOUS[1])).mean()),
            cophenetic=float(np.corrcoef(1 - pairs, heights)[0, 1]) if varies else 1.0,
        )


def at_each_k(task: Task, describe: Callable[[int, int], Partition]) -> dict[int, Partition]:
    """Call `describe(index, k)` for every k, in parallel."""
    done = task.progress.part(1, 1)
    slowest_first = list(enumerate(task.ks))[::-1]
    found = fan_out(lambda each, _: describe(*each), slowest_first, task.rng, done)
    return dict(zip(task.ks, reversed(found), strict=True))


def merged(task: Task, votes: Ints) -> dict[int, Partition]:
    """The consensus of the runs at each k, from (ks, runs, n) votes."""

    def describe(index: int, k: int) -> Partition:
        consensus = Consensus(votes[index])
        return consensus.partition(consensus.robust_cut(k))

    return at_each_k(task, describe)


def judged(task: Task, votes: Ints, labels: Ints) -> dict[int, Partition]:
    """Given (ks, n) labels, with the runs as the measure of their stability."""
    return at_each_k(task, lambda index, _: Consensus(votes[index]).partition(labels[index]))


def together(votes: Ints) -> Floats:
    """(n, n): times clustered together over times drawn together."""
    n, clusters = votes.shape[1], int(votes.max()) + 1
    clustered = np.zeros((n, n), dtype=np.float32)
    for runs in blocks(len(votes), clusters * n):
        members = one_hot(votes[runs], clusters).reshape(-1, n)
        clustered += members.T @ members
    present = (votes >= 0).astype(np.float32)
    matrix: Floats = clustered.astype(np.float64) / np.maximum(present.T @ present, 1)
    np.fill_diagonal(matrix, 1)
    return matrix


def _first_branches(tree: Floats, k: int, smallest: int) -> Ints:
    """Labels for the first k branches of at least `smallest`; twigs go to the largest."""
    reached = np.flatnonzero(large_branches(tree, smallest) == k)
    if not len(reached):
        return _first_branches(tree, k, smallest - 1)
    ranked = by_size(cut_at([tree], (reached[0] + 1,))[0, 0])
    return np.where(ranked < k, ranked, 0)


def _overlaps(votes: Ints, labels: Ints) -> Ints:
    """(runs, 1 + clusters, groups): patients shared by each run's clusters and the groups. Row 0,
    for the patients left out of a run, is empty."""
    clusters, groups = int(votes.max()) + 2, int(labels.max()) + 1
    cells = (np.arange(len(votes))[:, None] * clusters + votes + 1) * groups + labels
    counts = np.bincount(
        cells[(votes >= 0) & (labels >= 0)], minlength=len(votes) * clusters * groups
    )
    return counts.reshape(len(votes), clusters, groups)


def _confidence(votes: Ints, labels: Ints) -> Floats:
    """The share of a patient's runs in which their subtype was the commonest in their cluster."""
    mates = _overlaps(votes, labels)
    own = np.take_along_axis(
        mates.reshape(len(votes), -1), (votes + 1).astype(int) * mates.shape[2] + labels, axis=1
    )
    ranked = np.sort(mates, axis=2)
    most, runner_up = (np.take_along_axis(ranked[:, :, -at], votes + 1, axis=1) for at in (1, 2))
    agrees = (own == most) & (own > runner_up)
    confidence: Floats = agrees.sum(axis=0) / np.maximum((votes >= 0).sum(axis=0), 1)
    return confidence
