"""Models and their calls, in sentences."""

from subtypist.classify.calling import Calls
from subtypist.core.words import count, listing
from subtypist.pipeline import Model

NO_CALL = "No call was made."


def describe_model(model: Model) -> str:
    """Which model it is, what it was trained on, and how accurate it was."""
    accuracy = model.cross_validation.accuracy
    return (
        f"Model {model.identity}: {len(model.subtypes)} subtypes, trained on "
        f"{model.provenance.cohort}, {accuracy:.0%} right in cross-validation."
    )


def calls_headline(calls: Calls) -> str:
    """One patient's call, or how many of a cohort were given one."""
    if len(calls.labels) == 1:
        name = calls.model.subtypes.names_of(calls.labels)[0]
        detail = calls.doubts[0] or f"confidence {calls.confidence[0]:.0%}"
        return f"{calls.cohort.samples[0]}: {name} ({detail})."
    called = int((calls.labels >= 0).sum())
    return f"{called:,} of {count(len(calls.labels), 'patient')} were given a subtype."


def calls_detail(calls: Calls) -> str:
    """What stands below the headline, for new patients."""
    return f"{calls_basis(calls)} For research use only."


def calls_basis(calls: Calls) -> str:
    """What stands behind the headline."""
    found = f"{calls.coverage:.0%} of the model's genes were found."
    return f"{describe_scaling(calls)} {found} {describe_model(calls.model)}"


def describe_scaling(calls: Calls) -> str:
    """How the patients were read: by a stored platform, with their cohort, or alone."""
    used = dict.fromkeys(calls.scaled.platforms)
    stored = [
        f"{'saved calibration' if each.calibrated else 'training scaling'} ({each.name})"
        for each in calls.model.platforms
        if each in used
    ]
    if stored:
        alone = calls.scaled.platforms.count(None)
        others = (
            f" Read alone, as from another platform: {count(alone, 'sample')}." if alone else ""
        )
        return f"Known platform: used the model's stored {listing(stored)}.{others}"
    if (new := calls.scaled.platforms[0]) is None:
        return "Another platform: each patient was read alone, which is less sure."
    mix = ", allowing for their mix of subtypes" if new.correction else ""
    return f"Another platform: calibrated on this cohort's {new.patients} patients{mix}."
