"""Which notices each result comes with."""

from subtypist.classify.training import FEWEST_PATIENTS, too_small
from subtypist.cluster.evidence.dip import SIGNIFICANT
from subtypist.core.cohort import Cohort
from subtypist.core.notices import Notice, Severity, alarm, caution, note
from subtypist.core.subtypes import Subtypes
from subtypist.narrative import about_outcomes
from subtypist.narrative.wording import sentence
from subtypist.pipeline import (
    Analysis,
    Biology,
    Classification,
    Prognosis,
    Quality,
    Subtyping,
    Validation,
)

POOR_AGREEMENT = 0.3
EVENTS_A_TERM = 10
POOR_COVERAGE = 0.5


def of_cohort(cohort: Cohort) -> list[Notice]:
    """From reading the files, with the patients who were left out."""
    found = [caution("simulated cohort", cohort=cohort.name)] if cohort.simulated else []
    left_out = (
        note("left out", samples=each.samples, part=each.part, reason=each.reason)
        for each in cohort.exclusions
    )
    return [*found, *cohort.notices, *left_out]


def of_quality(quality: Quality) -> list[Notice]:
    """About outlying patients."""
    return [caution("outliers", samples=quality.outliers)] if quality.outliers else []


def of_subtypes(analysis: Analysis) -> list[Notice]:
    """About the cohort, the groups and the classifier."""
    subtyping = analysis.subtyping
    found = [*of_cohort(subtyping.cohort), *_of_clustering(subtyping)]
    if small := too_small(subtyping.labels, subtyping.subtypes):
        found.append(caution("too small to learn", fewest=FEWEST_PATIENTS, subtypes=small))
    for each in subtyping.artefacts:
        name = "" if each.group is None else subtyping.subtypes.names[each.group]
        found.append(alarm("artefact", cause=each.kind, column=each.column, subtype=name))
    if analysis.model and analysis.panel:
        known = {gene.casefold() for gene in subtyping.prepared.genes}
        if absent := [gene for gene in analysis.panel if gene.casefold() not in known]:
            found.append(caution("missing panel genes", genes=absent))
    return found


def of_verdict(subtyping: Subtyping) -> list[Notice]:
    """The verdict, if it casts doubt on everything that is said about the groups."""
    return [subtyping.finding] if subtyping.finding.severity > Severity.NOTE else []


def of_search(subtyping: Subtyping) -> list[Notice]:
    """What every survival statistic needs beside it, if survival helped to choose the groups."""
    if subtyping.is_prognostic:
        return [caution("held out of selection")]
    return [] if subtyping.adjusted_p is None else [caution("optimistic")]


def of_prognosis(prognosis: Prognosis, subtypes: Subtypes) -> list[Notice]:
    """About choices that were not used, and weaknesses of the Cox models."""
    found, model = list(prognosis.notices), prognosis.regression
    found += about_outcomes.notices(prognosis, subtypes, EVENTS_A_TERM)
    if model is None:
        return found
    if model.lost:
        gaps = [f"{each.name} {each.missing}" for each in model.covariates if each.missing]
        found.append(caution("lost to missing values", patients=model.lost, gaps=gaps))
    drifting = []
    for factor in model.factors:
        effect = factor.adjusted or factor.alone
        if effect.hazards_p < SIGNIFICANT:
            drifting.append(factor.name)
        for term in (each for each in effect.terms if each.note):
            level = model.level_name(factor, term.level, prognosis.groups(subtypes))
            name = f"{factor.name} {level}".strip()
            found.append(caution("not estimable", term=name, reason=term.note))
    if drifting:
        found.append(caution("hazards not proportional", factors=drifting))
    if model.events < EVENTS_A_TERM * (terms := model.degrees_of_freedom):
        found.append(caution("few events", events=model.events, terms=terms, needed=EVENTS_A_TERM))
    return found


def of_biology(biology: Biology) -> list[Notice]:
    """About choices that were not used, and genes that the cohort lacks."""
    found = [*biology.notices, *filter(None, [biology.refusal])]
    if (sets := biology.enrichment) and sets.coverage < POOR_COVERAGE:
        found.append(
            caution("poor set coverage", coverage=sets.coverage, collection=sets.collection)
        )
    return found + [
        caution("missing signature genes", score=each.association.variable.name, genes=each.absent)
        for each in biology.scores
        if each.absent
    ]


def of_analysis(analysis: Analysis) -> list[Notice]:
    """All but the validation cohorts'."""
    found = of_subtypes(analysis)
    if analysis.prognosis:
        found += of_prognosis(analysis.prognosis, analysis.subtyping.subtypes)
    if analysis.biology:
        found += of_biology(analysis.biology)
    return found


def of_classification(classification: Classification) -> list[Notice]:
    """About the new cohort, and its fit to the model."""
    calls = classification.calls
    # Probes that could be classified matched the model's own, and need no platform file.
    return [*(each for each in of_cohort(calls.cohort) if each.kind != "probe ids"), *calls.notices]


def of_validation(validation: Validation, subtypes: Subtypes) -> list[Notice]:
    """Those of its classification, then its own. `subtypes` are the discovery cohort's."""
    found = of_classification(validation.classification) if validation.classification else []
    found += validation.notices
    if validation.replication and len(weak := validation.replication.weak_matches):
        found.append(caution("weak match", subtypes=subtypes.names_of(weak)))
    return found


def of_every_cohort(analysis: Analysis) -> list[Notice]:
    """The study's own, then each validation cohort's, which say whose they are."""
    found = of_analysis(analysis)
    for number, validation in enumerate(analysis.validations, start=1):
        for each in of_validation(validation, analysis.subtyping.subtypes):
            text = sentence(each)
            found.append(Notice("in validation", each.severity, {"number": number, "text": text}))
    return found


def _of_clustering(subtyping: Subtyping) -> list[Notice]:
    found, search, partition = of_search(subtyping), subtyping.search, subtyping.partition
    if search and search.sigma in search.collapsed:
        found.append(alarm("collapsed kernel", sigma=search.sigma))
    for edit in subtyping.edits:
        if edit.finding and edit.finding.severity > Severity.NOTE:
            found.append(caution("in split", subtype=edit.before[0], text=sentence(edit.finding)))
    single_run = subtyping.settings.discover.single_run
    if partition and single_run and partition.agreement < POOR_AGREEMENT:
        found.append(alarm("single run", agreement=partition.agreement))
    return found
