"""The effects of any piece of the user's code, with those of all that it may call."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from attrs import evolve
from tree_sitter import Node

from mrport.port.java.conversions import unboxed
from mrport.port.java.generics import classes_of
from mrport.port.java.members import function_of, overridden
from mrport.port.java.model import CONSTRUCTOR, Array, Class, Declared, Method, Primitive, Type, Variable, is_a
from mrport.port.java.syntax import CLASSES, arguments, field, parts, unwrapped, walk
from mrport.port.java.tracing.readers import only_reads
from mrport.port.java.translate.bodies import tables, usage
from mrport.port.java.translate.bodies.constants import constant
from mrport.port.java.translate.bodies.effects import HEAP, NOTHING, READS, THROWS, WRITES, Change, Effects, together
from mrport.port.java.translate.bodies.survey import Site, Survey
from mrport.port.java.translate.bodies.values import BITS, is_string
from mrport.port.java.translate.rows import Row
from mrport.port.java.unit import Unit

_CALLS = ("method_invocation", "object_creation_expression", "explicit_constructor_invocation", "method_reference")
_ON_ANY_OBJECT = ("toString", "equals", "hashCode", "compareTo")
_KEEP_THE_SIZE = ("set", "setValue", "setElementAt", "swap", "fill", "reverse", "shuffle", "rotate")
_PLAIN_DATA = ("java.util", "org.apache.hadoop.io")


class _Direct(NamedTuple):
    """What some code does itself, and the user's code that it may run."""

    effects: Effects = NOTHING
    runs: frozenset[Site] = frozenset()


@lru_cache(maxsize=1)
def footprints_of(survey: Survey) -> Footprints:
    return Footprints(survey)


