"""Colour scales and legends."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from subtypist.core.arrays import Ints
from subtypist.core.subtypes import GREY, UNCLASSIFIED, Subtypes
from subtypist.figures.marks import Legend

DIVERGING = ("#2166ac", "#f7f7f7", "#b2182b")
SEQUENTIAL = ("#f7fbff", "#6baed6", "#08306b")
ACCENT = "#0072b2"
ALERT = "#d55e00"


def rgb(colours: Sequence[str]) -> NDArray[np.uint8]:
    """From n colours like #0072b2 to an (n, 3) array."""
    return np.array([list(bytes.fromhex(colour[1:7])) for colour in colours], dtype=np.uint8)


def shade(values: ArrayLike, scale: Sequence[str], low: float, high: float) -> NDArray[np.uint8]:
    """Colours along `scale`, with a last axis of 3. A missing value is grey."""
    numbers, stops = np.asarray(values, dtype=float), np.linspace(low, high, len(scale))
    channels = np.stack([np.interp(numbers, stops, each) for each in rgb(scale).T], axis=-1)
    return np.where(np.isnan(channels), 200, channels).round().astype(np.uint8)


def hex_colours(pixels: NDArray[np.uint8]) -> list[str]:
    """From an (n, 3) array to n colours like #0072b2."""
    return ["#" + pixel.tobytes().hex() for pixel in pixels]


def subtype_legend(subtypes: Subtypes, labels: Ints | None = None) -> Legend:
    """Names and colours; given `labels`, with counts and any unclassified patients."""
    if labels is None:
        return list(zip(subtypes.names, subtypes.colours, strict=True))
    *sizes, unclassified = np.bincount(labels % (len(subtypes) + 1), minlength=len(subtypes) + 1)
    entries = zip(subtypes.names, sizes, subtypes.colours, strict=True)
    legend = [(f"{name} (n = {size})", colour) for name, size, colour in entries]
    if unclassified:
        legend.append((f"{UNCLASSIFIED} (n = {unclassified})", GREY))
    return legend
