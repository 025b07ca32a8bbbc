"""The one order, name and colour of a study's subtypes. A label is an index into them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np

from subtypist.core.arrays import Ints

UNCLASSIFIED = "unclassified"
GREY = "#8c8c8c"
# Okabe and Ito's colour-blind-safe set, then Paul Tol's muted one.
PALETTE = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"),
    *("#999933", "#aa4499", "#6f63c2", "#8c613c", "#44aa99", "#cc6677"),
)


@dataclass(frozen=True)
class Subtypes:
    names: tuple[str, ...]
    colours: tuple[str, ...]

    @classmethod
    def named(cls, names: Sequence[str]) -> "Subtypes":
        return cls(tuple(names), tuple(islice(cycle(PALETTE), len(names))))

    @classmethod
    def numbered(cls, k: int) -> "Subtypes":
        return cls.named([f"S{number}" for number in range(1, k + 1)])

    def __len__(self) -> int:
        return len(self.names)

    def names_of(self, labels: Ints) -> list[str]:
        return [self.names[label] if label >= 0 else UNCLASSIFIED for label in labels]

    def colours_of(self, labels: Ints) -> list[str]:
        return [self.colours[label] if label >= 0 else GREY for label in labels]


def by_size(labels: Ints) -> Ints:
    """Renumber groups from the largest down, so that equal partitions get equal labels."""
    _, first, compact, sizes = np.unique(
        labels, return_index=True, return_inverse=True, return_counts=True
    )
    renumbered: Ints = np.argsort(np.lexsort((first, -sizes)))[compact]
    return renumbered
