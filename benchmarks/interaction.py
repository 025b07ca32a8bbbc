"""How often the interaction test and Gray's test give p < 0.05 where there is nothing to find.

python -m benchmarks.interaction [cohorts]
"""

import sys

import numpy as np

from benchmarks import simulate
from subtypist.characterize.benefit import response_benefit, survival_benefit
from subtypist.characterize.competing import gray_test
from subtypist.characterize.sides import Sides
from subtypist.characterize.variables import Variable

ARMS = Sides("treatment", ("yes",), ("no",))
SIZES = ((60, 3), (120, 4), (300, 4), (600, 4))


def without_interaction(rng, n, k):
    """Subtype, age and treatment all matter, and the young are treated more often; but treatment
    does the same in every subtype. Gives the benefit on survival, and on response."""
    shares = np.linspace(2, 1, k)
    labels, age = rng.choice(k, n, p=shares / shares.sum()), rng.normal(size=n)
    treated = (rng.logistic(size=n) > 0.7 * age).astype(float)
    risk = labels / k + 0.4 * age - 0.5 * treated - 0.5
    responded = (rng.logistic(size=n) > risk + 0.8).astype(float)
    shared = labels, ARMS, treated, [Variable("age", age)]
    return (
        survival_benefit(simulate.survival(rng, n, risk), *shared),
        response_benefit("response", responded, *shared),
    )


def gray_without_difference(rng, n, k):
    survival = simulate.survival(rng, n)
    cause = survival.event & (rng.random(n) < 0.6)
    return gray_test(survival.time, survival.event, cause, rng.integers(k, size=n))


def main(cohorts=1000):
    print("patients\tsubtypes\ttest\tp < 0.05\tand not called too small to trust")
    for n, k in SIZES:
        rng = np.random.default_rng(n)
        found = [without_interaction(rng, n, k) for _ in range(cohorts)]
        for test, results in zip(("survival", "response"), zip(*found, strict=True), strict=True):
            small = np.array([each.interaction_p < 0.05 for each in results])
            trusted = np.array([not each.sparse for each in results])
            print(f"{n}\t{k}\t{test}\t{small.mean():.1%}\t{(small & trusted).mean():.1%}")
        gray = np.array([gray_without_difference(rng, n, k) for _ in range(cohorts)])
        print(f"{n}\t{k}\tGray\t{(gray < 0.05).mean():.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
