"""Markers, gene sets and known classes, in sentences."""

import numpy as np

from subtypist.characterize.multiple import FDR_LIMIT
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import count, listing
from subtypist.pipeline import Biology, Subtyping

MOST_PATHWAYS = 6
DESCRIPTIVE = (
    "Marker, gene-set and signature p-values are descriptive: the same expression data made the "
    "groups, so even an arbitrary split would show differences."
)
DESCRIPTIVE_IF_DERIVED = (
    "If these labels were derived from the same expression data, the marker, gene-set and "
    "signature p-values are only descriptive."
)


def caveat(subtyping: Subtyping) -> str:
    """Why the markers' p-values are no test of the subtypes."""
    return DESCRIPTIVE if subtyping.clustering else DESCRIPTIVE_IF_DERIVED


def set_title(name: str) -> str:
    """MSigDB's HALLMARK_DNA_REPAIR as DNA REPAIR. Other names stay as they are."""
    collection, _, rest = name.partition("_")
    return rest.replace("_", " ") if collection in ("HALLMARK", "REACTOME") and rest else name


def biology_headline(biology: Biology, subtypes: Subtypes) -> str:
    """How many genes and gene sets differ between the groups."""
    genes = int((biology.markers.fdr < FDR_LIMIT).any(axis=0).sum())
    found = count(genes, "gene")
    if biology.enrichment:
        sets = int((biology.enrichment.fdr < FDR_LIMIT).any(axis=0).sum())
        found += f" and {count(sets, 'gene set')}"
    return f"The {len(subtypes)} groups differ in {found} (FDR below {FDR_LIMIT})."


def biology_detail(biology: Biology, subtyping: Subtyping) -> str:
    """What stands below the headline."""
    return f"{top_pathways(biology, subtyping.subtypes)} {caveat(subtyping)}".strip()


def top_pathways(biology: Biology, subtypes: Subtypes) -> str:
    """Each subtype's most raised gene set. Blank if none is raised."""
    if biology.enrichment is None:
        return ""
    raised = ((name, biology.enrichment.raised(each)) for each, name in enumerate(subtypes.names))
    tops = [f"{name}: {set_title(sets[0])}" for name, sets in raised if sets]
    if len(tops) > MOST_PATHWAYS:
        tops = [*tops[:MOST_PATHWAYS], "and so on"]
    return f"Most raised in {'; '.join(tops)}." if tops else ""


def agreement_sentence(biology: Biology, subtypes: Subtypes) -> str:
    """How the subtypes match a column of known classes. Blank without one."""
    if (known := biology.known) is None:
        return ""
    matches = [
        f"{subtypes.names[subtype]} with {known.variable.levels[level]}"
        for subtype, level in np.argwhere(known.fdr < FDR_LIMIT)
    ]
    overlaps = f"Overlaps beyond chance: {listing(matches, 12)}." if matches else ""
    return (
        f"Agreement with the column {known.variable.name}: adjusted Rand index "
        f"{known.adjusted_rand:.2f} in {count(int(known.counts.sum()), 'patient')}. "
        f"{overlaps or 'No overlap is beyond chance.'}"
    )
