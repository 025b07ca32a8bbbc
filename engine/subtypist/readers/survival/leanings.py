"""Which of two codes the times point to as the event.

Events tend to come before the end of follow-up, and deaths to follow a relapse. Neither is sure,
so this is the weakest evidence.
"""

from dataclasses import dataclass
from math import sqrt

import pandas as pd

from subtypist.readers.clinical.columns import Clinical
from subtypist.readers.survival.endpoints import Endpoint
from subtypist.readers.survival.headings import ENDED_BY_DEATH, heading_of
from subtypist.readers.survival.roles import time_columns
from subtypist.readers.survival.states import code_of
from subtypist.readers.survival.witnesses import ends_sooner
from subtypist.readers.tables.cells import to_number


@dataclass(frozen=True)
class Leaning:
    """A Mann-Whitney test. The patient with `code` fares worse in this `share` of the pairs of
    patients with different codes, which is `z` standard errors beyond chance."""

    code: str = ""
    share: float = 0.5
    z: float = 0.0

    @property
    def is_clear(self) -> bool:
        """Of 169 endpoints of TCGA and GEO, the times of 52 point this clearly to the events, and
        of none to the censored patients."""
        return self.share >= 0.7 and self.z >= 2.58

    @property
    def is_notable(self) -> bool:
        """Enough for a question."""
        return self.share >= 0.6 and self.z >= 1.96


def leaning_of(clinical: Clinical, endpoint: Endpoint, codes: set[str]) -> Leaning:
    """The strongest leaning: that of the endpoint's own times, or of a relapse before their end."""
    rows = clinical.side_by_side(endpoint.event, endpoint.time)
    leanings = [_towards_lower([(cell, to_number(time)) for cell, time in rows], codes)]
    if endpoint.title in ENDED_BY_DEATH:
        unit = heading_of(endpoint.time).unit
        for title, names in time_columns(clinical.whole).items():
            if title not in ENDED_BY_DEATH and heading_of(names[0]).unit == unit:
                rows = clinical.side_by_side(endpoint.event, names[0], endpoint.time)
                spared = [(cell, _spared(part, whole)) for cell, part, whole in rows]
                leanings.append(_towards_lower(spared, codes))
    return max(leanings, key=lambda leaning: leaning.z)


def _spared(relapse_free: str, overall: str) -> float | None:
    relapsed = ends_sooner(relapse_free, overall)
    return None if relapsed is None else float(not relapsed)


def _towards_lower(pairs: list[tuple[str, float | None]], codes: set[str]) -> Leaning:
    known = [(code_of(cell), value) for cell, value in pairs if value is not None]
    table = pd.DataFrame([row for row in known if row[0] in codes], columns=["code", "value"])
    if len(codes) != 2 or table["code"].nunique() != 2:
        return Leaning()
    mean_ranks = table["value"].rank().groupby(table["code"]).mean()
    first, second = table["code"].value_counts()
    excess = (mean_ranks.max() - mean_ranks.min()) / len(table)
    error = sqrt((len(table) + 1) / (12 * first * second))
    return Leaning(str(mean_ranks.idxmin()), 0.5 + excess, excess / error)
