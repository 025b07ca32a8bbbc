"""Technical batches, as a clinical column gives them."""

from dataclasses import dataclass

import pandas as pd

from subtypist.core.arrays import Floats, Ints
from subtypist.core.cohort import Cohort
from subtypist.core.words import listing
from subtypist.errors import InputError

FEWEST_IN_A_BATCH = 3


@dataclass(frozen=True, eq=False, repr=False)
class Batches:
    names: tuple[str, ...]
    labels: Ints
    uncorrected: Floats

    @classmethod
    def from_column(cls, cohort: Cohort, column: str, values: Floats) -> "Batches":
        entries = cohort.column(column, setting="batch")
        sizes = entries.value_counts()
        problem = ""
        if "" in sizes:
            problem = f"No batch is given for {listing(entries.index[entries == ''])}."
        elif len(sizes) < 2:
            problem = "Every patient is in the same batch."
        elif sizes.min() < FEWEST_IN_A_BATCH:
            small = listing(sizes.index[sizes < FEWEST_IN_A_BATCH])
            problem = f"These batches have fewer than {FEWEST_IN_A_BATCH} patients: {small}."
        if problem:
            fix = "Put the column right, or turn batch correction off."
            raise InputError(cohort.name, problem, fix, place=f"column {column}", setting="batch")
        labels, names = pd.factorize(entries, sort=True)
        return cls(tuple(names), labels, values)

    def corrected(self) -> Floats:
        from subtypist.preprocess.combat import combat

        return combat(self.uncorrected, self.labels)
