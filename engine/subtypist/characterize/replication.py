"""Whether a study's subtypes come back when another cohort is clustered afresh."""

from dataclasses import dataclass

import numpy as np

from subtypist.characterize.survival import SurvivalResult
from subtypist.classify.calling import Calls
from subtypist.cluster.agreement import adjusted_rand
from subtypist.cluster.contract import Partition
from subtypist.core.arrays import Floats, Ints, group_means, shapes, standardise
from subtypist.preprocess.prepare import Prepared

WEAK_MATCH = 0.3


@dataclass(frozen=True, eq=False, repr=False)
class Replication:
    """CSISCN's own validation: a fresh clustering with the tuned σ. Its groups take the names of
    the discovery subtypes that they resemble; `likeness` is each pair's centroid correlation."""

    labels: Ints
    confidence: Floats
    likeness: Floats
    agreement_with_classifier: float
    survival: SurvivalResult | None = None

    @property
    def weak_matches(self) -> Ints:
        """The discovery subtypes that no fresh group is much like."""
        return np.flatnonzero(self.likeness < WEAK_MATCH)


def replicate(
    discovery: tuple[Prepared, Ints],
    prepared: Prepared,
    fresh: Partition,
    calls: Calls,
) -> Replication | None:
    """Match the `fresh` groups of a `prepared` cohort to the `discovery` cohort's labels, and
    compare them with the classifier's `calls`. None if the cohorts share too few genes."""
    from scipy.optimize import linear_sum_assignment

    cohort, k = calls.cohort, int(discovery[1].max()) + 1
    genes = sorted(set(prepared.genes) & set(discovery[0].genes))
    if len(genes) < 2:
        return None
    likeness = _centroids(prepared, fresh.labels, k, genes) @ _centroids(*discovery, k, genes).T
    groups, matched = linear_sum_assignment(likeness, maximize=True)
    clustered = np.isin(cohort.samples, prepared.cohort.samples)
    labels, confidence = np.full(len(clustered), -1), np.zeros(len(clustered))
    labels[clustered], confidence[clustered] = matched[fresh.labels], fresh.confidence
    return Replication(
        labels,
        confidence,
        likeness[groups, matched][np.argsort(matched)],
        float(adjusted_rand(labels, calls.nearest)[0]),
    )


def _centroids(prepared: Prepared, labels: Ints, k: int, genes: list[str]) -> Floats:
    """(k, genes), whose products are correlations."""
    column = {gene: index for index, gene in enumerate(prepared.genes)}
    scores = standardise(prepared.values[:, [column[gene] for gene in genes]])
    return shapes(group_means(scores, labels, k))
