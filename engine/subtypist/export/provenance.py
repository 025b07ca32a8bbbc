"""What an analysis was made from, as tables: its settings and its files."""

import pandas as pd

from subtypist.pipeline import Analysis


def settings(analysis: Analysis) -> pd.DataFrame:
    """Those of preprocessing and discovery that apply to the method."""
    chosen, rows = analysis.subtyping.settings, []
    for group in (chosen.prepare, chosen.discover):
        for name, option in group.options().items():
            applies = group.applies(name)
            if chosen.discover.labels and group is chosen.discover:
                applies = name in ("labels", "seed", "split", "merge")
            if applies and (value := getattr(group, name)) not in ("", ()):
                text = ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)
                text = {"True": "yes", "False": "no"}.get(text, text)
                rows.append((option.label, option.zero if text == "0" else text))
    return pd.DataFrame(rows, columns=["setting", "value"])


def checksums(analysis: Analysis) -> pd.DataFrame:
    """Every input file of every cohort."""
    cohorts = [analysis.subtyping.cohort, *(each.cohort for each in analysis.validations)]
    roles = ["discovery", *(f"validation {number}" for number in range(1, len(cohorts)))]
    rows = [
        (role, each.name, each.sha256)
        for role, cohort in zip(roles, cohorts, strict=True)
        for each in cohort.inputs
    ]
    return pd.DataFrame(rows, columns=["cohort", "file", "SHA-256 checksum"])
