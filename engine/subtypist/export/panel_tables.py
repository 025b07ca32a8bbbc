"""A panel's genes, and its accuracy at each size, as tables."""

import numpy as np
import pandas as pd

from subtypist.classify.panel import MARKER, Panel


def of_panel(panel: Panel | None) -> dict[str, pd.DataFrame]:
    """By their titles."""
    return {"Panel": _genes(panel), "Panel sizes": _sizes(panel)} if panel else {}


def _genes(panel: Panel) -> pd.DataFrame:
    markers, names = np.array(panel.roles) == MARKER, np.array(panel.model.subtypes.names)
    # Of two subtypes, each lies as far from the other, so the higher one is named.
    merits = np.abs(panel.differences) if len(names) > 2 else panel.differences
    marked = merits.argmax(axis=0)
    differences = panel.differences[marked, np.arange(panel.size)]
    table = pd.DataFrame(
        {
            "gene": panel.genes,
            "role": panel.roles,
            "marks": np.where(markers, names[marked], ""),
            "difference_from_others": np.where(markers, differences.round(4), np.nan),
        }
    )
    if (probes := panel.model.platforms[0].features) != panel.genes:
        table["probe"] = probes
    return table


def _sizes(panel: Panel) -> pd.DataFrame:
    accuracies = np.array(panel.accuracies)
    return pd.DataFrame(
        {
            "panel_size": panel.sizes,
            "accuracy": accuracies.round(4),
            "balanced_accuracy": np.round(panel.balanced_accuracies, 4),
            "full_model_accuracy": round(panel.full_accuracy, 4),
            "points_below_full": (100 * (panel.full_accuracy - accuracies)).round(2),
            "recommended": ["yes" if size == panel.size else "no" for size in panel.sizes],
        }
    )
