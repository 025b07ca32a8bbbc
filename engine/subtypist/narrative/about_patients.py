"""The wording of notices about clinical tables, survival and the choice of samples."""

TEMPLATES: dict[str, str] = {}
