"""Train a model, and measure by cross-validation how far it can be trusted."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from subtypist.classify.cross_validation import cross_validation
from subtypist.classify.elm import Elm, best_of_each, separation, train_elm
from subtypist.classify.model import CrossValidation, Model, Provenance
from subtypist.classify.pattern import fit_to, learn_axes
from subtypist.classify.portable import fit_rule, portable_of, separating_genes
from subtypist.classify.stored import at_depth_of
from subtypist.classify.tissue import Tissue, telling_genes
from subtypist.classify.training_platform import depends_on_depth, spread_of, training_platforms
from subtypist.classify.training_set import Genes, HeldOut, TrainingSet
from subtypist.core.arrays import Floats, Ints, column_quantiles, correlations, some_columns
from subtypist.core.parallel import fan_out, stream
from subtypist.core.progress import Progress
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import count, listing
from subtypist.errors import InputError
from subtypist.preprocess.prepare import Prepared

GENES = 500
FEWEST_PATIENTS = 5
MOST_PATIENTS = 3000
# A patient this many times as far from their subtype as its median patient is not trained on.
FAR_OUT = 2


@dataclass(frozen=True, eq=False)
class _Trained:
    columns: Ints
    centre: Floats
    spread: Floats
    elm: Elm
    axes: Floats

    def scores(self, values: Floats) -> Floats:
        scores: Floats = (values.take(self.columns, axis=1) - self.centre) / self.spread
        return scores


def too_small(labels: Ints, subtypes: Subtypes) -> list[str]:
    """The names of the subtypes that the classifier leaves out, from (patients,) labels."""
    sizes = np.bincount(labels[labels >= 0], minlength=len(subtypes))
    return [
        name for name, size in zip(subtypes.names, sizes, strict=True) if size < FEWEST_PATIENTS
    ]


def train(
    prepared: Prepared,
    labels: Ints,
    subtypes: Subtypes,
    provenance: Provenance,
    progress: Progress,
    panel: Collection[str] | None = None,
) -> Model:
    """A cross-validated classifier of (patients,) labels. `panel` restricts the genes; it is
    matched in any letter case."""
    training, rng = training_set(prepared, labels, subtypes, provenance, panel)
    values, classes, k = training.values(), training.classes, training.k
    means = values.mean(axis=0)
    centred = values - means
    genes, variable, steady = _model_genes(centred, means, classes, k)
    depth_centre = None
    if depends_on_depth(prepared):
        depth_centre = means[genes].astype(np.float64)
        values[:, genes] = at_depth_of(depth_centre, values[:, genes])
        centred[:, genes] = values[:, genes] - means[genes]

    def fold_out(known: Ints, rng: np.random.Generator) -> HeldOut:
        return hold_out(values, centred, known, k, _markers(centred, known, k), rng)

    folds = fan_out(fold_out, training.folds, rng, progress)
    logs = values[:, genes].astype(np.float64)
    chosen = Genes(genes, logs, min(GENES, len(genes)), variable, steady, depth_centre)
    return final_model(training, chosen, folds, rng)


def training_set(
    prepared: Prepared,
    labels: Ints,
    subtypes: Subtypes,
    provenance: Provenance,
    panel: Collection[str] | None,
) -> tuple[TrainingSet, np.random.Generator]:
    """With the classifier's random stream. One seed gives the same folds to every model."""
    left_out = too_small(labels, subtypes)
    kept = [index for index, name in enumerate(subtypes.names) if name not in left_out]
    if len(kept) < 2:
        raise InputError(
            prepared.cohort.name,
            f"A classifier needs two subtypes of at least {FEWEST_PATIENTS} patients; too small: "
            f"{listing(left_out)}.",
            "Ask for fewer subtypes, or use a larger cohort.",
            setting="k",
        )
    rng = stream(provenance.seed, "classifier")
    groups = [rng.permutation(np.flatnonzero(labels == each)) for each in kept]
    sizes = tuple(len(group) for group in groups)
    if sum(sizes) > MOST_PATIENTS:
        groups = [group[: MOST_PATIENTS // len(kept)] for group in groups]
    allowed = _allowed_columns(prepared, panel)
    groups = [_without_outliers(prepared.values, group, allowed) for group in groups]
    classes = np.repeat(np.arange(len(kept)), [len(group) for group in groups])
    learnt = subtypes.only([subtypes.keys[each] for each in kept])
    patients = np.concatenate(groups)
    return TrainingSet(prepared, provenance, learnt, sizes, patients, classes, allowed), rng


def hold_out(
    values: Floats,
    centred: Floats,
    known: Ints,
    k: int,
    markers: Ints,
    rng: np.random.Generator,
    least_axes: int = 1,
) -> HeldOut:
    """Train both scorers, the ELM on the `markers`, and try them on the patients of class -1."""
    held = known < 0
    trained = _fit(centred, known, k, markers, rng, least_axes)
    scores = trained.scores(centred[held])
    rule = fit_rule(values, known, k, separating_genes(centred, known, k))
    fit = fit_to(trained.axes, scores)
    return HeldOut(trained.elm.outputs(scores), fit, rule.outputs(values[held]))


def final_model(
    training: TrainingSet,
    genes: Genes,
    folds: Sequence[HeldOut],
    rng: np.random.Generator,
    least_axes: int = 1,
) -> Model:
    """Train on all the patients. The `folds` set its confidence and its limits."""
    logs, classes, k, prepared = genes.logs, training.classes, training.k, training.prepared
    final = _fit(logs, classes, k, np.arange(genes.markers), rng, least_axes)
    rule = fit_rule(logs, classes, k, separating_genes(logs, classes, k))
    weights = np.zeros((len(genes.columns), k))
    weights[rule.columns] = rule.weights
    portable_outputs = training.gathered([fold.portable_outputs for fold in folds])
    portable = portable_of(logs, classes, weights, portable_outputs)
    typical = np.median(correlations(portable.levels[genes.variable], logs[:, genes.variable]))
    layer, columns = prepared.cohort.expression, training.allowed[genes.columns]
    return Model(
        training.subtypes,
        training.sizes,
        tuple(layer.genes[column] for column in prepared.columns[columns]),
        final.elm,
        final.axes,
        fit_to(final.axes, final.scores(logs)).coordinates.var(axis=0),
        summarise(training, folds),
        training_platforms(prepared, columns, logs, genes.depth_centre),
        training.provenance,
        layer.rma,
        portable,
        Tissue(genes.variable, genes.steady, float(typical)),
    )


def summarise(training: TrainingSet, folds: Sequence[HeldOut]) -> CrossValidation:
    outputs = training.gathered([fold.outputs for fold in folds])
    return cross_validation(training.classes, outputs, [fold.fit for fold in folds])


def _without_outliers(values: Floats, group: Ints, allowed: Ints) -> Ints:
    """An outlier's profile could be read back from the means, spreads and axes."""
    sample = some_columns(values[np.ix_(group, allowed)])
    distances = (sample - column_quantiles(sample, [0.5])).std(axis=1)
    near: Ints = group[distances <= FAR_OUT * np.median(distances)]
    return near


def _model_genes(centred: Floats, means: Floats, classes: Ints, k: int) -> tuple[Ints, Ints, Ints]:
    """The ELM's columns, and after them those for other platforms; and the tissue's variable and
    steady genes among them."""
    variable, steady = telling_genes(means, centred.std(axis=0))
    wanted = [
        _markers(centred, classes, k),
        separating_genes(centred, classes, k),
        variable,
        steady,
    ]
    genes = np.array(list(dict.fromkeys(np.concatenate(wanted).tolist())))
    variable, steady = (np.flatnonzero(np.isin(genes, each)) for each in (variable, steady))
    return genes, variable, steady


def _allowed_columns(prepared: Prepared, panel: Collection[str] | None) -> Ints:
    if panel is None:
        return np.arange(len(prepared.columns))
    wanted = {gene.casefold() for gene in panel}
    allowed = np.flatnonzero([gene.casefold() in wanted for gene in prepared.genes])
    if len(allowed) < 2:
        raise InputError(
            prepared.cohort.name,
            f"It has {count(len(allowed), 'gene')} of those asked for. Its genes look like "
            f"{listing(prepared.genes[:3])}; the others like {listing(sorted(panel)[:3])}.",
            "Name the genes in the same way, or add a probe annotation.",
        )
    return allowed


def _markers(centred: Floats, classes: Ints, k: int) -> Ints:
    return best_of_each(np.abs(separation(centred, classes, k)), GENES)


def _fit(
    values: Floats, classes: Ints, k: int, columns: Ints, rng: np.random.Generator, least_axes: int
) -> _Trained:
    """The ELM and its axes, from all patients but those of a held-out fold (-1)."""
    chosen = values.take(columns, axis=1)[classes >= 0].astype(np.float64)
    centre, spread = chosen.mean(axis=0), spread_of(chosen)
    scores = (chosen - centre) / spread
    elm = train_elm(scores, classes[classes >= 0], k, rng)
    return _Trained(columns, centre, spread, elm, learn_axes(scores, least_axes))
