"""A cohort's subtypes, and the evidence for them: what every later stage starts from."""

from dataclasses import dataclass

import numpy as np

from subtypist.characterize.lookup import Lookup
from subtypist.characterize.survival import SurvivalResult
from subtypist.cluster.contract import Clustering, Partition, SigmaSearch, Trends
from subtypist.cluster.evidence.choice import Evidence
from subtypist.cluster.families import Tree
from subtypist.cluster.held_out import Comeback
from subtypist.core.arrays import Floats, Ints
from subtypist.core.cohort import Cohort
from subtypist.core.notices import Notice
from subtypist.core.subtypes import Subtypes
from subtypist.preprocess.artefacts import Artefact, find_artefacts
from subtypist.preprocess.prepare import Prepared
from subtypist.settings import Settings


@dataclass(frozen=True)
class Pair:
    """Two subtypes, and whether patients thin out between them."""

    first: int
    second: int
    dip_p: float


@dataclass(frozen=True)
class Edit:
    """A split or a merge by hand, by the names that the subtypes then had. A split also has the
    number of `genes` chosen for it, and its own test for structure and verdict."""

    before: tuple[str, ...]
    after: tuple[str, ...]
    genes: int = 0
    structure_p: float | None = None
    finding: Notice | None = None


@dataclass(frozen=True, eq=False)
class Subtyping:
    """A cohort's subtypes at one k, after any `edits`. `labels` and `confidence` have an entry for
    each patient, and `components` places each on the first three principal components.

    `clustering` and `evidence` cover every k, and are None where a clinical column gives the
    subtypes. `adjusted_p` is there where survival helped to choose the partition. `held_out` is as
    in a `Partition`. Subtypes saved in formats 1 and 2 have neither that nor a `tree`.

    A study gives a subtype that it has seen before the key that it had. `found_as` then holds the
    keys that these settings alone would give.
    """

    prepared: Prepared
    settings: Settings
    components: Floats
    subtypes: Subtypes
    labels: Ints
    confidence: Floats
    pairs: tuple[Pair, ...]
    finding: Notice
    survival: SurvivalResult | None
    clustering: Clustering | None = None
    evidence: Evidence | None = None
    adjusted_p: float | None = None
    held_out: Floats | None = None
    tree: Tree | None = None
    edits: tuple[Edit, ...] = ()
    found_as: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"<Subtyping: {self.k} groups in {len(self.labels):,} patients, {self.verdict}>"

    @property
    def cohort(self) -> Cohort:
        return self.prepared.cohort

    @property
    def k(self) -> int:
        return len(self.subtypes)

    @property
    def level(self) -> int:
        """The number of subtypes before any edits."""
        return self.k + sum(len(edit.before) - len(edit.after) for edit in self.edits)

    @property
    def own_keys(self) -> tuple[str, ...]:
        """The keys by which the settings alone know the subtypes."""
        return self.found_as or self.subtypes.keys

    @property
    def ks(self) -> tuple[int, ...]:
        """Every k that was computed."""
        return tuple(self.clustering.partitions) if self.clustering else ()

    @property
    def seed(self) -> int:
        return self.settings.discover.seed

    @property
    def verdict(self) -> str:
        """The kind of the `finding`. docs/methods.md lists them."""
        return self.finding.kind

    @property
    def artefacts(self) -> list[Artefact]:
        return find_artefacts(self.labels, self.prepared.technical_measures)

    @property
    def partition(self) -> Partition | None:
        return self.clustering.partitions[self.level] if self.clustering else None

    @property
    def is_prognostic(self) -> bool:
        """Whether survival chose the genes. The labels were then ordered by risk."""
        return self.clustering is not None and self.clustering.prediction_p is not None

    @property
    def comeback(self) -> Comeback | None:
        return None if self.held_out is None else Comeback.of(self.labels, self.held_out)

    @property
    def trends(self) -> Trends | None:
        """Those that were set aside."""
        return self.clustering.trends if self.clustering else None

    def values(self) -> Floats:
        """(patients, selected genes), as the patients were grouped on them."""
        values = self.prepared.for_clustering()
        return self.clustering.as_seen(values) if self.clustering else values

    @property
    def search(self) -> SigmaSearch | None:
        searches = self.clustering.searches if self.clustering else None
        return searches[self.level] if searches else None

    @property
    def logrank_p(self) -> float | None:
        """The p to report: corrected for the search, if there was one."""
        if self.survival is None or np.isnan(self.survival.logrank_p):
            return None
        return self.survival.logrank_p if self.adjusted_p is None else self.adjusted_p

    def lookup(self, *, strict: bool = False) -> Lookup:
        """Finds the subtypes, columns and genes that the user's choices name."""
        return Lookup(self.prepared, self.subtypes, self.settings.discover.labels, strict=strict)
