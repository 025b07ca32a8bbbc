"""Put new patients on the model's scale: by a stored platform if one fits, else by calibration."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from subtypist.classify.model import Model, Platform
from subtypist.classify.pattern import fit_to
from subtypist.core.arrays import Floats, Ints, column_quantiles, unit_rows
from subtypist.core.cohort import Cohort
from subtypist.core.words import count, listing
from subtypist.errors import InputError
from subtypist.preprocess.genes import widest_probes
from subtypist.preprocess.normalise import to_quantiles
from subtypist.preprocess.transform import choose_transform
from subtypist.settings import AUTO

FEWEST_TO_VARY, FEWEST_TO_CALIBRATE = 10, 20
# A shift of the whole batch, in squared z-scores a gene, that biology cannot account for.
LARGEST_SHIFT = 0.15
# Variance of the outputs against that in training: of the least varied one, and on average.
NARROW_IN_ONE = 0.55
NARROW_IN_ALL = 0.75
# Centred data have no abundant genes: their levels differ by less than this share of a spread.
FLAT_LEVELS = 0.5
OPPOSITE = 0.5


@dataclass(frozen=True, eq=False, repr=False)
class Scaled:
    """(patients, model genes) z-scores, NaN where missing, and each patient's platform."""

    scores: Floats
    platforms: tuple[Platform, ...]


def scale_for(model: Model, cohort: Cohort) -> Scaled:
    """Each patient takes the stored platform that fits them best, whoever else is in the file."""
    stored = np.array([_read(model, platform, cohort) for platform in model.platforms])
    measured = (~np.isnan(stored)).mean(axis=2) >= model.cross_validation.least_coverage
    residuals = np.where(measured, [fit_to(model.axes, each).residual for each in stored], np.inf)
    best = residuals.argmin(axis=0)
    scores = stored[best, np.arange(len(best))]
    if not _same_platform(model, scores, residuals.min(axis=0)):
        return _calibrate(model, cohort)
    return Scaled(scores, tuple(model.platforms[index] for index in best))


def usable_genes(cohort: Cohort) -> set[str]:
    """In lower case. A gene with one value for all of many patients was not really measured."""
    layer = cohort.expression
    varying = np.fmax.reduce(layer.values) > np.fmin.reduce(layer.values)
    usable = varying | (len(cohort.samples) < FEWEST_TO_VARY)
    return {gene.casefold() for gene, kept in zip(layer.genes, usable, strict=True) if kept}


def missing_genes(model: Model, scores: Floats) -> list[str]:
    """The model's genes that no patient has, in (patients, genes) scores."""
    return [model.genes[index] for index in np.flatnonzero(np.isnan(scores).all(axis=0))]


def _coverage(scores: Floats) -> float:
    return float((~np.isnan(scores)).any(axis=0).mean())


def _columns(model: Model, features: tuple[str, ...], cohort: Cohort) -> Ints:
    """Each gene's column: the stored probe, else the gene's only probe, else -1."""
    by_feature = {name.casefold(): column for column, name in enumerate(cohort.expression.features)}
    genes = [gene.casefold() for gene in cohort.expression.genes]
    probes = Counter(genes)
    by_gene = {gene: column for column, gene in enumerate(genes) if probes[gene] == 1}

    def column_of(feature: str, gene: str) -> int:
        column = by_feature.get(feature)
        # Numbers serve as IDs on many platforms: one that names another gene here is no match.
        if column is not None and (gene == feature or genes[column] in (gene, feature, "")):
            return column
        return by_gene.get(gene, -1) if feature else -1

    named = zip(features, model.genes, strict=True)
    return np.array([column_of(feature.casefold(), gene.casefold()) for feature, gene in named])


def _read(model: Model, platform: Platform, cohort: Cohort) -> Floats:
    """Apply a stored platform. Nothing here looks across patients."""
    transform = platform.transform
    if cohort.expression.declared_scale not in (AUTO, transform.scale):
        transform = choose_transform(cohort)
    values = transform.apply(cohort.expression.values)
    if platform.quantile_target is not None:
        used = np.isin(cohort.expression.features, platform.quantile_features)
        values = to_quantiles(np.where(used, values, np.nan), platform.quantile_target)
    columns = _columns(model, platform.features, cohort)
    chosen = np.where(columns >= 0, values[:, columns], np.nan)
    scores: Floats = (chosen - platform.centre) / platform.spread
    return scores


def _same_platform(model: Model, scores: Floats, residuals: Floats) -> bool:
    """Whatever lies along the training axes is set aside first, so that a batch of one subtype
    does not look like a new platform."""
    held_out = model.cross_validation
    if residuals.min() > 2 * held_out.largest_residual:
        return False
    if len(scores) < FEWEST_TO_CALIBRATE:
        return True
    shift = fit_to(model.axes, column_quantiles(scores, [0.5])).residual[0]
    sampling = np.pi / 2 / len(scores) + len(model.subtypes) / sum(model.sizes)
    return bool(shift <= LARGEST_SHIFT + held_out.typical_residual * sampling)


