"""Train a model, and measure by cross-validation how far it can be trusted."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from subtypist.classify.elm import Elm, best_of_each, separation, train_elm
from subtypist.classify.model import CrossValidation, Model, Platform, Provenance
from subtypist.classify.pattern import Fit, fit_to, learn_axes
from subtypist.core.arrays import Floats, Ints, one_hot
from subtypist.core.parallel import fan_out, stream
from subtypist.core.progress import Progress
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import count, listing
from subtypist.errors import InputError
from subtypist.preprocess.prepare import Prepared

GENES = 500
FOLDS = 5
FEWEST_PATIENTS = 5
MOST_PATIENTS = 3000
COVERAGES = (0.9, 0.8, 0.7, 0.6, 0.5)
TOLERATED_LOSS = 0.03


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
    patients = np.concatenate(groups)
    classes = np.repeat(np.arange(len(kept)), [len(group) for group in groups])
    allowed = _allowed_columns(prepared, panel)
    values = prepared.values[np.ix_(patients, allowed)].astype(np.float32, copy=False)
    means = values.mean(axis=0)
    values -= means
    # Patients are in class order, so dealing them out gives every fold every class.
    folds = np.arange(len(patients)) % FOLDS

    def fit(fold: int, rng: np.random.Generator) -> tuple[_Trained, Floats, Fit]:
        trained = _fit(values, np.where(folds == fold, -1, classes), len(kept), rng)
        held_out = trained.scores(values[folds == fold])
        return (
            trained,
            _outputs_by_coverage(trained.elm, held_out, rng),
            fit_to(trained.axes, held_out),
        )

    *held, (final, _, _) = fan_out(fit, range(FOLDS + 1), rng, progress)
    truth = np.concatenate([classes[folds == fold] for fold in range(FOLDS)])
    outputs = np.concatenate([outputs for _, outputs, _ in held], axis=1)
    genes = allowed[final.columns]
    cohort = prepared.cohort
    return Model(
        subtypes.only([subtypes.keys[each] for each in kept]),
        sizes,
        tuple(cohort.expression.genes[column] for column in prepared.columns[genes]),
        final.elm,
        final.axes,
        fit_to(final.axes, final.scores(values)).coordinates.var(axis=0),
        _cross_validation(truth, outputs, [fit for _, _, fit in held]),
        _platforms(prepared, genes, replace(final, centre=final.centre + means[final.columns])),
        provenance,
        cohort.expression.rma,
    )


def _platforms(prepared: Prepared, genes: Ints, trained: _Trained) -> tuple[Platform, ...]:
    """The training cohort's platform or, after ComBat, one for each batch."""
    cohort, target, batches = prepared.cohort, prepared.quantile_target, prepared.batches
    features = np.array(cohort.expression.features)[prepared.columns]
    whole = Platform(
        cohort.name,
        len(cohort.samples),
        prepared.transform,
        tuple(features[genes].tolist()),
        trained.centre,
        trained.spread,
        () if target is None else tuple(features.tolist()),
        target,
    )
    if batches is None:
        return (whole,)
    platforms = []
    for index in range(len(batches.names)):
        members = np.ix_(batches.labels == index, genes)
        before, after = batches.uncorrected[members], prepared.values[members]
        # ComBat shifts and stretches each gene within a batch, which folds into the scaling.
        stretch = (before.std(axis=0) + 1e-12) / (after.std(axis=0) + 1e-12)
        centre = before.mean(axis=0) + (trained.centre - after.mean(axis=0)) * stretch
        # Numbered, because a batch's own name can be a date or a file that identifies patients.
        name = f"{cohort.name}, batch {index + 1}"
        spread = trained.spread * stretch
        platforms.append(replace(whole, name=name, centre=centre, spread=spread))
    return tuple(platforms)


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


def _fit(values: Floats, classes: Ints, k: int, rng: np.random.Generator) -> _Trained:
    """Everything learned from data, gene selection included, so that a fold (-1) leaks nothing."""
    columns = best_of_each(np.abs(separation(values, classes, k)), GENES)
    chosen = values.take(columns, axis=1)[classes >= 0].astype(np.float64)
    classes = classes[classes >= 0]
    centre, spread = chosen.mean(axis=0), chosen.std(axis=0, ddof=1)
    spread = np.where(spread > 1e-6, spread, np.inf)
    scores = (chosen - centre) / spread
    return _Trained(columns, centre, spread, train_elm(scores, classes, k, rng), learn_axes(scores))


def _outputs_by_coverage(elm: Elm, scores: Floats, rng: np.random.Generator) -> Floats:
    """(1 + coverages, patients, k): with every gene, then with more and more of them hidden."""
    luck = rng.random(scores.shape)
    thinned = np.vstack([np.where(luck < each, scores, np.nan) for each in (1, *COVERAGES)])
    return np.array(np.split(elm.outputs(thinned), 1 + len(COVERAGES)))


def _cross_validation(truth: Ints, outputs: Floats, fits: list[Fit]) -> CrossValidation:
    right = outputs.argmax(axis=2) == truth
    accuracies = right.mean(axis=1)
    holding = np.logical_and.accumulate(accuracies >= accuracies[0] - TOLERATED_LOSS)
    residual = np.concatenate([fit.residual for fit in fits])
    explained = np.concatenate([fit.explained for fit in fits])
    return CrossValidation(
        accuracy=float(accuracies[0]),
        balanced_accuracy=float(np.mean(np.bincount(truth, right[0]) / np.bincount(truth))),
        sharpness=_sharpness(truth, outputs[0]),
        # One gene in ten may always be missing: no two platforms match in full.
        least_coverage=COVERAGES[max(int(holding.sum()) - 2, 0)],
        typical_residual=float(np.median(residual)),
        largest_residual=2 * float(np.quantile(residual, 0.95)),
        typical_explained=float(np.median(explained)),
        least_explained=float(np.quantile(explained, 0.05)) / 2,
        output_variances=outputs[0].var(axis=0),
    )


def _sharpness(truth: Ints, outputs: Floats) -> float:
    """The factor on the outputs under which their softmax best predicts held-out subtypes."""
    from scipy.special import log_softmax

    n, k = outputs.shape
    # One imagined mistake keeps a flawless cross-validation from claiming certainty.
    targets = (one_hot(truth, k).T * n + 1 / k) / (n + 1)
    factors = np.geomspace(0.05, 100, 200)
    likelihoods = (log_softmax(factors[:, None, None] * outputs, axis=2) * targets).sum(axis=(1, 2))
    return float(factors[likelihoods.argmax()])
