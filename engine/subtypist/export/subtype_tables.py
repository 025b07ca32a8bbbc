"""The subtypes and the evidence for them, as tables."""

import numpy as np
import pandas as pd

from subtypist.cluster.elm_silhouette import elm_silhouettes
from subtypist.cluster.families import Tree
from subtypist.cluster.held_out import EACH_SUBTYPE
from subtypist.pipeline import Analysis, Subtyping


def assignments(subtyping: Subtyping) -> pd.DataFrame:
    """Each patient's subtype, confidence and family."""
    names = subtyping.subtypes.names_of(subtyping.labels)
    confidence = subtyping.confidence.round(4)
    table = pd.DataFrame(
        {"sample": subtyping.cohort.samples, "subtype": names, "confidence": confidence}
    )
    if subtyping.tree:
        table["family"] = np.array(subtyping.tree.families, dtype=object)[subtyping.labels]
    return table


def each_subtype(subtyping: Subtyping, tree: Tree) -> pd.DataFrame:
    """Its family, its size, and how well it comes back in held-out patients."""
    subtypes, sizes = subtyping.subtypes, np.bincount(subtyping.labels)
    table = pd.DataFrame({"subtype": subtypes.names, "family": tree.families, "patients": sizes})
    if comeback := subtyping.comeback:
        astray = comeback.table * (1 - np.eye(subtyping.k))
        table["comes_back"] = comeback.each.round(4)
        table["reproducible"] = ["yes" if each >= EACH_SUBTYPE else "no" for each in comeback.each]
        table["mostly_confused_with"] = [
            subtypes.names[row.argmax()] if row.any() else "" for row in astray
        ]
    return table


def splits(subtyping: Subtyping, tree: Tree) -> pd.DataFrame:
    """Each branching of the tree, from the root down."""

    def named(side: tuple[int, ...]) -> str:
        return ", ".join(subtyping.subtypes.names[label] for label in side)

    rows = [
        (named(split.one), named(split.other), round(split.support, 4), split.border)
        for split in tree.splits
    ]
    return pd.DataFrame(rows, columns=["one_side", "other_side", "support", "border"])


def number_of_subtypes(subtyping: Subtyping) -> pd.DataFrame:
    """The criteria at each k. Only for subtypes that come from a clustering."""
    clustering, evidence = subtyping.clustering, subtyping.evidence
    assert clustering and evidence
    partitions, own = clustering.partitions.values(), elm_silhouettes(clustering)
    table = pd.DataFrame(
        {
            "k": list(clustering.partitions),
            "silhouette": list(evidence.silhouette.values()),
            **({"elm_space_silhouette": [*own.values()]} if own else {}),
            "pac": [each.consensus.pac for each in partitions],
            "cophenetic": [each.consensus.cophenetic for each in partitions],
            "delta_area": clustering.delta_area(),
            "gap": evidence.gap.gap[1:],
            "run_agreement": [each.agreement for each in partitions],
            "note": ["recommended" if k == evidence.recommended_k else "" for k in subtyping.ks],
            "sizes": [", ".join(map(str, np.bincount(each.labels))) for each in partitions],
        }
    )
    if comebacks := clustering.comebacks():
        table["come_back"] = [round(each.overall, 4) for each in comebacks]
        table["weakest_comes_back"] = [each.each.min().round(4) for each in comebacks]
    return table


def pairs(analysis: Analysis) -> pd.DataFrame:
    """The dip test and SigClust, for each two subtypes."""
    names, found = analysis.subtyping.subtypes.names, analysis.subtyping.pairs
    rows = [(names[pair.first], names[pair.second], pair.dip_p) for pair in found]
    table = pd.DataFrame(rows, columns=["subtype", "other", "dip_p"])
    return table.assign(sigclust_p=analysis.sigclust or np.nan)
