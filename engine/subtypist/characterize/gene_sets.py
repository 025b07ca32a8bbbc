"""Gene sets in each subtype against the rest, on genes ranked by moderated t.

Running scores and leading edges are GSEA's (Subramanian et al. 2005). The test is of a set's mean t
against the other genes', and must pass twice: against shuffled patients, since genes of one pathway
rise and fall together in any group; and against random genes, since real subtypes differ in most.
"""

import gzip
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from subtypist.characterize.markers import Markers, moderated_t, residual_variances
from subtypist.characterize.multiple import FDR_LIMIT, false_discovery_rates
from subtypist.core.arrays import Floats, Ints
from subtypist.core.parallel import batch_sizes, fan_out
from subtypist.core.progress import Progress
from subtypist.errors import InputError
from subtypist.settings.explain import GENE_SET_TITLES, GeneSets

MSIGDB = "MSigDB 7.5.1"
FEWEST_GENES = 10
LEAST_COVERAGE = 0.05
SHUFFLES_AT_ONCE = 50


@dataclass(frozen=True, eq=False, repr=False)
class Enrichment:
    """`z`, `p` and `fdr` are (subtypes, sets); z is a set's lead over random genes, in standard
    errors. Set i holds the genes `members[edges[i]:edges[i + 1]]`. `coverage` is the share of the
    collection's genes that were measured."""

    collection: str
    names: tuple[str, ...]
    members: Ints
    edges: Ints
    untested: int
    coverage: float
    z: Floats
    p: Floats
    fdr: Floats

    def genes_of(self, index: int) -> Ints:
        """The columns of a set's measured genes."""
        return self.members[self.edges[index] : self.edges[index + 1]]

    def ranked(self, subtype: int) -> Ints:
        """Raised sets that pass the FDR first, lowered ones that do last, each by z."""
        z = self.z[subtype]
        return np.lexsort((-z, -np.sign(z) * (self.fdr[subtype] < FDR_LIMIT)))

    def raised(self, subtype: int) -> list[str]:
        """The names of the sets that are significantly raised in a subtype, by rank."""
        found = (self.fdr[subtype] < FDR_LIMIT) & (self.z[subtype] > 0)
        return [self.names[index] for index in self.ranked(subtype) if found[index]]


@dataclass(frozen=True, eq=False)
class RunningScore:
    """GSEA's walk down a ranking, just `before` and just `after` each of a set's `genes`. These are
    in ranked order, at `places`."""

    genes: Ints
    places: Ints
    before: Floats
    after: Floats

    @classmethod
    def of(cls, genes: Ints, t: Floats, places: Ints) -> "RunningScore":
        """`genes` are the set's columns. `t` and `places` are (genes,): every gene's statistic and
        place in the ranking."""
        genes = genes[np.argsort(places[genes])]
        weights = np.abs(t[genes]) + 1e-12
        weights /= weights.sum()
        missed = (places[genes] - np.arange(len(genes))) / (len(t) - len(genes))
        after = weights.cumsum() - missed
        return cls(genes, places[genes], after - weights, after)

    @property
    def score(self) -> float:
        return float(max(self.after.max(), self.before.min(), key=abs))

    @property
    def leading_edge(self) -> Ints:
        """The genes between the nearer end of the ranking and the peak, the strongest first."""
        if self.score > 0:
            return self.genes[: self.after.argmax() + 1]
        return self.genes[self.before.argmin() :][::-1]


@cache
def shipped(name: str) -> GeneSets:
    """A collection that comes with the program: "hallmark" or "reactome"."""
    packed = (files("subtypist_resources") / "gene_sets" / f"{name}.gmt.gz").read_bytes()
    rows = [line.split("\t") for line in gzip.decompress(packed).decode().splitlines()]
    return GeneSets(f"{GENE_SET_TITLES[name]} ({MSIGDB})", {row[0]: (*row[2:],) for row in rows})


