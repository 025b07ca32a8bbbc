"""Random streams and threads, arranged so that results never depend on the number of threads."""

import os
import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

from subtypist.core.progress import Progress

Item = TypeVar("Item")
Result = TypeVar("Result")

# Beyond this, small NumPy calls only queue for the interpreter lock.
THREADS = min(os.cpu_count() or 1, 4)


def stream(seed: int, stage: str) -> np.random.Generator:
    """A stage's own generator, unaffected by which other stages ran."""
    return np.random.default_rng([seed, zlib.crc32(stage.encode())])


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()


def fan_out(
    work: Callable[[Item, np.random.Generator], Result],
    items: Sequence[Item],
    rng: np.random.Generator,
    progress: Progress,
) -> list[Result]:
    """Apply `work` to each item, with a generator of its own, and keep the order."""

    def checked(item: Item, own: np.random.Generator) -> Result:
        progress.check()
        return work(item, own)

    results: list[Result] = []
    # BLAS threads under our own would oversubscribe the cores.
    with _libraries().limit(limits=1, user_api="blas"), ThreadPoolExecutor(THREADS) as pool:
        for result in pool.map(checked, items, rng.spawn(len(items))):
            results.append(result)
            progress.report(len(results) / len(items))
    return results


def batch_sizes(total: int, size: int) -> list[int]:
    return [min(size, total - start) for start in range(0, total, size)]
