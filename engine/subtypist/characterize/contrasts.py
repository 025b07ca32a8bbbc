"""Survival of each subtype against each other one, and against all the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from subtypist.characterize.cox import CoxFit
from subtypist.characterize.fit import HazardRatio
from subtypist.characterize.multiple import holm
from subtypist.core.arrays import Ints
from subtypist.core.cohort import Survival
from subtypist.core.logrank import logrank


@dataclass(frozen=True)
class Contrast:
    """`other` is None for the rest. `holm_p` is adjusted for the contrasts of the same kind."""

    subtype: int
    other: int | None
    ratio: HazardRatio
    logrank_p: float
    holm_p: float


def pairwise(survival: Survival, labels: Ints) -> tuple[Contrast, ...]:
    """Each subtype against each earlier one, from (patients,) labels."""
    present = np.unique(labels[survival.known]).tolist()
    return _contrasts(survival, labels, [(b, a) for a, b in combinations(present, 2)])


def against_rest(survival: Survival, labels: Ints) -> tuple[Contrast, ...]:
    """Each subtype against all others pooled, from (patients,) labels."""
    present = np.unique(labels[survival.known]).tolist()
    # Of two subtypes, each is the other's rest: that is one test, and the pairwise one.
    return _contrasts(survival, labels, [(each, None) for each in present if len(present) > 2])


def _contrasts(
    survival: Survival, labels: Ints, pairs: Sequence[tuple[int, int | None]]
) -> tuple[Contrast, ...]:
    ratios, p = [], []
    for subtype, other in pairs:
        used = survival.known & (other is None or np.isin(labels, [subtype, other]))
        part, inside = survival.keep(used), (labels[used] == subtype).astype(int)
        ratios.append(CoxFit(part, inside[:, None].astype(float)).ratio(0))
        p.append(float(logrank(part, inside[None])[1][0]) if part.events else np.nan)
    return tuple(
        Contrast(*pair, ratio, raw, adjusted)
        for pair, ratio, raw, adjusted in zip(pairs, ratios, p, holm(p).tolist(), strict=True)
    )
