"""Covariates and subtypes as the columns of a model."""

from collections.abc import Sequence

import numpy as np

from subtypist.characterize.variables import Variable
from subtypist.core.arrays import Flags, Floats, Ints


def indicators(codes: Ints, levels: Sequence[int]) -> Floats:
    """(patients, levels): 1 where the patient has that level."""
    columns: Floats = (codes[:, None] == np.array(levels, dtype=int)).astype(float)
    return columns


def covariate_columns(covariates: Sequence[Variable], patients: int) -> tuple[Floats, Flags]:
    """(patients, terms), and who lacks none of them. Which level is the reference changes nothing
    that is reported about other terms."""
    parts = [
        indicators(each.codes, range(1, len(each.levels))) if each.levels else each.values[:, None]
        for each in covariates
    ]
    complete = np.all([np.ones(patients, bool), *(each.known for each in covariates)], axis=0)
    return np.hstack([np.empty((patients, 0)), *parts]), complete
