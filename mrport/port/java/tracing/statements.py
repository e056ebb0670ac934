"""The ways through a method's statements."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable

from attrs import Factory, define
from tree_sitter import Node

from mrport.port.java.code import LOOPS, Code
from mrport.port.java.model import Class, Method, Variable
from mrport.port.java.syntax import CLASSES, child, field, parts, text, unwrapped
from mrport.port.java.tracing.heap import NOTHING, Chain, State, Value, joined

_MOST_STEPS = 100_000
_JUMPS = ("break_statement", "continue_statement", "yield_statement", "return_statement", "throw_statement")


class TooIntricateError(Exception):
    """The code has more ways through it than can be followed in a few seconds."""


@define
class Frame:
    cls: Class | None = None
    this: Value = NOTHING
    running: Method | Node | None = None
    """A method, or a lambda."""
    calls: Chain = ()
    result: Value = NOTHING
    jumps: dict[tuple[str, str], State | None] = Factory(dict)
    """The states that wait at the end of a loop or the like, by the jump's keyword and label."""


class Statements(ABC):
    def __init__(self, code: Code) -> None:
        self.code = code
        self.state = State()
        self.is_reached = True
        self.frames = [Frame()]
        self._steps = 0

    @abstractmethod
    def value(self, node: Node | None) -> Value: ...

    @abstractmethod
    def test(self, condition: Node | None) -> tuple[State | None, State | None]:
        """The states in which it is true, and false."""

    @abstractmethod
    def bind(self, variable: Variable | None, value: Value, node: Node | None) -> None: ...

    @abstractmethod
    def each(self, iterable: Value, loop: Node) -> Value:
        """The next element in a for-each loop."""

    def here(self) -> State | None:
        return self.state.copy() if self.is_reached else None

    def resume(self, *states: State | None) -> None:
        met = joined(*states)
        self.state, self.is_reached = met or self.state, met is not None

    def repeat(self, turn: Callable[[], object]) -> None:
        """Do something any number of times."""
        before = None
        while (start := self.here()) != before:
            turn()
            self.resume(before := start, self.here())

    def landed(self, *jumps: tuple[str, str]) -> State | None:
        return joined(*(self.frames[-1].jumps.pop(jump, None) for jump in jumps))

    def run(self, node: Node | None, label: str = "") -> None:
        if node is None or not self.is_reached or node.type in CLASSES:
            return
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise TooIntricateError
        match node.type:
            case "variable_declarator" | "resource" if node.child_by_field_name("name"):
                self.bind(self.code.variable(node), self.value(node.child_by_field_name("value")), node)
            case "local_variable_declaration":
                for declarator in node.children_by_field_name("declarator"):
                    self.run(declarator)
            case "if_statement":
                self._branch(node)
            case kind if kind in LOOPS:
                self._loop(node, label)
            case kind if kind in _JUMPS:
                self._jump(node)
            case "labeled_statement":
                name, inner = parts(node)
                self.run(inner, text(name))
                self.resume(self.here(), self.landed(("break", text(name))))
            case "try_statement" | "try_with_resources_statement":
                self._try(node)
            case kind if kind.endswith(("block", "body", "_statement", "_clause", "_specification", "initializer")):
                for inner in parts(node):
                    self.run(inner)
            case _:
                self.value(node)

    def _branch(self, node: Node | None) -> None:
        ends = []
        while node and node.type == "if_statement":  # A chain of `else if` may be of any length.
            holds, fails = self.test(field(node, "condition"))
            self.resume(holds)
            self.run(field(node, "consequence"))
            ends.append(self.here())
            self.resume(fails)
            node = node.child_by_field_name("alternative")
        self.run(node)
        self.resume(self.here(), *ends)

    def _loop(self, loop: Node, label: str) -> None:
        for start in loop.children_by_field_name("init"):
            self.run(start)
        iterable = self.value(loop.child_by_field_name("value"))
        outer = {jump: self.landed(jump) for jump in (("break", ""), ("continue", ""))}
        exits: list[State | None] = []

        def enter() -> None:
            is_each = loop.type == "enhanced_for_statement"
            holds, fails = (self.here(), self.here()) if is_each else self.test(loop.child_by_field_name("condition"))
            exits.append(fails)
            self.resume(holds)
            if is_each and self.is_reached:
                self.bind(self.code.variable(field(loop, "name")), self.each(iterable, loop), None)

        def go_round() -> None:
            self.run(field(loop, "body"))
            self.resume(self.here(), self.landed(("continue", ""), ("continue", label)))
            for update in loop.children_by_field_name("update"):
                self.run(update)

        first, second = (go_round, enter) if loop.type == "do_statement" else (enter, go_round)
        self.repeat(lambda: (first(), second()))
        self.resume(*exits[-1:], self.landed(("break", "")))
        self.frames[-1].jumps.update(outer)

    def _jump(self, node: Node) -> None:
        frame, keyword, operand = self.frames[-1], node.type.partition("_")[0], next(iter(parts(node)), None)
        label = text(operand) if operand and keyword in ("break", "continue") else ""
        if not label:
            value = self.value(operand)
            frame.result |= value if keyword != "throw" else NOTHING
        frame.jumps[keyword, label] = joined(frame.jumps.get((keyword, label)), self.here())
        self.is_reached = False

    def _try(self, node: Node) -> None:
        self.run(node.child_by_field_name("resources"))
        thrown = self.here()
        for statement in parts(field(node, "body")):
            self.run(statement)
            thrown = joined(thrown, self.here(), self.frames[-1].jumps.get(("throw", "")))
        ends = [whole := self.here()]
        for clause in (one for one in parts(node) if one.type == "catch_clause"):
            self.resume(thrown)
            self.run(field(clause, "body"))
            ends.append(self.here())
        if last := child(node, "finally_clause"):
            jumps = self.frames[-1].jumps
            for jump, state in list(jumps.items()):
                self.resume(state)
                self.run(last)
                jumps[jump] = self.here()
        self.resume(*ends)
        if whole:  # A `try` that resets something is taken to get that far.
            self.state.fresh |= whole.fresh
        self.run(last)

    def switch(self, node: Node) -> Value:
        frame = self.frames[-1]
        start = joined(*self.test(unwrapped(field(node, "condition"))))
        outer, result = {jump: self.landed(jump) for jump in (("break", ""), ("yield", ""))}, NOTHING
        ends = [] if any(map(_is_default, parts(field(node, "body")))) else [start]
        self.is_reached = False
        for group in parts(field(node, "body")):
            self.resume(start, self.here())
            for statement in (one for one in parts(group) if one.type != "switch_label"):
                if group.type == "switch_rule" and statement.type == "expression_statement":
                    result |= self.value(parts(statement)[0])
                else:
                    self.run(statement)
            if group.type == "switch_rule":
                ends.append(self.here())
                self.is_reached = False
        yielded = self.landed(("yield", ""))
        self.resume(self.here(), *ends, yielded, self.landed(("break", "")))
        frame.jumps.update(outer)
        return result | frame.result if yielded else result


def _is_default(group: Node) -> bool:
    return any(one.type == "switch_label" and not parts(one) for one in parts(group))
