"""The main results as JSON-ready dictionaries, for scripts."""

import math
from dataclasses import asdict
from typing import Any

import numpy as np

from subtypist import __version__
from subtypist.characterize.survival import SurvivalResult
from subtypist.pipeline import Analysis, Classification, Model, Validation
from subtypist.pipeline.explanation import all_warnings
from subtypist.pipeline.findings import headline


def of_analysis(analysis: Analysis) -> dict[str, Any]:
    subtyping = analysis.subtyping
    discovery, search, partition = subtyping.discovery, subtyping.search, subtyping.partition
    settings, evidence = discovery.settings, discovery.evidence
    return {
        "headline": headline(subtyping),
        "verdict": subtyping.verdict,
        "method": "labels" if settings.discover.labels else settings.discover.method,
        "as_published": settings.as_published,
        "seed": settings.discover.seed,
        "samples": len(subtyping.labels),
        "events": subtyping.cohort.survival and subtyping.cohort.survival.events,
        "genes": len(discovery.prepared.selected),
        "scale": discovery.prepared.transform.scale,
        "k": subtyping.k,
        "recommended_k": evidence and evidence.recommended_k,
        "sizes": dict(
            zip(subtyping.subtypes.names, np.bincount(subtyping.labels).tolist(), strict=False)
        ),
        "structure_p": evidence and evidence.structure_p,
        "run_agreement": partition and _number(partition.agreement),
        "sigma": search and search.sigma,
        "logrank_p": subtyping.logrank_p,
        "logrank_p_unadjusted": _logrank_p(subtyping.survival),
        "classifier": analysis.model and of_model(analysis.model),
        "validations": [_of_validation(each) for each in analysis.validations],
        "warnings": all_warnings(analysis),
        "settings": asdict(settings),
        "inputs": [asdict(each) for each in subtyping.cohort.inputs],
        "version": __version__,
    }


def of_model(model: Model) -> dict[str, Any]:
    return {
        "identity": model.identity,
        "subtypes": model.subtypes.names,
        "genes": len(model.genes),
        "cross_validated_accuracy": model.cross_validation.accuracy,
        "balanced_accuracy": model.cross_validation.balanced_accuracy,
        "least_coverage": model.cross_validation.least_coverage,
        "platforms": [platform.name for platform in model.platforms],
        "provenance": asdict(model.provenance),
    }


def of_classification(classification: Classification) -> dict[str, Any]:
    calls = classification.calls
    return {
        "headline": classification.headline,
        "method": "elm-classifier",
        "seed": calls.model.provenance.seed,
        "samples": len(calls.labels),
        "events": calls.cohort.survival and calls.cohort.survival.events,
        "k": len(calls.model.subtypes),
        "unclassified": int((calls.labels < 0).sum()),
        "scaling": calls.scaling,
        "calibrated_on_this_cohort": calls.new_platform is not None,
        "coverage": calls.coverage,
        "missing_genes": calls.missing_genes,
        "logrank_p": _logrank_p(classification.survival),
        "structure_p": None,
        "known_labels": [asdict(each) for each in classification.known_labels],
        "classifier": of_model(calls.model),
        "warnings": classification.warnings,
        "version": __version__,
    }


def _of_validation(validation: Validation) -> dict[str, Any]:
    found = of_classification(validation.classification) if validation.classification else {}
    fresh = validation.replication
    return found | {
        "cohort": validation.cohort.name,
        "replication_logrank_p": fresh and _logrank_p(fresh.survival),
        "warnings": validation.warnings,
    }


def _logrank_p(result: SurvivalResult | None) -> float | None:
    return _number(result.logrank_p) if result else None


def _number(value: float) -> float | None:
    return None if math.isnan(value) else value
