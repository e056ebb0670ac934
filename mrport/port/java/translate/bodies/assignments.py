"""Assignments, compound assignments, `++` and `--`."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve
from tree_sitter import Node

from mrport.port.java.conversions import unboxed
from mrport.port.java.model import INT, Type
from mrport.port.java.syntax import field
from mrport.port.java.translate.bodies import arithmetic, arrays, code, conversions, names, text, usage
from mrport.port.java.translate.bodies.values import Source, Value, is_primitive

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body


class _Target:
    """What is assigned. Its `parts` say where that is: an array and an index, an object, or nothing."""

    def __init__(self, body: Body, node: Node) -> None:
        self._body, self.node = body, node
        self.type = body.unit.type_of(node)
        self.is_element = node.type == "array_access"
        self.variable = None if self.is_element else usage.variable_at(body.unit, node)
        self.local = usage.local_at(body.unit, node)

    def parts(self) -> list[Callable[[], Value]]:
        body, node = self._body, self.node
        if self.is_element:
            return [partial(body.value, field(node, "array")), partial(body.converted, field(node, "index"), INT)]
        receiver = names.receiver(body, node, self.variable) if self.variable else None
        return [partial(body.value, receiver)] if receiver else []

    def code(self, parts: Sequence[Value], *, is_checked: bool = False) -> ast.expr:
        body = self._body
        if self.is_element:
            return ast.Subscript(parts[0].code, parts[1].code) if is_checked else arrays.subscript(body, *parts)
        if self.local:
            return ast.Name(body.context.name(self.local))
        if self.variable is None:
            return body.value(self.node).code
        made = names.member(body, self.node, self.variable, parts[0] if parts else None).code
        if isinstance(made, ast.Name | ast.Attribute | ast.Constant):
            return made
        return body.refuse(self.node, f"Setting the library's field {self.variable.name} has no translation.").code

    def read(self, parts: Sequence[Value]) -> Value:
        body = self._body
        if self.local:
            return body.value(self.node)
        held = (
            arrays.element(body, self.code(parts), self.type) if self.is_element else Value(self.code(parts), self.type)
        )
        effects = evolve(body.effects(self.node), writes=frozenset())
        return evolve(held, non_null=body.nulls.never(body.unit, self.node), effects=effects)


def store(body: Body, node: Node, *, is_used: bool = True) -> Value:
    target, sign = _Target(body, usage.target_of(node)), usage.operator_of(node)
    if sign == "=":
        *parts, new = body.in_order([*target.parts(), partial(body.converted, field(node, "right"), target.type)])
        parts = body.settled(parts, new.effects)  # Python evaluates the right side first.
        return _put(body, target, parts, new, None, is_used=is_used)
    is_update = node.type == "update_expression"
    operand: Source = conversions.literal(body, 1, INT) if is_update else field(node, "right")
    parts = _reusable(body, body.in_order(target.parts()), operand)
    old = target.read(parts)
    if is_update and is_used and node.children[0].is_named:
        old = body.kept(old, "old")
        _put(body, target, parts, _combined(body, sign[0], old, operand, target.type), old, is_used=False)
        return old
    new = _combined(body, sign[0] if is_update else sign[:-1], old, operand, target.type)
    return _put(body, target, parts, new, old, is_used=is_used)


def _reusable(body: Body, parts: Sequence[Value], operand: Source) -> list[Value]:
    """They are written once to read, and again to store."""
    written = body.effects(operand).writes

    def may_differ(part: Value) -> bool:
        return bool(part.effects.writes) or not written.isdisjoint(part.effects.reads)

    return body.settled(
        parts, chosen=(at for at, one in enumerate(parts) if may_differ(one) or not _is_short(one.code))
    )


def _is_short(given: ast.expr) -> bool:
    if isinstance(given, ast.Call) and len(given.args) == 1:
        return code.is_cheap(given.args[0]) and code.is_call(given, "ord")
    if isinstance(given, ast.Subscript):
        return _is_short(given.value) and code.is_cheap(given.slice)
    return code.is_cheap(given)


def _combined(body: Body, sign: str, old: Value, operand: Source, kind: Type) -> Value:
    plain = unboxed(kind)
    if not is_primitive(plain):
        pieces = [operand] if isinstance(operand, Value) else text.pieces_of(body.unit, operand)
        return text.concatenated(body, [old, *pieces], appending=True)
    result = arithmetic.binary(body, sign, *arithmetic.operands(body, old, operand))
    return body.converted(body.converted(result, plain), kind)


def _put(body: Body, target: _Target, parts: Sequence[Value], new: Value, old: Value | None, *, is_used: bool) -> Value:
    place = target.code(parts, is_checked=old is not None)
    if target.local in body.summing:
        new = evolve(new.loose, bounds=None)
    if target.local:
        body.learn(target.local, new)
        if is_used and isinstance(place, ast.Name):
            return Value(ast.NamedExpr(place, new.code), new.type, new.bounds, new.non_null)
    if is_used:
        new = body.kept(new)
    given = arrays.stored(new, target.type) if target.is_element else new.code
    held = old.code if old and not body.is_temporary(old.code) else None
    if (
        isinstance(held, ast.Name | ast.Attribute | ast.Subscript)
        and isinstance(given, ast.BinOp)
        and given.left is held
    ):
        body.emit(ast.AugAssign(held, given.op, given.right))
    else:
        body.emit(code.assign(place, given))
    return evolve(new, constant=None)
