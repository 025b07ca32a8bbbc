"""Two simulated cohorts to try the program on. No real patient is behind any of it."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from subtypist.characterize.gene_sets import shipped
from subtypist.core.arrays import Floats
from subtypist.core.cohort import EXPRESSION, Cohort, Layer, Survival

SEED = 2017
GENES = 2000
MARKERS = 120
SHARES = (0.45, 0.33, 0.22)
MEDIAN_MONTHS = (130.0, 62.0, 28.0)
PROGRAMMES = 6
# The Hallmark sets that each planted subtype raises. Half of its raised genes come from each.
PATHWAYS = (
    ("OXIDATIVE_PHOSPHORYLATION", "E2F_TARGETS"),
    ("INTERFERON_GAMMA_RESPONSE", "ALLOGRAFT_REJECTION"),
    ("EPITHELIAL_MESENCHYMAL_TRANSITION", "HYPOXIA"),
)
# For trying the gene search and the signature scores.
FAMILIAR = ("CDKN1A", "MDM2", "TP53", "ESR1", "ERBB2", "MKI67", "MYC", "EGFR")


def example_cohorts() -> tuple[Cohort, Cohort]:
    """A discovery cohort, and a validation cohort measured on another platform."""
    rng = np.random.default_rng(SEED)
    profiles = np.tile(rng.normal(8, 1.5, GENES), (len(SHARES), 1))
    for profile in profiles:
        markers = rng.choice(GENES, MARKERS, replace=False)
        profile[markers] += rng.choice([-1, 1, 1], MARKERS) * rng.uniform(0.8, 2.0, MARKERS)
    programmes = rng.normal(0, 0.2, (PROGRAMMES, GENES)) * (rng.random((PROGRAMMES, GENES)) < 0.2)
    genes = _symbols(profiles)
    other_platform = profiles + rng.normal(-1.5, 0.8, GENES)
    return (
        _cohort("Simulated discovery cohort", "D", 240, genes, profiles, programmes, rng),
        _cohort("Simulated validation cohort", "V", 160, genes, other_platform, programmes, rng),
    )


def _symbols(profiles: Floats) -> tuple[str, ...]:
    """Real symbols for the simulated genes, given so that raised genes fall in their pathways."""
    rng, sets = np.random.default_rng(SEED), shipped("hallmark").sets
    raised = profiles > np.median(profiles, axis=0)
    symbols: dict[int, str] = {}

    def give(columns: Iterable[int], names: Sequence[str]) -> None:
        taken = set(symbols.values())
        free = (name for name in dict.fromkeys(names) if name not in taken)
        symbols.update(zip([each for each in columns if each not in symbols], free, strict=False))

    for own, pathways in zip(raised, PATHWAYS, strict=True):
        for columns, name in zip(np.array_split(np.flatnonzero(own), 2), pathways, strict=True):
            give(columns.tolist(), rng.permutation(sets[f"HALLMARK_{name}"]).tolist())
    others = sorted({gene for genes in sets.values() for gene in genes})
    give(range(GENES), [*FAMILIAR, *rng.permutation(others).tolist()])
    return tuple(symbols[column] for column in range(GENES))


def _cohort(
    name: str,
    prefix: str,
    n: int,
    genes: tuple[str, ...],
    profiles: Floats,
    programmes: Floats,
    rng: np.random.Generator,
) -> Cohort:
    subtype = rng.choice(len(SHARES), n, p=SHARES)
    # Each tumour is diluted towards the average, as by normal tissue.
    purity, average = rng.uniform(0.55, 1, (n, 1)), profiles.mean(axis=0)
    values = average + purity * (profiles[subtype] - average)
    values += rng.normal(size=(n, PROGRAMMES)) @ programmes + rng.normal(0, 0.7, values.shape)

    age = rng.normal(63, 10, n).clip(30, 90).round()
    stage = (rng.normal(1.1 + 0.25 * subtype, 0.9)).round().clip(0, 3).astype(int)
    hazard = np.log(2) / np.array(MEDIAN_MONTHS)[subtype]
    death = rng.exponential(1 / (hazard * np.exp(0.02 * (age - 63) + 0.3 * (stage - 1))))
    follow_up = rng.uniform(24, 120, n)
    time = np.minimum(death, follow_up).round(1)
    survival = Survival(time, death <= follow_up, "Overall survival")

    samples = tuple(f"SIM-{prefix}{number:03d}" for number in range(1, n + 1))
    clinical = {
        "age": age.astype(int),
        "sex": rng.choice(["female", "male"], n),
        "stage": np.array(["I", "II", "III", "IV"])[stage],
        "label": np.array(["planted A", "planted B", "planted C"])[subtype],
    }
    return Cohort(
        name,
        samples,
        (Layer(EXPRESSION, genes, genes, values.round(3)),),
        pd.DataFrame(clinical, index=list(samples)).astype(str),
        survival,
        simulated=True,
        endpoints=(survival,),
    )
