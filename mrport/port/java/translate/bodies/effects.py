"""What running a piece of Java may read and change, which says whether two pieces can change places."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from attrs import frozen

from mrport.port.java.model import Type, Variable

HEAP = "arrays, library objects and the world outside"
Place: TypeAlias = Variable | str


class Change(NamedTuple):
    """A call that changes a library's object, such as a collection."""

    holder: Variable | None
    """The variable through which the object was reached, if it is known."""
    type: Type
    resizes: bool


@frozen
class Effects:
    reads: frozenset[Place] = frozenset()
    writes: frozenset[Place] = frozenset()
    changes: frozenset[Change] = frozenset()
    throws: bool = False
    exits: bool = False
    """Whether it may call `System.exit`."""

    def __or__(self, other: Effects) -> Effects:
        return together([self, other])

    @property
    def matter(self) -> bool:
        """Whether the code must run even if its value is not wanted."""
        return self.throws or bool(self.writes)

    def disturbs(self, other: Effects) -> bool:
        """Whether it matters which runs first, leaving aside which of two exceptions is thrown."""
        return self._affects(other) or other._affects(self)

    def _affects(self, other: Effects) -> bool:
        return bool(self.writes) and (other.throws or not self.writes.isdisjoint(other.reads | other.writes))


NOTHING = Effects()
THROWS = Effects(throws=True)
READS = Effects(frozenset({HEAP}), throws=True)
WRITES = Effects(frozenset({HEAP}), frozenset({HEAP}), throws=True)


def together(several: Iterable[Effects]) -> Effects:
    some = [one for one in several if one is not NOTHING]
    if len(some) < 2:
        return some[0] if some else NOTHING
    return Effects(
        frozenset().union(*(one.reads for one in some)),
        frozenset().union(*(one.writes for one in some)),
        frozenset().union(*(one.changes for one in some)),
        any(one.throws for one in some),
        any(one.exits for one in some),
    )
