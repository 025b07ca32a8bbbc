"""The wording of verdicts: what the groups are, and whether they hold in another cohort."""

from collections.abc import Callable

from subtypist.cluster.held_out import ALL_PATIENTS

_CAUSES = {
    "signal": "the samples' total signal (sequencing depth or amount of RNA)",
    "detected": "the number of genes detected in each sample",
    "missing": "the share of missing values in each sample",
}


def in_families(families: int) -> str:
    return f" in {families} families" if families > 1 else ""


def _support(back: float, stable: float | None) -> str:
    """Verdicts saved in formats 1 and 2 give the share that was `stable`, and nothing else."""
    if stable is not None:
        return f"{stable:.0%} of patients are assigned stably"
    return f"{back:.0%} of held-out patients come back to their own"


def _distinct(k: int, families: int = 1, back: float = 0, stable: float | None = None) -> str:
    return f"{k} distinct subtypes{in_families(families)}; {_support(back, stable)}."


def _overlapping(
    k: int, families: int = 1, back: float = 0, slices: int = 0, stable: float | None = None
) -> str:
    groups = f"{k} overlapping but reproducible groups{in_families(families)}"
    cuts = ""
    if slices:
        which = "every split" if slices == k - 1 else f"{slices} of the {k - 1} splits"
        cuts = f", but {which} cut{'s' * (slices in (1, k - 1))} a continuous trend"
    return f"{groups}; {_support(back, stable)}{cuts}."


def _unstable(
    k: int,
    families: int = 1,
    back: float = 0,
    reproducible: int = 0,
    agreement: float = 0,
    partly: bool = False,
    stable: float | None = None,
) -> str:
    if stable is not None:
        shift = f"The data have structure, but these {k} groups shift under resampling"
        return f"{shift}: only {_support(back, stable)}."
    comes = f"{'comes' if reproducible < 2 else 'come'} back reliably in held-out patients"
    if 0 < reproducible < k and not partly:
        return f"Only {reproducible} of these {k} groups {comes}; the others may be arbitrary."
    if reproducible < k:
        reason = f"only {reproducible} of them {comes}" if reproducible else f"none {comes}"
    elif back < ALL_PATIENTS:
        reason = f"only {_support(back, None)}"
    else:
        reason = f"two runs agree at only {agreement:.2f}, where 1 is identical"
    if partly:
        return f"{k} tentative groups{in_families(families)}: {reason}."
    return f"These {k} groups should not be taken as subtypes: {reason}."


def _cause(cause: str, column: str) -> str:
    return f"the column {column}" if column else _CAUSES[cause]


def _technical(k: int, cause: str, column: str, groups: str) -> str:
    followed = _cause(cause, column)
    if groups == "all":
        return f"The {k} groups follow {followed}, so they may be technical, not subtypes."
    return f"One of the {k} groups follows {followed}, so it may be technical, not a subtype."


def _artefact(cause: str, column: str, subtype: str) -> str:
    who = f"{subtype} mostly follows" if subtype else "The groups mostly follow"
    if column:
        advice = "This may be a batch effect rather than biology. Consider correcting batches."
    else:
        advice = "This may be technical rather than biology. Check the samples' quality."
    return f"{who} {_cause(cause, column)}. {advice}"


TEMPLATES: dict[str, str | Callable[..., str]] = {
    "given": "{k} subtypes in {patients:count patient}, taken from clinical column {column}.",
    "continuum": (
        "No subtypes found: the patients fit one continuous cloud (p {p:p}). The {k} groups shown "
        "are only a split of a continuum."
    ),
    "technical": _technical,
    "unsupported": (
        "The data do not support a split that was made by hand: its patients fit one continuous "
        "cloud (p {p:p}), so some of these {k} groups are arbitrary."
    ),
    "prognostic": (
        "{k} groups of rising risk, which predict outcome in patients held out of the gene "
        "selection (C-index {c_index:.2f}, where 0.5 is chance; p {p:p})."
    ),
    "not prognostic": (
        "These {k} risk groups do not detectably predict outcome in patients held out of the gene "
        "selection (C-index {c_index:.2f}, where 0.5 is chance; p {p:p})."
    ),
    "trend": "The {k} groups are slices of one continuous trend, not separate subtypes.",
    "unstable": _unstable,
    "overlapping": _overlapping,
    "distinct": _distinct,
    "artefact": _artefact,
    "all found": (
        "All {k} subtypes are found, with profiles like the study's (correlation {likeness:.2f} or "
        "more)."
    ),
    "some found": "Only {found} of the {k} subtypes can be shown there with the study's profile.",
    "profiles unlike": (
        "The subtypes' profiles are unlike the study's (mean correlation {likeness:.2f})."
    ),
    "unlike the study": "Its patients are unlike the study's, as with another tissue or noise.",
    "not classified": "This cohort could not be classified.",
    "nothing to confirm": "Patients vary there as in the study, but the study found no subtypes.",
    "too few to judge": "With {patients:count patient}, the subtypes' profiles cannot be judged.",
    "too few genes to judge": "With {genes:count gene} in common, profiles cannot be judged.",
    "calls mean nothing": "Its survival was not compared, as the subtypes are not there.",
    "no events in study": "The study has no survival events to confirm.",
    "no survival there": "It has no survival data.",
    "other endpoint": "It does not record the study's endpoint, {wanted}, only {offered:list}.",
    "endpoint unnamed there": "Its endpoint has no name, and was taken to be {wanted}.",
    "endpoint unnamed in study": "The study's endpoint has no name, and was taken to be {used}.",
    "covariates not inherited": "It could not be adjusted for {covariates:list 10}.",
    "filter not inherited": "The study's filter {conditions:list 10} could not be applied to it.",
    "own filter": "Its patients were chosen by a filter of its own, {filter}.",
    "in split": "Within {subtype}: {text}",
}
