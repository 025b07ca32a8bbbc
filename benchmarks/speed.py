"""Seconds for each stage, and for a whole study by either route: python -m benchmarks.speed"""

import subprocess
import sys
import tempfile

import pandas as pd

from benchmarks.common import files, real_cohort, show, timed
from subtypist import pipeline
from subtypist.cluster.run import cluster
from subtypist.core.progress import QUIET
from subtypist.pipeline.discover import at_k
from subtypist.preprocess.prepare import prepare
from subtypist.settings import METHOD_TITLES, DiscoverSettings, PrepareSettings, Settings

COHORTS = ("lung_Beer2002", "breast_GSE96058")


def command_line(name, *options):
    expression, clinical = files(name)
    with tempfile.TemporaryDirectory() as out:
        program = [sys.executable, "-m", "subtypist_gui", "discover", expression]
        arguments = ["--clinical", clinical, "--out", out, *options]
        return timed(subprocess.run, program + arguments, check=True, capture_output=True)[1]


def stages(name):
    cohort, loading = timed(real_cohort, name)
    prepared, preparing = timed(prepare, cohort, PrepareSettings())
    seconds = {"Load": loading, "Prepare": preparing}
    for method, title in METHOD_TITLES.items():
        seconds[f"{title}, k = 2 to 10"] = timed(
            cluster, prepared, DiscoverSettings(method), QUIET
        )[1]
    subtyping = pipeline.find_subtypes(cohort, Settings.preset("csiscn"))
    seconds["Survival, with 1,999 shuffles of the σ search"] = timed(at_k, subtyping, 0)[1]
    model, seconds["Train and cross-validate the classifier"] = timed(
        pipeline.train_model, subtyping
    )
    seconds["Classify the cohort"] = timed(pipeline.classify_cohort, model, cohort)[1]
    seconds["Command line, files to tables"] = command_line(name, "--no-report")
    seconds["Command line, with figures and report"] = command_line(name)
    return f"{len(cohort.samples)} x {len(cohort.expression.genes):,}", seconds


def main():
    table = pd.DataFrame(dict(map(stages, COHORTS))).map("{:.2f}".format)
    show(table.rename_axis("Seconds").reset_index(), ", ".join(COHORTS))


if __name__ == "__main__":
    main()
