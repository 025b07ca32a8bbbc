"""Tables for reading rather than for programs: titles in words, and rounded numbers."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

TITLES = {
    "k": "k",
    "p": "p",
    "pac": "PAC",
    "elm_space_silhouette": "Silhouette in ELM space (flatters)",
    "dip_p": "Gap between them, p",
    "sigclust_p": "SigClust p",
    "median_months": "Median, months",
    "survival_3_years": "At 3 years (95% CI)",
    "survival_5_years": "At 5 years (95% CI)",
    "in_group_proportion": "In-group proportion",
    "adjusted_rand": "Adjusted Rand index",
    "univariate_hr": "Univariate HR (95% CI)",
    "multivariable_hr": "Multivariable HR (95% CI)",
    "treatment_hr": "Hazard ratio (95% CI)",
    "odds_ratio": "Odds ratio (95% CI)",
    "response_rate": "Share (95% CI)",
    "up_to_months": "Up to, months",
    "mean_months": "Mean, months (95% CI)",
    "months_gained": "Difference (95% CI)",
    "all_subtypes_p": "All subtypes, p",
    "incidence_3_years": "By 3 years (95% CI)",
    "incidence_5_years": "By 5 years (95% CI)",
    "incidence_10_years": "By 10 years (95% CI)",
    "gray_p": "Gray's p",
    "c_index": "C-index",
    "logrank_p": "Log-rank p",
    "fdr": "FDR",
    "order_ratio": "Highest against lowest risk (95% CI)",
    "i_squared": "I²",
    "tau_squared": "τ²",
    "t": "t",
    "z": "z",
    "student_t": "Student's t",
    "lower_p": "Lower, one-tailed p",
    "higher_p": "Higher, one-tailed p",
}
BOUNDS = ("_low", "_high")


def interval_columns(name: str, interval: Iterable[float]) -> dict[str, Any]:
    """An estimate and its bounds, as the columns x, x_low and x_high."""
    return dict(zip((name, *(name + end for end in BOUNDS)), map(float, interval), strict=True))


def shown_columns(table: pd.DataFrame) -> list[str]:
    """Columns x_low and x_high are not shown by themselves, but as an interval after x."""
    folded = {name + end for name in table.columns if _has_interval(table, name) for end in BOUNDS}
    return [name for name in table.columns if name not in folded]


def column_title(name: str) -> str:
    """A column's name as a heading."""
    # A heading with a space in it is already in words, and may hold a user's own name.
    if " " in name:
        return name
    return TITLES.get(name) or name[:1].upper() + name[1:].replace("_", " ")


def cell_text(columns: Mapping[str, Any], name: str, row: int) -> str:
    """One cell, rounded, with its interval if it has one."""
    value = columns[name][row]
    if not isinstance(value, float | np.floating):
        return str(value)
    text = _number_text(value, is_p=name in ("p", "fdr") or name.endswith(("_p", "_fdr")))
    if text and _has_interval(columns, name) and not np.isnan(columns[name + BOUNDS[0]][row]):
        text += f" ({' to '.join(_number_text(columns[name + end][row]) for end in BOUNDS)})"
    return text


def _has_interval(columns: Any, name: str) -> bool:
    return all(name + end in columns and columns[name + end].dtype.kind == "f" for end in BOUNDS)


def _number_text(value: Any, *, is_p: bool = False) -> str:
    if np.isnan(value):
        return ""
    if is_p:
        return f"{value:.2g}"
    return f"{value:.2f}" if abs(value) < 10 else f"{value:,.1f}"
