"""Draw a figure description with matplotlib, for files."""

import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any
from unicodedata import east_asian_width

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure as Sheet
from matplotlib.font_manager import FontEntry, fontManager
from matplotlib.patches import Patch

from subtypist.errors import InputError
from subtypist.figures.fonts import FAMILY, Font, fallback_fonts, printable
from subtypist.figures.marks import (
    INK,
    Band,
    Bars,
    Figure,
    Image,
    Line,
    Mark,
    Panel,
    Points,
    Rule,
    Text,
)
from subtypist.storage.files import whole_file

FORMATS = (".pdf", ".svg", ".png")
# A journal's double column, 180 mm.
WIDTH_INCHES = 7.09
DPI = 300
# A single column, 85 mm, with the smaller type that journals allow.
NARROW_INCHES = 3.35
NARROW_STYLE: dict[Any, Any] = {"font.size": 6, "axes.titlesize": 6}
PICTURE_DPI = 180
STYLE: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.spines.top": False,
    "axes.spines.right": False,
    # Users' names can hold dollar signs, which would otherwise start a formula.
    "text.parse_math": False,
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "subtypist",
}
# Undated, the same results give the same bytes.
UNDATED: dict[str, Any] = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}, ".png": {}}
MARKERS = {"dot": "o", "ring": "o", "tick": "|"}


def save_figure(figure: Figure, path: Path) -> None:
    """As PDF, SVG or PNG, by the path's ending."""
    if path.suffix.lower() not in FORMATS:
        fix = f"End its name with one of {', '.join(FORMATS)}."
        raise InputError(str(path), "Figures cannot be saved in this format.", fix)
    with _styled(figure):
        _save(draw(figure), path)


def drawn(figure: Figure) -> Sheet:
    """For a script to show or to change further."""
    with _styled(figure):
        return draw(figure)


def picture(figure: Figure, pdf: Path | None = None) -> bytes:
    """A PNG for the report and, from the same layout, a PDF that is quick to make: embedding a
    subset of the font would take longer than all the rest."""
    png = BytesIO()
    with _styled(figure), matplotlib.rc_context({"pdf.fonttype": 3}):
        sheet = _laid_out(draw(figure))
        sheet.savefig(png, format="png", dpi=PICTURE_DPI, pil_kwargs={"compress_level": 3})
        if pdf:
            _save(sheet, pdf)
    return png.getvalue()


def save_for_journals(figure: Figure, folder: Path) -> None:
    """Every format at double-column width, and at single-column width too if the figure fits."""
    sizes = [("", WIDTH_INCHES, {}), ("_85mm", NARROW_INCHES, NARROW_STYLE)]
    for ending, width, style in sizes[: 1 + _fits_one_column(figure)]:
        with _styled(figure), matplotlib.rc_context(style):
            sheet = _laid_out(draw(figure, width))
            for suffix in FORMATS:
                _save(sheet, folder / f"{figure.key}{ending}{suffix}")


def _save(sheet: Sheet, path: Path) -> None:
    suffix, content = path.suffix.lower(), BytesIO()
    # In memory first, so that a full disk cannot leave matplotlib holding the file open.
    sheet.savefig(content, format=suffix[1:], dpi=DPI, metadata=UNDATED[suffix])
    with whole_file(path) as draft:
        draft.write_bytes(content.getvalue())


def _fits_one_column(figure: Figure) -> bool:
    panels = [panel for row in figure.rows for panel in row]
    labels = [text for panel in panels for _, text in panel.y.ticks or ()]
    across = (sum(len(text) + 2 for _, text in panel.x.ticks or ()) for panel in panels)
    plain = len(panels) == len(figure.rows) <= 2 and len(figure.legend) <= 8
    return plain and max(map(len, labels), default=0) <= 12 and max(across) <= 50


def _laid_out(sheet: Sheet) -> Sheet:
    """Left on, the layout engine would run again, after a trial drawing, for each file."""
    FigureCanvasAgg(sheet)
    if engine := sheet.get_layout_engine():
        engine.execute(sheet)
    sheet.set_layout_engine(None)
    return sheet


@contextmanager
def _styled(figure: Figure) -> Iterator[None]:
    """Draw and save inside this: matplotlib reads its settings at both times."""
    fallbacks = fallback_fonts(" ".join(_texts(figure)))
    style = STYLE.copy()
    style["font.family"] = [FAMILY, *map(_registered, fallbacks), "sans-serif"]
    # matplotlib would embed outlines of other kinds as TrueType, and they would not show.
    if any("glyf" not in font.tables for font in fallbacks):
        style["pdf.fonttype"] = 3
    with matplotlib.rc_context(style), warnings.catch_warnings():
        # A letter that no font has is drawn as a box, which says as much.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield


