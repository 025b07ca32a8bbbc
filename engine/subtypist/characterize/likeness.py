"""Whether a study's subtypes have the same profiles in another cohort."""

import numpy as np

from subtypist.core.arrays import Floats, Ints, group_means, shapes, standardise
from subtypist.preprocess.prepare import Prepared

HALVINGS = 10
MOST_GENES = 2000
FEWEST_GENES = 20
FEWEST_JUDGED = 20
# Cohorts of one cancer mostly score above the first, and those of two cancers below the second.
ALIKE, UNLIKE = 0.6, 0.5


def shared_scores(discovery: Prepared, other: Prepared) -> tuple[Floats, Floats]:
    """Each cohort's z-scores of the study's most variable genes, among those that both have."""
    own, column = discovery.genes, {gene.casefold(): at for at, gene in enumerate(other.genes)}
    shared = [at for at in discovery.selected if own[at].casefold() in column][:MOST_GENES]
    theirs = [column[own[at].casefold()] for at in shared]
    return (
        standardise(discovery.levelling.apply(discovery.values, np.array(shared, dtype=int))),
        standardise(other.levelling.apply(other.values, np.array(theirs, dtype=int))),
    )


def likeness(discovery: Floats, labels: Ints, other: Floats, rng: np.random.Generator) -> Floats:
    """(k,): for each subtype, the correlation between its average profile in the two cohorts.

    Patients who are chosen for resembling a profile will resemble it, whatever they are. So half
    of the genes choose them, and the other half is compared. Both cohorts are (patients, genes).
    """
    k, genes = int(labels.max()) + 1, discovery.shape[1]
    if genes < FEWEST_GENES:
        return np.full(k, np.nan)
    centres, found = group_means(discovery, labels, k), []
    for _ in range(HALVINGS):
        choosing, compared = np.array_split(rng.permutation(genes), 2)
        nearest = (other[:, choosing] @ shapes(centres[:, choosing]).T).argmax(axis=1)
        theirs = group_means(other[:, compared], nearest, k)
        found.append((shapes(theirs) * shapes(centres[:, compared])).sum(axis=1))
    means: Floats = np.mean(found, axis=0)
    return means
