"""Takes a class through a task's life, with Hadoop filling the same key and value again for each record."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache

from attrs import Factory, define, frozen
from tree_sitter import Node

from mrport.port.java.code import Code, parameter_nodes
from mrport.port.java.declarations import SourceClass
from mrport.port.java.generics import as_ancestor
from mrport.port.java.model import UNKNOWN, Class, Method, Type, is_a
from mrport.port.java.program import main_method
from mrport.port.java.tracing.calls import Call, default_constructor, hooks_of
from mrport.port.java.tracing.expressions import STATICS, Change, class_of, is_unchanging
from mrport.port.java.tracing.heap import (
    NOTHING,
    Chain,
    Location,
    Origin,
    Ref,
    Slot,
    Value,
    common,
    is_covered,
    only,
)
from mrport.port.java.tracing.library import Tracer, is_task
from mrport.port.java.tracing.refills import Refill, refill_of
from mrport.port.java.tracing.statements import TooIntricateError
from mrport.port.java.unit import Unit

_OLD, _NEW = "org.apache.hadoop.mapred", "org.apache.hadoop.mapreduce"
REDUCERS = (f"{_OLD}.Reducer", f"{_NEW}.Reducer")
_SUPPLIERS = (f"{_NEW}.TaskInputOutputContext", f"{_NEW}.RecordReader")
_FIRST, _LAST = ("setConf", "configure", "setup", "initialize"), ("cleanup", "close")
_STEPPED = (Origin.of(),)


class Part(Enum):
    KEY = auto()
    VALUE = auto()


@frozen
class Kept:
    """An object of Hadoop's that is still held when it is filled again."""

    part: Part
    place: Chain
    read: Node | None
    """Where it is then read. None if it only piles up in a collection."""
    is_early: bool
    """Whether that may be before a group's first value is taken."""


@frozen
class Carried:
    """State that one record leaves in Hadoop's object for the next, and that is then read."""

    place: Chain
    read: Node
    is_by_task: bool
    """Otherwise it is `readFields` that leaves it."""


@frozen
class Write:
    location: Location
    how: Change
    place: Chain
    is_setup: bool
    initialises: Class | None = None
    """The class whose static initialiser does it."""


@define
class Trace:
    kept: dict[Kept, None] = Factory(dict)
    carried: list[Carried] = Factory(list)
    changed: dict[tuple[Part, Chain], None] = Factory(dict)
    """Where it changes Hadoop's key or value."""
    writes: dict[Write, None] = Factory(dict)
    """To statics, to its own fields, and to what they hold."""
    static_reads: dict[Location, Chain] = Factory(dict)
    """Of what it has not first overwritten."""
    library_calls: set[Node] = Factory(set)
    is_whole: bool = True
    """False if the code was too intricate to follow to the end."""


@lru_cache(maxsize=1)  # A scan asks several tools about one program in turn.
def _traces(units: tuple[Unit, ...]) -> dict[SourceClass, Trace]:
    return {}


def trace(code: Code, cls: SourceClass) -> Trace:
    """Of a mapper or reducer, or any other class whose methods Hadoop calls."""
    known = _traces(code.units)
    if cls not in known:
        known[cls] = _Task(code, cls).finished()
    return known[cls]


def tasks(code: Code) -> Iterator[SourceClass]:
    """The classes to which Hadoop lends its objects."""
    return (cls for cls in code.classes if is_task(cls) or cls.is_a(f"{_NEW}.RecordReader"))


@define
class _Lent:
    part: Part
    origin: Origin
    refill: Refill
    cleared: frozenset[Location] | None = None
    """What the task has always emptied by the time of the next record."""
    dirtied: dict[Location, Chain] = Factory(dict)
    reads: dict[tuple[Location, frozenset[Location]], Node] = Factory(dict)
    """With what had been tested by then."""

    def carried(self) -> Iterator[Carried]:
        for (path, tested), read in self.reads.items():
            left = self.refill.leftovers.get(path)
            is_cleared = path[-1] is Slot.CONTENT and is_covered((self.origin, *path), self.cleared or frozenset())
            if left and not is_cleared and not left.tags & tested:
                yield Carried(left.place, read, False)
            elif not left and path in self.dirtied and not self.refill.restores(path):
                yield Carried(self.dirtied[path], read, True)


