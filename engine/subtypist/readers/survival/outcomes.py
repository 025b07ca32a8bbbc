"""Every outcome that the clinical columns give."""

import numpy as np

from subtypist.core.notices import Notice, caution, note
from subtypist.errors import InputError
from subtypist.readers.clinical.columns import Clinical
from subtypist.readers.survival.choice import endpoint_options
from subtypist.readers.survival.endpoints import Endpoint
from subtypist.readers.survival.follow_up import Outcome, follow
from subtypist.readers.survival.hints import likely_columns

# Columns that give one time in two units differ by their rounding.
SAME_MONTHS = 0.6


def read_outcomes(clinical: Clinical) -> tuple[list[Outcome], list[Notice]]:
    """The outcome in use comes first. A fault in another is only a notice."""
    options = endpoint_options(clinical)
    outcomes, notices = [], []
    if not options and not clinical.settings.endpoint:
        likely = [name for names in likely_columns(clinical.whole).values() for name in names[:3]]
        if likely:
            notices.append(caution("survival not recognised", columns=likely))
    for index, (title, endpoints) in enumerate(options.items()):
        try:
            outcomes.append(read_outcome(clinical, endpoints, in_use=index == 0))
        except InputError as error:
            if index == 0:
                raise
            notices.append(note("endpoint not offered", endpoint=title, reason=str(error)))
    return outcomes, notices


def read_outcome(clinical: Clinical, endpoints: list[Endpoint], *, in_use: bool) -> Outcome:
    """One outcome, from columns that must agree where there are several."""
    first, *others = (follow(clinical, endpoint, in_use=in_use) for endpoint in endpoints)
    for endpoint, other in zip(endpoints[1:], others, strict=True):
        one, two = first.survival, other.survival
        same_times = not (np.abs(one.time - two.time) > SAME_MONTHS + 0.02 * one.time).any()
        if not same_times or (one.event != two.event)[one.known & two.known].any():
            part = "event" if same_times else "time"
            names = [getattr(each, part) for each in (endpoints[0], endpoint)]
            raise InputError(
                clinical.file_of(endpoint.time),
                f'Either "{names[0]}" or "{names[1]}" could be the {part}, and they differ.',
                f"Choose the {part} column.",
                setting=f"{part}_column",
            )
    return max((first, *others), key=lambda outcome: outcome.survival.known.sum())
