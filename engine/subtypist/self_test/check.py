"""A check returns what it found, or raises."""

import platform
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from subtypist import __version__
from subtypist.core.progress import Cancelled
from subtypist.self_test.trial import Trial

Check = Callable[[Trial], str]


class Mismatch(Exception):
    """A result is not the expected one."""


@dataclass(frozen=True)
class Outcome:
    name: str
    passed: bool
    detail: str

    def __str__(self) -> str:
        return f"{'ok' if self.passed else 'FAILED':6}  {self.name}: {self.detail}"


def expect(holds: object, found: str, expected: str) -> str:
    """Return what was found, or raise `Mismatch` unless the condition holds."""
    if not holds:
        raise Mismatch(f"{found}; expected {expected}")
    return found


def expect_equal(found: object, expected: object) -> str:
    """Return what was found as text, or raise `Mismatch` if it differs."""
    return expect(found == expected, str(found), str(expected))


def attempt(name: str, check: Check, trial: Trial) -> Outcome:
    """Run a check. Any error but cancelling is its failure."""
    try:
        return Outcome(name, True, check(trial))
    except Cancelled:
        raise
    # A damaged installation can fail in any way, and the other checks must still run.
    except Exception as error:
        return Outcome(name, False, f"{type(error).__name__}: {error}")


def verdict(outcomes: Sequence[Outcome]) -> str:
    """The closing line: the version, the system, and how many checks failed."""
    failed, total = sum(not each.passed for each in outcomes), len(outcomes)
    result = f"{failed} of {total} checks failed" if failed else f"all {total} checks passed"
    return f"Subtypist {__version__} on {platform.system()} {platform.release()}: {result}."
