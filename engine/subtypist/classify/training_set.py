"""What passes between the steps of training, for the full model and for a panel."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from subtypist.classify.model import Provenance
from subtypist.classify.pattern import Fit
from subtypist.core.arrays import Floats, Ints
from subtypist.core.subtypes import Subtypes
from subtypist.preprocess.prepare import Prepared

FOLDS = 5


@dataclass(frozen=True, eq=False, repr=False)
class TrainingSet:
    """The `patients` and `allowed` columns of the prepared values that a model learns from.
    `classes` index the `subtypes`, and `sizes` count those before anyone was left out."""

    prepared: Prepared
    provenance: Provenance
    subtypes: Subtypes
    sizes: tuple[int, ...]
    patients: Ints
    classes: Ints
    allowed: Ints

    @property
    def k(self) -> int:
        return len(self.subtypes)

    @property
    def folds(self) -> list[Ints]:
        """For each fold, the classes with -1 for the patients whom it holds out."""
        return [np.where(self._dealt == fold, -1, self.classes) for fold in range(FOLDS)]

    @property
    def _dealt(self) -> Ints:
        """Patients are in class order, so dealing them out gives every fold every class."""
        return np.arange(len(self.patients)) % FOLDS

    def redealt(self, rng: np.random.Generator) -> "TrainingSet":
        """The same patients in other folds."""
        order = np.lexsort((rng.random(len(self.patients)), self.classes))
        return replace(self, patients=self.patients[order])

    def values(self) -> Floats:
        """A new (patients, allowed) array."""
        chosen: Floats = self.prepared.values[np.ix_(self.patients, self.allowed)]
        return chosen.astype(np.float32, copy=False)

    def gathered(self, parts: Sequence[Floats]) -> Floats:
        """Each fold's held-out rows, back in the patients' order."""
        rows: Floats = np.vstack(parts)[np.argsort(np.argsort(self._dealt, kind="stable"))]
        return rows


@dataclass(frozen=True, eq=False, repr=False)
class Genes:
    """A model's `columns` among the allowed ones, and their (patients, columns) `logs` at the depth
    of `depth_centre`. The ELM reads the first `markers`. `variable` and `steady` tell the tissue.
    """

    columns: Ints
    logs: Floats
    markers: int
    variable: Ints
    steady: Ints
    depth_centre: Floats | None


@dataclass(frozen=True, eq=False, repr=False)
class HeldOut:
    """How one fold's patients looked to the scorers that were trained without them."""

    outputs: Floats
    fit: Fit
    portable_outputs: Floats
