"""The subtypes and the evidence for them, in sentences."""

from collections.abc import Iterator

import numpy as np

from subtypist.cluster.evidence.choice import Evidence
from subtypist.cluster.evidence.dip import SIGNIFICANT
from subtypist.cluster.held_out import EACH_SUBTYPE
from subtypist.core.words import count, listing, p_text
from subtypist.narrative.wording import sentence
from subtypist.pipeline import Comparison, Subtyping
from subtypist.pipeline.subtyping import Edit
from subtypist.settings import METHOD_TITLES, SUBTYPING_METHODS

REASONS = {
    "convention": "low, middle and high risk is the usual division",
    "held out": "no finer division comes back in held-out patients",
    "partly held out": "no finer division comes back even partly in held-out patients",
    "fewest": "no division comes back in held-out patients, and these are the fewest",
    "gap statistic": "the gap statistic of the ELM features first peaks there",
    "silhouette": "patients fit their own group best there (the highest silhouette)",
    "dips": "it is the largest number that leaves a gap between every two groups",
}
COMPARISON_CAVEAT = (
    "Picking a method or k by its survival p makes that p meaningless, unless adjusted."
)


def headline(subtyping: Subtyping) -> str:
    """The one sentence that must be true even if nothing else is read."""
    edited = bool(subtyping.edits) and subtyping.verdict != "unsupported"
    return sentence(subtyping.finding) + " They were edited by hand." * edited


def explanation(subtyping: Subtyping) -> str:
    """What stands behind the headline."""
    evidence, partition = subtyping.evidence, subtyping.partition
    sentences = [edit_sentence(edit) for edit in subtyping.edits]
    if evidence is None or partition is None:
        return " ".join(sentences)
    if subtyping.is_prognostic:
        sentences.append(
            "Survival chose the genes, but each patient's group comes from genes that were chosen "
            "without them. Risk groups cut a scale of risk, and need not be subtypes."
        )
    elif subtyping.verdict != "continuum":
        sentences.append(f"The patients are not one cloud (p {p_text(evidence.structure_p)}).")
        sentences += _doubts(subtyping)
        if subtyping.verdict != "technical" and not subtyping.edits:
            sentences.append(recommendation(evidence))
    if trends := subtyping.trends:
        sentences.append(
            f"Continuous trends within the groups, with {trends.share:.0%} of the variation, were "
            "set aside."
        )
    sentences.append(f"Two single runs agree at {partition.agreement:.2f} (1 is identical).")
    return " ".join(sentences)


def _doubts(subtyping: Subtyping) -> Iterator[str]:
    names, comeback = subtyping.subtypes.names, subtyping.comeback
    if comeback and (weak := np.flatnonzero(comeback.each < EACH_SUBTYPE).tolist()):
        shares = (f"{names[label]} ({comeback.each[label]:.0%})" for label in weak)
        yield f"Too few held-out patients come back to {listing(shares, 4)}."
    gapless = [pair for pair in subtyping.pairs if pair.dip_p >= SIGNIFICANT]
    if subtyping.tree and (slices := subtyping.tree.slices):
        total = subtyping.k - 1
        which = "every split" if len(slices) == total else f"{len(slices)} of the {total} splits"
        yield f"At {which} patients run on without a gap, as along a gradient (see Trends)."
    elif gapless:
        borders = (f"{names[pair.first]}–{names[pair.second]}" for pair in gapless)
        yield f"No gap was shown at {listing(borders, 3)}: this may be a gradient."


def edit_sentence(edit: Edit) -> str:
    """What was done by hand, under the names of that time."""
    if edit.structure_p is None:
        return f"{' and '.join(edit.before)} were merged by hand."
    return (
        f"{edit.before[0]} was split by hand into {listing(edit.after, 20)}, on "
        f"{count(edit.genes, 'gene')} chosen within it (against one cloud, p "
        f"{p_text(edit.structure_p)})."
    )


def recommendation(evidence: Evidence) -> str:
    """The recommended number of groups, and the rule that chose it."""
    return f"{evidence.recommended_k} groups are recommended because {REASONS[evidence.rule]}."


def comparison_headline(comparison: Comparison) -> str:
    """What was compared, and the smallest survival p before and after adjustment."""
    entries = comparison.entries
    methods = len({entry.method for entry in entries})
    made = f"{len(entries)} clusterings by {methods} methods"
    if methods < len(SUBTYPING_METHODS):
        made += f" (the other {len(SUBTYPING_METHODS) - methods} cannot take so many patients)"
    if not comparison.tests:
        return f"{made}. There is no survival to compare."
    best = min(entries, key=lambda entry: entry.logrank_p)
    return (
        f"{made}, from {comparison.tests} survival comparisons. The smallest p is "
        f"{METHOD_TITLES[best.method]}'s at k = {best.k} (p {p_text(best.logrank_p)}); adjusted "
        f"for picking the best, p {p_text(best.adjusted_p)}."
    )
