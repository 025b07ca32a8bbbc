"""The numbers behind a figure, as journals ask for them: one row for each thing drawn."""

from typing import Any

import numpy as np
import pandas as pd

from subtypist.figures.colours import hex_colours
from subtypist.figures.marks import Band, Bars, Figure, Image, Line, Mark, Points, Rule


def source_data(figure: Figure) -> pd.DataFrame:
    """The marks of every panel, in one long table."""
    series = {colour: name for name, colour in figure.legend}
    parts = []
    for number, panel in enumerate((each for row in figure.rows for each in row), start=1):
        for mark in panel.marks:
            place = {"panel": panel.title or str(number), "mark": type(mark).__name__.lower()}
            part = pd.DataFrame(place | _columns(mark))
            if "colour" in part:
                part["series"] = [series.get(each, "") for each in part.pop("colour")]
            for side, axis in (("x", panel.x), ("y", panel.y)):
                if side in part and axis.ticks:
                    ticks = dict(axis.ticks)
                    part[f"{side}_tick"] = [ticks.get(each, "") for each in part[side]]
            parts.append(part)
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame()


def _columns(mark: Mark) -> dict[str, Any]:
    match mark:
        case Line():
            return {"name": mark.name, "colour": mark.colour, "x": mark.x, "y": mark.y}
        case Band():
            return {"colour": mark.colour, "x": mark.x, "low": mark.low, "high": mark.high}
        case Points():
            return {"name": [*mark.names] or "", "colour": mark.colours, "x": mark.x, "y": mark.y}
        case Bars():
            return {"colour": mark.colour, "x": mark.x, "low": mark.bottom, "high": mark.top}
        case Image():
            return _cells(mark)
        case Rule():
            return {"x" if mark.vertical else "y": [mark.position]}
        case _:
            return {"name": [mark.text], "x": mark.x, "y": mark.y}


def _cells(image: Image) -> dict[str, Any]:
    rows, columns = np.indices(image.pixels.shape[:2]).reshape(2, -1)
    cells: dict[str, Any] = {
        "row": np.array(image.row_names)[rows] if len(image.row_names) else rows,
        "column": np.array(image.column_names)[columns] if len(image.column_names) else columns,
    }
    if image.values is not None:
        return cells | {"value": np.ravel(image.values)}
    return cells | {"colour": hex_colours(image.pixels.reshape(-1, 3))}
