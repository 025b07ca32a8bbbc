"""A group of patients: their measurements, clinical columns and survival, in one order."""

from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np
import pandas as pd

from subtypist.core.arrays import Flags, Floats, Ints
from subtypist.core.notices import Notice
from subtypist.core.words import listing
from subtypist.errors import InputError

EXPRESSION = "expression"
# The clinical column that says which file a sample came from, where there were several.
SOURCE_COLUMN = "source_file"


@dataclass(frozen=True, eq=False, repr=False)
class Causes:
    """What an outcome's events were. `codes` indexes `names`, and is -1 without an event."""

    names: tuple[str, ...]
    codes: Ints


@dataclass(frozen=True, eq=False, repr=False)
class Survival:
    """Months of follow-up, NaN for a patient without usable survival, and whether each ended in
    the event. It has `causes` where the file tells several kinds of event apart."""

    time: Floats
    event: Flags
    endpoint: str = "Survival"
    causes: Causes | None = None

    @property
    def known(self) -> Flags:
        known: Flags = ~np.isnan(self.time)
        return known

    @property
    def events(self) -> int:
        return int(self.event[self.known].sum())

    def keep(self, patients: Flags) -> "Survival":
        """The flagged patients alone."""
        causes = self.causes and replace(self.causes, codes=self.causes.codes[patients])
        return replace(self, time=self.time[patients], event=self.event[patients], causes=causes)

    def cut_off(self, months: int) -> "Survival":
        """With later events censored at this time."""
        event = self.event & (self.time <= months)
        causes = self.causes and replace(self.causes, codes=np.where(event, self.causes.codes, -1))
        endpoint = f"{self.endpoint}, first {months} months"
        return Survival(np.minimum(self.time, months), event, endpoint, causes)

    def by_cause(self) -> dict[str, "Survival"]:
        """Each cause's own survival, in which the other causes censor."""
        if self.causes is None:
            return {}
        return {
            name: Survival(self.time, self.causes.codes == code, f"{self.endpoint}: {name}")
            for code, name in enumerate(self.causes.names)
        }


@dataclass(frozen=True, repr=False)
class Exclusion:
    """Patients left out of the study, or of one part of it, for one reason."""

    reason: str
    samples: tuple[str, ...]
    part: str = "the study"


@dataclass(frozen=True)
class InputFile:
    name: str
    sha256: str


@dataclass(frozen=True, eq=False, repr=False)
class RmaReference:
    """What RMA learned from a set of CEL files, so that a later array can be processed alone."""

    chip: str
    quantiles: Floats
    probe_effects: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Layer:
    """One `kind` of measurement. `values` is (samples, features), as in the file, with NaN for a
    gap. Features are unique; `genes` names the gene that each measures, or is blank for a probe
    that measures none or several."""

    kind: str
    features: tuple[str, ...]
    genes: tuple[str, ...]
    values: Floats
    declared_scale: str = "auto"
    rma: RmaReference | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Cohort:
    """Every layer has a row for each sample, and no two layers are of one kind.

    `clinical` is text, indexed by sample, with "" for a missing value. `endpoints` holds every
    outcome found there, and `survival` is the one in use. `detected` gives the value that was
    worked out for each read setting left on automatic. `filter` has the conditions that the
    patients were chosen by.
    """

    name: str
    samples: tuple[str, ...]
    layers: tuple[Layer, ...]
    clinical: pd.DataFrame
    survival: Survival | None = None
    simulated: bool = False
    exclusions: tuple[Exclusion, ...] = ()
    notices: tuple[Notice, ...] = ()
    endpoints: tuple[Survival, ...] = ()
    detected: dict[str, str] = field(default_factory=dict)
    inputs: tuple[InputFile, ...] = ()
    filter: str = ""

    def __repr__(self) -> str:
        sizes = "".join(f", {len(each.features):,} {each.kind} features" for each in self.layers)
        return f"<Cohort {self.name!r}: {len(self.samples):,} patients{sizes}>"

    @property
    def expression(self) -> Layer:
        return next(layer for layer in self.layers if layer.kind == EXPRESSION)

    def column(self, name: str, *, setting: str) -> "pd.Series[str]":
        """The clinical column that a `setting` names: exactly, or else in any letter case."""
        columns = self.clinical.columns
        if alike := [column for column in columns if column.casefold() == name.casefold()]:
            return self.clinical[name if name in alike else alike[0]]
        fix = f"Choose one of {listing(columns, 20)}." if len(columns) else "Add a clinical table."
        raise InputError(self.name, f"There is no clinical column {name}.", fix, setting=setting)

    def keep(self, patients: Flags, reason: str) -> "Cohort":
        """Keep the flagged patients, and record why the others went."""
        if patients.all():
            return self
        left_out = Exclusion(reason, tuple(compress(self.samples, ~patients)))
        return replace(
            self,
            samples=tuple(compress(self.samples, patients)),
            layers=tuple(replace(layer, values=layer.values[patients]) for layer in self.layers),
            clinical=self.clinical.loc[patients],
            survival=self.survival and self.survival.keep(patients),
            endpoints=tuple(endpoint.keep(patients) for endpoint in self.endpoints),
            exclusions=(*self.exclusions, left_out),
        )
