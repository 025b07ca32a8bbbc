"""Small data sets made by arithmetic alone, so that the numbers from R stay valid everywhere."""

import numpy as np

from subtypist.core.cohort import Survival


def noise(count, key):
    """Evenly spread on (0, 1)."""
    index = np.arange(1, count + 1, dtype=np.int64) + 1000 * key
    return ((index**2 % 10007 * index + 7919 * index) % 10007 + 0.5) / 10007


def patients():
    """120 patients with many tied times: survival, subtype, age (some missing) and stage."""
    subtype, stage = (3 * noise(120, 1)).astype(int), (4 * noise(120, 2)).astype(int)
    age = np.round(40 + 45 * noise(120, 3))
    death = -60 * np.log(noise(120, 4)) / np.exp(0.5 * subtype + 0.02 * (age - 60) + 0.2 * stage)
    follow_up = 10 + 70 * noise(120, 5)
    age[::17] = np.nan
    return Survival(np.ceil(np.minimum(death, follow_up)), death <= follow_up), subtype, age, stage


def expression(*, even=False):
    """14 patients and 200 genes, of which the first 20 are raised in subtype 0."""
    labels = np.array([0] * 4 + [1] * 5 + [2] * 5)
    values = 8 + (noise(2800, 6).reshape(14, 200) - 0.5) * (1 if even else 0.5 + 3 * noise(200, 7))
    values[:4, :20] += 1
    return values, labels
