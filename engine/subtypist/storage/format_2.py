"""From format 2 of a study to format 3."""

from subtypist.storage.codecs import Json, Store


def migrate_study(study: Json, _: Store) -> None:
    """A run could name a parent, but no release made one that did."""
    for run in study["runs"]:
        run.pop("parent", None)
