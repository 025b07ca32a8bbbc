"""What a panel achieves, how it was chosen, and what its tables' columns mean."""

from subtypist.classify.panel import REFERENCE, TOLERANCE, Panel
from subtypist.classify.training_set import FOLDS

POINTS = f"{100 * TOLERANCE:g} points"
# A balanced accuracy must be at least this far along from guessing to faultless.
LEAST_SKILL = 0.3

COLUMN_HELP = {
    "role": "A marker tells the subtypes apart. A reference gene is steady, and shows how much RNA "
    "was measured. Measure both kinds.",
    "marks": "The subtype that stands out most in this gene.",
    "difference_from_others": "How far that subtype lies above the mean of the others, in log2 "
    "units unless the values were z-scores. Negative where the gene is low in it.",
    "probe": "The row of the expression file that stood for the gene.",
    "panel_size": "The number of genes to measure, reference genes included.",
    "accuracy": "The share of held-out patients whose nearest subtype is their own.",
    "balanced_accuracy": "The accuracy with every subtype counting equally, however small.",
    "full_model_accuracy": "The accuracy of the classifier that is not limited to a panel.",
    "points_below_full": "The full model's accuracy minus the panel's, in percentage points.",
    "recommended": f"The smallest panel within {POINTS} of the full model or, if there is none, "
    "the most accurate.",
}


def panel_headline(panel: Panel) -> str:
    """One sentence. Being close to the full model is no praise where that only guesses."""
    references = panel.roles.count(REFERENCE)
    genes = f"{panel.size} genes" + (f" ({references} of them for reference)" if references else "")
    result = (
        f"gives {panel.accuracy:.0%} of held-out patients their own subtype, against "
        f"{panel.full_accuracy:.0%} for the full model"
    )
    chance = 1 / len(panel.model.subtypes)
    if panel.model.cross_validation.balanced_accuracy < chance + LEAST_SKILL * (1 - chance):
        return f"A panel of {genes} {result}, which is too near to guessing to be of use."
    if panel.close_enough:
        return f"A panel of {genes} {result}, and is the smallest tried that is within {POINTS}."
    return (
        f"No panel of up to {panel.sizes[-1]} genes is within {POINTS} of the full model: the "
        f"best, of {genes}, falls {_points_short(panel)} points short, with {panel.accuracy:.0%} "
        f"of held-out patients given their own subtype against {panel.full_accuracy:.0%}."
    )


def _points_short(panel: Panel) -> str:
    """A near miss must not read as the very limit that it missed."""
    return f"{max(100 * panel.shortfall, 100 * TOLERANCE + 0.1):.1f}"


def panel_methods(panel: Panel) -> str:
    """A paragraph for a paper."""
    first, last, references = panel.sizes[0], panel.sizes[-1], panel.roles.count(REFERENCE)
    sizes = f"{first} to {last}" if first < last else str(last)
    repeated = f", repeated {panel.repeats} times" if panel.repeats > 1 else ""
    scaling = (
        "Each patient was normalised to the mean of the panel's reference genes, which were chosen "
        "for being abundant and steady, and count towards its size."
        if references
        else "The values were already centred, so no reference genes were used."
    )
    choice = (
        f"The smallest panel within {POINTS} of the full classifier's accuracy"
        if panel.close_enough
        else f"No panel came within {POINTS} of the full classifier, so the most accurate"
    )
    return (
        "Marker genes for a panel were chosen by forward selection, to minimise the Bhattacharyya "
        f"bound on confusion summed over all pairs of subtypes. {scaling} Panels of {sizes} genes "
        f"were assessed with the ELM classifier by {FOLDS}-fold cross-validation{repeated}, with "
        "all genes chosen within each fold and held-out patients read on the panel's genes alone. "
        f"{choice} was then chosen and trained on the whole cohort: {panel.size} genes, with an "
        f"accuracy of {panel.accuracy:.1%} against {panel.full_accuracy:.1%}. Its size was picked "
        "from the same cross-validation, so that accuracy may be slightly optimistic."
    )
