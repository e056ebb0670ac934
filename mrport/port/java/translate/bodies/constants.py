"""The values of constant expressions (JLS 15.29)."""

import math
import operator
import sys
from collections.abc import Callable, Mapping
from typing import Any
from weakref import WeakKeyDictionary

from tree_sitter import Node

from mrport.java import lang
from mrport.port.java.conversions import promoted
from mrport.port.java.model import BOOLEAN, CHAR, DOUBLE, FLOAT, LONG, Class, Type, Variable
from mrport.port.java.syntax import field, parts
from mrport.port.java.translate.bodies import literals
from mrport.port.java.translate.bodies.usage import home_of
from mrport.port.java.translate.bodies.values import BITS, FLOATING, SPANS, Constant, is_primitive, is_string
from mrport.port.java.translate.library.platform.xml import XML_CONSTANTS
from mrport.port.java.unit import Unit

_LIMITS = ("MIN_VALUE", "MIN_NORMAL", "MAX_VALUE", "NaN", "POSITIVE_INFINITY", "NEGATIVE_INFINITY")
_FLOATING_LIMITS = {
    "Double": (math.ulp(0.0), sys.float_info.min, sys.float_info.max),
    "Float": (2.0**-149, 2.0**-126, (2 - 2.0**-23) * 2.0**127),
}
_LIBRARY: dict[str, Mapping[str, Constant]] = {
    **{
        box: {"MIN_VALUE": -(1 << bits - 1), "MAX_VALUE": (1 << bits - 1) - 1, "SIZE": bits, "BYTES": bits // 8}
        for box, bits in (("Byte", 8), ("Short", 16), ("Integer", 32), ("Long", 64))
    },
    **{
        box: dict(zip(_LIMITS, (*limits, math.nan, math.inf, -math.inf), strict=True))
        for box, limits in _FLOATING_LIMITS.items()
    },
    "Character": {"MIN_VALUE": "\0", "MAX_VALUE": "\uffff"},
    "Math": {"PI": math.pi, "E": math.e},
    **XML_CONSTANTS,
}
_PLAIN: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "^": operator.xor,
    "&": operator.and_,
    "&&": operator.and_,
    "|": operator.or_,
    "||": operator.or_,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_found: WeakKeyDictionary[Unit, dict[Node, Constant | None]] = WeakKeyDictionary()


def constant(unit: Unit, node: Node) -> Constant | None:
    """The value of a constant expression, or None if it is not one. A char is a `str`."""
    found = _found.setdefault(unit, {})
    chain = []  # A loop, since a long concatenation nests as deep as it is long.
    link = node
    while link not in found:
        chain.append(link)
        if link.type != "binary_expression":
            break
        link = field(link, "left")
    for link in reversed(chain):
        found[link] = None  # What two fields that are defined by each other find.
        kind = unit.type_of(link)
        if is_primitive(kind) or is_string(kind):
            found[link] = _evaluated(unit, link, kind)
    return found[node]


def _evaluated(unit: Unit, node: Node, kind: Type) -> Constant | None:
    match node.type:
        case "identifier" | "field_access":
            return _named(unit, node)
        case "parenthesized_expression" | "cast_expression":
            return _as(unit, parts(node)[-1], kind)
        case "unary_expression":
            value = _as(unit, field(node, "operand"), kind)
            return None if value is None else _unary(field(node, "operator").type, value, kind)
        case "binary_expression":
            return _binary(unit, node, kind)
        case "ternary_expression":
            test, first, second = constant(unit, parts(node)[0]), *(_as(unit, one, kind) for one in parts(node)[1:])
            return None if None in (test, first, second) else first if test else second
    return literals.value_of(node) if node.type in literals.KINDS else None


def _named(unit: Unit, node: Node) -> Constant | None:
    variable = unit.symbol_of(node)
    qualifier = node.child_by_field_name("object")
    if not isinstance(variable, Variable) or (qualifier and not isinstance(unit.symbol_of(qualifier), Class)):
        return None
    if variable.node is None:
        owner = variable.owner.name.removeprefix("java.lang.") if variable.owner else ""
        return _LIBRARY.get(owner, {}).get(variable.name)
    if "final" not in variable.modifiers or not (initial := variable.node.child_by_field_name("value")):
        return None
    return _as(home_of(variable, unit), initial, variable.type)


def _as(unit: Unit, node: Node, wanted: Type) -> Constant | None:
    value = constant(unit, node)
    return None if value is None else converted(value, wanted)


def converted(value: Constant, wanted: Type) -> Constant:
    if wanted is BOOLEAN or not is_primitive(wanted):
        return value
    number = ord(value) if isinstance(value, str) else value
    if wanted in FLOATING:
        return float(lang.float32(number) if wanted is FLOAT else number)
    if isinstance(number, float):
        number = lang.to_long(number) if wanted is LONG else lang.to_int(number)
    low = SPANS[wanted].low
    whole = int((number - low) % (1 << BITS[wanted]) + low)
    return chr(whole) if wanted is CHAR else whole


def _unary(sign: str, value: Any, kind: Type) -> Constant:
    return converted(not value if sign == "!" else -value if sign == "-" else ~value if sign == "~" else value, kind)


def _binary(unit: Unit, node: Node, kind: Type) -> Constant | None:
    sign, sides = field(node, "operator").type, (field(node, "left"), field(node, "right"))
    left: Any = constant(unit, sides[0])
    right: Any = None if left is None else constant(unit, sides[1])
    if right is None:
        return None
    types = [unit.type_of(side) for side in sides]
    if is_string(kind):
        return literals.paired(printed(left, types[0]) + printed(right, types[1]))
    if sign in ("<<", ">>", ">>>"):
        return _shifted(sign, converted(left, kind), converted(right, LONG), kind)
    common = promoted(*types)
    left, right = converted(left, common), converted(right, common)
    if sign in _PLAIN:
        return converted(_PLAIN[sign](left, right), kind)
    if kind in FLOATING:
        return converted(lang.fdiv(left, right) if sign == "/" else lang.frem(left, right), kind)
    return converted(lang.div(left, right) if sign == "/" else lang.rem(left, right), kind) if right else None


def _shifted(sign: str, value: Any, count: Any, kind: Type) -> Constant:
    count %= BITS[kind]
    if sign == ">>>":
        value %= 1 << BITS[kind]
    return converted(value << count if sign == "<<" else value >> count, kind)


def printed(value: Constant, kind: Type) -> str:
    """As Java puts it into a string."""
    if isinstance(value, float):
        return str(lang.double_text(value) if kind is DOUBLE else lang.float_text(value))
    return str(value).lower() if kind is BOOLEAN else str(value)
