"""The wording of notices about preprocessing, subtypes, survival, biology and calls."""

TEMPLATES: dict[str, str] = {}
