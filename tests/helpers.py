"""Small cohorts and quick settings for tests of the whole pipeline."""

from dataclasses import replace
from hashlib import sha256

import numpy as np
import pandas as pd

from benchmarks import simulate
from subtypist import cli
from subtypist.settings import DiscoverSettings, Settings


def quick(method="kmeans", **changes):
    return Settings(
        discover=DiscoverSettings(**{"method": method, "runs": 10, "max_k": 4} | changes)
    )


def planted_cohort(seed=0, n=90, genes=300, k=3):
    """Clear subtypes that differ in survival. The column `label` holds the truth."""
    rng = np.random.default_rng(seed)
    values, labels = simulate.planted(rng, k, n, genes, effect=4)
    survival = simulate.survival(rng, n, log_hazard=labels - 0.5)
    return simulate.as_cohort(values.round(3), survival, label=[f"type {each}" for each in labels])


def part_of(cohort, patients):
    chosen = np.zeros(len(cohort.samples), dtype=bool)
    chosen[patients] = True
    return replace(cohort.keep(chosen, "not wanted"), exclusions=())


def write_files(cohort, folder, stem="cohort"):
    """The paths of an expression table, and of a clinical table with its rows in another order."""
    expression, clinical = folder / f"{stem}.tsv", folder / f"{stem}_clinical.tsv"
    table = pd.DataFrame(cohort.expression.values.T, cohort.expression.features, cohort.samples)
    table.to_csv(expression, sep="\t", index_label="gene")
    columns = cohort.clinical
    if cohort.survival:
        columns = columns.assign(time=cohort.survival.time, event=cohort.survival.event.astype(int))
    columns[::-1].to_csv(clinical, sep="\t", index_label="sample")
    return expression, clinical


def read_tsv(path):
    return pd.read_csv(path, sep="\t", keep_default_na=False)


def with_expression(cohort, **changes):
    """The cohort with these fields of its expression layer changed."""
    return replace(cohort, layers=(replace(cohort.expression, **changes),))


def with_genes(cohort, columns):
    """The cohort as if only these columns had been measured."""
    layer = cohort.expression
    features, genes = layer.features[columns], layer.genes[columns]
    return with_expression(cohort, features=features, genes=genes, values=layer.values[:, columns])


def values_of(notices, kind):
    """The values of each notice of this kind."""
    return [notice.values for notice in notices if notice.kind == kind]


def run(*arguments):
    """The command line's exit status."""
    return cli.main([str(each) for each in arguments])


def contents(folder):
    """A checksum of each file, by its path within the folder."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {
        path.relative_to(folder).as_posix(): sha256(path.read_bytes()).digest() for path in files
    }


def nested_cohort(seed=0, families=2, members=2, n=120, genes=300):
    """Clear subtypes within clearer families. The columns `label` and `kin` hold the truth."""
    rng = np.random.default_rng(seed)
    weights = np.linspace(1, 2, families * members)
    labels = rng.choice(len(weights), n, p=weights / weights.sum())
    kin = labels // members
    values = 2 * rng.normal(size=(families, genes))[kin] + rng.normal(8, 1, (n, genes))
    values += 0.7 * rng.normal(size=(len(weights), genes))[labels]
    survival = simulate.survival(rng, n, log_hazard=labels / 2 - 0.5)
    return simulate.as_cohort(values.round(3), survival, label=labels, kin=kin)
