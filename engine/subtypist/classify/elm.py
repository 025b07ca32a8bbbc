"""The ELM classifier: a random hard-limit layer, with output weights by ridge regression."""

from dataclasses import dataclass

import numpy as np

from subtypist.core.arrays import Floats, Ints, group_means, one_hot

NODES = 4000
RIDGE = 1.0


@dataclass(frozen=True, eq=False, repr=False)
class Elm:
    """Input weights are whole numbers from -127 to 127, which keeps the model's file small."""

    gene_weights: Floats
    input_weights: Ints
    biases: Floats
    output_weights: Floats
    intercepts: Floats

    def hidden(self, scores: Floats) -> Floats:
        """The hard-limit layer (patients, nodes): 1 where a node's input is at least 0. `scores` is
        (patients, genes), with NaN for a missing gene."""
        present = ~np.isnan(scores)
        information = np.square(self.gene_weights)
        # Missing genes weaken every input; make that up so that the biases keep their meaning.
        boost = information.sum() / np.maximum(present @ information, 1e-9)
        weighted = np.where(present, scores, 0) * self.gene_weights * boost[:, None]
        # Whole numbers add up exactly in any order, so a patient's call cannot depend on the batch.
        inputs = np.round(weighted * 1024) @ self.input_weights.astype(np.float64) / 1024
        return np.asarray(inputs + self.biases >= 0, dtype=np.float32)

    def outputs(self, scores: Floats) -> Floats:
        """(patients, subtypes) from z-scores of the model's genes, of which it reads the first."""
        scores = scores[:, : len(self.gene_weights)]
        blocks = np.array_split(scores, len(scores) // 2000 + 1)
        sums = np.vstack([self.hidden(block) @ self.output_weights for block in blocks])
        outputs: Floats = sums + self.intercepts
        return outputs


def separation(centred: Floats, labels: Ints, k: int) -> Floats:
    """(k, genes): each subtype's distance from the rest, in within-subtype standard deviations.
    Patients labelled -1 play no part."""
    inside = (labels >= 0).astype(centred.dtype)
    sizes, n = np.bincount(labels[labels >= 0], minlength=k)[:, None], inside.sum()
    means = group_means(centred, labels, k)
    total, squares = (sizes * means).sum(axis=0), np.einsum("i,ij,ij->j", inside, centred, centred)
    within, overall = squares - (sizes * means**2).sum(axis=0), squares - total**2 / n
    # The floor keeps a gene that is silent in most subtypes from outweighing all the others.
    spread = np.sqrt(np.maximum(within, 0.04 * overall).clip(1e-4 * squares + 1e-12) / n)
    distances: Floats = (means - (total - sizes * means) / (n - sizes)) / spread
    return distances


def best_of_each(merits: Floats, count: int) -> Ints:
    """Columns of (subtypes, candidates) `merits`, taken from each row's ranking in turn, so that a
    small subtype gets its share."""
    turn = np.argsort(np.argsort(-merits, axis=1), axis=1).min(axis=0)
    return np.argsort(turn, kind="stable")[:count]


def balancing_weights(labels: Ints) -> Floats:
    """Subtypes weigh the same however many patients they have: the next cohort's mix may differ."""
    sizes = np.bincount(labels)
    weights: Floats = len(labels) / len(sizes) / sizes[labels]
    return weights


def train_elm(scores: Floats, labels: Ints, k: int, rng: np.random.Generator) -> Elm:
    """From (patients, genes) z-scores, and (patients,) labels below `k`."""
    gene_weights = np.abs(separation(scores, labels, k)).max(axis=0).astype(np.float64)
    input_weights = rng.integers(-127, 128, (scores.shape[1], NODES), dtype=np.int8)
    typical_input = 127 / np.sqrt(3) * np.linalg.norm(gene_weights)
    biases = rng.uniform(-1, 1, NODES) * typical_input
    layer = Elm(gene_weights, input_weights, biases, np.empty(0), np.empty(0))

    weights = balancing_weights(labels)
    hidden, targets = layer.hidden(scores), one_hot(labels, k).T
    mean_hidden, mean_target = (np.average(each, 0, weights) for each in (hidden, targets))
    hidden -= mean_hidden.astype(np.float32)
    kernel = hidden @ hidden.T + np.diag(RIDGE * NODES / 4 / weights)
    output_weights = hidden.T @ np.linalg.solve(kernel, targets - mean_target)
    intercepts = mean_target - mean_hidden @ output_weights
    return Elm(gene_weights, input_weights, biases, output_weights, intercepts)
