"""The analyses must find what was planted in the example, and match R on a classic trial."""

from functools import partial

import numpy as np

from subtypist import pipeline
from subtypist.characterize.survival import by_subtype
from subtypist.cluster.agreement import adjusted_rand
from subtypist.core.arrays import Ints
from subtypist.core.cohort import Cohort, Survival
from subtypist.narrative.wording import sentences
from subtypist.self_test.check import Check, expect, expect_equal
from subtypist.self_test.trial import Trial
from subtypist.settings import PROGNOSTIC, SUBTYPING_METHODS, Settings
from subtypist.study.example import PATHWAYS, SHARES

LEAST_AGREEMENT = 0.9
# Weeks of remission in Freireich's leukaemia trial (R's MASS::gehan). Censored times are negative.
TREATED = (6, 6, 6, -6, 7, -9, 10, -10, -11, 13, 16, -17, -19, -20, 22, 23, -25, -32, -32, -34, -35)
CONTROLS = (1, 1, 2, 2, 3, 4, 4, 5, 5, 8, 8, 8, 8, 11, 11, 12, 12, 15, 17, 22, 23)
AS_IN_R = "medians 23 and 8, log-rank p 4.17e-05, hazard ratio 4.817"


def _planted(cohort: Cohort) -> Ints:
    return np.unique(cohort.clinical["label"].to_numpy(), return_inverse=True)[1]


def expect_planted(cohort: Cohort, labels: Ints) -> str:
    """Require (patients,) labels to agree with the example's planted subtypes."""
    index = float(adjusted_rand(_planted(cohort), labels)[0])
    found = f"agreement {index:.2f} with the planted subtypes"
    return expect(index >= LEAST_AGREEMENT, found, f"at least {LEAST_AGREEMENT}")


def _method(method: str, trial: Trial) -> str:
    k = len(SHARES)
    settings = Settings().changed({"method": method, "k": k, "max_k": k})
    subtyping = pipeline.begin(trial.cohorts[0], settings, trial.progress).subtyping
    return expect_planted(subtyping.cohort, subtyping.labels)


def _risk_groups(trial: Trial) -> str:
    settings = Settings().changed({"method": PROGNOSTIC, "max_k": 3, "runs": 20})
    subtyping = pipeline.begin(trial.cohorts[0], settings, trial.progress).subtyping
    return expect_equal(subtyping.verdict, "prognostic")


def _number_of_subtypes(trial: Trial) -> str:
    return expect_equal(trial.analysis.subtyping.k, len(SHARES))


def _validation(trial: Trial) -> str:
    (validation,) = trial.analysis.validations
    assert validation.classification, sentences(validation.notices)
    return expect_planted(validation.cohort, validation.classification.calls.nearest)


def _survival(_: Trial) -> str:
    weeks = np.array([*TREATED, *CONTROLS], dtype=float)
    arms = np.repeat([0, 1], [len(TREATED), len(CONTROLS)])
    result = by_subtype(Survival(np.abs(weeks), weeks > 0), arms, reference=0)
    assert result
    medians = " and ".join(f"{curve.median:g}" for curve in result.curves)
    ratio = result.hazard_ratios[1].estimate[0]
    found = f"medians {medians}, log-rank p {result.logrank_p:.2e}, hazard ratio {ratio:.3f}"
    return expect_equal(found, AS_IN_R)


def _gene_sets(trial: Trial) -> str:
    biology = trial.analysis.biology
    assert biology and biology.enrichment
    names = biology.enrichment.names
    tops = [names[biology.enrichment.ranked(subtype)[0]] for subtype in range(len(PATHWAYS))]
    each_found = all(any(top.endswith(planted) for top in tops) for planted in PATHWAYS)
    return expect(each_found, ", ".join(tops), "a planted pathway first in each subtype")


CHECKS: dict[str, Check] = {
    **{f"Method {method}": partial(_method, method) for method in SUBTYPING_METHODS},
    "Risk groups": _risk_groups,
    "Number of subtypes": _number_of_subtypes,
    "Classifier on another platform": _validation,
    "Survival statistics": _survival,
    "Gene sets": _gene_sets,
}
