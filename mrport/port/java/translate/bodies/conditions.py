"""Boolean expressions, and what each outcome tells of the local variables."""

from __future__ import annotations

import ast
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from attrs import evolve
from tree_sitter import Node

from mrport.port.java import library
from mrport.port.java.conversions import fits, promoted, unboxed
from mrport.port.java.generics import erasure
from mrport.port.java.model import BOOLEAN, BYTE, CHAR, NULL, Array, Class, Declared, Type, Unknown, Variable
from mrport.port.java.syntax import field, parts, unwrapped
from mrport.port.java.translate.bodies import arithmetic, code, conversions, identity, idioms, usage
from mrport.port.java.translate.bodies.constants import constant
from mrport.port.java.translate.bodies.values import BITS, FLOATING, Fact, Known, Span, Value, either, is_primitive

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body

COMPARISONS: dict[str, ast.cmpop] = {
    "==": ast.Eq(),
    "!=": ast.NotEq(),
    "<": ast.Lt(),
    "<=": ast.LtE(),
    ">": ast.Gt(),
    ">=": ast.GtE(),
}
MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class Test(NamedTuple):
    code: ast.expr
    if_true: Known
    if_false: Known
    opposite: ast.expr | None = None
    """If there is a better form for that than `not`."""

    def negated(self) -> Test:
        return Test(self.opposite or code.negated(self.code), self.if_false, self.if_true)


def is_test(node: Node) -> bool:
    if node.type in ("unary_expression", "binary_expression"):
        return usage.operator_of(node) in ("!", "&&", "||", *COMPARISONS)
    return node.type == "instanceof_expression"


def test(body: Body, node: Node) -> Test:
    node = unwrapped(node)
    if not is_test(node):
        return Test(body.converted(node, BOOLEAN).code, body.known, body.known)
    if node.type == "instanceof_expression":
        return _instance(body, node)
    sign = usage.operator_of(node)
    if sign == "!":
        return test(body, field(node, "operand")).negated()
    return _comparison(body, node, sign) if sign in COMPARISONS else _logical(body, node, sign)


def as_value(body: Body, node: Node) -> Value:
    found = test(body, node)
    body.known = either(found.if_true, found.if_false)
    return Value(found.code, BOOLEAN)


def _logical(body: Body, node: Node, sign: str) -> Test:
    sides = []
    while node.type == "binary_expression" and usage.operator_of(node) == sign:
        sides.append(field(node, "right"))
        node = field(node, "left")
    both, left = sign == "&&", test(body, node)
    for side in reversed(sides):
        body.known = left.if_true if both else left.if_false
        before, right = body.apart(partial(test, body, side))
        if before:
            name = body.kept(Value(left.code, BOOLEAN), "holds").code
            if not body.is_temporary(name):
                body.emit(code.assign(name := ast.Name(body.temporary("holds")), left.code))
            body.emit(code.when(name if both else code.negated(name), *before, code.assign(name, right.code)))
        made = name if before else code.joined(ast.And() if both else ast.Or(), left.code, right.code)
        if both:
            left = Test(made, right.if_true, either(left.if_false, right.if_false))
        else:
            left = Test(made, either(left.if_true, right.if_true), right.if_false)
    return left


def _comparison(body: Body, node: Node, sign: str) -> Test:
    sides = unwrapped(field(node, "left")), unwrapped(field(node, "right"))
    types = [body.unit.type_of(side) for side in sides]
    if sign in ("==", "!=") and not any(map(is_primitive, types)):
        found = _null_test(body, sides) if NULL in types else Test(identity.same(body, node), body.known, body.known)
        return found if sign == "==" else found.negated()
    if BOOLEAN in types:
        return _boolean_equality(body, sides, sign)
    if (divisible := _divisibility(body, sides, sign)) is not None:
        return Test(divisible, body.known, body.known)
    left, right = body.in_order(partial(_compared, body, side, node) for side in sides)
    if found_in := idioms.search(body, left, sign, right):
        return Test(found_in, body.known, body.known)
    left = evolve(left, code=idioms.compared(body, left, right))
    made = code.compare(left.code, COMPARISONS[sign], right.code)
    if not all(unboxed(one) in BITS for one in types):
        return Test(made, body.known, body.known)

    def given(holds: str) -> Known:
        first = _narrowed(_subject(body, sides[0], later=sides[1]), left.span, holds, right.span)
        return body.known | first | _narrowed(_subject(body, sides[1]), right.span, MIRRORED[holds], left.span)

    opposite = code.compare(left.code, COMPARISONS[_OPPOSITE[sign]], right.code)
    return Test(made, given(sign), given(_OPPOSITE[sign]), opposite)


def _compared(body: Body, side: Node, comparison: Node) -> Value:
    """Two chars are compared as they are, and anything else as a number."""
    types = [unboxed(body.unit.type_of(one)) for one in parts(comparison)]
    value = body.value(side)
    if isinstance(value.type, Unknown):  # It has been refused.
        return value
    if not is_primitive(unboxed(value.type)):  # An Object, which Java casts to the other side's box.
        return body.refuse(comparison, "This compares an object with a primitive value.", "Use equals().")
    if usage.operator_of(comparison) in ("==", "!=") or body.effects(comparison).writes:
        value = conversions.present(body, value)
    value, kind = conversions.operand(value), promoted(*types)
    if kind in FLOATING:
        return arithmetic.beside_floating(body, value, kind, compared=True)
    return value if types == [CHAR, CHAR] else body.converted(value, kind)


