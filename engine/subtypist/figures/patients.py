"""Patients as points, in two dimensions and in three."""

from itertools import product

import numpy as np

from subtypist.core.arrays import Floats
from subtypist.core.components import principal_components
from subtypist.core.subtypes import GREY
from subtypist.figures.colours import subtype_legend
from subtypist.figures.marks import Axis, Figure, Line, Mark, Panel, Points, Text, hidden_axis
from subtypist.pipeline import Subtyping

START_ANGLES = (35.0, 20.0)


def dot_size(patients: int) -> float:
    """Smaller as there are more patients."""
    return float(np.clip(130 / np.sqrt(patients), 2.5, 9))


def three_columns(coordinates: Floats) -> Floats:
    """(patients, up to 3) coordinates, padded with zeros to (patients, 3)."""
    return np.pad(coordinates, ((0, 0), (0, 3 - coordinates.shape[1])))


def scatter(subtyping: Subtyping) -> Figure:
    """Patients on the first two principal components, coloured by subtype."""
    x, y, _ = three_columns(subtyping.components).T
    colours = subtyping.subtypes.colours_of(subtyping.labels)
    points = Points(x, y, colours, size=dot_size(len(x)), names=subtyping.cohort.samples)
    return Figure(
        "patients",
        "Patients by their two main directions of variation",
        [[Panel([points], Axis("Principal component 1"), Axis("Principal component 2"))]],
        subtype_legend(subtyping.subtypes, subtyping.labels),
        "Each dot is a patient. Patients with similar profiles lie close together.",
    )


def space_3d(subtyping: Subtyping) -> tuple[Floats, str]:
    """ELM features where the method made them, else principal components; and an axis prefix."""
    clustering = subtyping.clustering
    if clustering is None or clustering.features is None:
        return three_columns(subtyping.components), "PC"
    if clustering.features.shape[1] <= 3:
        return three_columns(clustering.features), "ELM F"
    return three_columns(principal_components(clustering.features, 3)), "ELM PC"


def scatter_3d(
    subtyping: Subtyping, space: tuple[Floats, str], angles: tuple[float, float] = START_ANGLES
) -> Figure:
    """A view from `angles` (around, above) in degrees, projected here so that it needs no
    OpenGL."""
    coordinates, prefix = space
    centred = coordinates - (coordinates.max(axis=0) + coordinates.min(axis=0)) / 2
    half_sides = np.abs(centred).max(axis=0) / np.linalg.norm(np.abs(centred).max(axis=0))
    around, above = np.radians(angles)
    right = np.array([np.cos(around), np.sin(around), 0])
    towards = np.array([np.sin(around), -np.cos(around), 0]) * np.cos(above) + [0, 0, np.sin(above)]
    view = np.array([right, np.cross(towards, right), towards])

    corners = np.array(list(product([-1, 1], repeat=3)))
    edges = np.array(
        [(a, b) for a in corners for b in corners if (b - a).sum() == 2 == abs(b - a).sum()]
    )
    box = np.pad(edges * half_sides @ view.T, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan)
    marks: list[Mark] = [Line(box[:, :, 0].ravel(), box[:, :, 1].ravel(), GREY, 0.7)]
    x, y, depth = view @ centred.T / np.linalg.norm(np.abs(centred).max(axis=0))
    order = np.argsort(depth)
    colours = subtyping.subtypes.colours_of(subtyping.labels[order])
    names = [subtyping.cohort.samples[patient] for patient in order]
    marks.append(Points(x[order], y[order], colours, size=dot_size(len(x)), names=names))
    for axis, midpoint in enumerate(([0, -1.2, -1.2], [1.2, 0, -1.2], [-1.2, -1.2, 0])):
        at = view @ (half_sides * midpoint)
        marks.append(Text(at[0], at[1], f"{prefix}{axis + 1}"))
    return Figure(
        "patients_3d",
        f"Patients in 3D ({'principal components' if prefix == 'PC' else 'ELM features'})",
        [[Panel(marks, hidden_axis(-1.15, 1.15), hidden_axis(-1.05, 1.05))]],
        subtype_legend(subtyping.subtypes, subtyping.labels),
        aspect=0.85,
        turned=lambda around, up: scatter_3d(
            subtyping, space, (angles[0] + around, angles[1] + up)
        ),
    )
