"""What a Writable's `readFields` does to an object that already holds a record."""

from __future__ import annotations

from collections.abc import Mapping

from attrs import Factory, frozen
from tree_sitter import Node

from mrport.port.java.code import Code
from mrport.port.java.members import find_methods
from mrport.port.java.model import Type, is_a
from mrport.port.java.tracing.calls import Call
from mrport.port.java.tracing.expressions import Change, class_of
from mrport.port.java.tracing.heap import NOTHING, Chain, Location, Origin, Ref, Slot, is_covered, is_within, only
from mrport.port.java.tracing.library import Tracer

_TUPLE = "org.apache.hadoop.mapreduce.lib.join.TupleWritable"


@frozen
class Leftover:
    """A change after which something of an earlier record may still be there."""

    place: Chain
    tags: frozenset[Location]
    """The fields that were tested first. Code that tests them too knows when not to look."""


@frozen
class Refill:
    """Locations here start from the record, without its Origin."""

    changed: frozenset[Location] | None = None
    """None if the class is not known, so that any part may change."""
    fresh: frozenset[Location] = frozenset([()])
    leftovers: Mapping[Location, Leftover] = Factory(dict)

    def overwrites(self, part: Location) -> bool:
        """Whether an object within the record is filled in place, and not replaced by a new one."""
        part = part[:-1] if part[-1:] == (Slot.BYTES,) else part
        if not part or self.changed is None:
            return Slot.ELEMENTS not in part
        return any(is_within(location[:-1], part) for location in self.changed)

    def restores(self, location: Location) -> bool:
        inside = location[: location.index(Slot.ELEMENTS)] if Slot.ELEMENTS in location else None
        return () in self.fresh or is_covered(location if inside is None else (*inside, Slot.CONTENT), self.fresh)


def refill_of(code: Code, given: Type, node: Node) -> Refill:
    """`node` is blamed for what a library's class does."""
    cls = class_of(given)
    found = [one.method for one in find_methods(given, "readFields") if len(one.parameters) == 1] if cls else []
    if not found or "abstract" in found[0].modifiers:
        return Refill()
    if is_a(given, _TUPLE):
        return Refill(frozenset([(Slot.ELEMENTS, Slot.CONTENT)]))
    tracer = _Reading(code, Origin.of(given))
    tracer.dispatch(Call(node, found[0], "readFields", only(tracer.record), given, [NOTHING]))
    fresh = frozenset(one[1:] for one in tracer.state.fresh if one[0] is tracer.record) | tracer.rewritten
    leftovers = {location: left for location, left in tracer.doubtful.items() if not is_covered(location, fresh)}
    return Refill(frozenset(tracer.changed), fresh, leftovers | tracer.added)


class _Reading(Tracer):
    def __init__(self, code: Code, record: Origin) -> None:
        super().__init__(code)
        self.record = record
        self.changed: set[Location] = set()
        self.rewritten: set[Location] = set()
        self.doubtful: dict[Location, Leftover] = {}
        self.added: dict[Location, Leftover] = {}
        self._read: set[Location] = set()

    def on_read(self, ref: Ref, location: Location, node: Node) -> None:
        if location[0] is self.record and not is_covered(location, self.state.fresh):
            self._read.add(location)

    def on_change(self, ref: Ref, location: Location, how: Change, node: Node) -> None:
        if location[0] is not self.record:
            return
        self.changed.add(path := location[1:])
        tags = frozenset(one[1:] for one in self.state.tested if is_covered(one, self.state.fresh))
        if how is Change.SETS_ELEMENT or (Slot.ELEMENTS in path and how is Change.REPLACES):
            self.rewritten.add(path)  # An array is taken to be filled as far as it is then used.
        elif is_covered(location, self.state.fresh):
            return
        elif how is Change.ADDS or (path[-1] is Slot.CONTENT and how is Change.LOADS):
            self.doubtful.setdefault(path, Leftover(self.chain(node), frozenset()))
        elif how is Change.REPLACES:
            is_sum = location in self._read and location not in self.state.tested and path[-1] is not Slot.CONTENT
            (self.added if is_sum else self.doubtful).setdefault(path, Leftover(self.chain(node), tags))
