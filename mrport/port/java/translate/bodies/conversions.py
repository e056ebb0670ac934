"""Widening, narrowing, boxing and unboxing."""

from __future__ import annotations

import ast
import math
from typing import TYPE_CHECKING

from attrs import evolve

from mrport.java import lang
from mrport.port.java.conversions import boxed, unboxed
from mrport.port.java.model import BYTE, CHAR, DOUBLE, FLOAT, INT, LONG, NULL, SHORT, VOID, Type, Unknown
from mrport.port.java.translate.bodies import code, constants
from mrport.port.java.translate.bodies.effects import THROWS
from mrport.port.java.translate.bodies.values import BITS, FLOATING, SPANS, Constant, Span, Value, is_primitive

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body

WRAPS: dict[Type, str] = {BYTE: "byte8", SHORT: "short16", INT: "int32", LONG: "long64"}
_MARKS: dict[Type, str] = {BYTE: "Byte", SHORT: "Short", CHAR: "Character", LONG: "Long", FLOAT: "Float"}
EXACT: dict[Type, Span] = {FLOAT: Span(-(2**24), 2**24), DOUBLE: Span(-(2**53), 2**53)}
"""The integers that each floating type holds without rounding."""


def literal(body: Body, value: Constant, kind: Type) -> Value:
    return with_constant(Value(_spelled(body, value, kind), kind), value)


def with_constant(value: Value, constant: Constant) -> Value:
    number = ord(constant) if value.type is CHAR and isinstance(constant, str) else constant
    bounds = Span(number, number) if type(number) is int else None
    return Value(value.code, value.type, bounds, non_null=True, constant=constant)


def _spelled(body: Body, value: Constant, kind: Type) -> ast.expr:
    if isinstance(value, float) and not math.isfinite(value):
        named = ast.Attribute(body.context.use("$py.math"), "nan" if math.isnan(value) else "inf")
        return ast.UnaryOp(ast.USub(), named) if value < 0 else named
    if kind is FLOAT and (short := float(constants.printed(value, FLOAT))) != value and lang.float32(short) == value:
        return body.helper("float32", code.literal(short))
    return code.literal(value)


def converted(body: Body, value: Value, wanted: Type) -> Value:
    """As an assignment or a cast converts it, but with no check of its class."""
    if wanted is VOID or isinstance(value.type, Unknown):
        return value
    if is_primitive(wanted):
        if not is_primitive(value.type):
            value = unbox(body, value, unboxed(value.type) if is_primitive(unboxed(value.type)) else wanted)
        return _primitive(body, value, wanted)
    if not is_primitive(value.type):
        return value
    if value.constant is not None and value.type in BITS and unboxed(wanted) in (BYTE, SHORT, CHAR):
        value = _primitive(body, value, unboxed(wanted))  # As in `Byte small = 1`.
    marked = body.helper(_MARKS[value.type], value.code) if value.type in _MARKS else value.code
    return Value(marked, boxed(value.type), value.bounds, non_null=True, effects=value.effects)


def unbox(body: Body, value: Value, plain: Type) -> Value:
    """A marked box loses its mark, which would otherwise follow the number into another type."""
    given = value.code
    if plain in _MARKS and plain is not CHAR:
        given = code.call("float" if plain is FLOAT else "int", given)  # These fail on None.
    elif value.may_be_null:
        given = body.helper("unbox", given)
    effects = value.effects | THROWS if value.may_be_null else value.effects
    return Value(code.call("str", given) if plain is CHAR else given, plain, value.bounds, effects=effects)


def operand(value: Value) -> Value:
    """A box as an operand of arithmetic, which itself fails on None and leaves the mark behind."""
    return value if is_primitive(value.type) or value.type is NULL else evolve(value, type=unboxed(value.type))


def present(body: Body, value: Value) -> Value:
    """For a place where Java throws if it is null."""
    if not value.may_be_null:
        return value
    return evolve(value, code=body.helper("non_null", value.code), non_null=True, effects=value.effects | THROWS)


def _primitive(body: Body, value: Value, wanted: Type) -> Value:
    if value.type is wanted:
        return value
    if value.constant is None:
        return _changed(body, value, wanted)
    constant = constants.converted(value.constant, wanted)
    is_named = isinstance(value.code, ast.Name | ast.Attribute)
    if is_named or (wanted in WRAPS and value.type in BITS and value.span.within(SPANS[wanted])):
        return with_constant(_changed(body, value, wanted), constant)
    return literal(body, constant, wanted)


def _changed(body: Body, value: Value, wanted: Type) -> Value:
    if value.type is CHAR:
        value = Value(code.call("ord", value.code), INT, value.span, effects=value.effects)
    if wanted in FLOATING:
        return _floating(body, value, wanted)
    if value.type in FLOATING:
        whole, function = (LONG, "to_long") if wanted is LONG else (INT, "to_int")
        value = Value(body.helper(function, value.code), whole, effects=value.effects)
    if wanted is CHAR:
        if value.span.within(SPANS[CHAR]):
            return Value(code.call("chr", value.code), CHAR, value.span, effects=value.effects)
        number = value.loose if BITS.get(value.type, 0) >= BITS[CHAR] else value
        return Value(body.helper("char16", number.code), CHAR, effects=value.effects)
    if BITS.get(wanted, 0) < BITS.get(value.type, 0):
        return wrapped(body, evolve(value.loose, effects=value.effects), wanted)
    return value if value.type is wanted else Value(value.code, wanted, value.span, effects=value.effects)


def _floating(body: Body, value: Value, wanted: Type) -> Value:
    if value.type is FLOAT:
        return evolve(value, type=DOUBLE)
    is_exact = value.type in BITS and value.span.within(EXACT[wanted])
    made = code.call("float", value.code) if wanted is DOUBLE or is_exact else body.helper("float32", value.code)
    return Value(made, wanted, value.span if is_exact else None, effects=value.effects)


def wrapped(body: Body, exact: Value, kind: Type) -> Value:
    """The result of integer arithmetic, which is wrapped only if it can overflow."""
    exact = Value(exact.code, kind, exact.span, effects=exact.effects)
    if exact.span.within(SPANS[kind]):
        return exact
    return Value(body.helper(WRAPS[kind], exact.code), kind, effects=exact.effects, unwrapped=exact)


def position(body: Body, value: Value) -> Value:
    """An index, which must not count from the end."""
    if value.span.low >= 0:
        return value
    return Value(body.helper("index", value.code), INT, Span(0, value.span.high), effects=value.effects | THROWS)
