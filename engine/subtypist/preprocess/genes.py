"""Which columns to keep: one probe a gene, and the genes that vary."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from subtypist.core.arrays import Flags, Floats, Ints, blocks, column_quantiles, unit_rows
from subtypist.core.components import principal_components
from subtypist.preprocess.levelling import Levelling, reads_reached
from subtypist.settings import PrepareSettings

MAD_TO_SD = 1.4826
# A gene is well detected with 10 reads in a quarter of the patients, or 100 in one in twenty.
ENOUGH_READS = {0.75: 10, 0.95: 100}
FEWEST_WELL_DETECTED = 30


def widest_probes(values: Floats, genes: Sequence[str]) -> Ints:
    """The column of largest interquartile range for each named gene, in the file's order."""
    probes = Counter(genes)
    contested = [column for column, gene in enumerate(genes) if gene and probes[gene] > 1]
    first, third = column_quantiles(values[:, contested], [0.25, 0.75])
    chosen = {gene: column for column, gene in enumerate(genes) if gene}
    for index in np.argsort(first - third, kind="stable")[::-1]:
        chosen[genes[contested[index]]] = contested[index]
    return np.array(sorted(chosen.values()), dtype=int)


def mad(values: Floats) -> Floats:
    deviations = np.abs(values - column_quantiles(values, [0.5]))
    spread: Floats = MAD_TO_SD * column_quantiles(deviations, [0.5])[0]
    return spread


def variable_genes(
    values: Floats, levelling: Levelling, settings: PrepareSettings, *, z_scored: bool
) -> Ints:
    """The columns that pass the gene filter, the most variable first."""
    parts = blocks(values.shape[1], len(values))
    if z_scored:
        # Z-scoring has made the variances equal, but not the part shared with other genes.
        some_genes = levelling.apply(values, slice(None, None, -(-values.size // 50_000_000)))
        trends = unit_rows(principal_components(some_genes, 10).T)
        along = np.hstack([trends @ levelling.apply(values, part) for part in parts])
        variances = np.square(along).sum(axis=0)
    else:
        variances = np.concatenate([levelling.apply(values, part).var(axis=0) for part in parts])
    ranked = np.argsort(-variances, kind="stable")
    if settings.gene_filter == "mad":
        spreads = np.concatenate([mad(levelling.apply(values, part)) for part in parts])
        return ranked[spreads[ranked] > settings.mad_threshold]
    if settings.gene_filter == "top":
        return ranked[_well_detected(values, levelling)[ranked]][: settings.top_genes]
    return ranked


def _well_detected(values: Floats, levelling: Levelling) -> Flags:
    """The detection limit bends the values of scarce genes, which turns a plain trend among the
    patients into a shape that passes for groups."""
    reads = reads_reached(values, levelling, list(ENOUGH_READS))
    if reads is None:
        return np.ones(values.shape[1], dtype=bool)
    margin = (reads.T / list(ENOUGH_READS.values())).max(axis=1)
    enough: Flags = margin >= min(1, np.sort(margin)[-FEWEST_WELL_DETECTED:][0])
    return enough
