"""A validation cohort beside the study, and several beside each other, as tables."""

import numpy as np
import pandas as pd

from subtypist.characterize.fit import HazardRatio
from subtypist.characterize.pooling import Pooled
from subtypist.characterize.risk_order import UNDECIDED
from subtypist.core.arrays import Floats
from subtypist.core.subtypes import UNCLASSIFIED
from subtypist.export.display import interval_columns
from subtypist.pipeline import Analysis, Classification, Subtyping


def likeness(subtyping: Subtyping, alike: Floats) -> pd.DataFrame:
    """How alike each subtype's profile is in the two cohorts."""
    return pd.DataFrame({"subtype": subtyping.subtypes.names, "likeness": alike.round(4)})


def cross_table(classification: Classification) -> pd.DataFrame:
    """Calls against the column of known labels that agrees with them best."""
    calls = classification.calls
    column = max(classification.known_labels, key=lambda each: each.adjusted_rand).column
    known, subtypes = calls.cohort.clinical[column].to_numpy(), calls.model.subtypes
    called = np.array(subtypes.names_of(calls.labels), dtype=object)
    counts = pd.crosstab(called[known != ""], known[known != ""])
    counts = counts.reindex([*subtypes.names, UNCLASSIFIED], fill_value=0)
    counts.columns = pd.Index([f"{column}: {label}" for label in counts.columns])
    return counts.rename_axis("subtype").reset_index()


def verdicts(analysis: Analysis) -> pd.DataFrame:
    """A row for each validation cohort."""
    rows = []
    for each in analysis.validations:
        found, check = each.classification, each.prognosis
        curves = found.survival.curves if found and found.survival else ()
        row = {
            "cohort": each.cohort.name,
            "biology": each.biology.verdict if each.biology else "",
            "prognosis": check.verdict if check else UNDECIDED if each.biology else "",
            "patients": sum(len(curve.followed) for curve in curves),
            "events": sum(curve.events for curve in curves),
        }
        rows.append(row | _ratio(check.order.ratio if check and check.order else HazardRatio()))
    return pd.DataFrame(rows)


def pooled(result: Pooled) -> pd.DataFrame:
    spread = {"i_squared": result.inconsistency, "tau_squared": result.between}
    row = {"cohorts": result.cohorts} | _ratio(result.ratio) | spread
    return pd.DataFrame([row | {"heterogeneity_p": result.heterogeneity_p}])


def _ratio(ratio: HazardRatio) -> dict[str, object]:
    return interval_columns("order_ratio", ratio.estimate) | {"p": ratio.p}
