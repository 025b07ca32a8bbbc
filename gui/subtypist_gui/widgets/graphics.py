"""Figure descriptions as pyqtgraph items."""

from html import escape
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics

from subtypist.figures.marks import INK, Band, Bars, Image, Line, Mark, Panel, Points, Rule

SYMBOLS = {"dot": "o", "ring": "o", "tick": "|"}
ANCHORS = {"left": (0, 0.5), "center": (0.5, 0.5), "right": (1, 0.5)}


def left_margin(panel: Panel, metrics: QFontMetrics) -> int:
    """The pixels that the y axis needs for its ticks and label."""
    texts = ["−0.000"] if panel.y.ticks is None else [text for _, text in panel.y.ticks]
    widest = max((metrics.horizontalAdvance(text) for text in texts), default=0)
    label = metrics.height() + 6 if panel.y.label else 0
    return widest + 12 + label


def new_plot(panel: Panel, ink: QColor, margin: int) -> Any:
    """An empty plot with the panel's title and axes."""
    plot = pg.PlotItem(enableMenu=False)
    plot.hideButtons()
    # Until `frame`: it would be worked out again for each item added.
    plot.disableAutoRange()
    if panel.title:
        plot.setTitle(escape(panel.title), color=ink, size="9pt", justify="left")
        # Left alone, a title sets the least width of its plot and pushes the others out of view.
        plot.titleLabel.updateMin = lambda: None
        plot.titleLabel.setMinimumWidth(0)
        plot.titleLabel.setMaximumHeight(20)
        plot.layout.setRowFixedHeight(0, 20)
    for side, described in (("bottom", panel.x), ("left", panel.y)):
        axis = plot.getAxis(side)
        axis.enableAutoSIPrefix(False)
        axis.setPen(ink if described.ticks is None or described.ticks else None)
        axis.setTextPen(ink)
        axis.setStyle(maxTickLevel=0, tickLength=4, hideOverlappingLabels=False)
        if described.label:
            axis.setLabel(escape(described.label), color=ink.name())
        if described.ticks is not None:
            axis.setTicks([list(described.ticks)])
            axis.setStyle(showValues=bool(described.ticks))
    plot.getAxis("left").setWidth(margin)
    return plot


def frame(plot: Any, panel: Panel) -> None:
    """Show the whole panel."""
    # As doubles: pyqtgraph compares them with bounds that overflow single precision.
    x, y = (axis.limits and tuple(map(float, axis.limits)) for axis in (panel.x, panel.y))
    if x or y:
        plot.setRange(xRange=x, yRange=y, padding=0)
    plot.enableAutoRange(x=not x, y=not y)


def item(mark: Mark, ink: QColor) -> Any:
    """The pyqtgraph item that draws a mark. `ink` is the colour of text."""

    def paint(colour: str) -> QColor:
        return QColor(ink if colour == INK else colour)

    match mark:
        case Line():
            pen = pg.mkPen(paint(mark.colour), width=mark.width)
            return pg.PlotCurveItem(
                *_arrays(mark.x, mark.y), pen=pen, connect="finite", antialias=True
            )
        case Band():
            colour = paint(mark.colour)
            colour.setAlphaF(mark.opacity)
            x, low, high = _arrays(mark.x, mark.low, mark.high)
            outline = pg.arrayToQPath(np.r_[x, x[::-1]], np.r_[low, high[::-1]])
            band = pg.QtWidgets.QGraphicsPathItem(outline)
            band.setPen(pg.mkPen(None))
            band.setBrush(colour)
            return band
        case Points():
            x, y = _arrays(mark.x, mark.y)
            colours = [mark.colours] * len(x) if isinstance(mark.colours, str) else mark.colours
            # One brush a colour: pyqtgraph draws a symbol afresh for each brush that it meets.
            filled = mark.shape == "dot"
            make = pg.mkBrush if filled else lambda colour: pg.mkPen(colour, width=1.5)
            tools = {colour: make(paint(colour)) for colour in set(colours)}
            each = [tools[colour] for colour in colours] or None
            pen, brush = (None, each) if filled else (each, None)
            symbol = SYMBOLS[mark.shape]
            return pg.ScatterPlotItem(
                x, y, size=mark.size, symbol=symbol, pen=pen, brush=brush, antialias=True
            )
        case Bars():
            x, bottom, top = _arrays(mark.x, mark.bottom, mark.top)
            return pg.BarGraphItem(
                x=x,
                y0=bottom,
                y1=top,
                width=mark.width,
                brush=paint(mark.colour),
                pen=pg.mkPen(None),
            )
        case Image():
            rows, columns, _ = mark.pixels.shape
            image = pg.ImageItem(mark.pixels[::-1], axisOrder="row-major", levels=(0, 255))
            image.setRect(QRectF(-0.5, 0.5 - rows, columns, rows))
            return image
        case Rule():
            pen = pg.mkPen("#888888", style=Qt.PenStyle.DashLine)
            return pg.InfiniteLine(mark.position, angle=90 if mark.vertical else 0, pen=pen)
        case _:
            text = pg.TextItem(mark.text, paint(mark.colour), anchor=ANCHORS[mark.align])
            text.setPos(mark.x, mark.y)
            return text


def names_at(panel: Panel, x: float, y: float, pixel: tuple[float, float]) -> list[str]:
    """What lies at a place: a point's name, or an image's column and row."""
    for mark in reversed(panel.marks):
        if isinstance(mark, Points) and len(mark.names):
            xs, ys = _arrays(mark.x, mark.y)
            distances = np.hypot((xs - x) / pixel[0], (ys - y) / pixel[1])
            if distances.min() <= mark.size / 2 + 3:
                return [mark.names[int(distances.argmin())]]
        if isinstance(mark, Image):
            row, column = round(-y), round(x)
            if 0 <= row < len(mark.row_names) and 0 <= column < len(mark.column_names):
                return [mark.column_names[column], mark.row_names[row]]
    return []


def highlights(panel: Panel, selected: frozenset[str]) -> list[Mark]:
    """Marks that pick out the selected patients or genes in a panel."""
    found: list[Mark] = []
    for mark in panel.marks:
        if isinstance(mark, Points):
            chosen = [index for index, name in enumerate(mark.names) if name in selected]
            x, y = _arrays(mark.x, mark.y)
            if chosen:
                found.append(Points(x[chosen], y[chosen], INK, "ring", mark.size + 7))
        if isinstance(mark, Image):
            chosen = [index for index, name in enumerate(mark.column_names) if name in selected]
            heights = np.tile([0.5, 0.5 - len(mark.pixels), np.nan], len(chosen))
            if chosen:
                found.append(Line(np.repeat(chosen, 3), heights, "#000000", 1))
    return found


def _arrays(*parts: Any) -> list[Any]:
    return [np.asarray(part, dtype=float) for part in parts]
