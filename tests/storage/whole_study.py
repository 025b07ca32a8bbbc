"""A small study with every kind of record. To save it as the samples of a new format:

python -m tests.storage.whole_study
"""

import gzip
import json
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks import simulate
from subtypist import api, pipeline
from subtypist.core.cohort import Causes, InputFile, Layer, RmaReference
from subtypist.export import tables
from subtypist.settings import Source
from subtypist.storage.formats import MODEL_FILE, STUDY_FILE
from subtypist.study import Input
from tests.helpers import part_of, planted_cohort, quick
from tests.storage.saved_files import SAVED, as_lists


def whole_study():
    whole = _cohort()
    genes = whole.expression.genes
    cohort = whole.keep(np.arange(len(whole.samples)) < 45, "kept for validation")
    study = api.discover(
        cohort,
        part_of(whole, slice(45, None)),
        method="csiscn",
        runs=10,
        max_k=3,
        batch="plate",
        quantile=True,
        genes=genes,
        compare=True,
        panel=10,
        covariates=["age@60", "plate=B"],
        gene_sets={"first": genes[:15], "last": genes[-15:]},
        set_shuffles=100,
        signatures={"score": genes[:3]},
        gene_shown=genes[0],
        names=["hot", "cold", "mild"],
        k=3,
        split="S1=2",
        merge=["S2", "S3"],
        reference="cold",
    ).study
    within = pipeline.begin(part_of(cohort, slice(0, 30)), quick("elm-cc", max_k=2, hidden_nodes=3))
    study = study.with_run(Input(cohort=within.subtyping.cohort), within)
    values, _ = simulate.under_trend(np.random.default_rng(0), 2, 40, 120, trend=2, effect=4)
    flattened = pipeline.begin(simulate.as_cohort(values.round(2)), quick("ensemble", max_k=2))
    study = study.with_run(Input(cohort=flattened.subtyping.cohort), study.recognising(flattened))
    preview = ("Clinical file", cohort.clinical.head(2))
    failed = Input(Source((Path("data/other.tsv"),)), None, "Which scale?", "scale", (preview,))
    return replace(study, validation_inputs=(*study.validation_inputs, failed))


def _cohort():
    cohort, rng = planted_cohort(n=80, genes=30), np.random.default_rng(0)
    n, survival = len(cohort.samples), cohort.survival
    codes = np.where(survival.event, np.arange(n) % 2, -1)
    survival = replace(survival, causes=Causes(("cancer", "other"), codes))
    rma = RmaReference("Tiny", np.arange(4.0), np.zeros(4))
    second = Layer("methylation", ("cg1", "cg2"), ("TP53", ""), rng.random((n, 2)))
    age, plate = rng.integers(40, 80, n).astype(str), rng.choice(["A", "B"], n)
    return replace(
        cohort,
        layers=(replace(cohort.expression, rma=rma), second),
        clinical=cohort.clinical.assign(age=age.tolist(), plate=plate.tolist()),
        survival=survival,
        endpoints=(survival,),
        inputs=(InputFile("expression.tsv", "0" * 64),),
    )


def save_samples():
    study, name = whole_study(), f"format_{STUDY_FILE.version}"
    STUDY_FILE.save(study, SAVED / f"{name}.subtypestudy")
    model = SAVED / f"format_{MODEL_FILE.version}.subtypemodel"
    if not model.exists():
        MODEL_FILE.save(study.analysis.model, model)
    runs = {run.name: {"tables": as_lists(tables.everything(run.analysis))} for run in study.runs}
    text = json.dumps({"current": study.run.name, "runs": runs})
    (SAVED / f"{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    save_samples()
