"""The settings of preprocessing and of discovery."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from subtypist.errors import InputError
from subtypist.settings.option import SettingsGroup, setting

METHOD_TITLES = {
    "ensemble": "Ensemble",
    "csiscn": "CSISCN",
    "elm-cc": "ELM-CC",
    "consensus": "Consensus clustering",
    "nmf": "NMF consensus",
    "kmeans": "k-means",
    "hierarchical": "Hierarchical",
    "spectral": "Spectral (exact)",
    "prognostic": "Prognostic (risk groups)",
}
PROGNOSTIC = "prognostic"
# The others look for subtypes, and so can be compared with each other.
SUBTYPING_METHODS = tuple(method for method in METHOD_TITLES if method != PROGNOSTIC)
# Exact spectral clustering has these only where it tunes σ.
_OF_THE_SIGMA_SEARCH = ("merge_runs", "sigmas", "relative_sigma", "permutations")


@dataclass(frozen=True, repr=False)
class PrepareSettings(SettingsGroup):
    gene_filter: str = setting(
        "top",
        "Genes to cluster on",
        "top: the most variable genes. mad: genes whose median absolute deviation is above a "
        "threshold. all: every gene.",
        choices=("top", "mad", "all"),
        advanced=False,
    )
    top_genes: int = setting(
        5000,
        "Number of top genes",
        "How many genes of highest variance the 'top' filter keeps.",
        limits=(2, 100_000),
        advanced=False,
    )
    mad_threshold: float = setting(
        0.5,
        "MAD threshold",
        "The 'mad' filter keeps genes above this spread, on the log scale (scaled by 1.4826, as "
        "in R).",
        limits=(0, 100),
    )
    max_missing: float = setting(
        0.5,
        "Largest missing share",
        "A gene missing in a larger share of patients is dropped. Other gaps get the gene's "
        "median, at the patient's own level.",
        limits=(0, 0.9),
    )
    quantile: bool = setting(
        False,
        "Quantile normalisation",
        "Give every patient the same distribution of values. For data not yet normalised.",
    )
    batch: str = setting(
        "",
        "Correct batches in column",
        "Remove technical differences between the batches that this clinical column names, by "
        "ComBat. Do not use it where batches hold different kinds of patient.",
        column=True,
        advanced=False,
    )
    centre_patients: bool = setting(
        True,
        "Remove patient offsets",
        "Subtract the amount by which a patient's typical gene is above the cohort's, and even "
        "out the detection limit, so that brightness, loading or depth cannot form a subtype.",
    )
    zscore: bool = setting(
        False,
        "Z-score genes",
        "Give every gene the same spread within the cohort, so that quiet genes count as much as "
        "variable ones.",
    )


class WantedEdit(NamedTuple):
    """A "split" of one subtype into so many `parts` (0 for automatic), or a "merge" of two."""

    setting: str
    keys: tuple[str, ...]
    parts: int = 0


@dataclass(frozen=True, repr=False)
class DiscoverSettings(SettingsGroup):
    method: str = setting(
        "ensemble",
        "Method",
        "How patients are grouped. The ensemble merges many spectral and ELM clusterings and "
        "never sees survival. Prognostic lets survival choose the genes, for groups of rising "
        "risk.",
        choices=tuple(METHOD_TITLES),
        advanced=False,
    )
    k: int = setting(
        0,
        "Number of subtypes",
        "How many subtypes to report. 0 takes the recommended number.",
        limits=(0, 20),
        advanced=False,
    )
    labels: str = setting(
        "",
        "Subtypes from column",
        "Take the subtypes from this clinical column instead of clustering. Patients without a "
        "label are left out.",
        column=True,
        advanced=False,
    )
    split: tuple[str, ...] = setting(
        (),
        "Subtypes split by hand",
        "Split each of these subtypes further, on genes chosen within it. S1=3 asks for three "
        "parts. The parts of S1 are S1a, S1b and so on.",
        entry=str,
    )
    merge: tuple[str, ...] = setting(
        (),
        "Subtypes merged by hand",
        "Merge these subtypes, two at a time. S2 and S3 become S2+S3.",
        entry=str,
    )
    seed: int = setting(
        1, "Seed", "The same seed and settings give the same result.", limits=(0, 2**31 - 1)
    )
    max_k: int = setting(
        10, "Largest number tried", "Every number of subtypes from 2 to this.", limits=(2, 20)
    )
    runs: int = setting(
        0,
        "Runs",
        "How many times the clustering is repeated (at each σ, where σ is tuned). 0 takes the "
        "method's usual number.",
        limits=(0, 10_000),
    )
    sample_fraction: float = setting(
        0.8,
        "Share of patients in a run",
        "Each run draws this share at random.",
        limits=(0.5, 1),
        methods=SUBTYPING_METHODS,
    )
    distance: str = setting(
        "cosine",
        "Distance",
        "cosine, pearson and spearman compare the shapes of two profiles; the others compare "
        "values. maximum, manhattan and canberra need a hierarchical or PAM method.",
        choices=("cosine", "pearson", "spearman", "euclidean", "maximum", "manhattan", "canberra"),
        methods=tuple(method for method in METHOD_TITLES if method != "nmf"),
    )
    kmeans_starts: int = setting(
        0,
        "k-means starts",
        "How often k-means is started in each run, keeping the tightest result. Neither paper "
        "restarts it. 0 takes the method's usual number.",
        limits=(0, 100),
        methods=("csiscn", "elm-cc", "spectral"),
    )
    tune_sigma: bool = setting(
        False,
        "Tune σ by survival",
        "Let exact spectral clustering try several kernel widths and keep the one that best "
        "separates survival, as CSISCN does. The p-value is corrected for the search.",
        methods=("spectral",),
    )
    merge_runs: bool = setting(
        True,
        "Merge runs",
        "Report the consensus of all runs. The papers report a single run, which changes with the "
        "seed.",
        methods=("csiscn", "elm-cc", "spectral"),
    )
    sigmas: tuple[float, ...] = setting(
        (0.25, 0.3, 0.35, 0.45),
        "σ values",
        "The kernel widths tried. A small σ links only close patients.",
        limits=(0.001, 1_000_000),
        methods=("csiscn", "spectral"),
    )
    relative_sigma: bool = setting(
        True,
        "σ relative to median distance",
        "Read each σ as a multiple of the median distance between patients, so that it suits any "
        "number of genes.",
        methods=("csiscn", "spectral"),
    )
    max_landmarks: int = setting(
        150,
        "Most landmarks",
        "Half of the patients serve as landmarks for the Nyström approximation, up to this many.",
        limits=(25, 5000),
        methods=("csiscn", "ensemble", PROGNOSTIC),
    )
    permutations: int = setting(
        1999,
        "Survival shuffles",
        "How often survival is shuffled to correct the p-value for picking the best of several "
        "clusterings.",
        limits=(99, 1_000_000),
        methods=("csiscn", "spectral", PROGNOSTIC),
    )
    hidden_nodes: int = setting(
        500,
        "Hidden nodes",
        "How many random ELM features describe each patient.",
        limits=(2, 10_000),
        methods=("elm-cc",),
    )
    inner: str = setting(
        "hierarchical",
        "Clustering in each run",
        "What consensus clustering applies to each draw of patients.",
        choices=("hierarchical", "pam", "kmeans"),
        methods=("consensus",),
    )
    linkage: str = setting(
        "ward",
        "Linkage",
        "How hierarchical clustering measures the distance between two groups.",
        choices=("ward", "average", "complete", "single", "weighted"),
        methods=("consensus", "hierarchical"),
    )
    final_linkage: str = setting(
        "average",
        "Final linkage",
        "The linkage of the tree that turns the consensus into subtypes.",
        choices=("ward", "average", "complete", "single", "weighted"),
        methods=("consensus",),
    )
    gene_fraction: float = setting(
        1.0,
        "Share of genes in a run",
        "Each run draws this share of the genes at random.",
        limits=(0.1, 1),
        methods=("consensus",),
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.merge) % 2:
            problem = f"Subtypes are merged two at a time, so {self.merge[-1]} has no partner."
            fix = "To merge three, merge S1 S2, and then S1+S2 S3."
            raise InputError("", problem, fix, setting="merge")

    @property
    def edits(self) -> list[WantedEdit]:
        splits = (re.fullmatch(r"(.*?)(?:=(\d{1,9}))?", each, re.DOTALL) for each in self.split)
        merges = zip(self.merge[::2], self.merge[1::2], strict=True)
        return [
            *(WantedEdit("split", (each[1],), int(each[2] or 0)) for each in splits if each),
            *(WantedEdit("merge", pair) for pair in merges),
        ]

    def applies(self, name: str) -> bool:
        if self.method == "spectral" and name in _OF_THE_SIGMA_SEARCH:
            return self.tune_sigma
        methods = self.options()[name].methods
        return not methods or self.method in methods

    @property
    def single_run(self) -> bool:
        return not self.merge_runs and self.applies("merge_runs")
