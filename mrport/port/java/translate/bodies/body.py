"""The state of one function's translation, and the means to keep Java's order of evaluation.

Python has no expression for some of Java's, such as `i++`. Their translation emits statements, which run before the one
that holds them. Whatever Java evaluates earlier is then given a name first, if the order could show.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from attrs import evolve
from tree_sitter import Node

from mrport.port.java.model import UNKNOWN, VOID, Type, Variable
from mrport.port.java.syntax import unwrapped
from mrport.port.java.translate.bodies import blocks, code, conversions, expressions, switches, usage
from mrport.port.java.translate.bodies.effects import NOTHING, Effects
from mrport.port.java.translate.bodies.footprints import footprints_of
from mrport.port.java.translate.bodies.jumps import Jumps
from mrport.port.java.translate.bodies.nulls import nulls_of
from mrport.port.java.translate.bodies.survey import survey_of
from mrport.port.java.translate.bodies.values import Fact, Known, Source, Value, hint_for

if TYPE_CHECKING:
    from mrport.port.java.translate.declarations.context import Context

_T = TypeVar("_T")


class Body:
    def __init__(self, context: Context, result: Type = VOID) -> None:
        self.context, self.unit = context, context.unit
        self.result = result
        self.survey = survey_of(tuple(context.units))
        self._footprints = footprints_of(self.survey)
        self.nulls = nulls_of(self.survey)
        self.jumps: Jumps = Jumps(self)
        self.known: Known = {}
        self.stand_ins: dict[Node, Value] = {}
        """Expressions that the statement around them has already dealt with."""
        self.summing: set[Variable] = set()
        """Sums that are not wrapped while their loop runs."""
        self.unwrapped: set[Variable] = set()
        """Sums that are not wrapped until they are read."""
        self.yields: dict[Node, tuple[ast.expr | None, Type]] = {}
        """Where each switch expression puts its result, and as which type. None means that it returns it."""
        self.refusals = 0
        self.emitted: list[ast.stmt] = []
        self._statement: Node | None = None
        self._temporaries: set[str] = set()

    def value(self, source: Source) -> Value:
        return source if isinstance(source, Value) else expressions.value(self, source)

    def converted(self, source: Source, wanted: Type) -> Value:
        if not isinstance(source, Value) and switches.takes_its_type(source):
            return switches.expression(self, unwrapped(source), wanted)
        return conversions.converted(self, self.value(source), wanted)

    def type_of(self, source: Source) -> Type:
        return source.type if isinstance(source, Value) else self.unit.type_of(source)

    def effects(self, source: Source) -> Effects:
        return source.effects if isinstance(source, Value) else self._footprints.of(self.unit, source)

    def run(self, nodes: Sequence[Node]) -> None:
        """Emit these statements."""
        for node in nodes:
            with self.at(node):
                blocks.translate(self, node)

    def perform(self, node: Node) -> None:
        """Emit an expression whose value is not wanted."""
        expressions.perform(self, node)

    def finish(self, result: Source) -> None:
        """Emit the function's last act."""
        if self.result is not VOID:
            self.emit(ast.Return(self.converted(result, self.result).code))
        elif isinstance(result, Value):
            self.discard(result)
        else:
            self.perform(result)

    def block(self, *nodes: Node) -> list[ast.stmt]:
        return self.apart(lambda: self.run(nodes))[0]

    @contextmanager
    def at(self, node: Node) -> Iterator[None]:
        """What is emitted meanwhile belongs to this node's line. A fault of ours becomes a refusal there."""
        outer, self._statement = self._statement, node
        try:
            yield
        except RecursionError:
            self.refuse(node, "This is nested too deeply to translate.", "Split it into several statements.")
        except Exception as fault:
            reason = f"The translator failed here, which is a fault in mrport: {type(fault).__name__}: {fault}."
            self.refuse(node, reason, "Please report it, and meanwhile write this in another way.")
        finally:
            self._statement = outer

    def emit(self, *made: ast.stmt) -> None:
        for statement in made:
            if self._statement and not hasattr(statement, "lineno"):
                statement.lineno = self.unit.source.line(self._statement)
        self.emitted += made

    def apart(self, work: Callable[[], _T]) -> tuple[list[ast.stmt], _T]:
        """What the work emits, held back, and its result."""
        outer, self.emitted = self.emitted, []
        try:
            result = work()
            return self.emitted, result
        finally:
            self.emitted = outer

    def refuse(self, node: Node | None, reason: str, remedy: str = "") -> Value:
        """With no node, it is reported at the statement."""
        self.refusals += 1
        place = node or self._statement
        assert place
        return Value(self.context.refuse(place, reason, remedy), self.unit.type_of(node) if node else UNKNOWN)

    def helper(self, name: str, *arguments: ast.expr) -> ast.expr:
        return code.call(code.runtime(self.context, name), *arguments)

    def temporary(self, hint: str) -> str:
        self._temporaries.add(name := self.context.temporary(hint))
        return name

    def kept(self, value: Value, hint: str = "") -> Value:
        """Evaluate it now, and give what can be read later."""
        if value.constant is not None or isinstance(value.code, ast.Constant) or self.is_temporary(value.code):
            return evolve(value, effects=NOTHING)
        self.emit(code.assign(name := self.temporary(hint or hint_for(value.type)), value.code))
        return evolve(value, code=ast.Name(name), effects=NOTHING, unwrapped=None)

    def is_temporary(self, given: ast.expr) -> bool:
        return isinstance(given, ast.Name) and given.id in self._temporaries

    def discard(self, value: Value) -> None:
        """Evaluate it for its effects alone."""
        given = value.loose.code
        if value.effects.matter and not isinstance(given, ast.Name | ast.Constant):
            self.emit(code.assign(given.target, given.value) if isinstance(given, ast.NamedExpr) else ast.Expr(given))

    def conflict(self, first: Effects, second: Effects) -> bool:
        """Whether it could show if two pieces of code changed places."""
        if first.disturbs(second):
            return True
        if not (first.throws and second.throws):
            return False
        tried = self._statement and any(one.type in usage.TRIES for one in usage.around(self._statement))
        return bool(tried) or self.survey.tells_failures_apart

    def in_order(self, makers: Iterable[Callable[[], Value]]) -> list[Value]:
        """Operands that are right if Python evaluates them from left to right, after all that has been emitted."""
        values: list[Value] = []
        for make in makers:
            before, value = self.apart(make)
            if not all(isinstance(statement, ast.FunctionDef) for statement in before):
                values = self.settled(values, value.effects)
            self.emit(*before)
            values.append(value)
        return values

    def settled(
        self, values: Sequence[Value], overtaking: Effects = NOTHING, chosen: Iterable[int] = ()
    ) -> list[Value]:
        """Evaluate now those that are `chosen`, and those that these or something `overtaking` must not pass."""
        early = set(chosen)
        for place in reversed(range(len(values))):
            if place in early or self.conflict(values[place].effects, overtaking):
                early.add(place)
                overtaking |= values[place].effects
        return [self.kept(value) if place in early else value for place, value in enumerate(values)]

    def learn(self, variable: Variable, value: Value | None) -> None:
        self.known = self.known | {variable: Fact(value.bounds, value.non_null) if value else Fact()}

    def assume(self, node: Node | None, fact: Fact, since: Node) -> None:
        """Java would have thrown unless this held of a variable, which `since` may have set again."""
        variable = usage.local_at(self.unit, node) if node and unwrapped(node).type == "identifier" else None
        if variable and variable not in self.effects(since).writes and node not in self.stand_ins:
            self.known = self.known | {variable: fact}

    def without(self, *nodes: Node) -> Known:
        """What is known, less what this code may make untrue."""
        written = {place for node in nodes for place in self.effects(node).writes}
        return {variable: fact for variable, fact in self.known.items() if variable not in written}
