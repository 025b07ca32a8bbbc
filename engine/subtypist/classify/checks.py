"""Whether a cohort's calls hang together, and whether they match its own labels."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from subtypist.classify.calling import Calls
from subtypist.cluster.agreement import adjusted_rand
from subtypist.core.arrays import Floats, blocks, shapes

MOST_KNOWN_CLASSES = 12


@dataclass(frozen=True)
class LabelAgreement:
    """`same_name` is the share of nearest calls equal to the label, if it uses the same names."""

    column: str
    patients: int
    adjusted_rand: float
    same_name: float | None


def in_group_proportions(calls: Calls) -> Floats:
    """For each subtype, the share of its patients whose most similar patient has the same call
    (Kapp and Tibshirani 2007)."""
    called, k = calls.labels >= 0, len(calls.model.subtypes)
    profiles, labels = np.nan_to_num(calls.scaled.scores[called]), calls.labels[called]
    if len(labels) < 2:
        return np.full(k, np.nan)
    profiles = shapes(profiles).astype(np.float32)
    neighbours = []
    for part in blocks(len(profiles), len(profiles)):
        similarity = profiles[part] @ profiles.T
        np.fill_diagonal(similarity[:, part.start :], -np.inf)
        neighbours.append(similarity.argmax(axis=1))
    agrees = pd.Series(labels[np.concatenate(neighbours)] == labels)
    return agrees.groupby(labels).mean().reindex(range(k)).to_numpy(float)


def label_agreements(calls: Calls) -> tuple[LabelAgreement, ...]:
    """With the columns that are called labels or subtypes, or that use the model's names."""
    names = [name.casefold() for name in calls.model.subtypes.names]
    found = []
    for column in calls.cohort.clinical.columns:
        entries = calls.cohort.clinical[column].str.casefold()
        known = (entries != "").to_numpy()
        classes = set(entries[known])
        same_names = len(classes & set(names)) > 1
        titled = any(word in column.casefold() for word in ("label", "subtype", "class"))
        by_names = same_names and not all(name.isdigit() for name in names)
        if (titled or by_names) and 1 < len(classes) <= max(MOST_KNOWN_CLASSES, len(names)):
            index = adjusted_rand(pd.factorize(entries[known])[0], calls.nearest[known])[0]
            matching = (entries[known] == np.array(names)[calls.nearest[known]]).mean()
            share = float(matching) if same_names else None
            found.append(LabelAgreement(column, int(known.sum()), float(index), share))
    return tuple(found)
