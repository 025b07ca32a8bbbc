"""From format 2 of a study to format 3."""

from subtypist.storage.codecs import Json, Store


def migrate_study(study: Json, _: Store) -> None:
    """A run could name a parent, but no release made one that did. A cohort did not know its own
    filter, which validation cohorts now inherit."""
    inputs = [study["input"], *study["validation_inputs"], *(run["input"] for run in study["runs"])]
    for each in inputs:
        _keep_filter(each["cohort"], each)
    for run in study["runs"]:
        run.pop("parent", None)
        _keep_filter(run["analysis"]["subtyping"]["prepared"]["cohort"], run["input"])


def _keep_filter(cohort: Json, read_from: Json) -> None:
    if cohort:
        cohort["filter"] = read_from["source"]["settings"].get("filter", "")
