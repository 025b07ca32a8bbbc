"""A simulated trial, in which the drug helps subtype B alone."""

from dataclasses import replace

import numpy as np

from benchmarks import simulate
from subtypist.core.cohort import Causes


def trial_cohort(n=240):
    rng = np.random.default_rng(1)
    second, treated = rng.random((2, n)) < 0.5
    helped = second & treated
    survival = simulate.survival(rng, n, 0.5 + 0.6 * second - 1.2 * helped)
    causes = Causes(("cancer", "other"), np.where(survival.event, rng.random(n) < 0.3, -1))
    return simulate.as_cohort(
        (rng.normal(8, 1, (n, 30)) + 2 * np.outer(second, np.arange(30) % 2)).round(3),
        replace(survival, causes=causes),
        label=np.where(second, "B", "A"),
        arm=np.where(treated, "drug", "placebo"),
        response=np.where(rng.random(n) < 0.3 + 0.45 * helped, "pCR", "RD"),
        relapse=rng.choice(["yes", "no"], n),
        age=rng.integers(40, 80, n),
    )
