"""Keys, names and colours stay with their patients, from one result of a study to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count, cycle

import numpy as np

from subtypist.core.arrays import Floats, Ints, one_hot
from subtypist.core.subtypes import PALETTE, Subtype, Subtypes
from subtypist.pipeline import Subtyping

# A subtype is an earlier one if, of the patients in either, more than this share is in both.
SAME_SUBTYPE = 0.5
# No clinical column can begin with a space.
RISK = " risk"


@dataclass(frozen=True, eq=False, repr=False)
class Seen:
    """Subtypes that a study has shown. `column` is the clinical column that gave them, if any.
    Risk groups count as from a column, as their keys too mean something."""

    samples: tuple[str, ...]
    labels: Ints
    subtypes: Subtypes
    column: str

    @classmethod
    def of(cls, subtyping: Subtyping) -> "Seen":
        column = RISK if subtyping.is_prognostic else subtyping.settings.discover.labels
        return cls(subtyping.cohort.samples, subtyping.labels, subtyping.subtypes, column)

    def is_same(self, other: "Seen") -> bool:
        """Whatever the subtypes are called."""
        alike = (self.subtypes.keys, self.samples) == (other.subtypes.keys, other.samples)
        return alike and np.array_equal(self.labels, other.labels)

    def overlaps(self, other: "Seen") -> Floats:
        """(own subtypes, the other's) Jaccard indices, among the patients that both have."""
        place = {sample: at for at, sample in enumerate(other.samples)}
        theirs = np.array([place.get(sample, -1) for sample in self.samples])
        shared = theirs >= 0
        own = one_hot(self.labels[shared], len(self.subtypes))
        others = one_hot(other.labels[theirs[shared]], len(other.subtypes))
        both = own @ others.T
        either = own.sum(axis=1)[:, None] + others.sum(axis=1) - both
        # A few IDs in common do not make two cohorts one.
        related = 2 * shared.sum() >= min(len(self.samples), len(other.samples))
        overlaps: Floats = both / either.clip(1) * related
        return overlaps


def remembered(history: Sequence[Seen], subtyping: Subtyping) -> tuple[Seen, ...]:
    """With this result as the latest. A name or colour that was changed since it was last seen is
    changed wherever that subtype occurs."""
    latest = Seen.of(subtyping)
    before = next((each.subtypes for each in history if each.is_same(latest)), latest.subtypes)
    changed = {new.key: new for new, old in zip(latest.subtypes, before, strict=True) if new != old}

    def renamed(seen: Seen) -> Seen:
        if not changed or seen.column != latest.column:
            return seen
        return replace(
            seen, subtypes=Subtypes.of(changed.get(each.key, each) for each in seen.subtypes)
        )

    return (*(renamed(each) for each in history if not each.is_same(latest)), latest)


def recognised(history: Sequence[Seen], subtyping: Subtyping) -> Subtyping:
    """New subtypes, under the keys, names and colours of the earlier ones that they match. One
    that matches none gets a key that was never used, so that no choice passes to it."""
    new = Seen.of(subtyping)
    history = [each for each in history if each.column == new.column]
    matches = _matches(history, new)
    if not history or (new.column and not matches):
        return subtyping
    used = {key for seen in history for key in seen.subtypes.keys}
    keys = (key for number in count(1) if (key := f"S{number}") not in used)
    taken = {each.casefold() for match in matches.values() for each in (match.name, match.colour)}
    names = (name for number in count(1) if (name := f"S{number}").casefold() not in taken)
    colours = cycle([each for each in PALETTE if each not in taken] or PALETTE)
    found: list[Subtype] = []
    for label, own in enumerate(new.subtypes):
        subtype = matches.get(label) or (
            own if new.column else Subtype(next(keys), next(names), "")
        )
        # Subtypes from different results may have had one name or colour.
        if subtype.name.casefold() in [each.name.casefold() for each in found]:
            subtype = subtype._replace(name=next(names))
        if label not in matches or subtype.colour in [each.colour for each in found]:
            subtype = subtype._replace(colour=next(colours))
        found.append(subtype)
    return replace(subtyping, subtypes=Subtypes.of(found), found_as=subtyping.own_keys)


def _matches(history: Sequence[Seen], new: Seen) -> dict[int, Subtype]:
    """By label, the earlier subtype that is most like it. Of equals, the latest wins."""
    candidates = []
    for age, seen in enumerate(reversed(history)):
        overlaps, earlier = new.overlaps(seen), list(seen.subtypes)
        for label, match in np.argwhere(overlaps > SAME_SUBTYPE).tolist():
            # A clinical column's classes are their own keys.
            if not new.column or earlier[match].key == new.subtypes.keys[label]:
                candidates.append((-overlaps[label, match], age, label, earlier[match]))
    matches: dict[int, Subtype] = {}
    for *_, label, subtype in sorted(candidates):
        if label not in matches and subtype.key not in [each.key for each in matches.values()]:
            matches[label] = subtype
    return matches
