"""The shorter forms that a Python programmer would write, where they do just what the literal ones do."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.conversions import unboxed
from mrport.port.java.model import CHAR, CONSTRUCTOR, Method, Type, is_a
from mrport.port.java.syntax import arguments, parts, unwrapped
from mrport.port.java.translate.bodies import code, usage
from mrport.port.java.translate.bodies.values import BITS, Value

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body

_WRAPPING = ("org.apache.hadoop.io.IntWritable", "org.apache.hadoop.io.LongWritable")
"""They wrap what they are given."""
_FINDING_JARS = tuple(
    f"org.apache.hadoop.{name}"
    for name in ("mapred.JobConf#<init>", "mapred.JobConf#setJarByClass", "mapreduce.Job#setJarByClass")
)
_FINDS = {(">=", 0): True, (">", -1): True, ("!=", -1): True, ("<", 0): False, ("<=", -1): False, ("==", -1): False}
"""The comparisons that ask only whether a search found anything, and whether they hold if it did."""


def library_call(body: Body, method: Method, site: Type, made: ast.expr, given: Sequence[Value]) -> ast.expr:
    match made:
        case ast.Call(function, [only]) if given and only is given[0].code and _wraps(body, method):
            return code.call(function, given[0].loose.code)
        case ast.Call(function, [*others, ast.Name()]) if _finds_jar(method) and method.name == CONSTRUCTOR:
            return code.call(function, *others)
        case ast.Call(ast.Name("str"), [ast.Call(check, [text])]) if is_a(site, "org.apache.hadoop.io.Text"):
            if method.name == "toString" and _is_helper(body, check, "non_null"):  # A method fails on None itself.
                return code.call(ast.Attribute(text, "to_string"))
    return made


def only_finds_jar(body: Body, call: Node) -> bool:
    """Whether it is `job.setJarByClass(X.class)`. There is no jar to find."""
    method = usage.library_call(body.unit, call)
    if not method or not _finds_jar(method) or method.name == CONSTRUCTOR:
        return False
    return bool(usage.local_at(body.unit, call.child_by_field_name("object"))) and all(
        one.type == "class_literal" for one in arguments(call)
    )


def _finds_jar(method: Method) -> bool:
    return method.full_name in _FINDING_JARS and any(is_a(one, "java.lang.Class") for one in method.parameters[-1:])


def _wraps(body: Body, method: Method) -> bool:
    stores = method.owner.name in _WRAPPING and method.name in (CONSTRUCTOR, "set")
    return stores and not any(heir.own_methods("set") for heir in body.survey.heirs.get(method.owner, ()))


def _is_helper(body: Body, function: ast.expr, name: str) -> bool:
    return _same(function, code.runtime(body.context, name))


def _same(first: ast.expr, second: ast.expr) -> bool:
    """Only the nodes that come from a template have a `ctx`."""
    return len({ast.dump(one).replace(", ctx=Load()", "") for one in (first, second)}) == 1


def search(body: Body, left: Value, sign: str, right: Value) -> ast.expr | None:
    """`"GET" in line`, for `line.indexOf("GET") >= 0`."""
    if not isinstance(right.constant, int) or (is_found := _FINDS.get((sign, right.constant))) is None:
        return None
    operator = ast.In() if is_found else ast.NotIn()
    match left.code:
        case ast.Call(ast.Attribute(ast.Constant(str(letters)) as text, "find"), [sought]) if letters.isascii():
            return code.compare(sought, operator, text)
        case ast.Call(function, [text, ast.Constant(str(letters)) as sought]) if letters.isascii():
            return code.compare(sought, operator, text) if _is_helper(body, function, "strings.index_of") else None
    return None


def compared(body: Body, left: Value, right: Value) -> ast.expr:
    """The left operand. A string is empty whether it is counted in UTF-16 or not."""
    match left.code:
        case ast.Call(function, [text]) if right.constant == 0 and _is_helper(body, function, "strings.length"):
            return code.call("len", text)
    return left.code


def choice(body: Body, condition: Node, test: ast.expr, first: ast.expr, second: ast.expr, kind: Type) -> ast.expr:
    """`first if test else second`."""
    match test:
        case ast.Compare(ast.Name() as number, [ast.NotEq()], [ast.Constant(0)]) if _same(number, first):
            if kind in BITS and kind is not CHAR:
                return code.joined(ast.Or(), first, second)
    return _extreme(body, condition, test, first, second) or ast.IfExp(test, first, second)


def conditional(body: Body, condition: Node, made: ast.stmt) -> ast.stmt:
    """`most = max(most, x)`, for `if (x > most) most = x`."""
    match made:
        case ast.If(test, [ast.Assign([ast.Name() | ast.Attribute() as target], value)], []) if code.is_cheap(target):
            if extreme := _extreme(body, condition, test, value, target):
                return code.assign(target, extreme)
    return made


def _extreme(body: Body, condition: Node, test: ast.expr, chosen: ast.expr, usual: ast.expr) -> ast.expr | None:
    """`max` gives its first argument unless the second is greater, so this holds of NaN and -0.0 too."""
    condition = unwrapped(condition)
    if not isinstance(test, ast.Compare) or condition.type != "binary_expression" or len(test.ops) != 1:
        return None
    effects, (operator,), left, (right,) = body.effects(condition), test.ops, test.left, test.comparators
    is_whole = all(unboxed(body.unit.type_of(one)) in BITS for one in parts(condition))
    is_order = isinstance(operator, ast.Lt | ast.Gt) or (is_whole and isinstance(operator, ast.LtE | ast.GtE))
    # Each side is now worked out once, and perhaps in the other order.
    if not is_order or effects.writes or (effects.throws and not any(map(_cannot_fail, (left, right)))):
        return None
    is_greater = isinstance(operator, ast.Gt | ast.GtE)
    if _same(left, chosen) and _same(right, usual):
        return code.call("max" if is_greater else "min", usual, chosen)
    if _same(right, chosen) and _same(left, usual):
        return code.call("min" if is_greater else "max", usual, chosen)
    return None


def _cannot_fail(given: ast.expr) -> bool:
    match given:
        case ast.Name() | ast.Constant() | ast.Attribute(ast.Name("self")):
            return True
    return False
