"""The objects that expressions give, and the locations that they read and change."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from enum import Enum, auto
from functools import lru_cache

from tree_sitter import Node

from mrport.port.java.code import CALLS, Code, bare
from mrport.port.java.conversions import unboxed
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import Class, Declared, Primitive, Type, Variable, is_a
from mrport.port.java.syntax import arguments, field, parts, text, unwrapped
from mrport.port.java.tracing.heap import (
    NOTHING,
    Chain,
    Location,
    Origin,
    Ref,
    Slot,
    State,
    Value,
    is_within,
    joined,
    only,
    union,
)
from mrport.port.java.tracing.statements import Statements

STATICS = Origin.of()
"""The object whose fields are the program's static ones."""
_UNCHANGING = (
    *("java.lang.String", "java.lang.Enum", "java.math.BigDecimal", "java.math.BigInteger"),
    "org.apache.hadoop.io.NullWritable",
)


class Change(Enum):
    REPLACES = auto()
    ADDS = auto()
    """The old value shows in the new, as after `++` or `add`."""
    LOADS = auto()
    """It fills what a test has just found to be missing."""
    SETS_ELEMENT = auto()


@lru_cache(maxsize=1024)
def is_unchanging(given: Type) -> bool:
    if isinstance(given, Declared) and isinstance(given.cls, SourceClass) and given.cls.kind == "enum":
        return all("static" in one.modifiers for one in given.cls.fields.values())
    return isinstance(unboxed(given), Primitive) or is_a(given, *_UNCHANGING)


