"""Cohorts whose truth is known. Each function returns values (patients, genes) on the log scale."""

import numpy as np
import pandas as pd

from subtypist.core.cohort import EXPRESSION, Cohort, Layer, Survival


def cloud(rng, n=None, genes=None):
    """No subtypes: correlated genes, driven by a few Gaussian programmes of uneven strength."""
    n = n or int(rng.integers(40, 300))
    genes = genes or int(rng.integers(300, 1500))
    programmes = int(rng.integers(1, 12))
    strengths = rng.uniform(0.3, 1.2) / np.arange(1, programmes + 1) ** rng.uniform(0, 1)
    loadings = rng.normal(size=(programmes, genes)) * (rng.random((programmes, genes)) < 0.3)
    noise = rng.normal(size=(n, genes)) * rng.lognormal(-0.4, 0.3, genes)
    return (
        rng.normal(8, 1.5, genes) + rng.normal(size=(n, programmes)) * strengths @ loadings + noise
    )


def gradient(rng, n=None, genes=None):
    """No subtypes: a cloud stretched along one uniform axis, as tumour purity does."""
    values = cloud(rng, n, genes)
    direction = rng.normal(size=values.shape[1]) * (rng.random(values.shape[1]) < 0.3)
    return values + np.outer(rng.uniform(-1, 1, len(values)), direction) * rng.uniform(2, 5)


def planted(rng, k, n=None, genes=None, effect=3.0):
    """A cloud with k subtypes of unequal size, each with its own markers; and their labels."""
    values = cloud(rng, n or int(rng.integers(120, 300)), genes)
    weights = rng.uniform(1, 5, k)
    edges = np.cumsum(weights) / weights.sum() * len(values)
    labels = rng.permutation(np.searchsorted(edges, np.arange(len(values)), side="right"))
    markers = rng.random((k, values.shape[1])) < 0.1
    return values + (effect * markers * rng.choice([-1, 1], markers.shape))[labels], labels


def under_trend(rng, k, n=200, genes=1500, trend=0.5, effect=1.5, shape="normal"):
    """k subtypes whose sizes go as 2, 3, ..., under 20 programmes that load on every gene; and
    their labels. The strongest programme may be "normal", "uniform" or "skewed"."""
    edges = np.cumsum(np.arange(2, k + 2))
    labels = rng.permutation(np.searchsorted(edges / edges[-1] * n, np.arange(n), side="right"))
    programmes = rng.normal(size=(n, 20))
    programmes[:, 0] = {
        "normal": programmes[:, 0],
        "uniform": rng.uniform(-np.sqrt(3), np.sqrt(3), n),
        "skewed": rng.gamma(4, 0.5, n) - 2,
    }[shape]
    values = programmes * trend / np.arange(1, 21) @ rng.normal(size=(20, genes))
    shifts = rng.normal(0, effect, (k, genes)) * (rng.random((k, genes)) < 0.15)
    return 8 + values + shifts[labels] + rng.normal(size=(n, genes)), labels


def survival(rng, n, log_hazard=0.0):
    death = rng.exponential(60, n) / np.exp(log_hazard)
    follow_up = rng.uniform(12, 120, n)
    return Survival(np.ceil(np.minimum(death, follow_up)), death <= follow_up)


def as_cohort(values, survival=None, **columns):
    samples = tuple(f"P{number}" for number in range(len(values)))
    genes = tuple(f"G{number}" for number in range(values.shape[1]))
    clinical = pd.DataFrame(columns, index=samples).astype(str)
    return Cohort(
        "simulated", samples, (Layer(EXPRESSION, genes, genes, values),), clinical, survival
    )


COUNT_FORMS = (
    "whole",
    "fractional",
    "shallow",
    "logged",
    "logged, normalised",
    "per million",
    "panel",
    "logged panel",
)


def sequenced(rng, form, k=0, effect=2.0):
    """Reads from libraries of mixed depth, written in one of `COUNT_FORMS`, and the patients'
    subtypes. With k = 0 there are none."""
    n = int(rng.integers(30, 150))
    genes = int(rng.integers(30, 100) if "panel" in form else rng.integers(400, 4000))
    biology = (cloud(rng, n, genes) - 8) * rng.uniform(0.3, 1)
    labels = rng.permutation(np.arange(n) % max(k, 1))
    if k:
        markers = rng.random((k, genes)) < (0.2 if "panel" in form else 0.1)
        biology += (effect * markers * rng.choice([-1, 1], markers.shape))[labels]
    typical = rng.uniform(1, 6) if form == "shallow" else 2 ** rng.uniform(3, 8)
    levels = typical * 2 ** rng.normal(0, rng.uniform(2, 3.5), genes)
    counts = rng.poisson(levels * 2**biology * _depths(rng, n)[:, None]).astype(float)
    return _written(rng, counts, form), labels


def _depths(rng, n):
    """Two or three runs up to 20 times apart, or a continuous spread."""
    runs = int(rng.integers(1, 4))
    if runs == 1:
        return rng.lognormal(0, rng.uniform(0.3, 0.9), n)
    apart = np.geomspace(1, rng.uniform(2, 20), runs)
    return rng.choice(apart / apart.mean(), n) * rng.lognormal(0, 0.1, n)


def _written(rng, counts, form):
    libraries = counts.sum(axis=1, keepdims=True)
    if form == "fractional":
        # Quantifiers share out the reads that fit several genes.
        shared = rng.random(counts.shape) < rng.choice([0.2, 1])
        return np.where(shared, counts * rng.uniform(0.7, 1.3, counts.shape), counts).round(2)
    if form in ("logged", "logged panel"):
        return rng.choice([np.log2, np.log2, np.log])(counts + 1).round(3)
    if form == "logged, normalised":
        if rng.random() < 0.5:
            return np.log2((counts + 0.5) / (libraries + 1) * 1e6).round(3)
        return np.log2(counts / libraries * 1e6 + 1).round(3)
    if form == "per million":
        rates = counts / rng.lognormal(0, rng.choice([0, 0.7]), counts.shape[1])
        return (rates / rates.sum(axis=1, keepdims=True) * 1e6).round(2)
    return counts
