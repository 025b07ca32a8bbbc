"""The table of methods. To add one: a file here, a row below, and a title in the settings."""

from collections.abc import Callable
from dataclasses import dataclass

from subtypist.cluster.contract import Clustering, Task
from subtypist.cluster.methods import (
    consensus_clustering,
    csiscn,
    elm_cc,
    ensemble,
    hierarchical,
    nmf,
    plain_kmeans,
    prognostic,
    spectral,
)


@dataclass(frozen=True)
class Method:
    """A method that cannot scale has `most_patients`, at which it takes about a minute on two
    cores. Its time goes with the number of patients to the power `growth`."""

    run: Callable[[Task], Clustering]
    runs: int
    most_patients: int | None = None
    growth: int = 1


METHODS = {
    "ensemble": Method(ensemble.run, runs=600),
    "csiscn": Method(csiscn.run, runs=64),
    "elm-cc": Method(elm_cc.run, runs=64),
    "consensus": Method(consensus_clustering.run, runs=250, most_patients=5000, growth=2),
    "nmf": Method(nmf.run, runs=20, most_patients=10_000),
    "kmeans": Method(plain_kmeans.run, runs=32),
    "hierarchical": Method(hierarchical.run, runs=32, most_patients=10_000, growth=2),
    "spectral": Method(spectral.run, runs=32, most_patients=3000, growth=3),
    "prognostic": Method(prognostic.run, runs=100),
}
