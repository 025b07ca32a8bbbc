"""Treatment, response, competing risks and restricted means as tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from subtypist.characterize.benefit import Benefit
from subtypist.characterize.competing import Cause
from subtypist.characterize.response import Response
from subtypist.characterize.restricted import RestrictedMeans
from subtypist.core.subtypes import Subtypes
from subtypist.export.display import interval_columns
from subtypist.export.survival_tables import cox
from subtypist.narrative.treatment import side
from subtypist.pipeline import Prognosis

EVERYONE = "all patients"


def of_prognosis(prognosis: Prognosis, subtypes: Subtypes) -> dict[str, pd.DataFrame]:
    """Whichever there are, by title."""
    groups, therapy, tables = prognosis.groups(subtypes), prognosis.therapy, {}
    for each in therapy.benefits:
        tables["Response benefit" if each.is_response else "Benefit"] = benefit(each, groups)
    if therapy.response:
        tables["Response"] = response(therapy.response, groups)
    if prognosis.restricted:
        tables["Restricted mean"] = restricted(prognosis.restricted, groups)
    if prognosis.causes:
        tables["Incidence"] = incidence(prognosis.causes, groups)
    if common := [each for each in prognosis.causes if not each.is_rare]:
        models = [cox(each.regression, groups).assign(cause=each.name) for each in common]
        joined = pd.concat(models, ignore_index=True)
        tables["Cox by cause"] = joined[["cause", *joined.columns.drop("cause")]]
    return tables


def benefit(found: Benefit, groups: Subtypes) -> pd.DataFrame:
    """All patients, with the interaction test, and then each subtype."""
    events, ratio = (
        ("responders", "odds_ratio") if found.is_response else ("events", "treatment_hr")
    )
    return pd.DataFrame(
        {
            "subtype": EVERYONE if each.subtype is None else groups.names[each.subtype],
            "arms": f"{side(found.arms.yes)} vs {side(found.arms.no)}",
            "treated": each.treated.patients,
            f"treated_{events}": each.treated.events,
            "controls": each.control.patients,
            f"control_{events}": each.control.events,
            **interval_columns(ratio, each.ratio.estimate),
            "p": each.ratio.p,
            "interaction_p": found.interaction_p if each.subtype is None else np.nan,
            "note": each.note and f"not estimable: {each.note}",
        }
        for each in (found.overall, *found.within)
    )


def response(found: Response, groups: Subtypes) -> pd.DataFrame:
    """Each subtype's share of responders, and its odds against the reference's."""
    return pd.DataFrame(
        {
            "subtype": groups.names[each.subtype],
            "patients": each.patients,
            "responders": each.responders,
            **interval_columns("response_rate", each.share),
            **interval_columns("odds_ratio", each.ratio.estimate),
            "p": each.ratio.p,
            "all_subtypes_p": np.nan if row else found.p,
            "note": _note(each.subtype == found.reference, each.ratio.p),
        }
        for row, each in enumerate(found.rates)
    )


def restricted(found: RestrictedMeans, groups: Subtypes) -> pd.DataFrame:
    """Each subtype's mean, and its difference from the reference's."""
    return pd.DataFrame(
        {
            "subtype": groups.names[each.subtype],
            "up_to_months": found.horizon,
            **interval_columns("mean_months", each.interval),
            **interval_columns("months_gained", each.difference),
            "p": each.p,
            "all_subtypes_p": np.nan if row else found.p,
            "note": _note(each.subtype == found.reference, each.p),
        }
        for row, each in enumerate(found.means)
    )


def incidence(causes: Sequence[Cause], groups: Subtypes) -> pd.DataFrame:
    """A row for each cause and subtype. Gray's p is on the cause's first."""
    return pd.DataFrame(
        {
            "cause": cause.name,
            "subtype": groups.names[curve.subtype],
            "patients": curve.patients,
            "events": curve.events,
            **interval_columns("incidence_3_years", curve.at(36)),
            **interval_columns("incidence_5_years", curve.at(60)),
            **interval_columns("incidence_10_years", curve.at(120)),
            "gray_p": np.nan if row else cause.gray_p,
        }
        for cause in causes
        for row, curve in enumerate(cause.curves)
    )


def _note(is_reference: bool, p: float) -> str:
    return "reference" if is_reference else "not estimable" if np.isnan(p) else ""
