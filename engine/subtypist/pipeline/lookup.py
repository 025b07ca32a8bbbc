"""Find the subtypes, endpoints, columns and genes that the user's choices name."""

from collections.abc import Sequence
from functools import cached_property

from subtypist.characterize.variables import MOST_LEVELS, Variable, variables
from subtypist.core.cohort import Survival
from subtypist.core.words import listing
from subtypist.errors import InputError
from subtypist.pipeline.subtyping import Subtyping
from subtypist.readers import current_symbols


def variables_of(subtyping: Subtyping) -> dict[str, Variable]:
    """The clinical variables, less the one that gave the subtypes."""
    source, found = subtyping.discovery.settings.discover.labels, variables(subtyping.cohort)
    return {name: each for name, each in found.items() if name.casefold() != source.casefold()}


class Lookup:
    """A choice that the data do not allow is an error if `strict`. Otherwise it is noted as
    `skipped`: in the window, choices outlive the data and the subtypes that they were made for."""

    def __init__(self, subtyping: Subtyping, *, strict: bool = False) -> None:
        self._subtyping, self._strict = subtyping, strict
        self.skipped: list[str] = []

    def refuse(self, problem: str, fix: str, setting: str) -> None:
        if self._strict:
            raise InputError(self._subtyping.cohort.name, problem, fix, setting=setting)
        self.skipped.append(f"{problem} That choice was not used. {fix}")

    def index(self, name: str, names: Sequence[str], what: str, setting: str) -> int | None:
        """By its exact name, else in any letter case. None for no name."""
        if not name:
            return None
        for candidates, wanted in ((names, name), ([*map(str.casefold, names)], name.casefold())):
            if wanted in candidates:
                return candidates.index(wanted)
        fix = f"Choose from {listing(names, 12)}." if names else "These data have none."
        self.refuse(f"There is no {what} {name}.", fix, setting)
        return None

    def subtype(self, name: str, setting: str) -> int | None:
        return self.index(name, self._subtyping.subtypes.names, "subtype", setting)

    def endpoint(self, name: str) -> Survival | None:
        cohort = self._subtyping.cohort
        if cohort.survival and name in ("", cohort.survival.endpoint):
            return cohort.survival
        found = self.index(
            name, [each.endpoint for each in cohort.endpoints], "endpoint", "outcome"
        )
        return cohort.survival if found is None else cohort.endpoints[found]

    @cached_property
    def variables(self) -> dict[str, Variable]:
        return variables_of(self._subtyping)

    def variable(self, name: str, setting: str) -> Variable | None:
        what = f"clinical column of numbers, or of 2 to {MOST_LEVELS} classes, called"
        found = self.index(name, [*self.variables], what, setting)
        return None if found is None else [*self.variables.values()][found]

    @cached_property
    def _columns(self) -> dict[str, int]:
        genes = self._subtyping.discovery.prepared.genes
        return {gene.casefold(): column for column, gene in enumerate(genes)}

    def gene(self, name: str) -> int | None:
        """Its column in the prepared values, by this name or by its current symbol."""
        if name.casefold() not in self._columns:
            name = current_symbols([name])[0]
        return self._columns.get(name.casefold())
