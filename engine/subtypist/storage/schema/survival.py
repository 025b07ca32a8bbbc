"""Curves, Cox models and contrasts."""

from subtypist.characterize.contrasts import Contrast
from subtypist.characterize.cox import HazardRatio
from subtypist.characterize.regression import Effect, Factor, Regression, Term
from subtypist.characterize.survival import Curve, SurvivalResult
from subtypist.pipeline import Prognosis
from subtypist.storage.codecs import (
    ARRAY,
    FLAG,
    NUMBER,
    TEXT,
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
)
