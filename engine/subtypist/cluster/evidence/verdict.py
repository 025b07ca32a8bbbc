"""What can honestly be said of one partition."""

from collections.abc import Sequence

from subtypist.cluster.contract import Partition
from subtypist.cluster.evidence.dip import SIGNIFICANT
from subtypist.cluster.families import Tree
from subtypist.cluster.held_out import Comeback
from subtypist.core.notices import Notice, alarm, caution, note
from subtypist.preprocess.artefacts import Artefact


def verdict(
    partition: Partition,
    tree: Tree,
    comeback: Comeback | None,
    structure_p: float,
    artefacts: Sequence[Artefact],
    *,
    one_trend: bool,
) -> Notice:
    """Of the kind continuum, technical, trend, unstable, overlapping or distinct. The `tree` and
    the `comeback` follow any edits to the `partition`."""
    k = len(tree.lineages)
    if structure_p >= SIGNIFICANT:
        return alarm("continuum", k=k, p=structure_p)
    if artefacts:
        return _technical(k, artefacts[0])
    if one_trend:
        return caution("trend", k=k)
    apart = all(split.border == "gap" for split in tree.splits)
    if comeback is None:
        return _by_stability(k, partition.stable_share, apart=apart)
    families, back = len(set(tree.families)), comeback.overall
    if comeback.holds(partition.agreement):
        if apart:
            return note("distinct", k=k, families=families, back=back)
        return note("overlapping", k=k, families=families, back=back, slices=len(tree.slices))
    return caution(
        "unstable",
        k=k,
        families=families,
        back=back,
        reproducible=comeback.reproducible,
        agreement=partition.agreement,
        partly=comeback.holds_in_part,
    )


def verdict_on_risk(k: int, c_index: float, p: float, artefacts: Sequence[Artefact]) -> Notice:
    """For groups ordered by risk, from their held-out C-index and p."""
    if not (p < SIGNIFICANT and c_index > 0.5):
        return alarm("not prognostic", k=k, c_index=c_index, p=p)
    return (
        _technical(k, artefacts[0]) if artefacts else note("prognostic", k=k, c_index=c_index, p=p)
    )


def _technical(k: int, artefact: Artefact) -> Notice:
    groups = "all" if artefact.group is None else "one"
    return alarm("technical", k=k, cause=artefact.kind, column=artefact.column, groups=groups)


def _by_stability(k: int, stable: float, *, apart: bool) -> Notice:
    """Clusterings saved in formats 1 and 2 have no calls of held-out patients."""
    if stable < 0.5:
        return caution("unstable", k=k, stable=stable)
    return (
        note("distinct", k=k, stable=stable) if apart else note("overlapping", k=k, stable=stable)
    )