def _narrowed(variable: Variable | None, span: Span, sign: str, other: Span) -> Known:
    (low, high), (least, most) = span, other
    if sign in ("<", "<=", "=="):
        high = min(high, most - (sign == "<"))
    if sign in (">", ">=", "=="):
        low = max(low, least + (sign == ">"))
    if sign == "!=" and least == most:
        low, high = low + (low == least), high - (high == least)
    return {variable: Fact(Span(low, high), non_null=True)} if variable and low <= high else {}


def _subject(body: Body, side: Node, later: Node | None = None) -> Variable | None:
    """The local variable that still holds this operand's value once the `later` one has been evaluated."""
    variable = usage.local_at(body.unit, usage.target_of(side) if side.type == "assignment_expression" else side)
    return None if later and variable in body.effects(later).writes else variable


def _null_test(body: Body, sides: tuple[Node, Node]) -> Test:
    side = sides[body.unit.type_of(sides[0]) is NULL]
    value = body.value(side)
    if isinstance(value.code, ast.Constant):  # Python warns of `is` with a literal.
        return Test(ast.Constant(value.code.value is None), body.known, body.known)
    variable = _subject(body, side)
    present = body.known | {variable: Fact(value.bounds, True)} if variable else body.known
    return Test(code.compare(value.code, ast.Is(), ast.Constant(None)), body.known, present)


def _boolean_equality(body: Body, sides: tuple[Node, Node], sign: str) -> Test:
    for side, other in (sides, sides[::-1]):
        if other.type in ("true", "false"):
            found = test(body, side)
            return found if (other.type == "true") == (sign == "==") else found.negated()
    left, right = body.in_order(partial(body.converted, side, BOOLEAN) for side in sides)
    return Test(code.compare(left.code, COMPARISONS[sign], right.code), body.known, body.known)


def _divisibility(body: Body, sides: tuple[Node, Node], sign: str) -> ast.expr | None:
    """Python's remainder differs from Java's, but is zero at the same times."""
    left, kind = sides[0], body.unit.type_of(sides[0])
    is_remainder = left.type == "binary_expression" and usage.operator_of(left) == "%" and kind in BITS
    if not (is_remainder and sign in ("==", "!=") and constant(body.unit, sides[1]) == 0):
        return None
    dividend, divisor = (body.converted(one, kind) for one in arithmetic.operands(body, *parts(left)))
    return code.compare(ast.BinOp(dividend.code, ast.Mod(), divisor.code), COMPARISONS[sign], ast.Constant(0))


def is_caught(cls: ast.expr) -> bool:
    """Whether this is the form for an exception that one of Python's own may stand for. It serves only `except`."""
    return isinstance(cls, ast.Call)


def _confuses_arrays(given: Type, wanted: Type) -> bool:
    """Both an array and an ArrayList are Python lists."""
    arrays_are = ("java.lang.Object", "java.lang.Cloneable", "java.io.Serializable")
    is_lists = isinstance(wanted, Declared) and wanted.cls in _array_list().lineage
    return is_lists and str(erasure(given)) in arrays_are and str(wanted) not in arrays_are


def _array_list() -> Class:
    found = library.find("java.util.ArrayList")
    assert found
    return found


def _instance(body: Body, node: Node) -> Test:
    subject, wanted = field(node, "left"), erasure(body.unit.type_of(field(node, "right")))
    value = body.value(subject)
    given = value.code
    if named := usage.variable_at(body.unit, node.child_by_field_name("name")):
        given = ast.NamedExpr(ast.Name(body.context.name(named)), given)
    if value.type is not NULL and fits(value.type, wanted) and not isinstance(given, ast.Constant):
        made = code.compare(given, ast.IsNot(), ast.Constant(None))
    elif _confuses_arrays(value.type, wanted):
        reason = f"`instanceof {wanted}` has no translation here, since an array would pass it too."
        made = body.refuse(node, reason, "Give the value a type that no array has, such as Iterable.").code
    elif isinstance(wanted, Declared):
        cls = body.context.instance_of(wanted.cls, node)
        if is_caught(cls):
            made = body.helper("throwables.is_instance", given, body.context.class_of(wanted.cls, node))
        else:
            made = code.call("isinstance", given, cls)
    elif wanted == Array(BYTE):
        made = code.call("isinstance", given, ast.Name("bytearray"))
    else:
        reason = f"`instanceof {wanted}` has no translation, since a Python list does not know its Java type."
        made = body.refuse(node, reason, "Wrap the array in a class of your own, and test for that.").code
    variable = usage.local_at(body.unit, subject)
    return Test(made, body.known | {variable: Fact(None, True, wanted)} if variable else body.known, body.known)


def choice(body: Body, node: Node) -> Value:
    """`a ? b : c`."""
    kind = body.unit.type_of(node)
    found = test(body, field(node, "condition"))
    branches, after = [], []
    for name, known in (("consequence", found.if_true), ("alternative", found.if_false)):
        body.known = known
        convert: Callable[[], Value] = partial(body.converted, field(node, name), kind)
        branches.append(body.apart(convert))
        after.append(body.known)
    body.known = either(*after)
    (first_before, first), (second_before, second) = branches
    if first_before or second_before:
        made: ast.expr = ast.Name(body.temporary("chosen"))
        then, otherwise = ([*before, code.assign(made, value.code)] for before, value in branches)
        body.emit(ast.If(code.tested(found.code), then, otherwise))
    else:
        made = idioms.choice(body, field(node, "condition"), code.tested(found.code), first.code, second.code, kind)
    bounds = first.span.hull(second.span) if kind in BITS else None
    return Value(made, kind, bounds, not (first.may_be_null or second.may_be_null))
