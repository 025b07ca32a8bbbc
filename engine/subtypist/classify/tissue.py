"""Whether new samples are the model's tissue, on a platform that it has not seen.

Any two human tissues agree on which genes are abundant. They part on the genes that vary between
tumours, so those are compared with steady genes, which show how alike the platforms are.
"""

from dataclasses import dataclass

import numpy as np

from subtypist.core.arrays import Flags, Floats, Ints, correlations

VARIABLE_GENES, STEADY_GENES, LEVEL_BANDS = 1000, 300, 20
FEWEST_STEADY, USUAL_AGREEMENT = 15, 0.7
# Variable genes must agree, as a share of training's agreement, by this plus half the steady ones'.
LEAST_LIKENESS = 0.3


@dataclass(frozen=True, eq=False, repr=False)
class Tissue:
    """Columns among the model's genes. `typical` is the median training patient's correlation with
    the levels of the `variable` ones."""

    variable: Ints
    steady: Ints
    typical: float

    def platform_agreement(self, levels: Floats, values: Floats) -> Floats:
        """(patients,) correlations. They are near 0 for centred values."""
        on_steady = correlations(levels[self.steady], values[:, self.steady])
        return np.where(self._has_steady(values), on_steady, correlations(levels, values))

    def recognises(self, levels: Floats, values: Floats) -> Flags:
        """For each patient of (patients, genes) logs."""
        variable = values[:, self.variable]
        own = correlations(levels[self.variable], variable) / max(self.typical, 1e-9)
        agreement = self.platform_agreement(levels, values)
        platform = np.where(self._has_steady(values), agreement, USUAL_AGREEMENT)
        # On a panel the correlation is rough, by about this much.
        slack = 1 / np.sqrt((~np.isnan(variable)).sum(axis=1).clip(1))
        alike: Flags = own - platform / 2 + slack > LEAST_LIKENESS
        return alike & (agreement > 0)

    def _has_steady(self, values: Floats) -> Flags:
        enough: Flags = (~np.isnan(values[:, self.steady])).sum(axis=1) >= FEWEST_STEADY
        return enough


def telling_genes(means: Floats, spread: Floats) -> tuple[Ints, Ints]:
    """The most variable genes, and steady ones from every level."""
    variable = np.argsort(-spread, kind="stable")[: min(VARIABLE_GENES, len(spread) * 2 // 3 + 1)]
    steady = []
    for band in np.array_split(np.argsort(means, kind="stable"), LEVEL_BANDS):
        # The very quietest are mostly probes that measure nothing.
        quiet = band[np.argsort(spread[band], kind="stable")][len(band) // 10 : len(band) // 2]
        steady.append(quiet[:: max(1, len(quiet) * LEVEL_BANDS // STEADY_GENES)])
    return variable, np.setdiff1d(np.concatenate(steady), variable)
