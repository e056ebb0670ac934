"""Calls of methods and constructors, the user's and the library's."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from attrs import evolve, frozen
from tree_sitter import Node

from mrport.port.java.conversions import fits
from mrport.port.java.library import lang
from mrport.port.java.members import Signature
from mrport.port.java.model import CONSTRUCTOR, INT, NULL, Array, Class, Method, Type
from mrport.port.java.overloads import Choice
from mrport.port.java.syntax import arguments, child
from mrport.port.java.translate.bodies import (
    arrays,
    code,
    containers,
    conversions,
    erased,
    halves,
    idioms,
    ranges,
    reflection,
    reporting,
    tables,
    templates,
    text,
    usage,
)
from mrport.port.java.translate.bodies.templates import Operands
from mrport.port.java.translate.bodies.values import Fact, Source, Value
from mrport.port.java.translate.rows import Refusal, Row

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body


@frozen
class Call:
    """What is written as a call, or is meant by a method reference."""

    node: Node
    signature: Signature
    site: Type
    receiver: Source | None
    arguments: Sequence[Source]
    result: Type
    above: bool = False
    """Whether the receiver is `super`."""


def call_at(body: Body, node: Node) -> Call | None:
    """None if it has been refused."""
    unit, given = body.unit, arguments(node)
    receiver = usage.receiver_of(unit, node) if node.type == "method_invocation" else None
    if signature := unit.signature_of(node):
        site = tables.site_of(unit, node, signature.method)
        return Call(node, signature, site, receiver, given, unit.type_of(node), bool(child(node, "super")))
    is_named = (
        receiver is not None and bool(tables.missing_class(unit, receiver)) and receiver.type != "method_invocation"
    )
    before = body.refusals
    for one in filter(None, (None if is_named else receiver, *given)):
        if one.type not in ("lambda_expression", "method_reference"):
            body.value(one)
    if is_named or body.refusals == before:
        refusal = tables.unknown(unit, node)
        body.refuse(node, refusal.reason, refusal.remedy)
    return None


def operands_of(body: Body, call: Call) -> Operands:
    signature, given = call.signature, call.arguments
    is_direct = len(given) == len(signature.parameters) and not (
        signature.method.varargs and not fits(body.type_of(given[-1]), signature.parameters[-1])
    )
    formals = Choice(signature, not is_direct).formals(len(given))
    gathered = None if is_direct else len(signature.parameters) - 1
    return Operands(call.receiver, given, formals, gathered, is_direct and signature.method.varargs)


def passed(body: Body, call: Call, *, spread: bool = False) -> tuple[ast.expr | None, list[ast.expr]]:
    """The receiver and the converted arguments, in which varargs are one list unless they are `spread`."""
    operands = operands_of(body, call)
    makers = [partial(body.converted, *pair) for pair in zip(operands.arguments, operands.formals, strict=True)]
    first = [] if call.receiver is None else [partial(body.value, call.receiver)]
    codes = [value.code for value in body.in_order([*first, *makers])]
    receiver = codes.pop(0) if first else None
    if spread and operands.forwarded:
        codes[-1] = ast.Starred(codes[-1])
    elif not spread and operands.gathered is not None:
        last = call.signature.parameters[-1]
        codes[operands.gathered :] = [arrays.listed(codes[operands.gathered :], getattr(last, "element", last))]
    return receiver, codes


def invocation(body: Body, node: Node, *, is_used: bool = True) -> Value:
    call = call_at(body, node)
    if call is None:
        return Value(ast.Constant(None), body.unit.type_of(node))
    made = invoke(body, call, is_used=is_used)
    if isinstance(call.receiver, Node) and "static" not in call.signature.method.modifiers:
        body.assume(call.receiver, Fact(non_null=True), node)
    return made


def invoke(body: Body, call: Call, *, is_used: bool = True) -> Value:
    """If its result is not used, it may be emitted instead."""
    method = call.signature.method
    if method.name == CONSTRUCTOR:
        return _construct(body, call)
    if "static" in method.modifiers and call.receiver is not None:
        body.discard(body.value(call.receiver))
        call = evolve(call, receiver=None)
    if isinstance(call.site, Array) and call.receiver is not None:
        return _of_array(body, call, call.receiver)
    if method.owner.unit is None:
        return reflection.value(body, call) or _of_library(body, call, is_used=is_used)
    return Value(body.context.call(method, *passed(body, call), above=call.above), call.result)


def _construct(body: Body, call: Call) -> Value:
    node, method = call.node, call.signature.method
    own_body = child(node, "class_body")
    cls = body.unit.symbol_of(own_body) if own_body else method.owner
    assert isinstance(cls, Class)
    if cls.unit is None:
        return containers.plain(body, node) or evolve(_of_library(body, call, is_used=True), non_null=True)
    is_qualified = node.type == "object_creation_expression" and node.children[0].type != "new"
    outer, given = passed(body, evolve(call, receiver=node.children[0] if is_qualified else None))
    return Value(body.context.new(cls, method, given, outer), call.result, non_null=True)


def _of_array(body: Body, call: Call, receiver: Source) -> Value:
    """Object's methods, which on a Python list would look at the elements."""
    name = call.signature.method.name
    array, *rest = body.in_order(partial(body.converted, one, lang("Object")) for one in (receiver, *call.arguments))
    if name == "clone":
        return Value(code.call(ast.Attribute(array.code, "copy")), call.result, non_null=True)
    array = conversions.present(body, array)
    if name == "equals":
        return Value(code.compare(array.code, ast.Is(), rest[0].code), call.result)
    if name == "hashCode":
        return Value(body.helper("identity_hash_code", array.code), INT)
    if name == "toString":
        return text.printed(body, array)
    return body.refuse(call.node, f"An array's {name}() has no translation.", "Write this part without it.")


