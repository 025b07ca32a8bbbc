"""Curves, Cox models, contrasts, competing risks, restricted means and treatment."""

from subtypist.characterize.benefit import Arm, Benefit, Within
from subtypist.characterize.competing import Cause, Incidence
from subtypist.characterize.contrasts import Contrast
from subtypist.characterize.fit import HazardRatio
from subtypist.characterize.regression import Effect, Factor, Regression, Term
from subtypist.characterize.response import Rate, Response
from subtypist.characterize.restricted import Mean, RestrictedMeans
from subtypist.characterize.sides import Sides
from subtypist.characterize.survival import Curve, SurvivalResult
from subtypist.pipeline import Prognosis
from subtypist.pipeline.treatment import Therapy
from subtypist.storage.codecs import (
    ARRAY,
    FLAG,
    NUMBER,
    TEXT,
    TEXTS,
    WHOLE,
    Fixed,
    Keyed,
    Many,
    Maybe,
    Record,
)
from subtypist.storage.schema.notices import NOTICES
from subtypist.storage.schema.settings import SURVIVAL_SETTINGS

HAZARD_RATIO = Record(HazardRatio, estimate=Fixed(NUMBER, NUMBER, NUMBER), p=NUMBER)
CURVE = Record(
    Curve,
    subtype=WHOLE,
    times=ARRAY,
    survival=ARRAY,
    low=ARRAY,
    high=ARRAY,
    followed=ARRAY,
    censored=ARRAY,
    median=NUMBER,
)
SURVIVAL_RESULT = Record(
    SurvivalResult,
    endpoint=TEXT,
    curves=Many(CURVE),
    logrank_p=NUMBER,
    reference=WHOLE,
    hazard_ratios=Keyed(int, HAZARD_RATIO),
)
TERM = Record(Term, level=Maybe(TEXT), patients=WHOLE, events=WHOLE, ratio=HAZARD_RATIO, note=TEXT)
EFFECT = Record(Effect, terms=Many(TERM), hazards_p=NUMBER)
FACTOR = Record(
    Factor, name=TEXT, reference=Maybe(TEXT), missing=WHOLE, alone=EFFECT, adjusted=Maybe(EFFECT)
)
REGRESSION = Record(
    Regression,
    subtype=FACTOR,
    covariates=Many(FACTOR),
    patients=WHOLE,
    events=WHOLE,
    lost=WHOLE,
    degrees_of_freedom=WHOLE,
    added_p=NUMBER,
    concordance_without=NUMBER,
    concordance=NUMBER,
    hazards_p=NUMBER,
)
CONTRAST = Record(
    Contrast, subtype=WHOLE, other=Maybe(WHOLE), ratio=HAZARD_RATIO, logrank_p=NUMBER, holm_p=NUMBER
)
INCIDENCE = Record(
    Incidence,
    subtype=WHOLE,
    patients=WHOLE,
    events=WHOLE,
    times=ARRAY,
    share=ARRAY,
    low=ARRAY,
    high=ARRAY,
    complete=FLAG,
)
CAUSE = Record(Cause, name=TEXT, curves=Many(INCIDENCE), gray_p=NUMBER, regression=REGRESSION)
MEAN = Record(
    Mean,
    subtype=WHOLE,
    months=NUMBER,
    error=NUMBER,
    difference=Fixed(NUMBER, NUMBER, NUMBER),
    p=NUMBER,
)
RESTRICTED = Record(RestrictedMeans, horizon=WHOLE, reference=WHOLE, means=Many(MEAN), p=NUMBER)
SIDES = Record(Sides, column=TEXT, yes=TEXTS, no=TEXTS, guessed=FLAG)
ARM = Record(Arm, patients=WHOLE, events=WHOLE)
WITHIN = Record(
    Within,
    subtype=Maybe(WHOLE),
    treated=ARM,
    control=ARM,
    ratio=HAZARD_RATIO,
    note=TEXT,
    curves=Many(CURVE),
)
BENEFIT = Record(
    Benefit,
    arms=SIDES,
    outcome=TEXT,
    is_response=FLAG,
    covariates=TEXTS,
    lost=WHOLE,
    overall=WITHIN,
    within=Many(WITHIN),
    tested=Many(WHOLE),
    interaction_p=NUMBER,
    hazards_p=NUMBER,
)
RATE = Record(Rate, subtype=WHOLE, patients=WHOLE, responders=WHOLE, ratio=HAZARD_RATIO)
RESPONSE = Record(
    Response, sides=SIDES, covariates=TEXTS, lost=WHOLE, rates=Many(RATE), reference=WHOLE, p=NUMBER
)
THERAPY = Record(
    Therapy, benefit=Maybe(BENEFIT), response=Maybe(RESPONSE), response_benefit=Maybe(BENEFIT)
)
PROGNOSIS = Record(
    Prognosis,
    settings=SURVIVAL_SETTINGS,
    notices=NOTICES,
    survival=Maybe(SURVIVAL_RESULT),
    regression=Maybe(REGRESSION),
    pairwise=Many(CONTRAST),
    against_rest=Many(CONTRAST),
    singled_out=Maybe(WHOLE),
    as_discovered=FLAG,
    causes=Many(CAUSE),
    restricted=Maybe(RESTRICTED),
    therapy=THERAPY,
)
