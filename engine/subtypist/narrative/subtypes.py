"""The subtypes and the evidence for them, in sentences."""

from subtypist.cluster.evidence.choice import SIGNIFICANT, Evidence
from subtypist.core.words import listing, p_text
from subtypist.narrative.wording import sentence
from subtypist.pipeline import Comparison, Subtyping
from subtypist.settings import METHOD_TITLES

REASONS = {
    "gap statistic": "the gap statistic of the ELM features first peaks there",
    "silhouette": "patients fit their own group best there (the highest silhouette)",
    "dips": "it is the largest number that leaves a gap between every two groups",
}
COMPARISON_CAVEAT = (
    "Picking a method or k by its survival p makes that p meaningless, unless adjusted."
)


def headline(subtyping: Subtyping) -> str:
    """The one sentence that must be true even if nothing else is read."""
    return sentence(subtyping.finding)


def explanation(subtyping: Subtyping) -> str:
    """What stands behind the headline."""
    evidence, partition, names = subtyping.evidence, subtyping.partition, subtyping.subtypes.names
    if evidence is None or partition is None:
        return ""
    sentences = []
    if subtyping.verdict != "continuum":
        sentences.append(f"The patients are not one cloud (p {p_text(evidence.structure_p)}).")
        merging = [
            f"{names[pair.first]}–{names[pair.second]}"
            for pair in subtyping.pairs
            if pair.dip_p >= SIGNIFICANT
        ]
        if merging:
            sentences.append(f"No gap was shown at {listing(merging, 3)}: this may be a gradient.")
        if subtyping.verdict != "technical":
            sentences.append(recommendation(evidence))
    sentences.append(f"Two single runs agree at {partition.agreement:.2f} (1 is identical).")
    return " ".join(sentences)


def recommendation(evidence: Evidence) -> str:
    """The recommended number of groups, and the rule that chose it."""
    return f"{evidence.recommended_k} groups are recommended because {REASONS[evidence.rule]}."


def comparison_headline(comparison: Comparison) -> str:
    """What was compared, and the smallest survival p before and after adjustment."""
    entries = comparison.entries
    methods = len({entry.method for entry in entries})
    made = f"{len(entries)} clusterings by {methods} methods"
    if methods < len(METHOD_TITLES):
        made += f" (the other {len(METHOD_TITLES) - methods} cannot take so many patients)"
    if not comparison.tests:
        return f"{made}. There is no survival to compare."
    best = min(entries, key=lambda entry: entry.logrank_p)
    return (
        f"{made}, from {comparison.tests} survival comparisons. The smallest p is "
        f"{METHOD_TITLES[best.method]}'s at k = {best.k} (p {p_text(best.logrank_p)}); adjusted "
        f"for picking the best, p {p_text(best.adjusted_p)}."
    )
