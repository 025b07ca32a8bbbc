"""The wording of notices about preprocessing, subtypes, survival, biology and calls."""

from collections.abc import Callable

from subtypist.narrative import about_outcomes, verdicts
from subtypist.preprocess.transform import LARGEST_Z, LAST_CYCLE, UPPER_QUARTILE
from subtypist.settings import SCALE_TITLES

_COUNTS = f"each patient's upper quartile set to {UPPER_QUARTILE:,}, then log2(x + 1)"
_TRANSFORMS = {
    "counts": _COUNTS,
    "log-counts": f"turned back into counts, {_COUNTS}",
    "linear": "log2(x + 1)",
    "fractions": "multiplied by a million (TPM), then log2(x + 1)",
    "ratios": "log2(x)",
    "ct": f"subtracted from {LAST_CYCLE}, so that a higher value means more RNA",
    "log": "used as they are",
    "z": f"used as they are, within ±{LARGEST_Z}",
}


def _scale(scale: str, declared: bool, floor: float, zero_is_missing: bool) -> str:
    done = _TRANSFORMS[scale]
    if floor:
        done = f"raised to a noise floor of {floor:.3g}, then {done}"
    if zero_is_missing:
        done = f"zeros taken as missing, and the rest {done}"
    return f"{'Given' if declared else 'Recognised'} as {SCALE_TITLES[scale]}: {done}."


def _offsets(one_limit: bool, trend: bool) -> str:
    done = ["Subtracted each patient's typical difference from the gene means."]
    if one_limit:
        done.append("Gave all patients one detection limit.")
    if trend:
        done.append("Removed what depth did to scarce genes.")
    return " ".join(done)


_PREPROCESSING: dict[str, str | Callable[..., str]] = {
    "scale": _scale,
    "missing genes removed": (
        "Removed {rows:count row} missing in more than {share:.0%} of patients."
    ),
    "constant genes removed": "Removed {rows:count row} with one value for every patient.",
    "probes removed": (
        "Removed {rows:count row} with no single gene, or outdone by a probe of wider IQR for the "
        "same gene."
    ),
    "imputed": "Filled {gaps:count missing value} with the gene's median.",
    "imputed at own level": (
        "Filled {gaps:count missing value} with the gene's median, shifted to the patient's level."
    ),
    "quantile normalised": "Gave every patient the cohort's mean distribution.",
    "batches corrected": "ComBat across the {batches} batches in column {column}.",
    "offsets removed": _offsets,
    "top genes": "Clustering uses up to {genes:,} genes of highest variance.",
    "top detected genes": (
        "Clustering uses up to {genes:,} genes of highest variance, among those well above the "
        "detection limit."
    ),
    "genes above mad": "Clustering uses genes with a MAD above {threshold:g}.",
    "all genes": "Clustering uses every gene.",
    "genes z-scored": "Z-scored each gene within this cohort.",
    "genes centred": "Centred each gene within this cohort.",
    "outliers": "Unusually far from the other patients: {samples:list}.",
    "simulated cohort": "{cohort}: these data are simulated, not real patients.",
    "left out": "{samples:count sample} left out of {part} ({reason}): {samples:list}.",
}
_SUBTYPES: dict[str, str | Callable[..., str]] = {
    **verdicts.TEMPLATES,
    "collapsed kernel": (
        "σ = {sigma:g} is far smaller than the distances between patients, so the kernel has "
        "collapsed and the groups are largely arbitrary. Use σ relative to the median distance."
    ),
    "optimistic": (
        "Survival helped to choose these groups, so their curves, hazard ratios and all unadjusted "
        "p-values are optimistic. Confirm them in a validation cohort."
    ),
    "held out of selection": (
        "Each patient was held out of the choice of genes that grouped them, but helped to choose "
        "the others'. Only the main p allows for that; confirm the rest in a validation cohort."
    ),
    "single run": (
        "This is one run, and two runs agree at only {agreement:.2f}: another seed would give "
        "different groups."
    ),
    "too small to learn": (
        "Left out of the classifier, with fewer than {fewest} patients: {subtypes:list 40}."
    ),
}
_SURVIVAL_AND_BIOLOGY = {
    **about_outcomes.TEMPLATES,
    "choice not used": "{problem} That choice was not used. {fix}",
    "lost to missing values": (
        "The multivariable model lost {patients:count patient} to missing values ({gaps:list 12})."
    ),
    "not estimable": "The hazard ratio of {term} cannot be estimated: {reason}.",
    "hazards not proportional": (
        "Hazards are not proportional for {factors:list 12}, so the hazard ratio is only an "
        "average over follow-up. Consider a follow-up cut-off."
    ),
    "few events": (
        "The Cox model has {events:count event} for {terms:count term}. With fewer than {needed} a "
        "term, its estimates are unreliable."
    ),
    "poor set coverage": (
        "The cohort measures only {coverage:.0%} of the genes in {collection}, so each gene set is "
        "judged on a part of its genes."
    ),
    "missing signature genes": (
        "The score {score} lacks genes that the cohort does not measure: {genes:list}."
    ),
}
_CALLS = {
    "missing panel genes": "Genes of the list that the cohort lacks: {genes:list}.",
    "missing model genes": (
        "{genes:count gene} of the model's {total} could not be used: {genes:list}."
    ),
    "centred narrow mix": (
        "The patients of {cohort} seem to lack some of the model's subtypes, and only their "
        "differences from one another could be read, as with centred values. That cannot tell "
        "which subtypes they are, so no call is made. Use values that were not centred, for "
        "the model and the patients."
    ),
    "narrow mix": (
        "The patients of {cohort}, on whom the platform was calibrated, seem a narrower mix than "
        "the training cohort (one receptor status, say), or the platform shows the subtypes less "
        "clearly. Calibration can push such patients into subtypes that are not there, so "
        "confidence has been lowered."
    ),
    "simulated model": "The model was trained on simulated data.",
    "no classifier": "There is no classifier: fewer than two subtypes have enough patients.",
    "retrained": (
        "The classifier was retrained on {genes:count gene} that both cohorts measure "
        "(cross-validated accuracy {accuracy:.0%})."
    ),
    "shared patients": (
        "{samples:count patient} here may also be in the discovery cohort, so this is not an "
        "independent validation: {samples:list}."
    ),
    "not clustered afresh": "The cohort could not be clustered afresh. {reason}",
    "in validation": "Validation cohort {number}: {text}",
    "weak match": "The fresh clustering found nothing much like {subtypes:list}.",
}
# These come worded already: from an error, or from a file of format 1.
_QUOTED = {"refused": "{reason}", "saved text": "{text}"}

TEMPLATES = {**_PREPROCESSING, **_SUBTYPES, **_SURVIVAL_AND_BIOLOGY, **_CALLS, **_QUOTED}
