"""NMF consensus (Brunet et al. 2004): each patient joins their strongest metagene."""

import numpy as np

from subtypist.cluster.consensus import merged
from subtypist.cluster.contract import Clustering, Task
from subtypist.cluster.resample import resample
from subtypist.core.arrays import Floats, Ints

MOST_GENES = 2000
MAX_ITERATIONS = 200


def run(task: Task) -> Clustering:
    """Factorise each resample at every k, and take their consensus."""
    # Centred values can be negative, so each gene's rises and falls become two columns.
    values = task.values[:, :MOST_GENES]
    matrix = np.hstack([values.clip(0), (-values).clip(0)])

    def split(draws: Ints, rng: np.random.Generator) -> Ints:
        drawn = matrix[draws[0]]
        labels = []
        for k in task.ks:
            task.progress.check()
            loadings, metagenes = factorise(drawn, k, rng)
            labels.append((loadings * np.linalg.norm(metagenes, axis=1)).argmax(axis=1))
        return np.array(labels)[:, None]

    return Clustering(merged(task, resample(task, split, batch=1)))


def factorise(
    matrix: Floats, k: int, rng: np.random.Generator, *, tolerance: float = 1e-4
) -> tuple[Floats, Floats]:
    """Non-negative (n, k) and (k, genes) factors, by hierarchical alternating least squares."""
    size = np.sqrt(matrix.mean() / k)
    loadings, metagenes = (size * rng.random((k, side), dtype=np.float32) for side in matrix.shape)
    total = error = float(np.square(matrix).sum(dtype=np.float64))
    for _ in range(MAX_ITERATIONS):
        _improve(metagenes, loadings @ matrix, loadings @ loadings.T)
        target, gram = (matrix @ metagenes.T).T, metagenes @ metagenes.T
        _improve(loadings, target, gram)
        previous, error = error, total - float((loadings * (2 * target - gram @ loadings)).sum())
        if previous - error < tolerance * error:
            break
    return loadings.T, metagenes


def _improve(factor: Floats, target: Floats, gram: Floats) -> None:
    """Solve for each row in turn, the others held. The floor keeps a row from dying out."""
    for row, weights in enumerate(gram):
        step = (target[row] - weights @ factor) / weights[row]
        np.maximum(factor[row] + step, 1e-8, out=factor[row])
