"""Choose a panel's genes, in an order such that any first few make a good panel."""

from dataclasses import dataclass

import numpy as np

from subtypist.classify.elm import best_of_each
from subtypist.classify.references import reference_centre, reference_genes, to_references
from subtypist.classify.training_set import Genes
from subtypist.core.arrays import Floats, Ints, group_means

CANDIDATES = 1000
# In typical standard deviations. Another assay would lose a small difference, however tidy.
NOISE_FLOOR = 0.5
# The share of the genes' correlations that is believed. Taken whole, they would fit chance.
CORRELATION = 0.3
FEWEST_REFERENCES, MOST_REFERENCES, GENES_A_REFERENCE = 2, 5, 10


@dataclass(frozen=True, eq=False, repr=False)
class Ranking:
    """Columns, the most useful first. Centred values have no `references`."""

    markers: Ints
    references: Ints

    def first(self, size: int, values: Floats, known: Ints, scale: str) -> Genes:
        """The panel of this size, with all patients' (patients, genes) `values` read by its genes
        alone. Those whose `known` class is -1 have no say in how."""
        references = self.references[: references_in(size)]
        markers = size - len(references)
        columns = np.append(self.markers[:markers], references)
        logs: Floats = values[:, columns].astype(np.float64)
        steady, centre = np.arange(markers, size), None
        if len(references):
            centre = reference_centre(logs[known >= 0], steady)
            logs = to_references(centre, logs, scale)
        return Genes(columns, logs, markers, np.arange(size), steady, centre)


def references_in(size: int) -> int:
    return min(max(FEWEST_REFERENCES, size // GENES_A_REFERENCE), MOST_REFERENCES)


def rank_genes(
    values: Floats, known: Ints, k: int, size: int, scale: str, *, referenced: bool
) -> Ranking:
    """For panels of up to `size` columns of (patients, genes) logs. Patients whose `known` class is
    -1 play no part."""
    logs, classes = values[known >= 0], known[known >= 0]
    references: Ints = np.empty(0, dtype=int)
    if referenced:
        references = reference_genes(logs, references_in(size))
        logs = to_references(reference_centre(logs, references), logs, scale)
    others = np.delete(np.arange(logs.shape[1]), references)
    markers = _forward_selection(logs[:, others], classes, k, size - len(references))
    return Ranking(others[markers], references)


def _forward_selection(logs: Floats, classes: Ints, k: int, count: int) -> Ints:
    """Each step adds the gene that most lowers the sum, over pairs of subtypes, of exp(-d² / 8),
    with d their Mahalanobis distance. That is Bhattacharyya's bound on confusing the two. So genes
    go to the pairs that are still confused, whatever their sizes, and not to what is known already.
    """
    means = group_means(logs, classes, k)
    noise = logs - means[classes]
    spread = noise.std(axis=0)
    spread = np.hypot(spread, NOISE_FLOOR * np.median(spread)) + 1e-6
    candidates = best_of_each(np.abs(means - means.mean(axis=0)) / spread, CANDIDATES)
    noise = (noise / spread)[:, candidates]
    first, second = np.triu_indices(k, 1)
    # These two hold what the chosen genes leave unexplained, as a Cholesky factor grows by rows.
    gaps = ((means[first] - means[second]) / spread)[:, candidates].astype(np.float64)
    variances = np.ones(len(candidates))
    factor, squared_distances = np.zeros((count, len(candidates))), np.zeros((len(gaps), 1))
    chosen: list[int] = []
    for step in range(count):
        # Counted from the closest pair, or very distinct subtypes would all underflow to 0.
        after = squared_distances - squared_distances.min() + gaps**2 / variances
        confusion = np.exp(-after / 8).sum(axis=0)
        confusion[chosen] = np.inf
        best = int(confusion.argmin())
        chosen.append(best)
        covariances = CORRELATION * (noise[:, best] @ noise) / len(noise)
        factor[step] = (covariances - factor[:, best] @ factor) / np.sqrt(variances[best])
        gain = gaps[:, [best]] / np.sqrt(variances[best])
        squared_distances += gain**2
        gaps -= gain * factor[step]
        variances -= factor[step] ** 2
    return candidates[chosen]
