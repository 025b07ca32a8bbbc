"""What one expression file, or one set of arrays, yields."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from subtypist.core.arrays import Floats
from subtypist.core.notices import Notice
from subtypist.settings import AUTO

MOST_IN_DOUBLE_PRECISION = 50_000_000
# Logarithms stay below this.
LOG_CEILING = 30

Columns = dict[str, list[str]]


@dataclass(frozen=True, eq=False)
class Matrix:
    """`values` is (samples, ids). Names are as in the file, so they may repeat or be blank.

    `hints` holds each feature's cells in the file's own columns of symbols, if it has any, and
    `clinical` what the file says of each sample. `scale` is set where the format settles it, and
    `measured` is "transcripts" or "probes" where the file says which its features are.
    """

    name: str
    samples: list[str]
    ids: list[str]
    values: Floats
    genes: list[str] = field(default_factory=list)
    hints: list[list[str]] = field(default_factory=list)
    clinical: Columns = field(default_factory=dict)
    detected: dict[str, str] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)
    scale: str = AUTO
    measured: str = ""
    set_aside: list[str] = field(default_factory=list)

    def with_samples(self, kept: Sequence[int]) -> "Matrix":
        """Only the samples at these positions."""
        return replace(
            self,
            samples=[self.samples[row] for row in kept],
            values=self.values[list(kept)],
            clinical={name: [cells[row] for row in kept] for name, cells in self.clinical.items()},
        )

    def with_features(self, kept: Sequence[int]) -> "Matrix":
        """Only the features at these positions."""
        return replace(
            self,
            ids=[self.ids[column] for column in kept],
            values=self.values.take(kept, axis=1),
            genes=[self.genes[column] for column in kept] if self.genes else [],
            hints=[self.hints[column] for column in kept] if self.hints else [],
        )

    def noting(self, **detected: str) -> "Matrix":
        """With more findings."""
        return replace(self, detected=self.detected | detected)

    def with_notices(self, *notices: Notice) -> "Matrix":
        """With more notices."""
        return replace(self, notices=[*self.notices, *notices])

    def setting_aside(self, names: Sequence[str]) -> "Matrix":
        """With a note of rows or columns that were neither samples nor genes."""
        return replace(self, set_aside=[*self.set_aside, *names])

    def setting_aside_samples(self, rows: set[int]) -> "Matrix":
        """Without the samples at these positions, and with a note of them."""
        if not rows:
            return self
        kept = [row for row in range(len(self.samples)) if row not in rows]
        return self.with_samples(kept).setting_aside([self.samples[row] for row in sorted(rows)])


def largest(values: Floats) -> float:
    """The largest value, or zero."""
    return float(np.fmax.reduce(values, axis=None, initial=0))


def precision(values: float) -> type[np.float32] | type[np.float64]:
    """The type in which this many values are held."""
    return np.float32 if values > MOST_IN_DOUBLE_PRECISION else np.float64
