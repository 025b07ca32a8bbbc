"""What the benchmarks share: the real cohorts, timing, and tables in Markdown."""

from pathlib import Path
from time import perf_counter

import pandas as pd

from subtypist import pipeline
from subtypist.settings import Source

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
COHORTS = DATA / "cohorts"


def files(name):
    folder = COHORTS / name if (COHORTS / name).exists() else DATA / "transfer" / name
    return folder / "expression.tsv.gz", folder / "clinical.tsv"


def real_cohort(name):
    expression, clinical = files(name)
    return pipeline.load(Source((expression,), (clinical,)))


def known_labels(cohort):
    """Published classes as numbers, with -1 for a patient who has none."""
    labels = cohort.clinical["label"]
    return pd.factorize(labels.where(labels != ""))[0]


def timed(work, *arguments, **options):
    start = perf_counter()
    result = work(*arguments, **options)
    return result, perf_counter() - start


def show(table, title):
    def cell(value):
        return "" if pd.isna(value) else f"{value:.3f}" if isinstance(value, float) else str(value)

    rows = [table.columns, ["---"] * table.shape[1], *table.to_numpy(dtype=object)]
    print(
        f"\n{title}\n", *(f"| {' | '.join(map(cell, row))} |" for row in rows), sep="\n", flush=True
    )
