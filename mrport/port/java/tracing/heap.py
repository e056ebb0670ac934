"""What is known, at one point of a program, of which objects its variables may hold."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from enum import Enum, auto
from typing import Any, NamedTuple, TypeAlias

from attrs import Factory, define
from tree_sitter import Node

from mrport.port.java.model import UNKNOWN, Type, Variable

_DEEPEST = 6


class Slot(Enum):
    """What an object has besides the fields that the user declares."""

    CONTENT = auto()
    """All the state of a library's object, or of an array."""
    ELEMENTS = auto()
    KEYS = auto()
    """The elements that a collection hashes or compares."""
    BYTES = auto()
    """The array behind a Text."""
    OUTER = auto()


@define(eq=False)
class Origin:
    """The latest object from one source, such as a `new`. One more Origin, `earlier`, stands for all before it."""

    type: Type = UNKNOWN
    node: Node | None = None
    earlier: Origin | None = None

    @classmethod
    def of(cls, given: Type = UNKNOWN, node: Node | None = None) -> Origin:
        return cls(given, node, cls(given, node))


Location: TypeAlias = tuple[Any, ...]
"""An Origin and the fields or slots that lead from it, or a local Variable alone."""
Chain: TypeAlias = tuple[Node, ...]
"""A place in the code, after the calls that led to it."""


class Ref(NamedTuple):
    """An object, named by where it was first found."""

    at: Location
    via: Chain = ()
    """For an object that Hadoop lends, the store that put it here."""

    @property
    def is_single(self) -> bool:
        """Whether it is one object, so that a store replaces what was there."""
        return self.at[0].earlier is not None and Slot.ELEMENTS not in self.at

    @property
    def type(self) -> Type:
        last = self.at[-1]
        return last.type if isinstance(last, Origin | Variable) else UNKNOWN

    def slot(self, slot: Hashable) -> Location:
        """All that is inside a collection's unknown elements is one location."""
        if Slot.ELEMENTS in self.at:
            return (*self.at, Slot.CONTENT)
        return (*self.at, slot if len(self.at) < _DEEPEST else Slot.ELEMENTS)


Value: TypeAlias = frozenset[Ref]
NOTHING: Value = frozenset()


def only(origin: Origin) -> Value:
    return frozenset([Ref((origin,))])


def union(values: Iterable[Value]) -> Value:
    return NOTHING.union(*values)


def is_within(location: Location, outer: Location) -> bool:
    return location[: len(outer)] == outer


def is_covered(location: Location, outers: frozenset[Location]) -> bool:
    return any(location[:end] in outers for end in range(1, len(location) + 1))


def common(first: frozenset[Location], second: frozenset[Location]) -> frozenset[Location]:
    """The locations that both cover."""
    if first == second:
        return first
    return frozenset(one for one in first | second if is_covered(one, first) and is_covered(one, second))


@define
class State:
    held: dict[Location, Value] = Factory(dict)
    fresh: frozenset[Location] = frozenset()
    """What has been overwritten on every way here, so that nothing of its first value is left."""
    tested: frozenset[Location] = frozenset()
    """What a condition has read on every way here."""
    marks: frozenset[tuple[Location, Any]] = frozenset()
    """Notes on locations, made on some way here. Overwriting a location removes them."""

    def copy(self) -> State:
        return State(dict(self.held), self.fresh, self.tested, self.marks)

    def load(self, location: Location) -> Value:
        """Until something is stored there, a field holds an object of its own."""
        if (found := self.held.get(location)) is not None:
            return found
        if len(location) == 1 or location[-1] is Slot.KEYS:
            return NOTHING
        return frozenset([Ref(location[:-1] if location[-1] is Slot.CONTENT else location)])

    def add(self, location: Location, value: Value) -> None:
        if value:
            self.held[location] = self.load(location) | value

    def overwrite(self, location: Location) -> None:
        if location[0].node is None:  # What the code made itself had no first value.
            self.fresh |= {location}
        self.marks = frozenset(mark for mark in self.marks if not is_within(mark[0], location))

    def forget(self, origin: Origin) -> None:
        self.fresh = frozenset(one for one in self.fresh if one[0] is not origin)
        self.tested = frozenset(one for one in self.tested if one[0] is not origin)

    def age(self, origin: Origin) -> None:
        """Make way for the next object from an origin."""

        def aged(ref: Ref) -> Ref:
            return Ref((origin.earlier, *ref.at[1:]), ref.via) if ref.at[0] is origin else ref

        for location, value in self.held.items():
            if any(ref.at[0] is origin for ref in value):
                self.held[location] = frozenset(map(aged, value))
        for location in [one for one in self.held if one[0] is origin]:
            self.add((origin.earlier, *location[1:]), self.held.pop(location))


def joined(*states: State | None) -> State | None:
    """What is known where several ways meet. None stands for a way that cannot be taken."""
    reached = [state for state in states if state]
    if not reached:
        return None
    met = reached[0].copy()
    for other in reached[1:]:
        if met.held != other.held:
            met.held = {one: met.load(one) | other.load(one) for one in met.held.keys() | other.held.keys()}
        met.fresh, met.tested = common(met.fresh, other.fresh), met.tested & other.tested
        met.marks |= other.marks
    return met
