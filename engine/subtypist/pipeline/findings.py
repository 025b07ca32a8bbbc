"""Results in plain sentences, the same in the window, on the command line and in the report."""

import numpy as np

from subtypist.characterize.survival import SurvivalResult
from subtypist.classify.training import FEWEST_PATIENTS, too_small
from subtypist.cluster.evidence.choice import SIGNIFICANT
from subtypist.core.cohort import Cohort
from subtypist.core.words import count, listing, p_text
from subtypist.narrative.wording import sentences
from subtypist.pipeline.subtyping import Subtyping
from subtypist.preprocess.artefacts import Artefact
from subtypist.settings import SCALE_TITLES

POOR_AGREEMENT = 0.3
OPTIMISTIC = (
    "Survival helped to choose these groups, so their curves, hazard ratios and all unadjusted "
    "p-values are optimistic. Confirm them in a validation cohort."
)


def describe_cohort(cohort: Cohort, scale: str) -> tuple[str, str]:
    """A headline, and the detail below it."""
    size = f"{count(len(cohort.samples), 'patient')} and {count(len(cohort.expression.features), 'gene')}"
    survival = cohort.survival
    outcome = "No survival data."
    if survival:
        known = count(int(survival.known.sum()), "patient")
        outcome = f"{survival.endpoint}: {known}, {count(survival.events, 'event')}."
        column, value = (cohort.detected.get(name) for name in ("event_column", "event_value"))
        if column in cohort.clinical and value:
            tally = cohort.clinical[column].replace("", "blank").value_counts()
            counts = listing(f"{entry}: {times}" for entry, times in tally.items())
            outcome += f" In column {column} ({counts}), the event is {value}."
    return f"{size}, ready to run.", f"{cohort.name}. Scale: {SCALE_TITLES[scale]}. {outcome}"


def headline(subtyping: Subtyping) -> str:
    k, evidence = subtyping.k, subtyping.discovery.evidence
    if evidence is None:
        patients = count(len(subtyping.labels), "patient")
        return f"{k} subtypes in {patients}, taken from {subtyping.discovery.origin}."
    if subtyping.verdict == "technical":
        return _following(subtyping.artefacts[0], subtyping)
    stable = f"{subtyping.stable_share:.0%} of patients are assigned stably"
    return {
        "continuum": f"No subtypes found: the patients fit one continuous cloud (p "
        f"{p_text(evidence.structure_p)}). The {k} groups shown are only a split of a continuum.",
        "distinct": f"{k} distinct subtypes; {stable}.",
        "overlapping": f"{k} overlapping but reproducible groups; {stable}.",
        "unstable": f"The data have structure, but these {k} groups shift under resampling: "
        f"only {stable}.",
    }[subtyping.verdict]


def _following(artefact: Artefact, subtyping: Subtyping) -> str:
    cause = {
        "signal": "the samples' total signal (sequencing depth or amount of RNA)",
        "detected": "the number of genes detected in each sample",
        "missing": "the share of missing values in each sample",
        "column": f"the column {artefact.column}",
    }[artefact.kind]
    if artefact.group is None:
        return f"The {subtyping.k} groups follow {cause}, so they may be technical, not subtypes."
    name = subtyping.subtypes.names[artefact.group]
    return (
        f"Of {subtyping.k} groups, {name} follows {cause}, so it may be technical, not a subtype."
    )


def explanation(subtyping: Subtyping) -> str:
    """What stands behind the headline."""
    evidence, partition = subtyping.discovery.evidence, subtyping.partition
    if evidence is None or partition is None:
        return ""
    sentences = []  # noqa
    if subtyping.verdict != "continuum":
        sentences.append(f"The patients are not one cloud (p {p_text(evidence.structure_p)}).")
        names = subtyping.subtypes.names
        merging = [
            f"{names[pair.first]}–{names[pair.second]}"
            for pair in subtyping.pairs
            if pair.dip_p >= SIGNIFICANT
        ]
        if merging:
            sentences.append(f"No gap was shown at {listing(merging, 3)}: this may be a gradient.")
        sentences.append(evidence.reason)
    sentences.append(f"Two single runs agree at {partition.agreement:.2f} (1 is identical).")
    return " ".join(sentences)


def survival_sentence(result: SurvivalResult | None, adjusted_p: float | None = None) -> str:
    if result is None:
        return "There is no survival data for these patients."
    patients = count(sum(len(curve.followed) for curve in result.curves), "patient")
    basis = f"{patients}, {count(sum(curve.events for curve in result.curves), 'event')}"
    if np.isnan(result.logrank_p):
        return f"Survival cannot be compared between the groups ({basis})."
    p = result.logrank_p if adjusted_p is None else adjusted_p
    finding = "differs" if p < SIGNIFICANT else "does not differ detectably"
    return f"Survival {finding} between the groups ({logrank_text(result, adjusted_p)}; {basis})."


def logrank_text(result: SurvivalResult, adjusted_p: float | None = None) -> str:
    if adjusted_p is None:
        return f"log-rank p {p_text(result.logrank_p)}"
    return (
        f"log-rank p {p_text(adjusted_p)}, adjusted for σ tuning; unadjusted and optimistic, p "
        f"{p_text(result.logrank_p)}"
    )


def describe_attempt(subtyping: Subtyping) -> str:
    """One line for the list of analyses tried."""
    discovery, p = subtyping.discovery, subtyping.logrank_p
    changes = [f"{name} {value}" for name, value in discovery.settings.changes().items()]
    parts = [
        discovery.origin,
        f"k = {subtyping.k}",
        count(len(subtyping.labels), "patient"),
        *changes,
    ]
    outcome = (
        f": {subtyping.survival.endpoint}, p {p_text(p)}"
        if subtyping.survival and p is not None
        else ""
    )
    return ", ".join(parts) + outcome


def cohort_warnings(cohort: Cohort) -> list[str]:
    simulated = [f"{cohort.name}: these data are simulated, not real patients."]
    left_out = [
        f"{count(len(each.samples), 'sample')} left out of {each.part} ({each.reason}): "
        f"{listing(each.samples)}."
        for each in cohort.exclusions
    ]
    return [*simulated * cohort.simulated, *sentences(cohort.notices), *left_out]


def subtyping_warnings(subtyping: Subtyping) -> list[str]:
    found = []
    search, partition = subtyping.search, subtyping.partition
    if search and search.sigma in search.collapsed:
        found.append(
            f"σ = {search.sigma:g} is far smaller than the distances between patients, so the "
            "kernel has collapsed and the groups are largely arbitrary. Use σ relative to the "
            "median distance."
        )
    if subtyping.adjusted_p is not None:
        found.append(OPTIMISTIC)
    single_run = subtyping.discovery.settings.discover.single_run
    if partition and single_run and partition.agreement < POOR_AGREEMENT:
        found.append(
            f"This is one run, and two runs agree at only {partition.agreement:.2f}: another seed "
            "would give different groups."
        )
    if small := too_small(subtyping.labels, subtyping.subtypes):
        found.append(
            f"Left out of the classifier, with fewer than {FEWEST_PATIENTS} patients: "
            f"{listing(small, 40)}."
        )
    for artefact in subtyping.artefacts:
        advice = "Compare the samples' quality, and leave out the poor ones."
        if artefact.column:
            advice = "If it is a batch effect, correct batches in that column."
        found.append(f"{_following(artefact, subtyping)} {advice}")
    return found
