"""The main results as JSON-ready dictionaries, for scripts."""

import math
from dataclasses import asdict
from typing import Any

import numpy as np

from subtypist import __version__
from subtypist.characterize.fit import HazardRatio
from subtypist.characterize.pooling import Pooled
from subtypist.characterize.risk_order import UNDECIDED
from subtypist.characterize.survival import SurvivalResult
from subtypist.narrative import warnings
from subtypist.narrative.calls import calls_headline, describe_scaling
from subtypist.narrative.panel import panel_headline
from subtypist.narrative.subtypes import headline
from subtypist.narrative.validation import overall, validation_headline
from subtypist.narrative.wording import sentence, sentences
from subtypist.pipeline import Analysis, Classification, Model, Panel, Prognosis, Validation
from subtypist.pipeline.subtyping import Edit
from subtypist.settings import SurvivalSettings


def of_analysis(analysis: Analysis) -> dict[str, Any]:
    """The summary.json of `discover` and `export`."""
    subtyping = analysis.subtyping
    search, partition = subtyping.search, subtyping.partition
    settings, evidence = subtyping.settings, subtyping.evidence
    names, tree, comeback = subtyping.subtypes.names, subtyping.tree, subtyping.comeback
    pooled = analysis.pooled
    # Of the endpoint that the survival tables show, as --outcome may have chosen another.
    shown = (analysis.prognosis and analysis.prognosis.survival) or subtyping.survival
    return {
        "headline": headline(subtyping),
        "verdict": subtyping.verdict,
        "method": "labels" if settings.discover.labels else settings.discover.method,
        "as_published": settings.as_published,
        "preset": settings.published_as,
        "seed": settings.discover.seed,
        "samples": len(subtyping.labels),
        "events": shown and sum(curve.events for curve in shown.curves),
        "endpoint": shown and shown.endpoint,
        "genes": len(subtyping.prepared.selected),
        "scale": subtyping.prepared.transform.scale,
        "k": subtyping.k,
        "recommended_k": evidence and evidence.recommended_k,
        "sizes": dict(zip(names, np.bincount(subtyping.labels).tolist(), strict=False)),
        "families": tree and dict(zip(names, tree.families, strict=True)),
        "comes_back": comeback and dict(zip(names, comeback.each.tolist(), strict=True)),
        "trends_set_aside": subtyping.trends and subtyping.trends.share,
        "edits": [_of_edit(each) for each in subtyping.edits],
        "structure_p": evidence and evidence.structure_p,
        "run_agreement": partition and _number(partition.agreement),
        "sigma": search and search.sigma,
        "logrank_p": subtyping.logrank_p,
        "c_index": subtyping.finding.values.get("c_index"),
        "logrank_p_unadjusted": _logrank_p(subtyping.survival),
        **_of_prognosis(analysis.prognosis),
        "classifier": analysis.model and of_model(analysis.model),
        "panel": analysis.lab_panel and _of_panel(analysis.lab_panel),
        "validations": [_of_validation(each, analysis) for each in analysis.validations],
        "validation_headline": overall(analysis) or None,
        "pooled": pooled and _of_pooled(pooled),
        "warnings": sentences(warnings.of_analysis(analysis)),
        "settings": asdict(settings),
        "inputs": [asdict(each) for each in subtyping.cohort.inputs],
        "version": analysis.software[0].version,
    }


def of_model(model: Model) -> dict[str, Any]:
    """A classifier's identity, accuracy and origin."""
    return {
        "identity": model.identity,
        "subtypes": model.subtypes.names,
        "genes": len(model.genes),
        "cross_validated_accuracy": model.cross_validation.accuracy,
        "balanced_accuracy": model.cross_validation.balanced_accuracy,
        "least_coverage": model.cross_validation.least_coverage,
        "platforms": [platform.name for platform in model.platforms],
        "provenance": asdict(model.provenance) | {"finding": sentence(model.provenance.finding)},
    }