class Footprints:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._direct: dict[Site, _Direct] = {}
        self._summaries: dict[Site, Effects] = {}
        self._callbacks: dict[Type, frozenset[Site]] = {}

    def of(self, unit: Unit, node: Node) -> Effects:
        """With those of all that it calls. Making a lambda counts as running it."""
        own, runs = self._directly(Site(unit, node))
        return together([own, *map(self._summary, runs)]) if runs else own

    def _summary(self, start: Site) -> Effects:
        """What a call does that its caller can see."""
        if start not in self._summaries:
            reached, seen = [start], {start}
            for site in reached:
                reached += (fresh := self._directly(site).runs - seen)
                seen |= fresh
            self._summaries[start] = together(self._shared(site) for site in reached)
        return self._summaries[start]

    def _shared(self, site: Site) -> Effects:
        found = self._directly(site).effects
        reads, writes = (
            frozenset(one for one in places if isinstance(one, str) or one.owner)
            for places in (found.reads, found.writes)
        )
        changes = frozenset(
            one for one in found.changes if not one.holder or one.holder.owner or not self._is_own(site, one.holder)
        )
        return Effects(reads, writes, changes, True, found.exits)

    def _is_own(self, site: Site, local: Variable) -> bool:
        return bool(local.node and usage.holds(site.node, local.node)) and self._survey.is_always_new(site.unit, local)

    def _directly(self, site: Site) -> _Direct:
        if site not in self._direct:
            unit = site.unit
            fresh = [site.node]
            for node in fresh:
                fresh += (one for one in node.named_children if Site(unit, one) not in self._direct)
            for node in reversed(fresh):  # Children first, with no recursion.
                below = [] if node.type in (*CLASSES, "class_body") else node.named_children
                found = [self._own(unit, node), *(self._direct[Site(unit, one)] for one in below)]
                self._direct[Site(unit, node)] = _merged(found)
        return self._direct[site]

    def _own(self, unit: Unit, node: Node) -> _Direct:
        match node.type:
            case "identifier" | "field_access":
                return _Direct(_reading(unit, node))
            case "array_access":
                return _Direct(READS)
            case "assignment_expression" | "update_expression":
                place = usage.variable_at(unit, usage.target_of(node)) or HEAP
                found = self._operator(unit, node)
                return found._replace(effects=found.effects | Effects(writes=frozenset({place})))
            case "binary_expression":
                return self._operator(unit, node)
            case "enhanced_for_statement":
                return _Direct(READS, self._run_through(unit.type_of(field(node, "value"))))
            case "cast_expression" if not isinstance(unit.type_of(field(node, "value")), Primitive):
                return _Direct(THROWS)
            case "array_creation_expression" | "throw_statement" | "switch_expression":
                return _Direct(THROWS)
        return self._calling(unit, node) if node.type in _CALLS else _Direct()

    def _operator(self, unit: Unit, node: Node) -> _Direct:
        sign, types = usage.operator_of(node), [unit.type_of(one) for one in parts(node)]
        if sign in ("/", "%", "/=", "%=") and all(unboxed(one) in BITS for one in types):
            return _Direct(NOTHING if constant(unit, parts(node)[1]) not in (None, 0, "\0") else THROWS)
        if sign in ("+", "+=") and not all(map(_is_immutable, types)):
            return _Direct(READS, frozenset().union(*map(self._run_through, types)))
        return _Direct()

    def _calling(self, unit: Unit, node: Node) -> _Direct:
        method = unit.symbol_of(node)
        if not isinstance(method, Method):
            return _Direct(WRITES)
        if method.owner.unit:
            return _Direct(THROWS, frozenset(self._run_by(method)))
        if node.type == "method_reference":
            row, operands = None, [node.children[0]]
        else:
            row = tables.row_at(unit, node, method)
            operands = [one for one in (usage.receiver_of(unit, node), *arguments(node)) if one]
        types = [unit.type_of(one) for one in operands if unwrapped(one).type not in ("lambda_expression", *_CALLS[3:])]
        implied = node.type == "method_invocation" and not usage.receiver_of(unit, node)
        if implied and "static" not in method.modifiers:
            types.append(tables.site_of(unit, node, method))
        runs = frozenset().union(*map(self._run_through, types))
        is_plain = method.name in _ON_ANY_OBJECT or (method.name == CONSTRUCTOR and method.owner.package in _PLAIN_DATA)
        if is_plain or (isinstance(row, Row) and row.pure):
            return _Direct(THROWS if all(map(_is_immutable, types)) else READS, runs)
        resizes = method.name not in _KEEP_THE_SIZE and not only_reads(method.name, method.owner.raw)
        changes = [
            Change(usage.holder_of(unit, one), unit.type_of(usage.viewed(unit, one)), resizes) for one in operands[:1]
        ]
        exits = method.full_name in ("java.lang.System#exit", "java.lang.Runtime#exit", "java.lang.Runtime#halt")
        return _Direct(evolve(WRITES, changes=frozenset(changes), exits=exits), runs)

    def _run_by(self, method: Method) -> Iterator[Site]:
        yield from _bodies(self._survey.versions(method))
        if "abstract" in method.modifiers and method.owner.kind == "interface":
            yield from self._functions.get(method.owner, ())
        if method.name == CONSTRUCTOR:
            for cls in method.owner.lineage:
                if cls.unit and cls.node:
                    members = parts(cls.node.child_by_field_name("body"))
                    kinds = ("field_declaration", "block", "constructor_declaration")
                    yield from (Site(cls.unit, one) for one in members if one.type in kinds)

    @cached_property
    def _functions(self) -> dict[Class, list[Site]]:
        """The lambdas and method references that implement each interface."""
        found = defaultdict(list)
        for unit in self._survey.units:
            for node in walk(unit.root, "lambda_expression", "method_reference"):
                for cls in (cls for view in classes_of(unit.type_of(node)) for cls in view.cls.lineage):
                    found[cls].append(Site(unit, node))
        return found

    def _run_through(self, given: Type) -> frozenset[Site]:
        """The user's code that a library may run when it is handed a value of this type."""
        if given not in self._callbacks:
            self._callbacks[given] = frozenset()  # What a type that mentions itself finds.
            self._callbacks[given] = frozenset(self._hooks(given))
        return self._callbacks[given]

    def _hooks(self, given: Type) -> Iterator[Site]:
        if isinstance(given, Array):
            yield from self._run_through(given.element)
        for view in classes_of(given) if not is_a(given, "java.lang.Class") else ():
            for argument in view.arguments:
                yield from self._run_through(argument)
            if function_of(view):
                yield from self._functions.get(view.cls, ())
            classes = {one: None for heir in self._survey.heirs.get(view.cls, ()) for one in heir.lineage if one.unit}
            yield from _bodies([one for cls in classes for one in cls.methods if _is_hook(one, view)])


def _merged(found: list[_Direct]) -> _Direct:
    """Most nodes do nothing, or pass on what one child does."""
    doing = [one for one in found if one.runs or one.effects is not NOTHING] or found[:1]
    if len(doing) == 1:
        return doing[0]
    return _Direct(together(one.effects for one in doing), frozenset().union(*(one.runs for one in doing)))


def _is_hook(method: Method, view: Declared) -> bool:
    """Whether a library that sees an object as `view` can call this method of it."""
    owners = [one.owner for one in overridden(method) if one.owner.unit is None]
    return bool(owners) and (method.name in _ON_ANY_OBJECT or any(owner in view.cls.lineage for owner in owners))


def _bodies(methods: Sequence[Method]) -> Iterator[Site]:
    return (Site(one.owner.unit, one.node) for one in methods if one.node and one.owner.unit)


def _is_immutable(given: Type) -> bool:
    return isinstance(unboxed(given), Primitive) or is_string(given)


def _reading(unit: Unit, node: Node) -> Effects:
    variable, receiver = usage.variable_at(unit, node), usage.receiver_of(unit, node)
    kind = unit.type_of(node)
    throws = bool(receiver and receiver.type != "this") or unboxed(kind) is not kind
    if variable is None or (variable.owner and "final" in variable.modifiers):
        return THROWS if throws else NOTHING
    return Effects(frozenset({variable if variable.node else HEAP}), throws=throws)