def _texts(figure: Figure) -> Iterator[str]:
    yield from (figure.title, figure.caption)
    yield from (name for name, _ in figure.legend)
    for panel in (panel for row in figure.rows for panel in row):
        yield from (panel.title, panel.x.label, panel.y.label)
        yield from (text for axis in (panel.x, panel.y) for _, text in axis.ticks or ())
        yield from (mark.text for mark in panel.marks if isinstance(mark, Text))


def _registered(font: Font) -> str:
    """Its family's name, which from now on leads matplotlib to this very font."""
    for weight in ("normal", "bold"):
        entry = FontEntry(str(font.path), font.index, font.family, weight=weight, size="scalable")
        if entry not in fontManager.ttflist:
            fontManager.ttflist.insert(0, entry)
    return font.family


def draw(figure: Figure, width: float = WIDTH_INCHES) -> Sheet:
    """The description as a matplotlib figure, `width` inches wide."""
    size = matplotlib.rcParams["font.size"]
    # Type shrinks less than a narrow figure does, so it needs more of the height.
    height = width * figure.aspect + (0.8 if width < WIDTH_INCHES else 0)
    sheet = Sheet((width, height), layout="constrained")
    letters = int(width * 120 / size)
    sheet.suptitle(
        _wrapped(figure.title, int(letters * 0.75)), fontsize=size + 1, fontweight="bold"
    )
    heights = [row[0].height for row in figure.rows]
    grid = sheet.add_gridspec(len(heights), max(map(len, figure.rows)), height_ratios=heights)
    for row, panels in enumerate(figure.rows):
        for column, panel in enumerate(panels):
            _draw_panel(panel, sheet.add_subplot(grid[row, column]))
    if figure.legend:
        handles = [
            Patch(facecolor=colour, edgecolor="#999999", lw=0.3) for _, colour in figure.legend
        ]
        names = [_wrapped(name, 24) for name, _ in figure.legend]
        sheet.legend(handles, names, loc="outside right center", frameon=False, handlelength=1)
    if figure.caption:
        sheet.supxlabel(_wrapped(figure.caption, letters), fontsize=size - 1, color="#555555")
    return sheet


def _wrapped(text: str, letters: int) -> str:
    """Chinese, Japanese and Korean letters count double."""
    text = printable(text)
    wide = sum(east_asian_width(letter) in "WF" for letter in text)
    return textwrap.fill(text, letters * len(text) // (len(text) + wide) if wide else letters)


def _draw_panel(panel: Panel, axes: Axes) -> None:
    for mark in panel.marks:
        _draw_mark(mark, axes)
    axes.set_title(printable(panel.title), loc="left")
    for axis, drawn, side, limit in (
        (panel.x, axes.xaxis, "bottom", axes.set_xlim),
        (panel.y, axes.yaxis, "left", axes.set_ylim),
    ):
        drawn.set_label_text(printable(axis.label))
        if axis.ticks is not None:
            labels = [printable(text) for _, text in axis.ticks]
            drawn.set_ticks([at for at, _ in axis.ticks], labels)
            axes.spines[side].set_visible(bool(axis.ticks))
        if axis.limits:
            limit(axis.limits)


def _ink(colour: str) -> str:
    return "#1a1a1a" if colour == INK else colour


def _draw_mark(mark: Mark, axes: Axes) -> None:
    match mark:
        case Line():
            axes.plot(mark.x, mark.y, color=_ink(mark.colour), lw=0.7 * mark.width)
        case Band():
            axes.fill_between(
                mark.x, mark.low, mark.high, color=mark.colour, alpha=mark.opacity, lw=0
            )
        case Points():
            colours = _ink(mark.colours) if isinstance(mark.colours, str) else mark.colours
            paint: dict[str, Any] = {"c": colours, "linewidths": 0 if mark.shape == "dot" else 0.8}
            if mark.shape == "ring":
                paint = {"edgecolors": colours, "facecolors": "none"}
            area = (0.7 * mark.size) ** 2
            axes.scatter(mark.x, mark.y, area, marker=MARKERS[mark.shape], zorder=2, **paint)
        case Bars():
            heights = np.asarray(mark.top) - np.asarray(mark.bottom)
            axes.bar(mark.x, heights, mark.width, mark.bottom, color=_ink(mark.colour))
        case Image():
            rows, columns, _ = mark.pixels.shape
            extent = (-0.5, columns - 0.5, 0.5 - rows, 0.5)
            axes.imshow(mark.pixels, extent=extent, aspect="auto", interpolation="none")
        case Rule():
            rule = axes.axvline if mark.vertical else axes.axhline
            rule(mark.position, color="#888888", lw=0.7, ls="--")
        case _:
            text = printable(mark.text)
            axes.text(mark.x, mark.y, text, color=_ink(mark.colour), ha=mark.align, va="center")
