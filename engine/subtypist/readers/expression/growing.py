"""A matrix that grows sideways, so that a table is turned as it is read and is never held twice."""

import numpy as np

from subtypist.core.arrays import Floats
from subtypist.readers.expression.matrix import precision

SPARE = 1.05


class GrowingMatrix:
    """Each row of the table becomes a column."""

    def __init__(self, height: int) -> None:
        self.room: Floats = np.empty((height, 0))
        self.width = 0

    def append(self, rows: Floats, expected: float | None) -> None:
        """`expected` estimates the final width, once that is possible."""
        width = self.width + len(rows)
        if width > self.room.shape[1]:
            height = len(self.room)
            wanted = SPARE * max(expected, SPARE * width) if expected else 2 * width
            kind = precision(height * max(width, (expected or 0) / SPARE))
            larger = np.empty((height, int(wanted)), kind)
            larger[:, : self.width] = self.room[:, : self.width]
            self.room = larger
        self.room[:, self.width : width] = rows.T
        self.width = width

    def finish(self) -> Floats:
        """Close up the spare room, in place."""
        height, width = len(self.room), self.width
        values = self.room.reshape(-1)[: height * width].reshape(height, width)
        for row in range(1, height):
            values[row] = self.room[row, :width]
        return values.astype(precision(values.size), copy=False)
