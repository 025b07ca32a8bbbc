"""How each patient's values look beside the others'."""

from dataclasses import dataclass

import numpy as np

from subtypist.core.arrays import Floats, column_quantiles
from subtypist.core.components import principal_components
from subtypist.preprocess.genes import MAD_TO_SD
from subtypist.preprocess.prepare import Prepared

OUTLYING_SPREADS = 5


@dataclass(frozen=True, eq=False, repr=False)
class Quality:
    """For each patient: five `quantiles` of their values, the share `missing`, the `distance` from
    the average profile (1 is typical), and scores on two principal `components`."""

    prepared: Prepared
    quantiles: Floats
    missing: Floats
    distance: Floats
    components: Floats

    @classmethod
    def of(cls, prepared: Prepared) -> "Quality":
        selected = prepared.for_clustering()
        distance = np.linalg.norm(selected, axis=1)
        return cls(
            prepared,
            column_quantiles(prepared.values.T, [0.05, 0.25, 0.5, 0.75, 0.95]),
            np.isnan(prepared.cohort.expression.values).mean(axis=1),
            distance / max(float(np.median(distance)), 1e-12),
            principal_components(selected, 2),
        )

    @property
    def outlying_beyond(self) -> float:
        spread = MAD_TO_SD * np.median(np.abs(self.distance - 1))
        return float(max(1 + OUTLYING_SPREADS * spread, 1.5))

    @property
    def outliers(self) -> list[str]:
        far = np.flatnonzero(self.distance > self.outlying_beyond)
        return [self.prepared.cohort.samples[patient] for patient in far]
