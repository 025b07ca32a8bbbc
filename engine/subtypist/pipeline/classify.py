"""Classify: call a cohort's subtypes with a model. It needs no study."""

from dataclasses import dataclass, replace

from subtypist.characterize.survival import SurvivalResult, by_subtype
from subtypist.classify.calling import Calls, call
from subtypist.classify.checks import LabelAgreement, in_group_proportions, label_agreements
from subtypist.classify.model import Model
from subtypist.core.arrays import Floats
from subtypist.core.cohort import Cohort
from subtypist.core.subtypes import Subtypes


@dataclass(frozen=True, eq=False, repr=False)
class Classification:
    """`in_group` has each subtype's in-group proportion."""

    calls: Calls
    survival: SurvivalResult | None
    in_group: Floats
    known_labels: tuple[LabelAgreement, ...]

    def labelled_as(self, subtypes: Subtypes) -> "Classification":
        return replace(
            self, calls=replace(self.calls, model=self.calls.model.labelled_as(subtypes))
        )


def classify_cohort(model: Model, cohort: Cohort) -> Classification:
    """Call every patient, and compare the survival of a cohort's subtypes."""
    calls, survival = call(model, cohort), None
    if len(calls.labels) > 1:
        survival = by_subtype(cohort.survival, calls.labels)
    return Classification(calls, survival, in_group_proportions(calls), label_agreements(calls))