def _calibrate(model: Model, cohort: Cohort) -> Scaled:
    transform = choose_transform(cohort)
    values = transform.apply(cohort.expression.values)
    genes = [gene.casefold() for gene in cohort.expression.genes]
    widest = {genes[column]: column for column in widest_probes(values, genes)}
    named = _columns(model, model.platforms[0].features, cohort)
    columns = np.array(
        [widest.get(gene.casefold(), other) for gene, other in zip(model.genes, named, strict=True)]
    )
    chosen = np.where(columns >= 0, values[:, columns], np.nan).astype(np.float64)
    _require_coverage(model, cohort, chosen)
    if len(chosen) < FEWEST_TO_CALIBRATE:
        known = listing(platform.name for platform in model.platforms)
        raise InputError(
            cohort.name,
            "These values do not match the platform and processing that the "
            f"model knows ({known}), "
            f"and {count(len(chosen), 'sample')} cannot calibrate a new one.",
            f"Classify at least {FEWEST_TO_CALIBRATE} typical patients from this platform once, "
            "and save the calibration with the model.",
        )
    masked = np.ma.masked_invalid(chosen)
    centre, spread = masked.mean(axis=0).filled(0), masked.std(axis=0, ddof=1).filled(0)
    usable = (spread > 1e-6) & (masked.count(axis=0) >= len(chosen) / 2)
    spread = np.where(usable, spread, 1)
    scores = np.where(usable, (chosen - centre) / spread, np.nan)
    _require_coverage(model, cohort, scores)
    _require_resemblance(model, cohort, scores)
    _require_same_direction(model, cohort, np.where(usable, centre, np.nan))
    features = tuple(
        cohort.expression.features[at] if ok else "" for at, ok in zip(columns, usable, strict=True)
    )
    trust = _trust(model, scores)
    platform = Platform(
        cohort.name, len(chosen), transform, features, centre, spread, trust=trust, calibrated=True
    )
    return Scaled(scores, (platform,) * len(scores))


def _require_coverage(model: Model, cohort: Cohort, scores: Floats) -> None:
    least = model.cross_validation.least_coverage
    if _coverage(scores) < least:
        raise InputError(
            cohort.name,
            f"It measures {_coverage(scores):.0%} of the model's {len(model.genes)} genes, and "
            f"accuracy holds only down to {least:.0%}. Missing: "
            f"{listing(missing_genes(model, scores))}. Its own genes look like "
            f"{listing(cohort.expression.features[:3])}.",
            "Add a probe annotation, or train the model on the genes that both have (--genes).",
        )


def _require_resemblance(model: Model, cohort: Cohort, scores: Floats) -> None:
    """Calibration makes any cohort look average, so ask whether its genes move together as in
    training."""
    explained = (
        np.median(fit_to(model.axes, scores).explained) / model.cross_validation.typical_explained
    )
    present = ~np.isnan(scores).all(axis=0)
    filled, axes = np.nan_to_num(scores[:, present]), model.axes[:, present]
    pairs = np.triu_indices(present.sum(), int(present.sum() > 1))
    seen, expected = (filled.T @ filled)[pairs], ((axes.T * model.axis_variances) @ axes)[pairs]
    alike = np.prod(unit_rows(np.array([seen - seen.mean(), expected - expected.mean()])), 0).sum()
    if explained < 0.5 or (explained < 0.7 and alike < 0.7):
        raise InputError(
            cohort.name,
            f"Its genes do not vary together as they do in {model.provenance.cohort}: the model's "
            f"patterns explain {explained:.0%} as much here. It looks like another "
            "tissue, or noise.",
            "Check that it is the same cancer, and that the gene names are on the right rows.",
        )


def _require_same_direction(model: Model, cohort: Cohort, levels: Floats) -> None:
    """Upside-down values, such as Ct read as logs, vary together just as the right ones do. What
    gives them away is that the model's abundant genes have the lowest (genes,) `levels`."""
    home = model.platforms[0]
    shared = ~np.isnan(levels)
    pair = np.array([home.centre[shared], levels[shared]])
    if pair.std(axis=1).min() < FLAT_LEVELS * np.median(home.spread):
        return
    # Three standard errors of Fisher's z, which matters on a small panel.
    by_chance = np.tanh(3 / np.sqrt(max(shared.sum() - 3, 1)))
    if np.corrcoef(pair)[0, 1] < -max(OPPOSITE, by_chance):
        raise InputError(
            cohort.name,
            f"Its values run the opposite way to those of {model.provenance.cohort}: the genes "
            "that are high there are low here. One of the two was read on the wrong scale.",
            "If these are Ct values, try the other of the scales ct and log. If the model was "
            "trained on Ct values read as log, train it again.",
            setting="scale",
        )


def _trust(model: Model, scores: Floats) -> float:
    """Below 1 where the outputs vary much less than in training, as when a subtype is absent."""
    ratios = model.elm.outputs(scores).var(axis=0) / model.cross_validation.output_variances
    at_most = ratios * (1 + np.sqrt(2 / len(scores)))
    narrow = at_most.min() < NARROW_IN_ONE or at_most.mean() < NARROW_IN_ALL
    return float(ratios.min()) if narrow else 1.0
