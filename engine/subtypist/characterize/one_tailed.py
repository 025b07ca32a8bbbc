"""The ELM-CC paper's test of a signature: one subtype against the rest, by Student's t."""

from dataclasses import dataclass

import numpy as np

from subtypist.core.arrays import Floats, Ints


@dataclass(frozen=True)
class OneTailed:
    """`difference` is the subtype's mean less that of the rest. `lower_p` is for the claim that the
    subtype scores lower, and `higher_p` for the opposite. All but `difference` are NaN where the
    score varies within neither side."""

    difference: float
    t: float
    lower_p: float
    higher_p: float


def each_against_rest(scores: Floats, labels: Ints, k: int) -> tuple[OneTailed, ...]:
    """A test for each subtype, with the variance pooled. Both arrays are (patients,)."""
    return tuple(_student(scores[labels == each], scores[labels != each]) for each in range(k))


def _student(inside: Floats, rest: Floats) -> OneTailed:
    from scipy.special import stdtr

    difference = float(inside.mean() - rest.mean())
    if np.ptp(inside) == np.ptp(rest) == 0:
        return OneTailed(difference, np.nan, np.nan, np.nan)
    freedom = len(inside) + len(rest) - 2
    variance = (len(inside) * inside.var() + len(rest) * rest.var()) / freedom
    t = float(difference / np.sqrt(variance * (1 / len(inside) + 1 / len(rest))))
    return OneTailed(difference, t, float(stdtr(freedom, t)), float(stdtr(freedom, -t)))
