"""What one expression file, or one set of arrays, yields."""

from dataclasses import dataclass, field

import numpy as np

from subtypist.arrays import Floats
from subtypist.settings import AUTO

MOST_IN_DOUBLE_PRECISION = 50_000_000

Columns = dict[str, list[str]]


@dataclass(frozen=True, eq=False)
class Matrix:
    """`values` is (samples, ids). Names are as in the file, so they may repeat or be blank.

    `hints` holds each feature's cells in the file's own columns of symbols, if it has any, and
    `clinical` what the file says of each sample. `scale` is set where the format settles it.
    """

    name: str
    samples: list[str]
    ids: list[str]
    values: Floats
    genes: list[str] = field(default_factory=list)
    hints: list[list[str]] = field(default_factory=list)
    clinical: Columns = field(default_factory=dict)
    detected: dict[str, str] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    scale: str = AUTO


def precision(values: float) -> type[np.float32] | type[np.float64]:
    return np.float32 if values > MOST_IN_DOUBLE_PRECISION else np.float64
