"""Find the subtypes, endpoints, columns and genes that the user's choices name."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import pandas as pd

from subtypist.characterize.column_kinds import RESPONSE, set_aside
from subtypist.characterize.regression import Predictor
from subtypist.characterize.variables import MOST_LEVELS, Variable, variables
from subtypist.core.cohort import Cohort, Survival
from subtypist.core.notices import Notice, caution
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import listing
from subtypist.errors import InputError
from subtypist.preprocess.prepare import Prepared
from subtypist.readers import current_symbols
from subtypist.settings.explain import Covariate


class Lookup:
    """A choice that the data do not allow is an error if `strict`. Otherwise it is skipped, with a
    notice: in the window, choices outlive the data and the subtypes that they were made for.
    `labels` is the clinical column that gave the subtypes, if one did."""

    def __init__(
        self, prepared: Prepared, subtypes: Subtypes, labels: str, *, strict: bool
    ) -> None:
        self._prepared, self._subtypes = prepared, subtypes
        self._labels, self._strict = labels, strict
        self.notices: list[Notice] = []

    def for_cohort(self, cohort: Cohort) -> "Lookup":
        """For another cohort's endpoints and columns. It skips what it cannot find."""
        return Lookup(replace(self._prepared, cohort=cohort), self._subtypes, "", strict=False)

    def refuse(self, problem: str, fix: str, setting: str) -> None:
        """Raise `InputError` if strict, and otherwise add a notice."""
        if self._strict:
            raise InputError(self._prepared.cohort.name, problem, fix, setting=setting)
        self.notices.append(caution("choice not used", problem=problem, fix=fix))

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

    def subtype(self, key: str, setting: str) -> int | None:
        """The label of the subtype with this key. None for no key."""
        if key in self._subtypes.keys:
            return self._subtypes.keys.index(key)
        if key:
            fix = f"Choose from {listing(self._subtypes.names, 12)}."
            self.refuse(f"There is no subtype {key}.", fix, setting)
        return None

    def endpoint(self, name: str) -> Survival | None:
        """The endpoint of this name, or else the cohort's own."""
        cohort = self._prepared.cohort
        if cohort.survival and name in ("", cohort.survival.endpoint):
            return cohort.survival
        found = self.index(
            name, [each.endpoint for each in cohort.endpoints], "endpoint", "outcome"
        )
        return cohort.survival if found is None else cohort.endpoints[found]

    @cached_property
    def variables(self) -> dict[str, Variable]:
        """The clinical variables, less the one that gave the subtypes."""
        found = variables(self._prepared.cohort).items()
        return {name: each for name, each in found if name.casefold() != self._labels.casefold()}

    @cached_property
    def set_aside(self) -> dict[str, str]:
        """The columns of outcomes and bookkeeping, each with its kind."""
        return set_aside(self._prepared.cohort)

    @cached_property
    def classes(self) -> dict[str, "pd.Series[str]"]:
        """The columns that could be a treatment or a response, as text."""
        names = {name for name, each in self.variables.items() if each.levels}
        names |= {name for name, kind in self.set_aside.items() if kind == RESPONSE}
        clinical = self._prepared.cohort.clinical
        return {name: clinical[name] for name in clinical.columns if name in names}

    def cells(self, name: str, setting: str) -> "pd.Series[str] | None":
        """The treatment or response column of this name, as text."""
        if not name or self._is_set_aside(name, setting, RESPONSE):
            return None
        # One with a single value is found too, for the error to say what is wrong with it.
        clinical = self._prepared.cohort.clinical
        names = [name] if name in clinical.columns else [*self.classes]
        found = self.index(name, names, "clinical column of classes called", setting)
        return None if found is None else clinical[names[found]]

    def _is_set_aside(self, name: str, setting: str, allowed: str = "") -> bool:
        kinds = {column.casefold(): kind for column, kind in self.set_aside.items()}
        kind = allowed if name in self.variables else kinds.get(name.casefold(), allowed)
        if kind != allowed:
            problem = f"{name} seems to be {kind}, not something known of a patient at the start."
            self.refuse(problem, "Leave it out or, if that is wrong, rename the column.", setting)
        return kind != allowed

    def variable(self, name: str, setting: str) -> Variable | None:
        """The clinical column of this name, if it can be analysed."""
        if self._is_set_aside(name, setting):
            return None
        what = f"clinical column of numbers, or of 2 to {MOST_LEVELS} classes, called"
        found = self.index(name, [*self.variables], what, setting)
        return None if found is None else [*self.variables.values()][found]

    def covariate(self, covariate: Covariate) -> Predictor | None:
        """Its variable, cut in two if that was asked for, and its reference level."""
        variable = self.variable(covariate.column, "covariates")
        if variable is None:
            return None
        if covariate.cut:
            values = variable.values[variable.known]
            if not values.min() < variable.position(covariate.cut) <= values.max():
                span = listing(variable.levels[1:], 12) or f"{values.min():g} to {values.max():g}"
                problem = f"{variable.name} cannot be cut in two at {covariate.cut}."
                self.refuse(problem, f"Choose from {span}.", "covariates")
                return None
            variable = variable.cut_at(covariate.cut)
        reference = variable.level(covariate.reference)
        if covariate.reference and reference is None:
            fix = (
                f"Choose from {listing(variable.levels, 12)}." if variable.levels else "Give a cut."
            )
            self.refuse(f"{variable.name} has no level {covariate.reference}.", fix, "covariates")
        return variable, reference

    @cached_property
    def _columns(self) -> dict[str, int]:
        genes = self._prepared.genes
        return {gene.casefold(): column for column, gene in enumerate(genes)}

    def gene(self, name: str) -> int | None:
        """Its column in the prepared values, by this name or by its current symbol."""
        if name.casefold() not in self._columns:
            name = current_symbols([name])[0]
        return self._columns.get(name.casefold())
