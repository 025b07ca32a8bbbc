"""Cox models and survival contrasts as tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from subtypist.characterize.contrasts import Contrast
from subtypist.characterize.fit import HazardRatio
from subtypist.characterize.regression import Regression
from subtypist.core.subtypes import REST, Subtypes
from subtypist.export.display import interval_columns


def cox(model: Regression, groups: Subtypes) -> pd.DataFrame:
    """Each factor alone and adjusted for the others, side by side."""
    rows = []
    for factor in model.factors:
        for place, term in enumerate(factor.alone.terms):
            versus = "per unit"
            if term.level is not None:
                levels = term.level, factor.reference
                versus = " vs ".join(model.level_name(factor, each, groups) for each in levels)
            row: dict[str, Any] = {"factor": factor.name, "comparison": versus}
            row |= {"patients": term.patients, "events": term.events}
            row |= _ratio("univariate_hr", term.ratio, "univariate_p")
            note = term.note
            if factor.adjusted:
                adjusted = factor.adjusted.terms[place]
                row |= _ratio("multivariable_hr", adjusted.ratio, "multivariable_p")
                note = note or adjusted.note
            rows.append(row | {"note": note and f"not estimable: {note}"})
    return pd.DataFrame(rows)


def checks(model: Regression) -> pd.DataFrame:
    """Each factor's missing values, and its test of proportional hazards."""
    rows = [
        (each.name, each.missing, (each.adjusted or each.alone).hazards_p) for each in model.factors
    ]
    if model.covariates:
        rows.append(("all together", model.lost, model.hazards_p))
    return pd.DataFrame(rows, columns=["factor", "missing", "proportional_hazards_p"])


def added_value(model: Regression) -> pd.DataFrame:
    """The model without subtype and with it: C-indices and the likelihood-ratio test."""
    names = ["covariates", "covariates and subtype"] if model.covariates else ["none", "subtype"]
    return pd.DataFrame(
        {
            "model": names,
            "patients": model.patients,
            "events": model.events,
            "c_index": [model.concordance_without, model.concordance],
            "likelihood_ratio_p": [np.nan, model.added_p],
        }
    )


def contrasts(found: Sequence[Contrast], subtypes: Subtypes) -> pd.DataFrame:
    """A row for each contrast: its hazard ratio and log-rank tests."""
    return pd.DataFrame(
        {
            "subtype": subtypes.names[each.subtype],
            "other": REST if each.other is None else subtypes.names[each.other],
            **_ratio("hazard_ratio", each.ratio),
            "logrank_p": each.logrank_p,
            "holm_p": each.holm_p,
        }
        for each in found
    )


def _ratio(name: str, ratio: HazardRatio, p: str = "") -> dict[str, Any]:
    columns = interval_columns(name, ratio.estimate)
    return columns | ({p: ratio.p} if p else {})
