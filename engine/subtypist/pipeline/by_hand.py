"""Split a subtype further, or merge two. The settings record it, so that it can be replayed."""

from dataclasses import replace

import numpy as np

from subtypist.cluster.by_hand import Groups
from subtypist.cluster.families import find_families
from subtypist.cluster.run import FEWEST_PATIENTS, PATIENTS_A_SUBTYPE
from subtypist.core.arrays import Flags
from subtypist.core.progress import QUIET, Progress
from subtypist.core.subtypes import Subtypes
from subtypist.core.words import count, listing
from subtypist.errors import InputError
from subtypist.pipeline.discover import clustered, described
from subtypist.pipeline.subtyping import Edit, Subtyping
from subtypist.preprocess.prepare import within
from subtypist.settings import PROGNOSTIC, Settings


def edited(subtyping: Subtyping, settings: Settings, progress: Progress = QUIET) -> Subtyping:
    """Make the edits that the `settings` list. Each waits for the subtypes that it names."""
    waiting = settings.discover.edits
    for _, part in progress.each(range(len(waiting))):
        keys = subtyping.own_keys
        known = {key.casefold(): label for label, key in enumerate(keys)}
        edit = min(waiting, key=lambda each: any(key.casefold() not in known for key in each.keys))
        if absent := [key for key in edit.keys if key.casefold() not in known]:
            problem, fix = f"There is no subtype {absent[0]}.", f"Choose from {listing(keys, 20)}."
            raise InputError(subtyping.cohort.name, problem, fix, setting=edit.setting)
        first, *others = (known[key.casefold()] for key in edit.keys)
        if others:
            subtyping = merge(subtyping, first, others[0], part)
        else:
            subtyping = split(subtyping, first, edit.parts, part)
        waiting.remove(edit)
    return replace(subtyping, settings=settings)


def split(
    subtyping: Subtyping, label: int, parts: int = 0, progress: Progress = QUIET
) -> Subtyping:
    """Cluster one subtype's patients on genes chosen among them alone, blind to survival. With
    `parts` at 0, their number is recommended as for a whole cohort."""
    members, name = subtyping.labels == label, subtyping.subtypes.names[label]
    _require_divisible(subtyping, name, members, parts)
    settings, key = subtyping.settings, subtyping.own_keys[label]
    method = settings.discover.method.replace(PROGNOSTIC, "ensemble")
    own = replace(settings.unedited.discover, k=parts, labels="", method=method)
    inner = clustered(
        within(subtyping.prepared, members),
        replace(settings, discover=own),
        progress.part(0, 0.9, f"Splitting {name}"),
        blind=True,
    )
    assert inner.evidence
    subtypes = subtyping.subtypes.split(label, inner.k)
    names = subtypes.names[label : label + inner.k]
    genes = len(inner.prepared.selected)
    edit = Edit((name,), names, genes, inner.evidence.structure_p, inner.finding)
    changed = replace(
        subtyping,
        settings=settings.splitting(key, parts),
        subtypes=subtypes,
        found_as=Subtypes.named(subtyping.own_keys).split(label, inner.k).keys,
        edits=(*subtyping.edits, edit),
    )
    # Between the parts, a gap is looked for in the genes that made them.
    dips = {(label + each.first, label + each.second): each.dip_p for each in inner.pairs}
    groups = _groups(subtyping).split(label, key, _groups(inner))
    return described(changed, subtyping.values(), groups, dips, progress.part(0.9, 1))


def merge(subtyping: Subtyping, one: int, other: int, progress: Progress = QUIET) -> Subtyping:
    """Pool the subtypes with these two labels."""
    if one == other or subtyping.k == 2:
        problem = "A merge needs two different subtypes, and must leave at least two."
        raise InputError(subtyping.cohort.name, problem, "Choose others.", setting="merge")
    first, second = sorted((one, other))
    keys, names = subtyping.own_keys, subtyping.subtypes.names
    subtypes = subtyping.subtypes.merge(first, second)
    changed = replace(
        subtyping,
        settings=subtyping.settings.merging(keys[first], keys[second]),
        subtypes=subtypes,
        found_as=Subtypes.named(keys).merge(first, second).keys,
        edits=(*subtyping.edits, Edit((names[first], names[second]), (subtypes.names[first],))),
    )
    groups = _groups(subtyping).merge(first, second)
    return described(changed, subtyping.values(), groups, {}, progress)


def _groups(subtyping: Subtyping) -> Groups:
    tree, labels = subtyping.tree, subtyping.labels
    lineages = tree.lineages if tree else find_families(subtyping.values(), labels)
    return Groups(labels, subtyping.confidence, subtyping.held_out, lineages)


def _require_divisible(subtyping: Subtyping, name: str, members: Flags, parts: int) -> None:
    patients = int(members.sum())
    most = min(patients // PATIENTS_A_SUBTYPE, 20)
    if patients < FEWEST_PATIENTS:
        problem = f"{name} has {count(patients, 'patient')}, too few to split."
        fix = f"Choose a subtype of at least {FEWEST_PATIENTS}."
    elif parts == 1 or parts > most:
        problem = (
            f"{name} has {patients} patients, who cannot be split into {count(parts, 'part')}."
        )
        fix = f"Ask for 2 to {most}."
    elif not np.ptp(subtyping.prepared.values[members], axis=0).any():
        problem, fix = f"All of {name}'s patients have the same values.", "Choose another subtype."
    else:
        return
    raise InputError(subtyping.cohort.name, problem, fix, setting="split")
