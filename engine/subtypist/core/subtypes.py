"""The order, keys, names and colours of a study's subtypes. A label is an index into them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, cycle, islice
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from subtypist.core.arrays import Ints
from subtypist.errors import InputError

UNCLASSIFIED = "unclassified"
# No class in a clinical column can begin with a space.
REST_KEY, REST = " rest", "the rest"
GREY = "#8c8c8c"
# Okabe and Ito's colour-blind-safe set, then Paul Tol's muted one.
PALETTE = (
    *("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"),
    *("#999933", "#aa4499", "#6f63c2", "#8c613c", "#44aa99", "#cc6677"),
)


class Subtype(NamedTuple):
    key: str
    name: str
    colour: str


@dataclass(frozen=True)
class Subtypes:
    """Results and settings refer to a subtype by its key, which never changes. Its name and colour
    are labels for the reader."""

    keys: tuple[str, ...]
    names: tuple[str, ...]
    colours: tuple[str, ...]

    @classmethod
    def named(cls, names: Sequence[str]) -> "Subtypes":
        """The first names serve as keys."""
        return cls(tuple(names), tuple(names), tuple(islice(cycle(PALETTE), len(names))))

    @classmethod
    def numbered(cls, k: int) -> "Subtypes":
        return cls.named([f"S{number}" for number in range(1, k + 1)])

    @classmethod
    def of(cls, subtypes: Iterable[Subtype]) -> "Subtypes":
        return cls(*zip(*subtypes, strict=True))

    def __len__(self) -> int:
        return len(self.keys)

    def __iter__(self) -> Iterator[Subtype]:
        return map(Subtype, self.keys, self.names, self.colours)

    def split(self, label: int, parts: int) -> "Subtypes":
        """S1 gives way to S1a, S1b and so on. The first keeps its colour."""
        subtypes = list(self)
        key, name, colour = subtypes[label]
        unused = (each for each in PALETTE if each not in self.colours)
        colours = chain([colour], unused, cycle(PALETTE))
        subtypes[label : label + 1] = [
            self._new(_lettered(key, letter), _lettered(name, letter), next(colours))
            for letter in ascii_lowercase[:parts]
        ]
        return Subtypes.of(subtypes)

    def merge(self, first: int, second: int) -> "Subtypes":
        """S1 and S3 give way to S1+S3, in the place and colour of the `first`."""
        subtypes = list(self)
        one, other = subtypes[first], subtypes[second]
        subtypes[first] = self._new(
            f"{one.key}+{other.key}", f"{one.name}+{other.name}", one.colour
        )
        del subtypes[second]
        return Subtypes.of(subtypes)

    def _new(self, key: str, name: str, colour: str) -> Subtype:
        return Subtype(_unlike(key, self.keys), _unlike(name, self.names), colour)

    def only(self, keys: Sequence[str]) -> "Subtypes":
        """The subtypes of these keys, in their order."""
        places = [self.keys.index(key) for key in keys]
        names = tuple(self.names[place] for place in places)
        return Subtypes(tuple(keys), names, tuple(self.colours[place] for place in places))

    def against_rest(self, one: int) -> "Subtypes":
        """Two groups: that subtype, and all others pooled."""
        return Subtypes(
            (self.keys[one], REST_KEY), (self.names[one], REST), (self.colours[one], GREY)
        )

    @property
    def name_by_key(self) -> dict[str, str]:
        return dict(zip(self.keys, self.names, strict=True))

    def key_of(self, name: str) -> str:
        """For a name in any letter case. Anything else is taken to be a key already."""
        keys = {own.casefold(): key for key, own in self.name_by_key.items()}
        return keys.get(name.casefold(), name)

    def check(self) -> None:
        """Refuse names or colours that could not tell the subtypes apart."""
        k = len(self)
        folded = {name.strip().casefold() for name in self.names} - {"", UNCLASSIFIED}
        if not len(folded) == len(self.names) == k:
            problem = f"The {k} subtypes need {k} different names."
            fix = f"Leave none blank, and call none '{UNCLASSIFIED}'."
            raise InputError("", problem, fix, setting="names")
        valid = [each for each in self.colours if re.fullmatch("#[0-9a-fA-F]{6}", each)]
        if not len(valid) == len(self.colours) == k:
            problem = f"The {k} subtypes need {k} colours."
            raise InputError("", problem, "Write each like #0072b2.", setting="colours")

    def names_of(self, labels: Ints) -> list[str]:
        return [self.names[label] if label >= 0 else UNCLASSIFIED for label in labels]

    def colours_of(self, labels: Ints) -> list[str]:
        return [self.colours[label] if label >= 0 else GREY for label in labels]


def _lettered(name: str, letter: str) -> str:
    return name + letter if re.fullmatch(r"S\d+[a-z]*", name) else f"{name}.{letter}"


def _unlike(name: str, taken: Sequence[str]) -> str:
    while name.casefold() in map(str.casefold, taken):
        name += "'"
    return name


def by_size(labels: Ints) -> Ints:
    """Renumber groups from the largest down, so that equal partitions get equal labels."""
    _, first, compact, sizes = np.unique(
        labels, return_index=True, return_inverse=True, return_counts=True
    )
    renumbered: Ints = np.argsort(np.lexsort((first, -sizes)))[compact]
    return renumbered
