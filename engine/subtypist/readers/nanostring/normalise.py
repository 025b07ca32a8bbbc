"""NanoString's normalisation, to fixed targets, so that no lane depends on another."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from subtypist.core.arrays import Floats
from subtypist.core.words import count
from subtypist.errors import InputError
from subtypist.readers.expression.matrix import Matrix

# The positive controls' concentrations in fM. POS_F is at the limit of detection, and is not used.
CONCENTRATIONS = {"POS_A": 128, "POS_B": 32, "POS_C": 8, "POS_D": 2, "POS_E": 0.5}
# Both are what a usual lane gives, so that the values stay near the counts.
COUNTS_PER_FM, HOUSEKEEPING_LEVEL = 250, 1000
CONTROL_NAME = re.compile(r"(POS|NEG)_[A-H](\W*[\d.]+\W*)?")
_CONTROL_CLASS = re.compile(
    r"pos|.*neg|ligation|spike|purification|binding|reserved|message"
    r"|protein_cell_norm|snv_"  # Panels that also measure proteins, and variants in DNA
)
# Early code sets call their housekeeping genes controls.
_HOUSEKEEPING = re.compile(r"housekeeping|control|reference")
_POOLED = re.compile(r"(endogenous|housekeeping)\ds")


def is_code_class(cell: str) -> bool:
    """Whether a cell is one of NanoString's classes of probes."""
    cell = cell.lower()
    known = _CONTROL_CLASS.match(cell) or _HOUSEKEEPING.match(cell)
    return bool(known) or cell.startswith("endogenous")


def genes_alone(matrix: Matrix, classes: Sequence[str]) -> Matrix:
    """Without the control probes. `classes` holds each feature's code class, or a blank."""
    genes = [
        column
        for column, (name, code_class) in enumerate(zip(matrix.ids, classes, strict=True))
        if not CONTROL_NAME.fullmatch(name) and not _CONTROL_CLASS.match(code_class.lower())
    ]
    if not genes:
        raise InputError(matrix.name, "It holds control probes only.", "Export all of the probes.")
    if len(genes) == len(classes):
        return matrix
    return matrix.with_features(genes).setting_aside(
        [count(len(classes) - len(genes), "control probe")]
    )


def housekeeping_columns(classes: Sequence[str]) -> list[int]:
    """The positions of the housekeeping genes."""
    return [column for column, each in enumerate(classes) if _HOUSEKEEPING.match(each.lower())]


def normalised(matrix: Matrix, classes: Sequence[str]) -> Matrix:
    """Raw counts, less their background, scaled by whichever controls the code set has."""
    if any(_POOLED.fullmatch(each.lower()) for each in classes):
        fix = "Calibrate it in nSolver, and use the normalised export."
        raise InputError(
            matrix.name, "It is from a PlexSet, which pools eight samples a lane.", fix
        )
    names = [name[:5] if CONTROL_NAME.fullmatch(name) else "" for name in matrix.ids]
    negative = [column for column, name in enumerate(names) if name.startswith("NEG")]
    positive = [column for column, name in enumerate(names) if name in CONCENTRATIONS]
    values, steps = matrix.values, []
    if negative:
        background = np.nan_to_num(values[:, negative]).mean(axis=1, keepdims=True)
        values = np.maximum(values - background, 0)
        steps.append("background subtracted")
    factors = np.ones((len(values), 1))
    if positive:
        expected = np.array([[COUNTS_PER_FM * CONCENTRATIONS[names[each]] for each in positive]])
        factors = geometric_mean(expected) / geometric_mean(values[:, positive])
        steps.append("scaled to the positive controls")
    if housekeeping := housekeeping_columns(classes):
        # This step would cancel the factor of the positive controls, so it takes its place.
        factors = HOUSEKEEPING_LEVEL / geometric_mean(values[:, housekeeping])
        steps.append(f"scaled to {count(len(housekeeping), 'housekeeping gene')}")
    matrix = replace(matrix, values=values * factors, scale="linear" if steps else "counts")
    return genes_alone(matrix, classes).noting(normalisation=", ".join(steps))


def geometric_mean(counts: Floats) -> Floats:
    """Of each lane, as a column. Counts below one count as one."""
    means: Floats = np.exp(np.log(np.fmax(counts, 1)).mean(axis=1, keepdims=True))
    return means
