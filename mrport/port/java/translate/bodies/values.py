"""A translated expression, with what is known of its value."""

from __future__ import annotations

import ast
from typing import NamedTuple, TypeAlias

from attrs import frozen
from tree_sitter import Node

from mrport.port.java.conversions import unboxed
from mrport.port.java.model import (
    BYTE,
    CHAR,
    DOUBLE,
    FLOAT,
    INT,
    LONG,
    SHORT,
    Array,
    Declared,
    Primitive,
    Type,
    Variable,
    is_a,
)
from mrport.port.java.translate.bodies.effects import NOTHING, Effects
from mrport.port.java.translate.rows import snake_case

Constant: TypeAlias = bool | int | float | str


class Span(NamedTuple):
    """The integers from `low` to `high`, with both."""

    low: int
    high: int

    def within(self, other: Span) -> bool:
        return other.low <= self.low and self.high <= other.high

    def has(self, number: int) -> bool:
        return self.low <= number <= self.high

    def hull(self, other: Span) -> Span:
        return Span(min(self.low, other.low), max(self.high, other.high))


def signed(bits: int) -> Span:
    return Span(-(1 << bits - 1), (1 << bits - 1) - 1)


BITS: dict[Type, int] = {BYTE: 8, SHORT: 16, CHAR: 16, INT: 32, LONG: 64}
SPANS = {kind: signed(bits) for kind, bits in BITS.items()} | {CHAR: Span(0, 0xFFFF)}
FLOATING = (FLOAT, DOUBLE)
ANY = signed(256)
LENGTHS = Span(0, 2**31 - 3)
"""The JVM makes no longer array, and so no longer string."""


@frozen
class Value:
    code: ast.expr
    type: Type
    bounds: Span | None = None
    """For an integer or a char, and for a floating-point number that was made from one."""
    non_null: bool = False
    constant: Constant | None = None
    effects: Effects = NOTHING
    unwrapped: Value | None = None
    """The same number before it was wrapped into its type, which serves wherever the result is wrapped again."""

    @property
    def span(self) -> Span:
        return self.bounds or SPANS.get(unboxed(self.type), ANY)

    @property
    def loose(self) -> Value:
        return self.unwrapped or self

    @property
    def may_be_null(self) -> bool:
        return not self.non_null and not is_primitive(self.type)


Source: TypeAlias = Node | Value
"""An operand, which is yet to be translated if it is a node."""


class Fact(NamedTuple):
    bounds: Span | None = None
    non_null: bool = False
    tested: Type | None = None
    """What `instanceof` has found it to be."""


Known: TypeAlias = dict[Variable, Fact]
"""What holds of the local variables at one point. It is replaced, never changed, so that it can be kept."""


def either(first: Known, second: Known) -> Known:
    """What holds where two paths meet."""
    return {name: _weaker(fact, second[name]) for name, fact in first.items() if name in second}


def _weaker(first: Fact, second: Fact) -> Fact:
    bounds = first.bounds.hull(second.bounds) if first.bounds and second.bounds else None
    return Fact(bounds, first.non_null and second.non_null, first.tested if first.tested == second.tested else None)


def hint_for(given: Type) -> str:
    """What to call a temporary variable of this type."""
    if unboxed(given) in (*BITS, *FLOATING):
        return "char" if unboxed(given) is CHAR else "number"
    if isinstance(given, Declared) and given.cls.simple_name:
        return snake_case(given.cls.simple_name)
    return "array" if isinstance(given, Array) else "value"


def is_primitive(given: Type) -> bool:
    return isinstance(given, Primitive) and given.name != "null"


def is_string(given: Type) -> bool:
    return is_a(given, "java.lang.String")
