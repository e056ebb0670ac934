"""`==` between references.

For strings and boxes Java's answer depends on which objects it has interned or cached, and Python keeps no such
identities. So these are translated only where the origins of the two sides settle the answer.
"""

from __future__ import annotations

import ast
from enum import Enum, auto
from functools import partial
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.conversions import fits, unboxed
from mrport.port.java.generics import erasure
from mrport.port.java.library import lang
from mrport.port.java.model import BOOLEAN, BYTE, INT, Method, Type, Variable
from mrport.port.java.syntax import arguments, field, parts, text, unwrapped
from mrport.port.java.translate.bodies import code, usage
from mrport.port.java.translate.bodies.constants import constant
from mrport.port.java.translate.bodies.values import Span, Value, is_primitive, is_string
from mrport.port.java.unit import Unit

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body


class _Origin(Enum):
    INTERNED = auto()
    """A constant, or null. It is the same object as any other such that is equal."""
    FRESH = auto()
    """Never the same object as a constant."""
    PIECE = auto()
    """Cut from a fresh string or from another piece. The JDK 17 gives the constant for an empty one that it cuts."""
    CUT = auto()
    """A piece that was surely cut, and is not the whole string handed back."""
    UNKNOWN = auto()


_FRESH = ("org.apache.hadoop.io.Text#toString", "java.io.BufferedReader#readLine", "java.io.DataInput#readUTF")
_PIECES = ("trim", "strip", "substring", "toLowerCase", "toUpperCase")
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
    origins = [_origins(body, body.unit, side, ()) for side in parts(node)]
    equal = code.compare(left.code, ast.Eq(), right.code)
    if origins[0] | origins[1] <= {_Origin.INTERNED} or _guards_equals(node):
        return equal
    for found, value, other in ((origins[0], left, right), (origins[1], right, left)):
        if other.constant == "" and found <= {_Origin.CUT, _Origin.INTERNED}:
            body.context.note(
                node, "On Java 17 this `==` holds for an empty piece, and so it does here. On Java 8 it never held."
            )
            return equal
        never = {_Origin.FRESH} if other.constant == "" else {_Origin.FRESH, _Origin.PIECE, _Origin.CUT}
        if isinstance(other.constant, str) and found <= never:
            reason = (
                "This `==` compares objects, and these two are never the same one. The translation keeps that answer."
            )
            body.context.note(node, reason, "If the text was meant to be compared, use equals().")
            body.discard(value)
            return ast.Constant(False)
    reason = "`==` between these strings compares objects, so its answer depends on which of them the JVM has shared."
    return body.refuse(node, reason, "Use equals(), or isEmpty().").code


def _origins(body: Body, unit: Unit, node: Node, path: tuple[Variable, ...]) -> set[_Origin]:
    node = unwrapped(node)
    symbol = unit.symbol_of(node)
    if node.type == "null_literal" or constant(unit, node) is not None:
        return {_Origin.INTERNED}
    if node.type == "object_creation_expression":
        return {_Origin.FRESH}
    if node.type == "ternary_expression":
        return {one for branch in parts(node)[1:] for one in _origins(body, unit, branch, path)}
    if node.type == "array_access":
        place = constant(unit, field(node, "index"))
        return _elements(body, unit, field(node, "array"), path, later=bool(place))
    if isinstance(symbol, Variable):
        return set() if symbol in path else _held(body, unit, symbol, (*path, symbol))
    if not isinstance(symbol, Method) or not (receiver := usage.receiver_of(unit, node)):
        return {_Origin.UNKNOWN}
    if symbol.full_name in _FRESH and not any(one.owner.unit for one in body.survey.versions(symbol)):
        return {_Origin.FRESH}
    if symbol.owner.name == "java.lang.String" and symbol.name in ("toString", *_PIECES):
        whole = _origins(body, unit, receiver, path)
        return whole if symbol.name == "toString" else {_piece_of(one) for one in whole}
    if symbol.full_name == "java.util.StringTokenizer#nextToken":
        return _tokens(body, unit, receiver, path)
    return {_Origin.UNKNOWN}


def _piece_of(whole: _Origin) -> _Origin:
    return {_Origin.INTERNED: _Origin.UNKNOWN, _Origin.FRESH: _Origin.PIECE}.get(whole, whole)


def _held(body: Body, unit: Unit, variable: Variable, path: tuple[Variable, ...]) -> set[_Origin]:
    if (sources := body.survey.sources(unit, variable)) is not None:
        return {one for where, source in sources for one in _origins(body, where, source, path)}
    loop = variable.node.parent if variable.node else None
    if loop and loop.type == "enhanced_for_statement" and not body.survey.stores(variable):
        return _elements(body, unit, field(loop, "value"), path, later=False)
    return {_Origin.UNKNOWN}


def _made_by(body: Body, unit: Unit, node: Node) -> list[tuple[Unit, Node]]:
    """The expressions that an array or a tokenizer may come from, if nothing else can have changed it."""
    variable = usage.variable_at(unit, node)
    sources = body.survey.sources(unit, variable) if variable else None
    if variable is None or sources is None:
        return [(unit, unwrapped(node))]
    for _, reference in body.survey.references(variable):
        element = usage.fills(reference, "array_access", "array")
        if (
            usage.store_to(element)
            if element
            else usage.user_of(reference)[1].type in ("argument_list", "variable_declarator")
        ):
            return [(unit, node)]
    return [(where, unwrapped(source)) for where, source in sources if source.type != "null_literal"]


def _elements(body: Body, unit: Unit, array: Node, path: tuple[Variable, ...], *, later: bool) -> set[_Origin]:
    """Only the first element that `split` gives can be the whole string."""
    found: set[_Origin] = set()
    for where, call in _made_by(body, unit, array):
        method, receiver = usage.library_call(where, call), usage.receiver_of(where, call)
        if not (method and receiver and method.full_name == "java.lang.String#split"):
            return {_Origin.UNKNOWN}
        found |= {_Origin.CUT} if later else {_piece_of(one) for one in _origins(body, where, receiver, path)}
    return found


def _tokens(body: Body, unit: Unit, tokenizer: Node, path: tuple[Variable, ...]) -> set[_Origin]:
    """A token is never empty."""
    for where, made in _made_by(body, unit, tokenizer):
        is_new = made.type == "object_creation_expression"
        if not is_new or _origins(body, where, arguments(made)[0], path) & {_Origin.INTERNED, _Origin.UNKNOWN}:
            return {_Origin.UNKNOWN}
    return {_Origin.FRESH}


def _boxes(body: Body, node: Node, left: Value, right: Value) -> ast.expr:
    kind = unboxed(left.type)
    is_cached = kind in (BOOLEAN, BYTE) or (kind is INT and any(one.span.within(_CACHED) for one in (left, right)))
    if is_cached and kind is unboxed(right.type) and not body.survey.makes(left.type):
        return code.compare(left.code, ast.Eq(), right.code)
    reason = "`==` between these boxed values compares objects, so it holds only for small numbers that the JVM caches."
    return body.refuse(node, reason, "Use equals().").code
