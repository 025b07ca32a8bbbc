"""The few things that figures are made of. All text is plain text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

# Stands for the colour of text, which depends on the theme.
INK = "ink"
Ticks = Sequence[tuple[float, str]]
Legend = Sequence[tuple[str, str]]


@dataclass(frozen=True, eq=False)
class Line:
    """NaN breaks the line."""

    x: ArrayLike
    y: ArrayLike
    colour: str = INK
    width: float = 1.6
    name: str = ""


@dataclass(frozen=True, eq=False)
class Band:
    x: ArrayLike
    low: ArrayLike
    high: ArrayLike
    colour: str
    opacity: float = 0.15


@dataclass(frozen=True, eq=False)
class Points:
    """`shape` is "dot", "ring" or "tick". `names` identify the points, for hover and selection."""

    x: ArrayLike
    y: ArrayLike
    colours: str | Sequence[str] = INK
    shape: str = "dot"
    size: float = 7
    names: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Bars:
    x: ArrayLike
    bottom: ArrayLike
    top: ArrayLike
    colour: str
    width: float = 0.8


@dataclass(frozen=True, eq=False)
class Image:
    """(rows, columns, 3) colours. Pixel (r, c) is centred on x = c, y = -r. `values` are the
    numbers behind the colours."""

    pixels: NDArray[np.uint8]
    row_names: Sequence[str] = ()
    column_names: Sequence[str] = ()
    values: ArrayLike | None = None


@dataclass(frozen=True)
class Text:
    """`align` is "left", "center" or "right"."""

    x: float
    y: float
    text: str
    colour: str = INK
    align: str = "center"


@dataclass(frozen=True)
class Rule:
    position: float
    vertical: bool = False


Mark = Line | Band | Points | Bars | Image | Text | Rule


@dataclass(frozen=True)
class Axis:
    """With `ticks` None they are chosen automatically; with none at all, the axis is hidden."""

    label: str = ""
    limits: tuple[float, float] | None = None
    ticks: Ticks | None = None


@dataclass(frozen=True, eq=False)
class Panel:
    """A `linked` panel shares its x axis with the panel above."""

    marks: Sequence[Mark]
    x: Axis = field(default_factory=Axis)
    y: Axis = field(default_factory=Axis)
    title: str = ""
    height: float = 1.0
    linked: bool = False


@dataclass(frozen=True, eq=False)
class Figure:
    """`key` says which figure it is, whatever its titles, and is the stem of its files.
    `legend` pairs names with colours. `aspect` is height over width.
    A view of three dimensions has `turned`, which gives the view so many degrees around and up."""

    key: str
    title: str
    rows: Sequence[Sequence[Panel]]
    legend: Legend = ()
    caption: str = ""
    aspect: float = 0.7
    turned: "Callable[[float, float], Figure] | None" = None


def hidden_axis(low: float, high: float, label: str = "") -> Axis:
    """An axis with limits, but no line or ticks."""
    return Axis(label, (low, high), ())


def named_axis(names: Sequence[object], label: str = "", *, downward: bool = False) -> Axis:
    """One name at each whole number from 0, or from 0 down as the rows of an image run."""
    sign, end = -1 if downward else 1, len(names) - 0.5
    ticks = [(float(sign * index), str(name)) for index, name in enumerate(names)]
    return Axis(label, (-end, 0.5) if downward else (-0.5, end), ticks)


def shorten(text: str, most: int = 22) -> str:
    """At most so many letters, ending in an ellipsis if any were cut."""
    return text if len(text) <= most else text[: most - 1] + "…"