def of_classification(classification: Classification) -> dict[str, Any]:
    """The summary.json of `classify`."""
    calls = classification.calls
    return {
        "headline": calls_headline(calls),
        "method": "elm-classifier",
        "seed": calls.model.provenance.seed,
        "samples": len(calls.labels),
        "events": calls.cohort.survival and calls.cohort.survival.events,
        "k": len(calls.model.subtypes),
        "unclassified": int((calls.labels < 0).sum()),
        "scaling": describe_scaling(calls),
        "calibrated_on_this_cohort": calls.new_platform is not None,
        "coverage": calls.coverage,
        "missing_genes": calls.missing_genes,
        "logrank_p": _logrank_p(classification.survival),
        "structure_p": None,
        "known_labels": [asdict(each) for each in classification.known_labels],
        "classifier": of_model(calls.model),
        "warnings": sentences(warnings.of_classification(classification)),
        "version": __version__,
    }


def _of_prognosis(prognosis: Prognosis | None) -> dict[str, Any]:
    """Every key is always there, and is null where it does not apply."""
    prognosis = prognosis or Prognosis(SurvivalSettings())
    therapy, means = prognosis.therapy, prognosis.restricted
    first = next(iter(therapy.benefits), None)
    response, on_response = therapy.response, therapy.response_benefit
    return {
        "treatment": first
        and {"column": first.arms.column, "treated": first.arms.yes, "control": first.arms.no},
        "treatment_p": first and _number(first.interaction_p),
        "response_p": response and _number(response.p),
        "response_treatment_p": on_response and _number(on_response.interaction_p),
        "gray_p": {each.name: _number(each.gray_p) for each in prognosis.causes} or None,
        "restricted_months": means and means.horizon,
        "restricted_mean_p": means and _number(means.p),
    }


def _of_edit(edit: Edit) -> dict[str, Any]:
    verdict = edit.finding and edit.finding.kind
    return {
        "from": edit.before,
        "to": edit.after,
        "structure_p": edit.structure_p,
        "verdict": verdict,
    }


def _of_validation(validation: Validation, analysis: Analysis) -> dict[str, Any]:
    called, biology, check = validation.classification, validation.biology, validation.prognosis
    found, survival = (of_classification(called), called.survival) if called else ({}, None)
    fresh, subtypes = validation.replication, analysis.subtyping.subtypes
    return found | {
        "version": analysis.software[0].version,
        "cohort": validation.cohort.name,
        "verdicts": biology and validation_headline(validation),
        "biology": biology and biology.verdict,
        "prognosis": check.verdict if check else biology and UNDECIDED,
        "filter": called.calls.cohort.filter if called else "",
        "endpoint": survival and survival.endpoint,
        "events": survival and sum(curve.events for curve in survival.curves),
        "order_ratio": _of_ratio(check.order.ratio) if check and check.order else None,
        "replication_logrank_p": fresh and _logrank_p(fresh.survival),
        "warnings": sentences(warnings.of_validation(validation, subtypes)),
    }


def _of_panel(panel: Panel) -> dict[str, Any]:
    accuracies = {"accuracy": panel.accuracy, "full_model_accuracy": panel.full_accuracy}
    return {"headline": panel_headline(panel), "genes": panel.size} | accuracies


def _of_pooled(pooled: Pooled) -> dict[str, Any]:
    spread = {"i_squared": pooled.inconsistency, "heterogeneity_p": pooled.heterogeneity_p}
    return {"cohorts": pooled.cohorts} | _of_ratio(pooled.ratio) | spread


def _of_ratio(ratio: HazardRatio) -> dict[str, Any]:
    values = map(_number, (*ratio.estimate, ratio.p))
    return dict(zip(("hazard_ratio", "low", "high", "p"), values, strict=True))


def _logrank_p(result: SurvivalResult | None) -> float | None:
    return _number(result.logrank_p) if result else None


def _number(value: float) -> float | None:
    return None if math.isnan(value) else value
