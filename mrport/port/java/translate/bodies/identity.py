"""`==` between references.

For strings and boxes Java's answer depends on which objects it has interned or cached, and Python keeps no such
identities. So these are translated only where the origins of the two sides settle the answer.
"""

from __future__ import annotations

import ast
from functools import partial
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.conversions import fits, unboxed
from mrport.port.java.generics import erasure
from mrport.port.java.library import lang
from mrport.port.java.model import BOOLEAN, BYTE, INT, Type
from mrport.port.java.syntax import field, parts, text, unwrapped
from mrport.port.java.translate.bodies import code, usage
from mrport.port.java.translate.bodies.origins import Origin, Origins, is_new, split_from
from mrport.port.java.translate.bodies.values import Span, Value, is_primitive, is_string

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body


_CACHED = Span(-128, 127)


def same(body: Body, node: Node) -> ast.expr:
    """The translation of `==`, which the caller negates for `!=`."""
    sides = parts(node)
    types = [body.unit.type_of(side) for side in sides]
    left, right = body.in_order(partial(body.value, side) for side in sides)
    if any(map(is_string, types)):
        return _strings(body, node, left, right)
    if any(is_primitive(unboxed(one)) for one in types):
        return _boxes(body, node, left, right)
    if all(map(_may_be_plain, types)) and not _guards_equals(node):
        return body.helper("same", left.code, right.code)
    return code.compare(left.code, ast.Is(), right.code)


def _may_be_plain(given: Type) -> bool:
    return any(fits(lang(name), erasure(given)) for name in ("String", "Integer"))


def _guards_equals(node: Node) -> bool:
    """In `a == b || a.equals(b)` the first test only saves time."""
    user = usage.user_of(node)[1]
    if usage.operator_of(node) != "==" or user.type != "binary_expression" or usage.operator_of(user) != "||":
        return False
    first, second = map(text, parts(node))
    return text(field(user, "right")).strip("()").removeprefix(f"{first} != null && ") == f"{first}.equals({second}"


def _strings(body: Body, node: Node, left: Value, right: Value) -> ast.expr:
    equal = code.compare(left.code, ast.Eq(), right.code)
    sides = parts(node)
    side, other = (sides[1], left.constant) if right.constant is None else (sides[0], right.constant)
    origins = Origins(body.survey, other if isinstance(other, str) else None)
    both = {one for each in sides for one in origins.of(body.unit, each)}
    if both <= {Origin.INTERNED, Origin.UNLIKE} or _guards_equals(node):
        return equal
    never = {Origin.FRESH, Origin.UNLIKE} | (set() if other == "" else {Origin.PIECE, Origin.CUT})
    found = origins.of(body.unit, side)
    if (other is not None and found <= never) or any(is_new(body.survey, body.unit, one) for one in sides):
        reason = "This `==` compares objects, and these two are never the same one. The translation keeps that answer."
        body.context.note(node, reason, "If the text was meant to be compared, use equals().")
        body.discard(left)
        body.discard(right)
        return ast.Constant(False)
    is_cut = found <= {Origin.CUT, Origin.INTERNED, Origin.UNLIKE}
    was_cut = None if is_cut or other != "" else _was_cut(body, origins, unwrapped(side))
    if other == "" and (is_cut or was_cut):
        body.context.note(node, "On Java 17 this `==` holds for an empty piece, as here. Other JVMs may differ.")
        return code.joined(ast.And(), equal, was_cut) if was_cut else equal
    reason = "`==` between these strings compares objects, so its answer depends on which of them the JVM has shared."
    return body.refuse(node, reason, "Use equals(), or isEmpty().").code


def _was_cut(body: Body, origins: Origins, piece: Node) -> ast.expr | None:
    """For an empty element of a fresh line's `split`, the test that it is not the line itself."""
    unit, variable = body.unit, usage.local_at(body.unit, piece)
    array = origins.looped_over(variable) if variable else piece.child_by_field_name("array")
    sources = origins.made_by(unit, array) if array else []
    lines = [split_from(*source) for source in sources]
    if any(one.type in usage.FUNCTIONS for one in (usage.between(piece, variable) if variable else ())):
        return None  # A function that captures the element has not captured its array.
    if not array or not lines or not all(line and origins.of(unit, line) == {Origin.FRESH} for line in lines):
        return None
    if _is_fixed(body, array):
        return code.compare(code.call("len", body.value(array).code), ast.Gt(), ast.Constant(1))
    if lines[0] and usage.holds(array, lines[0]) and _is_fixed(body, lines[0]):
        return code.compare(body.value(lines[0]).code, ast.NotEq(), ast.Constant(""))
    return None


def _is_fixed(body: Body, node: Node) -> bool:
    variable = usage.local_at(body.unit, node)
    return variable is not None and not body.survey.stores(variable)


def _boxes(body: Body, node: Node, left: Value, right: Value) -> ast.expr:
    kind = unboxed(left.type)
    is_cached = kind in (BOOLEAN, BYTE) or (kind is INT and any(one.span.within(_CACHED) for one in (left, right)))
    if is_cached and kind is unboxed(right.type) and not body.survey.makes(left.type):
        return code.compare(left.code, ast.Eq(), right.code)
    reason = "`==` between these boxed values compares objects, so it holds only for small numbers that the JVM caches."
    return body.refuse(node, reason, "Use equals().").code
