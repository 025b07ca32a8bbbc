"""The default study on very large simulated cohorts: python -m benchmarks.scale
[PATIENTSxGENES...]"""

import resource
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import simulate
from benchmarks.common import show, timed
from subtypist.characterize.gene_sets import shipped
from subtypist.cluster.agreement import adjusted_rand
from subtypist.export.folder import write_study
from subtypist.study import Input, Study
from subtypist.study.conduct import conduct

SIZES = ("1000x20000", "10000x20000", "50000x2000")
SHARES = (0.4, 0.25, 0.15, 0.12, 0.08)


def atlas(n, genes):
    """Made a block at a time and in single precision, as a large file is read."""
    rng = np.random.default_rng(0)
    labels = rng.choice(len(SHARES), n, p=SHARES)
    profiles = rng.normal(8, 1.5, genes) + 3 * (rng.random((len(SHARES), genes)) < 0.05)
    programmes = 0.2 * rng.normal(size=(5, genes))
    values = rng.standard_normal((n, genes), dtype=np.float32)
    for block in np.array_split(np.arange(n), n // 200):
        values[block] += profiles[labels[block]] + rng.normal(size=(len(block), 5)) @ programmes
    cohort = simulate.as_cohort(values, simulate.survival(rng, n, 0.1 * labels))
    # Real symbols, so that the gene sets are tested too.
    symbols = sorted(set().union(*shipped("hallmark").sets.values()))
    layer = replace(cohort.expression, genes=(*symbols, *cohort.expression.genes)[:genes])
    return replace(cohort, layers=(layer,)), labels


def default_study(cohort):
    """From a loaded cohort to the tables, the model and the report."""
    study = conduct(Study(Input(cohort=cohort)))
    with tempfile.TemporaryDirectory() as folder:
        write_study(study, Path(folder), with_study=False)
    return study.analysis


def measure(size):
    cohort, truth = atlas(*map(int, size.split("x")))
    analysis, seconds = timed(default_study, cohort)
    return {
        "Patients x genes": size.replace("x", " x "),
        "Seconds": round(seconds, 1),
        "Peak memory, GB": round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6, 2),
        "k": analysis.subtyping.k,
        "ARI": adjusted_rand(analysis.subtyping.labels, truth)[0],
    }


def main(sizes):
    # A process each, so that each has its own peak.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        table = pd.DataFrame(pool.map(measure, sizes))
    show(table.astype({"Seconds": str, "Peak memory, GB": str}), f"{len(SHARES)} planted subtypes")


if __name__ == "__main__":
    main(sys.argv[1:] or SIZES)
