"""How long work reports where it is, and how it is stopped."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from threading import Event
from typing import TypeVar

Item = TypeVar("Item")


class Cancelled(Exception):
    """The user asked the work to stop."""


@dataclass(frozen=True)
class Progress:
    """A stretch of one job. `listener` hears the stage and the fraction of the whole job done."""

    listener: Callable[[str, float], None] | None = None
    cancel: Event = field(default_factory=Event)
    stage: str = ""
    start: float = 0.0
    width: float = 1.0

    def check(self) -> None:
        if self.cancel.is_set():
            raise Cancelled

    def report(self, fraction: float) -> None:
        self.check()
        if self.listener:
            self.listener(self.stage, self.start + self.width * fraction)

    def part(self, start: float, stop: float, stage: str = "") -> "Progress":
        """Enter the part of this stretch that lies between two fractions."""
        part = replace(
            self,
            stage=stage or self.stage,
            start=self.start + self.width * start,
            width=self.width * (stop - start),
        )
        part.report(0)
        return part

    def each(self, items: Sequence[Item]) -> Iterator[tuple[Item, "Progress"]]:
        """Give every item an equal part."""
        for index, item in enumerate(items):
            yield item, self.part(index / len(items), (index + 1) / len(items))


QUIET = Progress()
