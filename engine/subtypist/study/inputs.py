"""A cohort's files, and what came of reading them."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import pandas as pd

from subtypist import pipeline
from subtypist.core.cohort import Cohort, RmaReference
from subtypist.core.progress import Progress
from subtypist.errors import InputError
from subtypist.settings import Source


@dataclass(frozen=True, eq=False, repr=False)
class Input:
    """Files and what came of reading them: a cohort, or a problem and the setting to settle it.
    The last four fields show what is in the files, to help with settling it."""

    source: Source = field(default_factory=lambda: Source(()))
    cohort: Cohort | None = None
    problem: str = ""
    setting: str = ""
    previews: tuple[tuple[str, pd.DataFrame], ...] = ()
    clinical_columns: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    clinical_sheets: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return (
            self.cohort.name
            if self.cohort
            else ", ".join(each.name for each in self.source.expression)
        )

    @property
    def unread(self) -> bool:
        return bool(self.source.expression) and not (self.cohort or self.problem)

    @cached_property
    def scale(self) -> str:
        try:
            return pipeline.settled_scale(self.cohort) if self.cohort else ""
        except InputError:
            # An earlier release read these without asking whether they are Ct values. Either way
            # they are logarithms, and the next run asks.
            return "log"

    def read(self, progress: Progress, rma: RmaReference | None = None) -> "Input":
        source = self.source
        seen = Input(
            source,
            previews=pipeline.previews(source),
            sheets=pipeline.sheets(source.expression),
            clinical_sheets=pipeline.sheets(source.clinical),
        )
        try:
            cohort = pipeline.load(source, progress, rma=rma)
            pipeline.settled_scale(cohort)
            return replace(seen, cohort=cohort)
        except InputError as error:
            columns = pipeline.clinical_columns(source)
            return replace(
                seen, problem=str(error), setting=error.setting, clinical_columns=columns
            )
