"""The recipe in docs/architecture.md, followed to the letter in a copy of the sources."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.helpers import planted_cohort, read_tsv, write_files

ROOT = Path(__file__).parents[2]
METHOD = """
import numpy as np

from subtypist.cluster.consensus import judged
from subtypist.cluster.contract import Clustering
from subtypist.cluster.resample import on_everyone, resample
from subtypist.core.components import principal_components


def run(task):
    first = principal_components(task.values, 1)[:, 0]

    def split(draws, rng):
        ranks = first[draws].argsort(axis=1).argsort(axis=1)
        return np.array([ranks * k // draws.shape[1] for k in task.ks])

    return Clustering(judged(task, resample(task, split), on_everyone(task, split)))
"""


def insert(path, after, text):
    source = path.read_text("utf-8")
    assert source.count(after) == 1
    path.write_text(source.replace(after, after + text), "utf-8")


def test_a_file_a_row_and_a_title_make_a_method_with_its_comparison_and_report(tmp_path):
    package = shutil.copytree(ROOT / "engine" / "subtypist", tmp_path / "engine" / "subtypist")
    methods = package / "cluster" / "methods"
    (methods / "slices.py").write_text(METHOD)
    insert(methods / "__init__.py", "from subtypist.cluster.methods import (", "slices,")
    insert(methods / "__init__.py", "METHODS = {", '"slices": Method(slices.run, runs=8),')
    insert(package / "settings" / "analysis.py", "METHOD_TITLES = {", '"slices": "Equal slices",')

    expression, clinical = write_files(planted_cohort(n=60, genes=60), tmp_path)
    out = tmp_path / "out"
    code = "import sys; from subtypist import cli; sys.exit(cli.main(sys.argv[1:]))"
    options = [
        "--clinical",
        clinical,
        "--method",
        "slices",
        "--compare",
        "--k",
        "3",
        "--max-k",
        "3",
    ]
    path = os.pathsep.join(map(str, [package.parent, ROOT / "resources"]))
    subprocess.run(
        [sys.executable, "-c", code, "discover", expression, *options, "--out", out],
        env=os.environ | {"PYTHONPATH": path},
        check=True,
    )

    summary = json.loads((out / "summary.json").read_text("utf-8"))
    assert (summary["method"], list(summary["sizes"].values())) == ("slices", [20, 20, 20])
    assert read_tsv(out / "methods.tsv").query("method == 'Equal slices'")["k"].tolist() == [2, 3]
    assert "grouped by Equal slices (8 runs)" in (out / "report.html").read_text("utf-8")
    assert (out / "report.pdf").read_bytes().startswith(b"%PDF")
