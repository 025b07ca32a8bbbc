"""Whatever the data, a run ends in a result that can be shown, or in an InputError."""

import json

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import simulate
from subtypist import pipeline
from subtypist.core.cohort import Survival
from subtypist.errors import InputError
from subtypist.export import summary, tables
from subtypist.figures import catalogue
from subtypist.settings import METHOD_TITLES
from tests.helpers import quick

VALUES = {
    "noise": lambda rng, n, genes: rng.normal(8, 1, (n, genes)),
    "copies of three patients": lambda rng, n, genes: rng.normal(8, 1, (3, genes))[
        np.arange(n) % 3
    ],
    "zeros and ones": lambda rng, n, genes: (rng.random((n, genes)) < 0.2).astype(float),
    "sparse counts": lambda rng, n, genes: 40.0 * rng.poisson(0.3, (n, genes)),
    "one wild patient": lambda rng, n, genes: (
        rng.normal(8, 0.01, (n, genes)) + 9 * np.eye(n, genes)
    ),
    "gaps": lambda rng, n, genes: np.where(
        rng.random((n, genes)) < 0.4, np.nan, rng.random((n, genes))
    ),
}
SURVIVALS = {
    "usual": simulate.survival,
    "no events": lambda rng, n: Survival(np.arange(n) + 1.0, np.zeros(n, dtype=bool)),
    "all at once": lambda rng, n: Survival(np.zeros(n), np.ones(n, dtype=bool)),
    "one patient": lambda rng, n: Survival(
        np.where(np.arange(n), np.nan, 5), np.ones(n, dtype=bool)
    ),
}


@settings(max_examples=50)
@given(
    st.sampled_from(list(VALUES)),
    st.sampled_from(list(SURVIVALS)),
    st.sampled_from(list(METHOD_TITLES)),
    st.sampled_from([10, 13, 31]),
    st.sampled_from([2, 5, 120]),
    st.sampled_from([0, 3]),
    st.integers(0, 99),
)
def test_no_cohort_crashes_the_pipeline(values, survival, method, n, genes, k, seed):
    rng = np.random.default_rng(seed)
    cohort = simulate.as_cohort(VALUES[values](rng, n, genes), SURVIVALS[survival](rng, n))
    try:
        analysis = pipeline.analyse(cohort, quick(method, k=k, runs=4, permutations=99), [cohort])
    except InputError:
        return
    assert len(tables.everything(analysis)["Subtypes"]) == len(analysis.subtyping.cohort.samples)
    assert np.bincount(analysis.subtyping.labels, minlength=analysis.subtyping.k).all()
    assert json.dumps(summary.of_analysis(analysis), allow_nan=False)
    assert all(make().rows for make in catalogue.everything(analysis).values())
