"""Models of 0.1.0 on another platform. They can only z-score a cohort, which assumes its mix."""

from dataclasses import replace

import numpy as np

from subtypist.classify import calibration
from subtypist.classify.matching import require_coverage, stored_columns, values_in
from subtypist.classify.model import Model, Platform
from subtypist.classify.portable import Portable, fit_rule, has_no_levels, portable_of
from subtypist.core.arrays import Floats
from subtypist.core.cohort import Cohort
from subtypist.errors import InputError
from subtypist.preprocess.genes import widest_probes
from subtypist.preprocess.transform import choose_transform

STAND_IN_PATIENTS = 600
TRAIN_AGAIN = "Train the model again with this release, which calls any mix and single patients."


def calibrate(model: Model, cohort: Cohort) -> tuple[Platform, Floats]:
    """The cohort's platform and its (patients, genes) z-scores, unless its mix is narrow."""
    transform, layer = choose_transform(cohort), cohort.expression
    values = transform.apply(layer.values)
    genes = [gene.casefold() for gene in layer.genes]
    widest = {genes[column]: column for column in widest_probes(values, genes)}
    named = zip(
        model.genes, stored_columns(model, model.platforms[0].features, cohort), strict=True
    )
    columns = np.array([widest.get(gene.casefold(), other) for gene, other in named])
    logs = values_in(values, columns).astype(np.float64)
    require_coverage(model, cohort, logs)
    platform = calibration.platform_of(cohort, transform, logs)
    scores = platform.scores(logs)
    calibration.require_cohort(model, cohort, scores, TRAIN_AGAIN)
    calibration.require_same_direction(model, cohort, logs)
    if _is_narrow(model, platform, scores):
        raise InputError(
            cohort.name,
            "It seems to lack some of the model's subtypes, if it is the same cancer. A model of "
            "release 0.1.0 would find them here all the same, so no call is made.",
            TRAIN_AGAIN,
        )
    calibration.require_resemblance(model, cohort, scores)
    usable = zip(columns, ~np.isnan(platform.centre), strict=True)
    features = tuple(layer.features[column] if kept else "" for column, kept in usable)
    return replace(platform, features=features), scores


def _is_narrow(model: Model, platform: Platform, scores: Floats) -> bool:
    portable = _stand_in(model)
    centred = not portable.has_levels or has_no_levels(platform.centre, platform.spread)
    found = calibration.correction_for(model, portable, platform, scores, centred=centred)
    return found.may_be_narrow


def _stand_in(model: Model) -> Portable:
    """A portable scorer, from patients drawn along the model's axes and labelled by its ELM."""
    rng, home, k = np.random.default_rng(0), model.platforms[0], len(model.subtypes)
    along = rng.normal(0, np.sqrt(model.axis_variances), (STAND_IN_PATIENTS, len(model.axes)))
    noise = np.sqrt(model.cross_validation.typical_residual)
    scores = rng.normal(along @ model.axes, noise)
    outputs = model.elm.outputs(scores)
    classes = outputs.argmax(axis=1)
    # Every subtype needs a patient, however rare it is among these.
    classes[outputs.argmax(axis=0)] = np.arange(k)
    logs = home.centre + scores * np.nan_to_num(home.spread, posinf=0)
    rule = fit_rule(logs, classes, k, np.arange(len(model.genes)))
    return portable_of(logs, classes, rule.weights, rule.outputs(logs))