def enrich(
    values: Floats,
    genes: Sequence[str],
    labels: Ints,
    markers: Markers,
    collection: GeneSets,
    shuffles: int,
    rng: np.random.Generator,
    progress: Progress,
) -> Enrichment:
    """Test each set in each subtype. `values` is (patients, genes), `labels` is (patients,), and
    `markers` were found from them. Raises `InputError` if the sets miss the measured genes."""
    from scipy.sparse import csr_array
    from scipy.special import ndtr

    sets, coverage = _measured(collection, genes)
    if (np.ptp(markers.t, axis=1) < 1e-6).any():
        raise InputError(
            collection.name,
            "Gene sets were not tested: all genes are tied in a subtype's ranking.",
            "Check that the table holds expression values that differ between patients.",
        )
    sizes = np.array([len(each) for each in sets.values()])
    members, edges = np.concatenate([*sets.values()]), np.r_[0, sizes.cumsum()]
    averaging = csr_array((np.repeat(1 / sizes, sizes), members, edges), (len(sets), len(genes)))
    centred = (values - values.mean(axis=0)).astype(np.float32, copy=False)
    squares, n = np.einsum("ij,ij->j", centred, centred), len(labels)

    def leads(t: Floats) -> Floats:
        found: Floats = (averaging @ t.T).T - t.mean(axis=1, keepdims=True)
        return found

    def by_chance(task: tuple[int, int], rng: np.random.Generator) -> Floats:
        subtype, count = task
        inside = (labels == subtype).astype(np.float32)
        sums = rng.permuted(np.tile(inside, (count, 1)), axis=1) @ centred
        unit = float(n / (inside.sum() * (n - inside.sum())))
        prior = float(markers.prior_variance[subtype]), float(markers.shrinkage[subtype])
        return leads(moderated_t(sums, residual_variances(sums, squares, unit, n), unit, *prior))

    k, batches = len(markers.t), batch_sizes(shuffles, SHUFFLES_AT_ONCE)
    tasks = [(subtype, count) for subtype in range(k) for count in batches]
    null = np.vstack(fan_out(by_chance, tasks, rng, progress)).reshape(k, shuffles, -1)
    observed = leads(markers.t)
    z = (
        observed
        / markers.t.std(axis=1, ddof=1, keepdims=True)
        / np.sqrt(1 / sizes - 1 / len(genes))
    )
    shuffled_p = [_shuffled_p(*each) for each in zip(observed, null, strict=True)]
    p = np.maximum(shuffled_p, 2 * ndtr(-np.abs(z)))
    fdr = np.array([false_discovery_rates(each) for each in p])
    untested = len(collection.sets) - len(sets)
    return Enrichment(collection.name, (*sets,), members, edges, untested, coverage, z, p, fdr)


def _shuffled_p(observed: Floats, null: Floats) -> Floats:
    """Two-sided. As for GSEA's FDR, each set's shuffles are scaled to one spread and then pooled,
    which reaches the small p-values that many sets call for."""
    every = np.abs(np.vstack([observed, null]))
    every /= np.sqrt(np.square(every).mean(axis=0)).clip(1e-12)
    pooled = np.sort(every, axis=None)
    p: Floats = 1 - np.searchsorted(pooled, every[0] * (1 - 1e-4)) / len(pooled)
    return p


def _measured(collection: GeneSets, genes: Sequence[str]) -> tuple[dict[str, Ints], float]:
    """The columns of each set that has a testable number of genes, and the coverage."""
    column = {gene.upper(): index for index, gene in enumerate(genes)}
    listed = {name: {gene.upper() for gene in each} for name, each in collection.sets.items()}
    wanted = set[str]().union(*listed.values())
    found = len(wanted & column.keys())
    sets = {
        name: np.array(sorted(column[gene] for gene in each if gene in column))
        for name, each in listed.items()
    }
    sets = {
        name: each for name, each in sets.items() if FEWEST_GENES <= len(each) <= len(genes) / 2
    }
    if not sets or found < LEAST_COVERAGE * len(wanted):
        raise InputError(
            collection.name,
            f"Gene sets were not tested: the cohort measures {found:,} of their {len(wanted):,} "
            f"genes, and {len(sets):,} sets have between {FEWEST_GENES} and half of its genes.",
            "Check that both use human gene symbols; probes need an annotation file.",
        )
    return sets, found / len(wanted)