class _Task(Tracer):
    def __init__(self, code: Code, cls: SourceClass) -> None:
        super().__init__(code)
        self._cls, self._found = cls, Trace()
        self._this, self._values = Origin.of(cls.raw), Origin.of()
        self._hooks = {hook: hook.name for hook in hooks_of(cls) if hook.node}
        self._lent: dict[Origin | None, _Lent] = {}
        self._is_setup = True
        self._initialised: set[Class] = set()
        self._initialising: Class | None = None

    def finished(self) -> Trace:
        try:
            self._key, self._value = self._lend(Part.KEY), self._lend(Part.VALUE)
            self._live()
        except (TooIntricateError, RecursionError):
            self._found.is_whole = False
        self._found.carried = [one for lent in self._lent.values() for one in lent.carried()]
        return self._found

    def _lend(self, part: Part) -> _Lent:
        given, hook = self._input_type(part), next(iter(self._named("map", "reduce")), None)
        blamed = parameter_nodes(hook)[part is Part.VALUE] if hook else self._cls.node
        lent = _Lent(part, Origin.of(given), refill_of(self.code, given, blamed))
        self._lent[lent.origin] = self._lent[lent.origin.earlier] = lent
        self.state.fresh |= {(lent.origin,)}
        return lent

    def _input_type(self, part: Part) -> Type:
        base = next((cls for cls in self._cls.lineage if not cls.unit and cls.type_parameters[3:]), None)
        seen = as_ancestor(self._cls.this, base) if base else None
        return seen.arguments[part is Part.VALUE] if seen and seen.arguments else UNKNOWN

    def _named(self, *names: str) -> list[Method]:
        return [hook for name in names for hook in self._hooks if hook.name == name]

    def _live(self) -> None:
        self.construct(default_constructor(self._cls), only(self._this), [], self._cls.node)
        if self._cls.is_a(f"{_NEW}.Mapper", f"{_NEW}.Reducer") and self._named("run"):
            self._call("setConf", "run")
        else:
            self._run()

    def _run(self) -> None:
        self._call(*_FIRST)
        self._is_setup = False
        self.repeat(self._take_record if is_task(self._cls) else self._call_the_rest)
        self._end_input()
        self._call(*_LAST)

    def _call(self, *names: str, given: tuple[Value, ...] = ()) -> None:
        for hook in self._named(*names):
            self._serve(self.invoke(hook, only(self._this), given, hook.node or self._cls.node), hook)

    def _serve(self, result: Value, hook: Method) -> None:
        """Hadoop goes on to use what a hook returns, such as a RecordReader."""
        if result and hook.node:
            self.look_into(result, hook.node)

    def _call_the_rest(self) -> None:
        self._call(*dict.fromkeys(name for name in self._hooks.values() if name not in (*_FIRST, *_LAST)))

    def _take_record(self) -> None:
        self._next_record()
        key = self._current(self._key)
        if self._cls.is_a(*REDUCERS):
            self._sort(key)
            self._call("reduce", given=(key, only(self._values)))
        else:
            self._call("map", given=(key, self._current(self._value)))

    def _sort(self, key: Value) -> None:
        """The keys that are compared on the way to a reducer are filled again too."""
        cls = class_of(self._key.origin.type)
        for hook in hooks_of(cls) if cls else ():
            if hook.name == "compareTo" and hook.node:
                self.invoke(hook, key, [key], hook.node)

    def _current(self, lent: _Lent) -> Value:
        return NOTHING if is_unchanging(lent.origin.type) else only(lent.origin)

    def _refill(self, lent: _Lent) -> Value:
        lent.cleared = self.state.fresh if lent.cleared is None else common(lent.cleared, self.state.fresh)
        self.state.age(lent.origin)
        self.state.forget(lent.origin)
        return self._current(lent)

    def _next_record(self) -> None:
        self._is_setup = False
        self._refill(self._key)
        self.state.fresh -= {_STEPPED}
        if self._cls.is_a(*REDUCERS):
            self.state.age(self._value.origin)
        else:
            self._refill(self._value)

    def _end_input(self) -> None:
        """A line reader empties its objects on finding no more. A reducer's last key stays as it is."""
        self.state.fresh -= {_STEPPED}
        self.state.age(self._value.origin)
        if not self._cls.is_a(*REDUCERS):
            self.state.age(self._key.origin)

    def elements(self, holders: Value, node: Node) -> Value:
        if Ref((self._values,)) not in holders:
            return super().elements(holders, node)
        self.state.fresh |= {_STEPPED}
        return self._refill(self._value) | super().elements(holders - only(self._values), node)

    def library_call(self, call: Call) -> Value:
        self._found.library_calls.add(call.node)
        if is_a(call.site, *_SUPPLIERS):
            match call.name:
                case "nextKeyValue" | "nextKey":
                    self._next_record()
                case "getCurrentKey" | "getCurrentValue":
                    return self._current(self._key if call.name == "getCurrentKey" else self._value)
                case "getValues":
                    return only(self._values)
        elif call.name == "run" and call.receiver == only(self._this) and is_task(self._cls):
            self._run()
        elif call.name in ("map", "reduce") and call.receiver == only(self._this):
            self.repeat(lambda: self.look_into(self.elements(call.arguments[1], call.node), call.node))
        return super().library_call(call)

    def kept(self, value: Value, node: Node) -> Value:
        return frozenset(Ref(ref.at, self.chain(node)) if self._is_current(ref) else ref for ref in value)

    def _is_current(self, ref: Ref) -> bool:
        return ref.at[0] in self._lent and ref.at[0].earlier is not None

    def _is_stale(self, ref: Ref) -> bool:
        lent = self._lent.get(ref.at[0])
        return lent is not None and ref.at[0] is not lent.origin and lent.refill.overwrites(ref.at[1:])

    def _report(self, ref: Ref, read: Node | None) -> None:
        if place := ref.via or (self.chain(read) if read and len(ref.at) == 1 else ()):
            is_early = _STEPPED not in self.state.fresh
            self._found.kept[Kept(self._lent[ref.at[0]].part, place, read, is_early)] = None

    def put(self, holders: Value, slot: Slot, value: Value, node: Node) -> None:
        if slot is Slot.ELEMENTS and any(ref.at[0] in self._lent for ref in self._reached(value)):
            for ref in filter(self._is_stale, self._reached(self.peek(holders, slot))):
                self._report(ref, None)
        super().put(holders, slot, value, node)

    def _reached(self, value: Value) -> set[Ref]:
        found, pending = set[Ref](), list(value)
        while pending:
            if (ref := pending.pop()) not in found:
                found.add(ref)
                slots = (at for at in self.state.held if at[:-1] == ref.at and at[-1] is not Slot.OUTER)
                pending += NOTHING.union(*map(self.state.load, slots))
        return found

    def on_use(self, cls: Class, node: Node) -> None:
        """The class of a `main` has been initialised before any task starts."""
        for one in reversed(list(cls.lineage)):
            if isinstance(one, SourceClass) and one not in self._initialised and self.is_reached:
                self._initialised.add(one)
                if not main_method(one):
                    around = self._initialising, self._is_setup
                    self._initialising, self._is_setup = one, True
                    self.initialise_class(one, node)
                    self._initialising, self._is_setup = around

    def on_read(self, ref: Ref, location: Location, node: Node) -> None:
        if self._is_stale(ref):
            self._report(ref, node)
        elif is_covered(location, self.state.fresh):
            return
        elif location[0] is STATICS:
            self._found.static_reads.setdefault(location, self.chain(node))
        elif self._is_current(ref):
            tested = frozenset(one[1:] for one in self.state.tested if one[0] is location[0])
            self._lent[location[0]].reads.setdefault((location[1:], tested), node)

    def on_change(self, ref: Ref, location: Location, how: Change, node: Node) -> None:
        if self._is_stale(ref):
            self._report(ref, node)
        elif self._is_current(ref):
            lent = self._lent[location[0]]
            lent.dirtied.setdefault(location[1:], self.chain(node))
            self._found.changed[lent.part, self.chain(node)] = None
        elif location[0] is STATICS and location[1].owner is self._initialising:
            return
        elif location[0] is STATICS or (not self._is_setup and self._is_own(ref)):
            if location[:2] in self.state.tested and location[:2] in self.state.fresh and location[2:]:
                how = Change.LOADS  # It fills what was null a moment ago.
            self._found.writes[Write(location, how, self.chain(node), self._is_setup, self._initialising)] = None

    def _is_own(self, ref: Ref) -> bool:
        return ref.at[0] is self._this or any(one.at[0] is ref.at[0] for one in self._reached(only(self._this)))

    def on_comparison(self, left: Value, right: Value, node: Node) -> None:
        for one, other in ((left, right), (right, left)):
            for ref in filter(self._is_stale, one if any(each.at[0] in self._lent for each in other) else ()):
                self._report(ref, node)
