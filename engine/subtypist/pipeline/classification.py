"""Classify a cohort with a model, and describe the result. Needs no study."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from subtypist.characterize.survival import SurvivalResult, by_subtype
from subtypist.classify.calling import Calls, call
from subtypist.classify.model import Model
from subtypist.cluster.agreement import adjusted_rand
from subtypist.core.arrays import Floats, Ints, unit_rows
from subtypist.core.cohort import Cohort
from subtypist.core.words import count
from subtypist.pipeline.findings import cohort_warnings
from subtypist.readers.genes.naming import ARE_PROBES

MOST_KNOWN_CLASSES = 12


@dataclass(frozen=True)
class LabelAgreement:
    """`same_name` is the share of nearest calls equal to the label, if it uses the same names."""

    column: str
    patients: int
    adjusted_rand: float
    same_name: float | None


@dataclass(frozen=True, eq=False)
class Classification:
    """`in_group` is, for each subtype, the share of its patients whose most similar patient has
    the same call (Kapp and Tibshirani's in-group proportion)."""

    calls: Calls
    survival: SurvivalResult | None
    in_group: Floats
    known_labels: tuple[LabelAgreement, ...]

    @property
    def headline(self) -> str:
        calls = self.calls
        if len(calls.labels) == 1:
            name = calls.model.subtypes.names_of(calls.labels)[0]
            detail = calls.doubts[0] or f"confidence {calls.confidence[0]:.0%}"
            return f"{calls.cohort.samples[0]}: {name} ({detail})."
        called = int((calls.labels >= 0).sum())
        return f"{called:,} of {count(len(calls.labels), 'patient')} were given a subtype."

    @property
    def basis(self) -> str:
        calls = self.calls
        return (
            f"{calls.scaling} {calls.coverage:.0%} of the model's genes were found. "
            f"{calls.model.description}"
        )

    @property
    def warnings(self) -> list[str]:
        # Probes that could be classified matched the model's own, and need no platform file.
        read = (each for each in cohort_warnings(self.calls.cohort) if ARE_PROBES not in each)
        return [*read, *self.calls.warnings]


def classify(model: Model, cohort: Cohort, reference: int | None = None) -> Classification:
    """`reference` is the subtype that hazard ratios are against."""
    calls = call(model, cohort)
    survival = (
        by_subtype(cohort.survival, calls.labels, reference) if len(calls.labels) > 1 else None
    )
    in_group = _in_group(calls.scaled.scores, calls.labels, len(model.subtypes))
    return Classification(calls, survival, in_group, _known_labels(calls))


def _in_group(scores: Floats, labels: Ints, k: int) -> Floats:
    profiles, labels = np.nan_to_num(scores[labels >= 0]), labels[labels >= 0]
    if len(labels) < 2:
        return np.full(k, np.nan)
    profiles = unit_rows(profiles - profiles.mean(axis=1, keepdims=True)).astype(np.float32)
    neighbours = []
    for start in range(0, len(profiles), 1000):
        similarity = profiles[start : start + 1000] @ profiles.T
        np.fill_diagonal(similarity[:, start:], -np.inf)
        neighbours.append(similarity.argmax(axis=1))
    agrees = pd.Series(labels[np.concatenate(neighbours)] == labels)
    return agrees.groupby(labels).mean().reindex(range(k)).to_numpy(float)


def _known_labels(calls: Calls) -> tuple[LabelAgreement, ...]:
    """Columns that are called labels or subtypes, or that use the model's subtype names."""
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
