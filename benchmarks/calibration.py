"""What is claimed where the truth is known: python -m benchmarks.calibration [PART...]

The parts are clouds, trends and depth.
"""

import sys

import numpy as np
import pandas as pd

from benchmarks import simulate
from benchmarks.common import show
from subtypist import pipeline
from subtypist.cluster.agreement import adjusted_rand
from subtypist.cluster.evidence.structure import structure_p
from subtypist.core.progress import QUIET
from subtypist.preprocess.prepare import prepare
from subtypist.settings import PrepareSettings, Settings


def small(rng):
    return simulate.cloud(rng, int(rng.integers(12, 51)))


def uneven(rng):
    values = simulate.cloud(rng)
    return values + rng.normal(size=values.shape) * rng.lognormal(-0.5, 0.5, (len(values), 1))


def heavy_tailed(rng):
    values = simulate.cloud(rng)
    return values + 0.5 * rng.standard_t(3, values.shape)


def with_outliers(rng):
    values = simulate.cloud(rng)
    values[:3] += 2 * rng.normal(size=values.shape[1])
    return values


def significant(values, rng):
    """The test alone: it does not depend on the clustering, which would take most of the time."""
    prepared = prepare(simulate.as_cohort(values), PrepareSettings())
    ks = tuple(range(2, min(10, len(values) // 3) + 1))
    return structure_p(prepared.for_clustering(), ks, rng, QUIET) < 0.05


def default_run(values):
    return pipeline.begin(simulate.as_cohort(values), Settings()).subtyping


def right_and_significant(rng, k):
    found = default_run(simulate.planted(rng, k)[0])
    return found.k == k and found.evidence.structure_p < 0.05


def called_subtypes(rng, form):
    return default_run(simulate.sequenced(rng, form)[0]).verdict in ("distinct", "overlapping")


def found_under_depth(rng, form):
    values, truth = simulate.sequenced(rng, form, k=3)
    found = default_run(values)
    return found.verdict in ("distinct", "overlapping") and adjusted_rand(found.labels, truth) > 0.9


def depth():
    rng, rows = np.random.default_rng(2028), []
    for form in simulate.COUNT_FORMS:
        false = sum(called_subtypes(rng, form) for _ in range(200))
        true = sum(bool(found_under_depth(rng, form)) for _ in range(25))
        rows.append((form, f"{false} of 200", f"{true} of 25"))
        print(rows[-1], file=sys.stderr)
    columns = ["Form of counts", "No subtypes, but called so", "3 planted subtypes found"]
    show(pd.DataFrame(rows, columns=columns), "Libraries of mixed depth, default settings")


def clouds():
    rng = np.random.default_rng(2027)
    outcomes = {
        (name, "`structure_p` < 0.05"): [significant(make(rng), rng) for _ in range(cohorts)]
        for name, make, cohorts in (
            ("Correlated genes, no subtypes", simulate.cloud, 500),
            ("The same, 12 to 50 patients", small, 300),
            ("The same, patients unevenly noisy", uneven, 100),
            ("The same, heavy-tailed noise", heavy_tailed, 100),
            ("The same, three alike outliers", with_outliers, 100),
        )
    }
    gradients = [default_run(simulate.gradient(rng)).verdict for _ in range(100)]
    for kind in ("distinct", "overlapping", "trend"):
        outcomes["A uniform gradient", f"verdict `{kind}`"] = [each == kind for each in gradients]
    outcomes["2 to 6 planted subtypes, unequal sizes", "right k, `structure_p` < 0.05"] = [
        right_and_significant(rng, 2 + index % 5) for index in range(100)
    ]
    rows = [(*key, f"{sum(found)} of {len(found)}") for key, found in outcomes.items()]
    show(pd.DataFrame(rows, columns=["Cohorts", "Outcome", "Count"]), "Default settings")


def found_under_trend(rng, k, **design):
    values, truth = simulate.under_trend(rng, k, **design)
    found = default_run(values)
    return found.k == k and adjusted_rand(found.labels, truth)[0] > 0.9


def any_design(rng):
    return {
        "n": int(rng.integers(80, 400)),
        "genes": int(rng.integers(500, 3000)),
        "trend": rng.uniform(0.5, 1.5),
        "effect": rng.uniform(0.8, 2),
        "shape": rng.choice(["normal", "uniform", "skewed"]),
    }


def trends():
    rng, rows = np.random.default_rng(2029), []
    for name, design, cohorts in (
        ("200 patients, 1,500 genes, trend 0.5, effect 1.5", lambda _: {}, 100),
        ("Every part of that varied", any_design, 100),
        ("Weak subtypes: trend 1, effect 0.5", lambda _: {"trend": 1, "effect": 0.5}, 50),
    ):
        right = sum(found_under_trend(rng, 2 + at % 5, **design(rng)) for at in range(cohorts))
        rows.append((name, f"{right} of {cohorts}"))
        print(rows[-1], file=sys.stderr)
    verdicts = [default_run(simulate.under_trend(rng, 1)[0]).verdict for _ in range(100)]
    false = sum(each in ("distinct", "overlapping") for each in verdicts)
    rows.append(("The programmes alone, called subtypes", f"{false} of 100"))
    show(pd.DataFrame(rows, columns=["Cohorts", "Count"]), "Right k, and ARI above 0.9")


if __name__ == "__main__":
    parts = {"clouds": clouds, "trends": trends, "depth": depth}
    for part in sys.argv[1:] or parts:
        parts[part]()
