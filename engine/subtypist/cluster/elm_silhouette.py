"""The silhouette that the ELM-CC paper reports: by Euclidean distance among the ELM features.

It flatters, as k-means cuts any cloud of three dimensions into compact pieces. So it decides
nothing, and is shown only beside the silhouette over the genes.
"""

import numpy as np

from subtypist.cluster.contract import Clustering
from subtypist.cluster.evidence.silhouette import widths_from
from subtypist.core.arrays import Floats, Ints, one_hot, squared_distances

# The cost is quadratic, and a mean over this many patients is good to about 0.01.
MOST_MEASURED = 1000


def elm_silhouettes(clustering: Clustering) -> dict[int, float]:
    """The mean width at each k. Empty for a method that makes no features."""
    if clustering.features is None:
        return {}
    sample = np.random.default_rng(0).permutation(len(clustering.features))[:MOST_MEASURED]
    points = clustering.features[sample].astype(np.float64)
    distances = np.sqrt(squared_distances(points, points))
    np.fill_diagonal(distances, 0)
    return {
        k: _mean_width(distances, partition.labels[sample])
        for k, partition in clustering.partitions.items()
    }


def _mean_width(distances: Floats, labels: Ints) -> float:
    """As R's `silhouette`, from (n, n) distances: a patient alone in a group scores 0."""
    # A sample can miss a small group.
    present, labels = np.unique(labels, return_inverse=True)
    return float(widths_from(distances @ one_hot(labels, len(present)).T, labels).mean())
