"""One figure on screen, with hover, selection, zoom and, for a 3D view, turning."""

from html import escape
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QToolTip

from subtypist.figures.marks import Figure, Panel
from subtypist_gui.selection import Selection
from subtypist_gui.widgets import graphics
from subtypist_gui.widgets.basics import Note, column, tooltip

DEGREES_A_PIXEL = 0.5
PLOT_HEIGHT = 160
ARROWS = {
    Qt.Key.Key_Left.value: (10, 0),
    Qt.Key.Key_Right.value: (-10, 0),
    Qt.Key.Key_Up.value: (0, -10),
    Qt.Key.Key_Down.value: (0, 10),
}


class FigureView(QFrame):
    def __init__(self, selection: Selection) -> None:
        super().__init__()
        self.setObjectName("card")
        self.figure: Figure | None = None
        self._selection = selection
        self._plots: list[Any] = []
        self._highlights: list[tuple[Any, Any]] = []
        self._dragged_from = QPointF()
        self._title, self._legend, self._caption = Note("heading"), Note(), Note("quiet")
        self._legend.setTextFormat(Qt.TextFormat.RichText)
        self.canvas = pg.GraphicsLayoutWidget(self)
        self.canvas.installEventFilter(self)
        self.canvas.viewport().installEventFilter(self)
        self.canvas.scene().sigMouseMoved.connect(self._hover)
        self.canvas.scene().sigMouseClicked.connect(self._click)
        layout = column(self._title, self._legend, self.canvas, self._caption)
        layout.setStretchFactor(self.canvas, 1)
        layout.setContentsMargins(10, 6, 10, 6)
        layout.setSpacing(2)
        self.setLayout(layout)
        selection.changed.connect(self._highlight)

    @property
    def panels(self) -> list[Panel]:
        return [panel for panels in self.figure.rows for panel in panels] if self.figure else []

    def show_figure(self, figure: Figure) -> None:
        self.figure = figure
        self._title.say(figure.title)
        self._caption.say(
            "Drag, or use the arrow keys, to turn it." if figure.turned else figure.caption
        )
        entries = (
            f'<span style="color:{colour}">■</span>&nbsp;{escape(name).replace(" ", "&nbsp;")}'
            for name, colour in figure.legend
        )
        self._legend.say(" &nbsp; ".join(entries))
        self.canvas.setAccessibleName(figure.title)
        self.canvas.setBackground(self.palette().base().color())
        self._lay_out(figure)
        self._draw()
        self.reset_zoom()

    def reset_zoom(self) -> None:
        for plot, panel in zip(self._plots, self.panels, strict=True):
            graphics.frame(plot, panel)

    def turn(self, around: float, up: float) -> None:
        if self.figure and self.figure.turned:
            self.figure = self.figure.turned(around, up)
            self._draw()

    def names_at(self, position: QPointF) -> list[str]:
        for plot, panel in zip(self._plots, self.panels, strict=True):
            if plot.vb.sceneBoundingRect().contains(position):
                at = plot.vb.mapSceneToView(position)
                return graphics.names_at(panel, at.x(), at.y(), plot.vb.viewPixelSize())
        return []

    def _lay_out(self, figure: Figure) -> None:
        self._highlights, self._plots = [], []
        # A fresh grid: an old one remembers its rows' heights.
        self.canvas.ci.clear()
        old, grid = self.canvas.ci, pg.GraphicsLayout()
        self.canvas.setCentralItem(grid)
        self.canvas.ci = grid
        old.deleteLater()
        grid.setContentsMargins(0, 4, 12, 0)
        grid.setSpacing(4)
        ink, metrics = self.palette().text().color(), self.fontMetrics()
        # Room for every named row, and enough for any other plot to be read.
        named = [len(each[0].y.ticks or ()) * (metrics.height() + 1) for each in figure.rows]
        plots = [PLOT_HEIGHT if each[0].height >= 1 else 0 for each in figure.rows]
        self.canvas.setMinimumHeight(sum(map(max, named, plots)) + 50)
        for row, panels in enumerate(figure.rows):
            for place, panel in enumerate(panels):
                stack = [others[place] for others in figure.rows if place < len(others)]
                margin = max(graphics.left_margin(each, metrics) for each in stack)
                plot = graphics.new_plot(panel, ink, margin)
                grid.addItem(plot, row, place)
                if panel.linked:
                    plot.setXLink(grid.getItem(row - 1, place))
                # A thin strip or a table of numbers keeps its own height, and only pans sideways.
                thin = panel.height < 1 and panel.y.ticks is not None
                if thin:
                    lines = len(panel.y.ticks or "-") * (metrics.height() + 1)
                    title = 24 if panel.title else 0
                    plot.setFixedHeight(lines + title + 3)
                if figure.turned:
                    plot.setAspectLocked()
                plot.setMouseEnabled(not figure.turned, not figure.turned and not thin)
                self._plots.append(plot)
            grid.layout.setRowStretchFactor(row, round(100 * panels[0].height))

    def _draw(self) -> None:
        self._highlights, ink = [], self.palette().text().color()
        for plot, panel in zip(self._plots, self.panels, strict=True):
            plot.clear()
            for mark in panel.marks:
                plot.addItem(graphics.item(mark, ink))
        self._highlight()

    def _highlight(self) -> None:
        for plot, item in self._highlights:
            plot.removeItem(item)
        self._highlights = [
            (plot, graphics.item(mark, self.palette().text().color()))
            for plot, panel in zip(self._plots, self.panels, strict=True)
            for mark in graphics.highlights(panel, self._selection.names)
        ]
        for plot, item in self._highlights:
            plot.addItem(item, ignoreBounds=True)

    def _hover(self, position: QPointF) -> None:
        place = self.canvas.mapToGlobal(self.canvas.mapFromScene(position))
        QToolTip.showText(place, tooltip("\n".join(self.names_at(position))), self.canvas)

    def _click(self, event: Any) -> None:
        if event.double():
            self.reset_zoom()
            return
        names = set(self.names_at(event.scenePos())[:1])
        adding = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        self._selection.select(names ^ self._selection.names if adding else names)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            if (
                event.type() == QEvent.Type.MouseMove
                and event.buttons() & Qt.MouseButton.LeftButton
            ):
                moved = (event.position() - self._dragged_from) * DEGREES_A_PIXEL
                self.turn(-moved.x(), moved.y())
            self._dragged_from = event.position()
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            self.turn(*ARROWS.get(event.key(), (0, 0)))
        return False
