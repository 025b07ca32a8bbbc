"""A panel that a laboratory can run: accuracy by number of genes, and the size to recommend."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from subtypist.classify.model import Model
from subtypist.classify.panel_genes import FEWEST_REFERENCES, rank_genes
from subtypist.classify.references import needs_references
from subtypist.classify.training import GENES, final_model, hold_out, summarise
from subtypist.classify.training_set import HeldOut, TrainingSet
from subtypist.core.arrays import Floats, Ints, group_means
from subtypist.core.parallel import fan_out
from subtypist.core.progress import Progress
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import count
from subtypist.errors import InputError

# A panel this close to the full model's accuracy is as good.
TOLERANCE = 0.02
SIZES = (4, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300)
# With fewer, nothing could show that a patient is unlike the training cohort.
FEWEST_MARKERS = 4
# In a small cohort some size would pass by the luck of the folds, so they are dealt again.
ENOUGH_CALLS, MOST_REPEATS = 400, 4
# The share of held-out patients whose residual counts as usual.
USUAL_SHARE = 0.99
MARKER, REFERENCE = "marker", "reference"


@dataclass(frozen=True, eq=False, repr=False)
class Panel:
    """`most` is the number of genes that was asked for. Each of the `sizes`, which count reference
    genes, has a cross-validated accuracy, and a balanced one in which subtypes count equally.
    Both are means of `repeats` cross-validations.

    `model` is that of the recommended size. `differences` (subtypes, genes) says how far each
    subtype lies above the mean of the others, on the log scale.
    """

    most: int
    sizes: tuple[int, ...]
    accuracies: tuple[float, ...]
    balanced_accuracies: tuple[float, ...]
    full_accuracy: float
    repeats: int
    differences: Floats
    model: Model

    @property
    def genes(self) -> tuple[str, ...]:
        """The markers in the order of their choice, then the reference genes."""
        return self.model.genes

    @property
    def roles(self) -> tuple[str, ...]:
        return tuple(REFERENCE if each else MARKER for each in self.model.platforms[0].references)

    @property
    def size(self) -> int:
        return len(self.genes)

    @property
    def accuracy(self) -> float:
        return self.accuracies[self.sizes.index(self.size)]

    @property
    def shortfall(self) -> float:
        """How far its accuracy is below the full model's. It may be negative."""
        return self.full_accuracy - self.accuracy

    @property
    def close_enough(self) -> bool:
        return _close_enough(self.accuracy, self.full_accuracy)

    def labelled_as(self, subtypes: Subtypes) -> "Panel":
        """With a study's names and colours."""
        return replace(self, model=self.model.labelled_as(subtypes))

    def __repr__(self) -> str:
        return f"<Panel: {self.size} genes, {self.accuracy:.0%} against {self.full_accuracy:.0%}>"


def design(
    training: TrainingSet,
    most: int,
    full_accuracy: float,
    rng: np.random.Generator,
    progress: Progress,
) -> Panel:
    """Try panels of up to `most` genes, each chosen afresh in every fold, and train the one to
    recommend. The training values must not have been quantile-normalised."""
    values, classes, k = training.values(), training.classes, training.k
    scale = training.prepared.transform.scale
    referenced = needs_references(values, scale)
    sizes = _sizes(training, most, referenced=referenced)
    repeats = min(-(-ENOUGH_CALLS // len(classes)), MOST_REPEATS)
    deals = [training, *(training.redealt(rng) for _ in range(repeats - 1))]
    trials = [
        _try_sizes(deal, sizes, rng, part, referenced=referenced)
        for deal, part in progress.each(deals)
    ]
    curves = [[summarise(training, folds) for folds in trial] for trial in trials]
    accuracies, balanced = np.mean(
        [[(each.accuracy, each.balanced_accuracy) for each in curve] for curve in curves], axis=0
    ).T.tolist()
    best = recommended(accuracies, full_accuracy)
    ranking = rank_genes(values, classes, k, sizes[-1], scale, referenced=referenced)
    genes = ranking.first(sizes[best], values, classes, scale)
    model = final_model(training, genes, trials[0][best], rng, _least_axes(k))
    residuals = np.concatenate([fold.fit.residual for trial in trials for fold in trial[best]])
    held_out = replace(
        model.cross_validation,
        accuracy=accuracies[best],
        balanced_accuracy=balanced[best],
        # Over so few genes, the full model's limits would turn ordinary patients away.
        largest_residual=2 * float(np.quantile(residuals, USUAL_SHARE)),
        least_explained=0.0,
    )
    model = replace(model, cross_validation=held_out)
    means = group_means(genes.logs, classes, k)
    differences = (means - means.mean(axis=0)) * k / (k - 1)
    return Panel(
        most, sizes, (*accuracies,), (*balanced,), full_accuracy, repeats, differences, model
    )


def _try_sizes(
    training: TrainingSet,
    sizes: Sequence[int],
    rng: np.random.Generator,
    progress: Progress,
    *,
    referenced: bool,
) -> list[Sequence[HeldOut]]:
    """For each size, how each fold fared with a panel that was chosen without it."""
    values, k, scale = training.values(), training.k, training.prepared.transform.scale

    def fold_out(known: Ints, rng: np.random.Generator) -> list[HeldOut]:
        ranking = rank_genes(values, known, k, sizes[-1], scale, referenced=referenced)
        tried = []
        for size in sizes:
            progress.check()
            genes = ranking.first(size, values, known, scale)
            markers = np.arange(genes.markers)
            tried.append(hold_out(genes.logs, genes.logs, known, k, markers, rng, _least_axes(k)))
        return tried

    return list(zip(*fan_out(fold_out, training.folds, rng, progress), strict=True))


def _least_axes(k: int) -> int:
    """Unless they span the subtypes, a batch of one subtype would pass for a new platform."""
    return k - 1


def recommended(accuracies: Sequence[float], full_accuracy: float) -> int:
    """The place of the first that is close enough to the full model, or else of the best."""
    close = [_close_enough(each, full_accuracy) for each in accuracies]
    return int(np.argmax(close if any(close) else accuracies))


def _close_enough(accuracy: float, full_accuracy: float) -> bool:
    return round(full_accuracy - accuracy, 9) <= TOLERANCE


def _sizes(training: TrainingSet, most: int, *, referenced: bool) -> tuple[int, ...]:
    """No more than the cohort has, nor than the full model's ELM reads."""
    markers, available = max(FEWEST_MARKERS, training.k), len(training.allowed)
    fewest = markers + referenced * FEWEST_REFERENCES
    need = f"A panel for {training.k} subtypes needs at least {fewest} genes"
    if referenced:
        need += f" ({markers} markers and {FEWEST_REFERENCES} reference genes)"
    if available < fewest:
        problem = f"{need}, and there are only {available} to choose from."
        fix = "Allow more genes, or ask for no panel."
        raise InputError(training.prepared.cohort.name, problem, fix, setting="panel")
    if most < fewest:
        problem = f"{need}, not {count(most, 'gene')}."
        raise InputError("", problem, f"Ask for {fewest} or more.", setting="panel")
    largest = min(most, available, GENES)
    return (*(size for size in SIZES if fewest <= size < largest), largest)
