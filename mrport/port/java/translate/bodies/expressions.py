"""Sends each kind of expression to its translation."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import TYPE_CHECKING

from attrs import evolve
from tree_sitter import Node

from mrport.port.java import operators
from mrport.port.java.conversions import boxed, fits, unboxed
from mrport.port.java.generics import erasure
from mrport.port.java.model import BYTE, NULL, Array, Declared, Type, Unknown
from mrport.port.java.syntax import field, parts, unwrapped, walk
from mrport.port.java.syntax import text as source_text
from mrport.port.java.translate import library
from mrport.port.java.translate.bodies import (
    arithmetic,
    arrays,
    assignments,
    calls,
    code,
    conditions,
    conversions,
    functions,
    hooks,
    literals,
    names,
    switches,
    text,
    usage,
)
from mrport.port.java.translate.bodies.constants import constant
from mrport.port.java.translate.bodies.values import Constant, Fact, Value, is_primitive, is_string

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body

_PREFIXES = {16: "0x{:X}", 8: "0o{:o}", 2: "0b{:b}"}


def value(body: Body, node: Node) -> Value:
    node = unwrapped(node)
    if node in body.stand_ins:
        return body.stand_ins[node]
    refusals, kind = body.refusals, body.unit.type_of(node)
    made = conditions.as_value(body, node) if conditions.is_test(node) else _RULES.get(node.type, _unknown)(body, node)
    if isinstance(kind, Unknown) and body.refusals == refusals:
        if kind.name:
            return body.refuse(node, f"{kind.name} has no translation, since it is not known.", "Do without it.")
        return body.refuse(node, "Cannot work out the type of this expression.", "Assign it to a declared variable.")
    if (fixed := constant(body.unit, node)) is not None:
        return _folded(body, node, made, fixed)
    non_null = made.non_null or body.nulls.never(body.unit, node)
    return evolve(made, type=kind, non_null=non_null, constant=None, effects=body.effects(node))


def _folded(body: Body, node: Node, made: Value, fixed: Constant) -> Value:
    """`24 * 60 * 60` stays as it is. What would need a helper becomes its value, unless it has names in it."""
    kind = body.unit.type_of(node)
    if code.contains(made.code, ast.Call) and not any(walk(node, "identifier")):
        return conversions.literal(body, fixed, kind)
    return conversions.with_constant(evolve(made, type=kind), fixed)


def perform(body: Body, node: Node) -> None:
    """Emit an expression whose value is not wanted."""
    node = unwrapped(node)
    if node.type in ("assignment_expression", "update_expression"):
        assignments.store(body, node, is_used=False)
    elif node.type == "method_invocation" and node not in body.stand_ins:
        body.discard(evolve(calls.invocation(body, node, is_used=False), effects=body.effects(node)))
    else:
        body.discard(value(body, node))


def _unknown(body: Body, node: Node) -> Value:
    return body.refuse(node, f"This {node.type.replace('_', ' ')} has no translation.", "mrport reads Java 17.")


def _literal(body: Body, node: Node) -> Value:
    kind, fixed = body.unit.type_of(node), literals.value_of(node)
    if isinstance(fixed, int) and fixed >= 0 and node.type in operators.INTEGERS:
        radix = operators.INTEGERS[node.type]
        if radix != 10 or "_" in source_text(node):
            return Value(code.spelled(fixed, _PREFIXES.get(radix, "{:_}").format(fixed)), kind)
    return conversions.literal(body, fixed, kind)


def _unary(body: Body, node: Node) -> Value:
    return arithmetic.unary(body, usage.operator_of(node), body.value(field(node, "operand")))


def _binary(body: Body, node: Node) -> Value:
    if is_string(body.unit.type_of(node)):
        return text.concatenated(body, text.pieces_of(body.unit, node))
    return arithmetic.binary(body, usage.operator_of(node), *arithmetic.operands(body, *parts(node)))


def _cast(body: Body, node: Node) -> Value:
    wanted, given = body.unit.type_of(node), body.value(field(node, "value"))
    if not is_primitive(given.type) and not (is_primitive(wanted) and is_primitive(unboxed(given.type))):
        given = _checked(body, node, given, erasure(boxed(wanted)))
    return body.converted(given, wanted)


def _checked(body: Body, node: Node, given: Value, wanted: Type) -> Value:
    if given.type is NULL or fits(given.type, wanted) is not False:
        return given
    if _is_proved(body, unwrapped(field(node, "value")), wanted):
        return evolve(given, type=wanted, bounds=None)
    if isinstance(wanted, Array):
        cls: ast.expr = ast.Name("bytearray" if wanted.element is BYTE else "list")
    elif isinstance(wanted, Declared) and library.can_test(wanted.cls):
        cls = body.context.instance_of(wanted.cls, node)
        if conditions.is_caught(cls):
            made = body.helper("classes.cast", body.context.class_of(wanted.cls, node), given.code)
            return evolve(given, code=made, type=wanted)
    else:
        body.context.note(node, f"The cast to {wanted} is not checked, so it never throws ClassCastException.")
        return evolve(given, type=wanted)
    return evolve(given, code=body.helper("cast", given.code, cls), type=wanted, bounds=None)


def _is_proved(body: Body, subject: Node, wanted: Type) -> bool:
    variable = usage.local_at(body.unit, subject) if subject.type == "identifier" else None
    if variable is None:
        return False
    known = body.known.get(variable, Fact()).tested or hooks.key_type(body.survey, body.unit, variable)
    return known is not None and bool(fits(known, wanted))


_RULES: dict[str, Callable[[Body, Node], Value]] = {
    **dict.fromkeys(literals.KINDS, _literal),
    **dict.fromkeys(("identifier", "field_access"), names.read),
    **dict.fromkeys(("assignment_expression", "update_expression"), assignments.store),
    **dict.fromkeys(("method_invocation", "object_creation_expression"), calls.invocation),
    "null_literal": lambda body, node: Value(ast.Constant(None), NULL),
    "this": names.this,
    "class_literal": names.class_literal,
    "unary_expression": _unary,
    "binary_expression": _binary,
    "ternary_expression": conditions.choice,
    "cast_expression": _cast,
    "array_access": arrays.access,
    "array_creation_expression": arrays.creation,
    "array_initializer": arrays.initializer,
    "lambda_expression": functions.lambda_,
    "method_reference": functions.reference,
    "switch_expression": switches.expression,
}
