"""What can honestly be said of one partition."""

from collections.abc import Sequence

from subtypist.cluster.contract import Partition
from subtypist.cluster.evidence.choice import SIGNIFICANT
from subtypist.core.notices import Notice, alarm, caution, note
from subtypist.preprocess.artefacts import Artefact


def verdict(
    partition: Partition, structure_p: float, dips: Sequence[float], artefacts: Sequence[Artefact]
) -> Notice:
    """Of the kind continuum, technical, unstable, overlapping or distinct."""
    k, stable = int(partition.labels.max()) + 1, partition.stable_share
    if structure_p >= SIGNIFICANT:
        return alarm("continuum", k=k, p=structure_p)
    if artefacts:
        first = artefacts[0]
        groups = "all" if first.group is None else "one"
        return alarm("technical", k=k, cause=first.kind, column=first.column, groups=groups)
    if stable < 0.5:
        return caution("unstable", k=k, stable=stable)
    if max(dips) >= SIGNIFICANT:
        return note("overlapping", k=k, stable=stable)
    return note("distinct", k=k, stable=stable)
