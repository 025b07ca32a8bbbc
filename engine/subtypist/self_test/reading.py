"""The readers must give back what was written: a corner of the example, in every format."""

from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path

import numpy as np

from subtypist import pipeline
from subtypist.readers import read_gene_sets
from subtypist.self_test import chip, formats
from subtypist.self_test.check import Check, expect, expect_equal
from subtypist.self_test.formats import text
from subtypist.self_test.trial import Trial
from subtypist.settings import Source

PATIENTS, GENES = 6, 40


def _corner(trial: Trial) -> formats.Rows:
    cohort = trial.cohorts[0]
    values = cohort.expression.values[:PATIENTS, :GENES].T
    rows = [
        [gene, *map(str, row)] for gene, row in zip(cohort.expression.genes, values, strict=False)
    ]
    return [["gene", *cohort.samples[:PATIENTS]], *rows]


def _read_back(trial: Trial, path: Path) -> str:
    cohort, found = trial.cohorts[0], pipeline.load(Source((path,)))
    expect_equal(found.samples, cohort.samples[:PATIENTS])
    expect_equal(found.expression.genes, cohort.expression.genes[:GENES])
    same = int(
        np.isclose(
            found.expression.values, cohort.expression.values[:PATIENTS, :GENES], rtol=1e-9
        ).sum()
    )
    return expect(same == PATIENTS * GENES, f"{same} values read back", str(PATIENTS * GENES))


def _file(ending: str, trial: Trial) -> str:
    content = formats.WRITERS[ending](_corner(trial))
    return _read_back(trial, trial.write(f"values.{ending}", content))


def _folder(trial: Trial) -> str:
    header, *rows = _corner(trial)
    for column, sample in enumerate(header[1:], start=1):
        trial.write(f"samples/{sample}.txt", text([row[0], row[column]] for row in rows))
    return _read_back(trial, trial.folder / "samples")


def _clinical(trial: Trial) -> str:
    rows = _corner(trial)
    # In reverse, because patients must be matched by ID.
    people = [[sample, 10 + n, n % 2] for n, sample in enumerate(rows[0][1:])][::-1]
    clinical = trial.write("clinical.tsv", text([["sample", "os_months", "event"], *people]))
    survival = pipeline.load(Source((trial.write("values.tsv", text(rows)),), (clinical,))).survival
    found = survival and (survival.time.tolist(), survival.events)
    expect_equal(found, (list(range(10, 10 + PATIENTS)), PATIENTS // 2))
    return f"{PATIENTS} patients matched by ID"


def _gene_names(trial: Trial) -> str:
    ids = ["ENSG00000141510", "ENSG00000146648"], ["7157", "1956"], ["1_at", "2_at"]
    probes = trial.write("probes.csv", "probe,symbol\n1_at,TP53\n2_at,EGFR\n")
    for pair, annotation in zip(ids, [(), (), (probes,)], strict=True):
        rows = [["gene", "A", "B"], *([each, "1.5", "2.5"] for each in pair)]
        source = Source((trial.write("ids.tsv", text(rows)),), (), annotation)
        expect_equal(pipeline.load(source).expression.genes, ("TP53", "EGFR"))
    return "Ensembl, Entrez and probe IDs became symbols"


def _gene_lists(trial: Trial) -> str:
    genes = trial.cohorts[0].expression.genes[:GENES]
    expect_equal(pipeline.read_gene_list(trial.write("genes.txt", "\n".join(genes))), genes)
    expect_equal(read_gene_sets(trial.write("sets.gmt", text([["A", "na", *genes]]))), {"A": genes})
    return f"{GENES} genes read back from a list and from GMT"


def _old_workbook(trial: Trial) -> str:
    """No library in the package writes XLS, so this one comes ready-made."""
    path = trial.write("values.xls", (files("subtypist_resources") / "self_test.xls").read_bytes())
    expected = [[1.5, -4, 7], [2.25, 1250.5, 8], [3, 6.5, 0.125]]
    expect_equal(pipeline.load(Source((path,))).expression.values.tolist(), expected)
    return "9 values read back"


def _classes(trial: Trial) -> str:
    values = trial.write("values.gct", formats.WRITERS["gct"](_corner(trial)))
    classes = trial.write("classes.cls", f"{PATIENTS} 2 1\n# A B\n{'0 1 ' * (PATIENTS // 2)}\n")
    found = pipeline.load(Source((values,), (classes,))).clinical["class"]
    return expect_equal("".join(found), "AB" * (PATIENTS // 2))


def _arrays(cdf: Callable[[], str | bytes], trial: Trial) -> str:
    rng = np.random.default_rng(0)
    planted = rng.exponential(1.5, len(chip.SETS)) + 5
    signal = np.repeat(2**planted, chip.SETS.shape[1])
    trial.write("arrays/Example.CDF", cdf())
    for array, cel in enumerate([chip.text_cel, chip.binary_cel, chip.calvin_cel]):
        trial.write(f"arrays/{array}.CEL", cel(signal + rng.normal(100, 5, len(signal))))
    values = pipeline.load(Source((trial.folder / "arrays",))).expression.values
    expect_equal(len(values), 3)
    match = min(np.corrcoef(row, planted)[0, 1] for row in values)
    return expect(match > 0.9, f"RMA correlates {match:.2f} with the planted levels", "over 0.9")


CHECKS: dict[str, Check] = {
    **{f"Read .{ending}": partial(_file, ending) for ending in formats.WRITERS},
    "Read .xls": _old_workbook,
    "Read a folder of samples": _folder,
    "Read a clinical table": _clinical,
    "Read .cls": _classes,
    "Read gene IDs": _gene_names,
    "Read gene sets": _gene_lists,
    "Read CEL files with a text CDF": partial(_arrays, chip.text_cdf),
    "Read CEL files with a binary CDF": partial(_arrays, chip.binary_cdf),
}
