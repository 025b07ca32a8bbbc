"""Compare: every method at every k, on the same genes."""

from time import perf_counter

from subtypist.characterize.comparison import Comparison, judge
from subtypist.cluster.methods import METHODS
from subtypist.cluster.run import cluster
from subtypist.core.parallel import stream
from subtypist.core.progress import QUIET, Progress
from subtypist.pipeline.subtyping import Subtyping
from subtypist.settings import METHOD_TITLES, SUBTYPING_METHODS, DiscoverSettings


def compare_methods(subtyping: Subtyping, progress: Progress = QUIET) -> Comparison:
    """The study's own method keeps its settings; the others run on their defaults."""
    own, prepared, n = subtyping.settings.discover, subtyping.prepared, len(subtyping.labels)
    methods = [name for name in SUBTYPING_METHODS if n <= (METHODS[name].most_patients or n)]
    runs = {}
    for method, part in progress.part(0, 0.9).each(methods):
        settings = DiscoverSettings(method=method, k=own.k, seed=own.seed, max_k=own.max_k)
        stage, start = part.part(0, 1, f"Comparing: {METHOD_TITLES[method]}"), perf_counter()
        clustering = cluster(prepared, own if method == own.method else settings, stage)
        runs[method] = clustering, perf_counter() - start
    shuffling = progress.part(0.9, 1, "Adjusting for the number of comparisons")
    return judge(prepared, runs, stream(own.seed, "comparison"), shuffling)