class Expressions(Statements):
    """A subclass watches through `on_read`, `on_change` and `kept`."""

    def __init__(self, code: Code) -> None:
        super().__init__(code)
        self._origins: dict[Hashable, Origin] = {}
        self._is_testing = False

    def on_read(self, ref: Ref, location: Location, node: Node) -> None:
        pass

    def on_change(self, ref: Ref, location: Location, how: Change, node: Node) -> None:
        pass

    def on_comparison(self, left: Value, right: Value, node: Node) -> None:
        pass

    def on_use(self, cls: Class, node: Node) -> None:
        """Java initialises a class before such a use."""

    def kept(self, value: Value, node: Node) -> Value:
        """A value as it is once `node` has stored it."""
        return value

    @abstractmethod
    def call(self, node: Node) -> Value: ...

    @abstractmethod
    def look_into(self, value: Value, node: Node) -> None:
        """Read all that a library can see of an object."""

    def chain(self, node: Node) -> Chain:
        return (*self.frames[-1].calls, node)

    def make(self, node: Node, given: Type | None = None) -> Value:
        """A new object. Those that different calls of one method make are told apart."""
        site = self.chain(node)[-3:]
        if origin := self._origins.get(site):
            self.state.age(origin)
        else:
            origin = self._origins[site] = Origin.of(given or self.code.type(node), node)
        return only(origin)

    def peek(self, holders: Value, slot: Hashable) -> Value:
        return union(self.state.load(ref.slot(slot)) for ref in holders)

    def read(self, holders: Value, slot: Hashable, node: Node) -> Value:
        for ref in holders:
            self.on_read(ref, ref.slot(slot), node)
            if self._is_testing and ref.at[0].node is None:
                self.state.tested |= {ref.slot(slot)}
        return self.peek(holders, Slot.ELEMENTS if slot is Slot.CONTENT else slot)

    def change(self, holders: Value, slot: Hashable, how: Change, node: Node) -> bool:
        """Whether nothing is left of what was there."""
        is_whole = how in (Change.REPLACES, Change.LOADS) and len(holders) == 1 and next(iter(holders)).is_single
        for ref in holders:
            self.on_change(ref, ref.slot(slot), how, node)
            if is_whole:
                self.state.overwrite(ref.slot(slot))
        return is_whole

    def put(self, holders: Value, slot: Slot, value: Value, node: Node) -> None:
        for ref in holders:
            self.state.add(ref.slot(slot), self.kept(value, node))

    def displace(self, holders: Value, key: Node, node: Node) -> None:
        """A store under a constant key or index replaces what it stored there before."""
        if len(holders) == 1 and (ref := next(iter(holders))).is_single and self._is_constant(key):
            held = self.state.load(ref.slot(Slot.ELEMENTS))
            earlier = {one for one in held if one.via == self.chain(node) and not one.at[0].earlier}
            self.state.held[ref.slot(Slot.ELEMENTS)] = held - earlier

    def _is_constant(self, node: Node) -> bool:
        node = self.code.resolved(node)
        given = arguments(node) if node.type == "object_creation_expression" else [node]
        return bool(given) and all(one.type.endswith("_literal") for one in given)

    def store(self, holders: Value, variable: Variable, value: Value, node: Node, how: Change) -> None:
        is_whole = self.change(holders, variable, how, node)
        for location in (ref.slot(variable) for ref in holders if not is_unchanging(variable.type)):
            if how is Change.LOADS and location not in self.state.held and self._is_bare(value):
                continue  # The object that the field is taken to hold already stands for this one.
            self.state.held[location] = self.kept(value, node) | (NOTHING if is_whole else self.state.load(location))

    def _is_bare(self, value: Value) -> bool:
        """Whether it is all of the code's own making."""
        inside = (held for location, held in self.state.held.items() if Ref(location[:1]) in value)
        return all(ref.at[0].node for ref in value.union(*inside))

    def bind(self, variable: Variable | None, value: Value, node: Node | None) -> None:
        if variable and not is_unchanging(variable.type):
            self.state.held[variable,] = self.kept(value, node) if node else value

    def instance(self, wanted: Class | None) -> Value:
        """`this`, or the object around it that is a `wanted`."""
        cls, this = self.frames[-1].cls, self.frames[-1].this
        while cls and wanted and wanted not in cls.lineage:
            cls, this = cls.outer, self.peek(this, Slot.OUTER)
        return this

    def value(self, node: Node | None) -> Value:
        if node is None or not node.is_named:
            return NOTHING
        found = self._evaluate(bare(node))
        return NOTHING if found and is_unchanging(self.code.type(node)) else found

    def followed_by(self, first: Value, operands: Sequence[Node]) -> list[Value]:
        """An operand waits while the later ones are worked out, as in `write(values.next(), values.next())`."""
        waiting: dict[Location, Value] = {}
        for operand in operands:
            waiting[place := (object(),)] = first
            self.state.add(place, first)
            first = self.value(operand)
        return [*(self.state.held.pop(place, value) for place, value in waiting.items()), first]

    def _evaluate(self, node: Node) -> Value:
        match node.type:
            case "this" | "super":
                return self.frames[-1].this
            case "identifier" | "field_access":
                return self._name(node)
            case "array_access":
                array, _ = map(self.value, parts(node))
                return self.read(array, Slot.CONTENT, node)
            case "assignment_expression" | "update_expression":
                return self._assign(node)
            case "binary_expression":
                self._operate(node)
            case "ternary_expression":
                return self._choose(node)
            case "switch_expression":
                return self.switch(node)
            case "instanceof_expression":
                value, name = self.value(field(node, "left")), node.child_by_field_name("name")
                self.bind(self.code.variable(name), value, None)
            case "array_creation_expression" | "array_initializer":
                elements, array = union(self.followed_by(NOTHING, parts(node))), self.make(node)
                is_wrapper = node.child_by_field_name("value") is not None
                self.put(array, Slot.ELEMENTS, self.peek(elements, Slot.ELEMENTS) if is_wrapper else elements, node)
                return array
            case "lambda_expression" | "method_reference":
                bound = self.value(parts(node)[0]) if node.type == "method_reference" else self.frames[-1].this
                self.put(function := self.make(node), Slot.OUTER, bound, node)
                return function
            case "class_literal":
                return self.make(node)
            case kind if kind in CALLS:
                return self.call(node)
            case "unary_expression" | "dimensions_expr":
                self.value(parts(node)[0])
        return NOTHING

    def _name(self, node: Node) -> Value:
        variable = self.code.variable(node)
        if variable and not variable.owner and node.type == "identifier":
            return self.state.load((variable,))
        if node.type == "field_access" and parts(node)[-1].type == "this":
            return self.instance(self.code.class_of(node))
        holders = self._holders(node, variable)
        return self.read(holders, variable, node) if variable and variable.owner and variable.owner.unit else NOTHING

    def _holders(self, node: Node, variable: Variable | None) -> Value:
        """The objects whose field a name is."""
        named = self.value(field(node, "object")) if node.type == "field_access" else None
        if variable and variable.owner and "static" in variable.modifiers:
            self.on_use(variable.owner, node)
            return only(STATICS)
        return self.instance(variable.owner if variable else None) if named is None else named

    def _assign(self, node: Node) -> Value:
        target, *source = parts(node)
        target, value = unwrapped(target), union(map(self.value, source))
        is_plain = bool(source) and text(field(node, "operator")) == "="
        if not is_plain:
            self.look_into(value, node)
            value = NOTHING
            if self._is_used(node):
                self.value(target)
        variable = self.code.variable(target)
        if target.type == "array_access":
            array, _ = map(self.value, parts(target))
            self.change(array, Slot.CONTENT, Change.SETS_ELEMENT if is_plain else Change.ADDS, node)
            self.put(array, Slot.ELEMENTS, value, node)
            self.displace(array, parts(target)[1], node)
        elif variable and variable.owner:
            holders = self._holders(target, variable)
            self.store(holders, variable, value, node, self._how(holders, variable) if is_plain else Change.ADDS)
        else:
            self.bind(variable, value, node)
        return value

    def _is_used(self, expression: Node) -> bool:
        return self.code.parent(expression).type not in ("expression_statement", "for_statement")

    def _how(self, holders: Value, variable: Variable) -> Change:
        is_number = isinstance(plain := unboxed(variable.type), Primitive) and plain.name != "boolean"
        return Change.LOADS if not is_number and self.was_tested(holders, variable) else Change.REPLACES

    def was_tested(self, holders: Value, slot: Hashable) -> bool:
        return any(is_within(tested, ref.slot(slot)) for ref in holders for tested in self.state.tested)

    def _operate(self, node: Node) -> None:
        operator = text(field(node, "operator"))
        if operator in ("&&", "||"):
            self.resume(*self.test(node))
        elif operator in ("==", "!="):
            self.on_comparison(self.value(field(node, "left")), self.value(field(node, "right")), node)
        else:
            for operand in _operands(node):
                self.look_into(self.value(operand), operand)

    def _choose(self, node: Node) -> Value:
        condition, *arms = parts(node)
        value, ends = NOTHING, []
        for state, arm in zip(self.test(condition), arms, strict=True):
            self.resume(state)
            value |= self.value(arm) if state else NOTHING
            ends.append(self.here())
        self.resume(*ends)
        return value

    def test(self, condition: Node | None) -> tuple[State | None, State | None]:
        node = unwrapped(condition) if condition else None
        if node is None or node.type == "true" or not self.is_reached:
            return self.here(), None
        operator = text(found) if (found := node.child_by_field_name("operator")) else ""
        if operator == "!":
            return self.test(parts(node)[0])[::-1]
        if operator in ("&&", "||"):
            return self._test_all(node, operator == "||")
        was_testing, self._is_testing = self._is_testing, True
        self.value(node)
        self._is_testing = was_testing
        if operator in ("==", "!="):
            states = self._if_null(*map(bare, parts(node))), self.here()
            return states if operator == "==" else states[::-1]
        return self.here(), self.here()

    def _test_all(self, node: Node, settling: bool) -> tuple[State | None, State | None]:
        """`settling` is the answer of one operand that spares the rest."""
        settled = None
        for operand in _operands(node):
            holds, fails = self.test(operand)
            settled = joined(settled, holds if settling else fails)
            self.resume(fails if settling else holds)
        return (settled, self.here()) if settling else (self.here(), settled)

    def _if_null(self, *operands: Node) -> State | None:
        """Nothing of an earlier value is left in a field that is null."""
        state, others = self.here(), [one for one in operands if one.type != "null_literal"]
        variable = self.code.variable(others[0]) if len(others) == 1 else None
        if state and variable and variable.owner and len(holders := self._holders(others[0], variable)) == 1:
            state.overwrite(next(iter(holders)).slot(variable))
        return state


def _operands(node: Node) -> list[Node]:
    """Of a chain of one operator, which may be of any length."""
    operator, found = field(node, "operator").type, []
    while node.type == "binary_expression" and field(node, "operator").type == operator:
        found.append(field(node, "right"))
        node = field(node, "left")
    return [node, *reversed(found)]


def class_of(given: Type) -> Class | None:
    return given.cls if isinstance(given, Declared) else None
