"""Subtypes that a clinical column gives, in place of a clustering."""

import numpy as np
import pandas as pd

from subtypist.core.arrays import Ints
from subtypist.core.cohort import Cohort
from subtypist.core.subtypes import UNCLASSIFIED, Subtypes
from subtypist.core.words import count, listing, natural_order
from subtypist.errors import InputError

MOST_LABELS = 40


def labelled_patients(cohort: Cohort, column: str) -> Cohort:
    """The cohort without those who have no label."""
    entries = cohort.column(column, setting="labels")
    labelled = ~entries.str.casefold().isin(["", UNCLASSIFIED]).to_numpy()
    return cohort.keep(labelled, f"no label in column {column}")


def given_subtypes(cohort: Cohort, column: str) -> tuple[Subtypes, Ints]:
    """The column's classes, and each patient's index into them."""
    entries = cohort.column(column, setting="labels")
    # "LumA" and "luma" are one class, under its commonest spelling.
    spellings = {name.casefold(): name for name in entries.value_counts().index[::-1]}
    names = sorted(spellings.values(), key=natural_order)
    if not 2 <= len(names) <= MOST_LABELS:
        problem = f"It holds {count(len(names), 'different value')} ({listing(names)})."
        fix, setting = f"Choose a column with 2 to {MOST_LABELS} classes.", "labels"
        left_out = [each.reason for each in cohort.exclusions if each.part == "the study"]
        if len(names) == 1 and left_out:
            problem += f" Other samples were left out ({listing(left_out)})."
            fix, setting = f"{fix} If normal tissue is one of them, keep it.", "keep_normals"
        raise InputError(cohort.name, problem, fix, place=f"column {column}", setting=setting)
    codes = pd.Categorical(entries.str.casefold().map(spellings), names).codes
    return Subtypes.named(names), np.asarray(codes, dtype=int)
