"""The wording of notices about expression files and their genes."""

TEMPLATES: dict[str, str] = {}
