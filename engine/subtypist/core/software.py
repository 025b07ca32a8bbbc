"""Which versions computed a result, so that a report can cite them years later."""

import platform
from dataclasses import dataclass, field
from importlib import import_module

from subtypist import __version__

LIBRARIES = {"NumPy": "numpy", "SciPy": "scipy", "pandas": "pandas"}
# Deferred by the stages, as they take a second to import.
SLOW_IMPORTS = ("scipy.special", "scipy.cluster.hierarchy", "lifelines")


@dataclass(frozen=True)
class Software:
    """`libraries` gives versions by title, Python's among them."""

    version: str
    libraries: dict[str, str] = field(default_factory=dict, hash=False)

    @classmethod
    def running(cls, *, with_survival: bool) -> "Software":
        used = LIBRARIES | ({"lifelines": "lifelines"} if with_survival else {})
        versions = {title: import_module(name).__version__ for title, name in used.items()}
        return cls(__version__, {"Python": platform.python_version(), **versions})


def preload() -> None:
    """Spend an idle second on the slow imports, so that the first run need not."""
    for name in SLOW_IMPORTS:
        import_module(name)
