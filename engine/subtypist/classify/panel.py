"""A panel that a laboratory can run: accuracy by number of genes, and the size to recommend."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from subtypist.classify.model import Model
from subtypist.classify.panel_genes import FEWEST_REFERENCES, Ranking, rank_genes
from subtypist.classify.portable import has_no_levels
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
MARKER, REFERENCE = "marker", "reference"


@dataclass(frozen=True, eq=False, repr=False)
class Panel:
    """`most` is the number of genes that was asked for. Each of the `sizes`, which count reference
    genes, has a cross-validated accuracy, and a balanced one in which subtypes count equally.

    `model` is that of the recommended size. `differences` (subtypes, genes) says how far each
    subtype lies above the mean of the others, on the log scale.
    """

    most: int
    sizes: tuple[int, ...]
    accuracies: tuple[float, ...]
    balanced_accuracies: tuple[float, ...]
    full_accuracy: float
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
    values, k, scale = training.values(), training.k, training.prepared.transform.scale
    referenced = not has_no_levels(values.mean(axis=0), values.std(axis=0))
    sizes = _sizes(training, most, referenced=referenced)
    # With too few axes to span the subtypes, a batch of one subtype would pass for a new platform.
    axes = k - 1

    def ranked(known: Ints) -> Ranking:
        return rank_genes(values, known, k, sizes[-1], scale, referenced=referenced)

    def fold_out(known: Ints, rng: np.random.Generator) -> list[HeldOut]:
        ranking, tried = ranked(known), []
        for size in sizes:
            progress.check()
            genes = ranking.first(size, values, known, scale)
            markers = np.arange(genes.markers)
            tried.append(hold_out(genes.logs, genes.logs, known, k, markers, rng, axes))
        return tried

    by_size = list(zip(*fan_out(fold_out, training.folds, rng, progress), strict=True))
    curve = [summarise(training, folds) for folds in by_size]
    accuracies = tuple(each.accuracy for each in curve)
    best = recommended(accuracies, full_accuracy)
    genes = ranked(training.classes).first(sizes[best], values, training.classes, scale)
    model = final_model(training, genes, by_size[best], rng, axes)
    # Over so few genes, the axes explain next to nothing of some ordinary patients.
    model = replace(model, cross_validation=replace(model.cross_validation, least_explained=0.0))
    means = group_means(genes.logs, training.classes, k)
    differences = (means - means.mean(axis=0)) * k / (k - 1)
    balanced = tuple(each.balanced_accuracy for each in curve)
    return Panel(most, sizes, accuracies, balanced, full_accuracy, differences, model)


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
