"""Values as Java prints them, and the concatenation of strings."""

from __future__ import annotations

import ast
import itertools
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.conversions import unboxed
from mrport.port.java.generics import erasure
from mrport.port.java.library import lang
from mrport.port.java.members import find_methods
from mrport.port.java.model import BOOLEAN, CHAR, DOUBLE, FLOAT, LONG, NULL, Array, Declared, Primitive, Type, is_a
from mrport.port.java.syntax import field, unwrapped
from mrport.port.java.translate.bodies import code, constants, halves, literals, reporting, tables, usage
from mrport.port.java.translate.bodies.effects import READS, together
from mrport.port.java.translate.bodies.values import BITS, Source, Value, is_primitive, is_string
from mrport.port.java.translate.rows import Refusal
from mrport.port.java.unit import Unit

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body

_PRINT_THEMSELVES = ("org.apache.hadoop.io.Writable", "org.apache.hadoop.fs.Path", "java.lang.StringBuilder")


def printed(body: Body, source: Source) -> Value:
    """`"" + source`."""
    value = body.value(source)
    string = lang("String")
    if value.type is NULL:
        return Value(ast.Constant("null"), string, non_null=True, constant="null")
    if value.constant is not None and isinstance(value.code, ast.Constant | ast.UnaryOp):
        spelled = constants.printed(value.constant, value.type)
        return Value(ast.Constant(spelled), string, non_null=True, constant=spelled)
    if is_a(value.type, "java.lang.Throwable") and isinstance(source, Node) and reporting.is_logged(body.unit, source):
        return Value(body.helper("logged", value.code), string, non_null=True, effects=value.effects | READS)
    is_plain = isinstance(unboxed(value.type), Primitive) or is_string(value.type)
    return Value(
        _text(body, value), string, non_null=True, effects=value.effects if is_plain else value.effects | READS
    )


def _text(body: Body, value: Value) -> ast.expr:
    kind = unboxed(value.type)
    if kind in (DOUBLE, FLOAT):
        return body.helper(f"{kind}_text", value.code)
    if isinstance(kind, Array):
        return body.helper("array_text", value.code, ast.Constant(_descriptor(erasure(kind))))
    if isinstance(kind, Declared):
        method = next(one.method for one in find_methods(kind, "toString") if not one.parameters)
        row = None if method.owner.unit else tables.row_for(body.unit, method, kind, value, [], lang("String"))
        if isinstance(row, Refusal):
            return body.refuse(None, row.reason, row.remedy).code
    if value.may_be_null or kind is BOOLEAN:
        return body.helper("to_string", value.code)
    if is_string(kind) or value.type is CHAR:
        return value.code
    return (
        code.call("str", value.code)
        if kind in BITS or _prints_itself(body, kind)
        else body.helper("to_string", value.code)
    )


def _prints_itself(body: Body, kind: Type) -> bool:
    """Whether Python's `str` gives Java's text for any object of this type."""
    if not isinstance(kind, Declared) or kind.cls.kind == "interface" or is_a(kind, "java.lang.Throwable"):
        return False
    method = next(one.method for one in find_methods(kind, "toString") if not one.parameters)
    return method.owner.name != "java.lang.Object" and (method.owner.unit is not None or is_a(kind, *_PRINT_THEMSELVES))


def _descriptor(given: Type) -> str:
    if isinstance(given, Array):
        return f"[{_descriptor(given.element)}"
    if isinstance(given, Declared):
        return f"L{given.cls.binary_name};"
    return "J" if given is LONG else "Z" if given is BOOLEAN else str(given)[0].upper()


def pieces_of(unit: Unit, node: Node) -> list[Node]:
    """The operands of a chain of `+` that makes a string."""
    found, stack = [], [node]
    while stack:
        one = unwrapped(stack.pop())
        if one.type == "binary_expression" and usage.operator_of(one) == "+" and is_string(unit.type_of(one)):
            stack += [field(one, "right"), field(one, "left")]
        else:
            found.append(one)
    return found


def concatenated(body: Body, sources: Sequence[Source], *, appending: bool = False) -> Value:
    """If it is `appending`, the first piece is kept apart, so that the caller can write `+=`."""
    values = body.in_order(partial(printed, body, source) for source in sources)
    codes = [value.code for value in values]
    if appending and code.is_cheap(codes[0]):
        made: ast.expr = ast.BinOp(codes[0], ast.Add(), _formatted(codes[1:]))
    else:
        made = _formatted(codes)
    shown = [(one, value) for one, value in zip(sources, values, strict=True) if value.constant != ""]
    if any(_may_pair(body, *first, *second) for first, second in itertools.pairwise(shown)):
        made = body.helper("strings.joined", made)
    return Value(made, lang("String"), non_null=True, effects=together(value.effects for value in values))


def _may_pair(body: Body, left: Source, first: Value, right: Source, second: Value) -> bool:
    """Whether a char, or a string that was cut, may complete a surrogate pair with its neighbour."""
    kinds = unboxed(body.type_of(left)), unboxed(body.type_of(right))
    if any(is_primitive(one) and one is not CHAR for one in kinds):
        return False
    may_open = not isinstance(first.constant, str) or "\ud800" <= first.constant[-1] < "\udc00"
    if not may_open or (isinstance(second.constant, str) and not "\udc00" <= second.constant[0] < "\ue000"):
        return False
    if CHAR in kinds or first.constant or second.constant:
        return True
    return any(isinstance(one, Node) and halves.may_be_cut(body.survey, body.unit, one) for one in (left, right))


def _literal(given: ast.AST) -> str | None:
    return given.value if isinstance(given, ast.Constant) and isinstance(given.value, str) else None


def _formatted(codes: Sequence[ast.expr]) -> ast.expr:
    pieces: list[ast.expr] = []
    for is_literal, run in itertools.groupby(codes, lambda one: _literal(one) is not None):
        if not is_literal:
            pieces += run
        elif spelled := literals.paired("".join(_literal(one) or "" for one in run)):
            pieces.append(ast.Constant(spelled))
    if len(pieces) < 2:
        return pieces[0] if pieces else ast.Constant("")
    return ast.JoinedStr([one if _literal(one) else ast.FormattedValue(_bare(one), -1) for one in pieces])


def _bare(given: ast.expr) -> ast.expr:
    return (
        given.args[0] if isinstance(given, ast.Call) and code.is_call(given, "str") and len(given.args) == 1 else given
    )
