"""Arrays. They are lists, but for `byte[]`, which is a bytearray and so holds its bytes unsigned."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.model import BOOLEAN, BYTE, CHAR, INT, Array, Type
from mrport.port.java.syntax import field, parts
from mrport.port.java.translate.bodies import code, conversions, reporting
from mrport.port.java.translate.bodies.values import BITS, FLOATING, LENGTHS, Fact, Span, Value

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body

_UNSIGNED = Span(0, 0xFF)


def default(given: Type) -> ast.expr:
    """What a field or an array's element holds before it is set: `0`, `0.0`, `False`, `"\\0"` or `None`."""
    if given in (BOOLEAN, CHAR):
        return ast.Constant(False if given is BOOLEAN else "\0")
    return ast.Constant(0 if given in BITS else 0.0 if given in FLOATING else None)


def access(body: Body, node: Node) -> Value:
    index = field(node, "index")
    array, place = body.in_order([partial(body.value, field(node, "array")), partial(body.converted, index, INT)])
    if body.unit.type_of(index) is INT and place.span.high >= 0:
        body.assume(index, Fact(Span(max(place.span.low, 0), min(place.span.high, LENGTHS.high - 1))), node)
    if reporting.describes_bad_indexes(body.survey):
        return element(body, body.helper("element", array.code, place.code), body.unit.type_of(node))
    return element(body, subscript(body, array, place), body.unit.type_of(node))


def subscript(body: Body, array: Value, place: Value) -> ast.expr:
    """`a[len(a) - 1]` is `a[-1]`, which fails just as often."""
    match place.code:
        case ast.BinOp(ast.Call(ast.Name("len"), [measured]), ast.Sub(), ast.Constant(int(back))) if back > 0:
            if code.is_cheap(measured) and ast.dump(measured) == ast.dump(array.code):
                return ast.Subscript(array.code, code.literal(-back))
    return ast.Subscript(array.code, conversions.position(body, place).code)


def element(body: Body, held: ast.expr, kind: Type) -> Value:
    return conversions.wrapped(body, Value(held, BYTE, _UNSIGNED), BYTE) if kind is BYTE else Value(held, kind)


def stored(value: Value, kind: Type) -> ast.expr:
    """The form in which an array holds a value."""
    if kind is not BYTE or value.loose.span.within(_UNSIGNED):
        return value.loose.code if kind is BYTE else value.code
    if isinstance(value.constant, int):
        return code.spelled(value.constant & 0xFF, f"0x{value.constant & 0xFF:02X}")
    return _masked(value.loose.code)


def _masked(given: ast.expr) -> ast.expr:
    return ast.BinOp(given, ast.BitAnd(), code.spelled(0xFF, "0xFF"))


def listed(elements: Sequence[ast.expr], kind: Type) -> ast.expr:
    """An array of these, which are still signed if they are bytes."""
    return code.call("bytearray", ast.List(list(map(_masked, elements)))) if kind is BYTE else ast.List(list(elements))


def initializer(body: Body, node: Node) -> Value:
    made = body.unit.type_of(node)
    kind = made.element if isinstance(made, Array) else made
    values = body.in_order(partial(body.converted, one, kind) for one in parts(node))
    elements = ast.List([stored(value, kind) for value in values])
    return Value(code.call("bytearray", elements) if kind is BYTE else elements, made)


def creation(body: Body, node: Node) -> Value:
    if values := node.child_by_field_name("value"):
        return initializer(body, values)
    sizes = [parts(one)[-1] for one in node.children_by_field_name("dimensions") if one.type == "dimensions_expr"]
    return sized(body, body.unit.type_of(node), body.in_order(partial(body.converted, one, INT) for one in sizes))


def sized(body: Body, made: Type, sizes: Sequence[Value]) -> Value:
    kind = made
    for _ in sizes:
        kind = kind.element if isinstance(kind, Array) else kind
    if len(sizes) > 1 or sizes[0].span.low < 0:
        fill = ast.Name("bytearray") if kind is BYTE else default(kind)
        return Value(body.helper("new_array", fill, *(size.code for size in sizes)), made)
    if kind is BYTE:
        return Value(code.call("bytearray", sizes[0].code), made)
    return Value(ast.BinOp(ast.List([default(kind)]), ast.Mult(), sizes[0].code), made)
