"""Java's arithmetic, with the range of each integer result, so that only what can overflow is wrapped."""

from __future__ import annotations

import ast
import operator
from typing import TYPE_CHECKING

from attrs import evolve

from mrport.port.java import operators
from mrport.port.java.conversions import promoted, unboxed
from mrport.port.java.model import BOOLEAN, BYTE, DOUBLE, FLOAT, INT, Type, Unknown
from mrport.port.java.translate.bodies import code, conversions
from mrport.port.java.translate.bodies.conversions import EXACT, wrapped
from mrport.port.java.translate.bodies.values import BITS, FLOATING, SPANS, Source, Span, Value, signed

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body

_SIGNS: dict[str, ast.operator] = {
    "+": ast.Add(),
    "-": ast.Sub(),
    "*": ast.Mult(),
    "/": ast.Div(),
    "&": ast.BitAnd(),
    "|": ast.BitOr(),
    "^": ast.BitXor(),
}
_RING = {"+": operator.add, "-": operator.sub, "*": operator.mul}


def operands(body: Body, left: Source, right: Source) -> list[Value]:
    """A box is left for the operator to fail on, unless the other side does something that a null must prevent."""

    def first() -> Value:
        value = body.value(left)
        careful = value.may_be_null and body.conflict(value.effects, body.effects(right))
        return conversions.operand(conversions.present(body, value) if careful else value)

    return body.in_order([first, lambda: conversions.operand(body.value(right))])


def binary(body: Body, sign: str, left: Value, right: Value) -> Value:
    kind = operators.binary(sign, left.type, right.type)
    if isinstance(kind, Unknown) or kind is BOOLEAN:
        result = Value(ast.BinOp(left.code, _SIGNS.get(sign, ast.Add()), right.code), kind)
    elif kind in FLOATING:
        result = _floating(body, sign, left, right, kind)
    elif sign in ("<<", ">>", ">>>"):
        result = _shift(body, sign, body.converted(left, kind), body.converted(right, promoted(right.type)))
    elif sign == "&" and left.type is BYTE and right.constant == 0xFF and left.loose.span.within(Span(0, 0xFF)):
        result = Value(left.loose.code, kind, left.loose.span)  # A bytearray is unsigned already.
    else:
        work = _ring if sign in _RING else _division if sign in "/%" else _bitwise
        result = work(body, sign, body.converted(left, kind), body.converted(right, kind))
    return evolve(result, effects=left.effects | right.effects)


def unary(body: Body, sign: str, given: Value) -> Value:
    kind = promoted(given.type)
    value = body.converted(given if sign == "+" else conversions.operand(given), kind)
    if sign == "+":
        return value
    made = ast.UnaryOp(ast.USub() if sign == "-" else ast.Invert(), value.loose.code)
    if kind not in BITS:
        return Value(made, kind)
    low, high = (-bound - (sign == "~") for bound in reversed(value.loose.span))
    return wrapped(body, Value(made, kind, Span(low, high)), kind)


def _ring(body: Body, sign: str, left: Value, right: Value) -> Value:
    """Wrapping once at the end gives the same as wrapping at each step."""
    left, right = left.loose, right.loose
    corners = [_RING[sign](one, other) for one in left.span for other in right.span]
    made = ast.BinOp(left.code, _SIGNS[sign], right.code)
    return wrapped(body, Value(made, left.type, Span(min(corners), max(corners))), left.type)


def _bitwise(body: Body, sign: str, left: Value, right: Value) -> Value:
    left, right = left.loose, right.loose
    natural = [span.high for span in (left.span, right.span) if span.low >= 0]
    width = max(bound.bit_length() for bound in (*left.span, *right.span))
    if sign == "&" and natural:
        span = Span(0, min(natural))
    elif len(natural) == 2:
        span = Span(0, (1 << width) - 1)
    else:
        fit = left.span.hull(right.span).within(SPANS[left.type])
        span = signed(min(width + 1, BITS[left.type]) if fit else width + 1)
    return wrapped(body, Value(ast.BinOp(left.code, _SIGNS[sign], right.code), left.type, span), left.type)


def _division(body: Body, sign: str, left: Value, right: Value) -> Value:
    """Python rounds down where Java rounds towards zero, so they agree only if neither side is negative."""
    kind, (low, high) = left.type, left.span
    if low >= 0 and right.span.low >= 0:
        made: ast.expr = ast.BinOp(left.code, ast.FloorDiv() if sign == "/" else ast.Mod(), right.code)
    else:
        made = body.helper("div" if sign == "/" else "rem", left.code, right.code)
    if sign == "%":
        most = max(1, *map(abs, right.span)) - 1
        return Value(made, kind, Span(max(min(low, 0), -most), min(max(high, 0), most)))
    divisors = [one for one in (*right.span, -1, 1) if one and right.span.has(one)] or [1]
    corners = [abs(one) // abs(other) * (1 if one * other > 0 else -1) for one in left.span for other in divisors]
    return wrapped(body, Value(made, kind, Span(min(corners), max(corners))), kind)


def _shift(body: Body, sign: str, left: Value, count: Value) -> Value:
    kind, bits = left.type, BITS[left.type]
    if sign == ">>>" and left.span.low < 0:
        if not count.span.within(Span(1, bits - 1)):
            return Value(body.helper("unsigned_shift", left.code, count.code, ast.Constant(bits)), kind)
        mask = (1 << bits) - 1
        left = Value(ast.BinOp(left.loose.code, ast.BitAnd(), code.spelled(mask, f"0x{mask:X}")), kind, Span(0, mask))
    if not count.span.within(Span(0, bits - 1)):
        count = Value(ast.BinOp(count.loose.code, ast.BitAnd(), ast.Constant(bits - 1)), INT, Span(0, bits - 1))
    left = left.loose if sign == "<<" else left
    corners = [one << other if sign == "<<" else one >> other for one in left.span for other in count.span]
    made = ast.BinOp(left.code, ast.LShift() if sign == "<<" else ast.RShift(), count.code)
    return wrapped(body, Value(made, kind, Span(min(corners), max(corners))), kind)


def beside_floating(body: Body, value: Value, kind: Type, *, compared: bool = False) -> Value:
    """Python widens an integer itself when it meets a float, but to 64 bits, and not at all to compare them."""
    if unboxed(value.type) in BITS and (value.span.within(EXACT[kind]) or (kind is DOUBLE and not compared)):
        return body.converted(value, promoted(value.type))
    return body.converted(value, kind)


def _floating(body: Body, sign: str, left: Value, right: Value, kind: Type) -> Value:
    left, right = beside_floating(body, left, kind), beside_floating(body, right, kind)
    is_never_zero = bool(right.constant) or not right.span.has(0)
    if sign == "%" or (sign == "/" and not is_never_zero):
        made = body.helper("frem" if sign == "%" else "fdiv", left.code, right.code)
    else:
        made = ast.BinOp(left.code, _SIGNS[sign], right.code)
    return Value(body.helper("float32", made) if kind is FLOAT and sign != "%" else made, kind)
