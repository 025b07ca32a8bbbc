"""The data before clustering: distributions, gaps, outlying samples and the main trends."""

import numpy as np
import pandas as pd

from subtypist.core.subtypes import GREY, PALETTE, Subtypes
from subtypist.figures.colours import ACCENT, ALERT, hex_colours, shade, subtype_legend
from subtypist.figures.marks import (
    Axis,
    Band,
    Figure,
    Legend,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    shorten,
)
from subtypist.figures.patients import dot_size, three_columns
from subtypist.pipeline import Quality

IN_FILE_ORDER = Axis("Patients, in the order of the file")
NUMERIC_SCALE = ("#fde725", "#21918c", "#5b2a86")


def distributions(quality: Quality) -> Figure:
    """The median and spread of each patient's values."""
    lowest, low, median, high, highest = quality.quantiles
    x, samples = np.arange(1, len(median) + 1), quality.prepared.cohort.samples
    marks: list[Mark] = [
        Band(x, lowest, highest, ACCENT, 0.2),
        Band(x, low, high, ACCENT, 0.35),
        Line(x, median, ACCENT, 1, "median"),
        Points(x, median, ACCENT, size=4, names=samples),
    ]
    return Figure(
        "distributions",
        "Each patient's values, on the log scale",
        [[Panel(marks, IN_FILE_ORDER, Axis("Expression"))]],
        caption="Median, middle half and middle 90% of genes. A step suggests a batch.",
        aspect=0.5,
    )


def outliers(quality: Quality) -> Figure:
    """Each patient's distance from the average, and share of missing values."""
    samples, limit = quality.prepared.cohort.samples, quality.outlying_beyond
    x, size = np.arange(1, len(samples) + 1), dot_size(len(samples)) - 1
    colours = np.where(quality.distance > limit, ALERT, ACCENT).tolist()
    distance: list[Mark] = [
        Rule(limit),
        Points(x, quality.distance, colours, size=size, names=samples),
    ]
    missing = [Points(x, 100 * quality.missing, ACCENT, size=size, names=samples)]
    farthest, most = max(limit, quality.distance.max()), max(1, 100 * quality.missing.max())
    return Figure(
        "outliers",
        "Outlying patients and missing values",
        [
            [Panel(distance, y=Axis("Distance from average", (0, 1.1 * farthest)))],
            [
                Panel(
                    missing,
                    IN_FILE_ORDER,
                    Axis("% missing", (-0.1 * most, 1.1 * most)),
                    "",
                    0.5,
                    True,
                )
            ],
        ],
        caption="Patients above the dashed line are unusually far from the rest. They are kept.",
    )


def components(quality: Quality, column: str) -> Figure:
    """The first two principal components, coloured by a clinical `column` if one is named."""
    cohort = quality.prepared.cohort
    x, y, _ = three_columns(quality.components).T
    colours, legend = column_colours(cohort.clinical[column]) if column else ([ACCENT] * len(x), ())
    points = Points(x, y, colours, size=dot_size(len(x)), names=cohort.samples)
    return Figure(
        "principal_components",
        f"Principal components{f', coloured by {column}' if column else ''}",
        [[Panel([points], Axis("Principal component 1"), Axis("Principal component 2"))]],
        legend,
        "If the colours of a technical column fall apart here, correct for it as a batch.",
    )


def column_colours(entries: "pd.Series[str]") -> tuple[list[str], Legend]:
    """A scale for a column of many numbers; else a colour for each of its commonest values."""
    present = entries[entries != ""]
    numbers = pd.to_numeric(entries, errors="coerce")
    if numbers.count() == len(present) and numbers.nunique() > len(PALETTE) / 2:
        low, high = numbers.min(), numbers.max()
        legend = [(f"{low:g}", NUMERIC_SCALE[0]), (f"{high:g}", NUMERIC_SCALE[-1])]
        return hex_colours(shade(numbers, NUMERIC_SCALE, low, high)), legend
    names = sorted(present.value_counts().index[: len(PALETTE)])
    codes = pd.Index(names).get_indexer(pd.Index(entries))
    classes = Subtypes.named([shorten(name) for name in names])
    rest = [("other or missing", GREY)] if (codes < 0).any() else []
    return classes.colours_of(codes), [*subtype_legend(classes), *rest]