def _of_library(body: Body, call: Call, *, is_used: bool) -> Value:
    method = call.signature.method
    row = _row(body, call)
    if call.receiver is None and method.name != CONSTRUCTOR and "static" not in method.modifiers:
        is_above = call.above and any(one.owner.unit for one in body.survey.versions(method))
        row = _reaching_base(row, method) if is_above and isinstance(row, Row) else row
        receiver = body.context.super() if is_above else body.context.receiver(method)[0]
        call = evolve(call, receiver=Value(receiver, call.site, non_null=True))
    if isinstance(row, Refusal):
        for source in filter(None, (call.receiver, *call.arguments)):
            body.value(source)  # To find what else is refused.
        return evolve(body.refuse(call.node, row.reason, row.remedy), type=call.result)
    if row.note:
        body.context.note_once(call.node, row.note)
    if method.name in ("printf", "format"):
        shown = [
            text.printed(body, one) if reporting.is_logged_error(body.unit, one) else one for one in call.arguments
        ]
        call = evolve(call, arguments=shown)
    operands = operands_of(body, call)
    if row.statement and not is_used:
        body.emit(*templates.statements(body, row.statement, operands, pure=row.pure)[0])
        return Value(ast.Constant(None), call.result)
    made, given = templates.expression(body, row.template, operands, pure=row.pure)
    made = idioms.library_call(body, method, call.site, made, given)
    return Value(made, call.result, ranges.of_result(method, given))


def _row(body: Body, call: Call) -> Row | Refusal:
    if operands_of(body, call).forwarded and body.type_of(call.arguments[-1]) is NULL:
        return Refusal(
            "This null stands for the whole array of arguments.", "If it is one argument, cast it to Object."
        )
    special = containers.mismatch(body, call) or erased.refusal(body, call) or reporting.row(body, call)
    special = special or halves.row(body, call)
    return special or tables.row_for(
        body.unit, call.signature.method, call.site, call.receiver, call.arguments, call.result
    )


def _reaching_base(row: Row, method: Method) -> Row | Refusal:
    """Python's operators do not pass through `super()`, so they are spelled as the methods behind them."""
    row = evolve(row, template=row.template.replace("$lang.unbox({self})", "{self}"))
    tree = templates.parsed(row.template).body[0]
    users = [one for one in ast.walk(tree) for part in ast.iter_child_nodes(one) if getattr(part, "id", 0) == "{self}"]
    if all(isinstance(one, ast.Attribute) for one in users) or method.owner.name in _TAKE_SUPER:
        return evolve(row, statement=None)
    if template := _SPELLED_OUT.get(row.template):
        return Row(template, pure=row.pure)
    reason = f"super.{method.name}(...) has no translation where {method.owner.name} is extended."
    return Refusal(reason, "Hold the library's object in a field instead of extending its class.")


_TAKE_SUPER = ("java.lang.Object", "java.lang.Throwable", "java.lang.Enum")
"""The runtime's functions for these classes' methods accept `super()`."""
_SPELLED_OUT = {
    **dict.fromkeys(("str({self})", "$lang.to_string({self})"), "{self}.__str__()"),
    **dict.fromkeys(("{self} == {0}", "$lang.equals({self}, {0})"), "{self}.__eq__({0}) is True"),
    "$lang.hash_code({self})": "{self}.hash_code()",
    "$lang.compare({self}, {0})": "{self}.compare_to({0})",
    "$util.containers.add({self}, {0})": "{self}.add({0})",
    "len({self})": "{self}.__len__()",
    "not {self}": "not {self}.__len__()",
    "{0} in {self}": "{self}.__contains__({0})",
    "{self}({0}, {1})": "{self}.__call__({0}, {1})",
}
