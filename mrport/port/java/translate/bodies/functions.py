"""Lambdas and method references."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import evolve
from tree_sitter import Node

from mrport.port.java import members
from mrport.port.java.conversions import boxed
from mrport.port.java.generics import upper
from mrport.port.java.members import Signature, function_of
from mrport.port.java.model import CONSTRUCTOR, INT, VOID, Array, Class, Declared, Method, Type, Variable
from mrport.port.java.syntax import field, parts, text, walk
from mrport.port.java.translate.bodies import arrays, calls, code, conversions, usage
from mrport.port.java.translate.bodies.effects import WRITES
from mrport.port.java.translate.bodies.values import Value
from mrport.port.java.translate.rows import snake_case

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body

_Parameters = Sequence[tuple[str, Type]]


def _function(body: Body, node: Node) -> Signature | None:
    function = function_of(body.unit.type_of(node))
    if function is None:
        remedy = "Assign it to a variable of its interface's type."
        body.refuse(node, "Cannot work out which interface this function implements.", remedy)
    return function


def _inner(body: Body, function: Signature) -> Body:
    """What it captures never changes, so what is known of that still holds."""
    inner = type(body)(body.context.child(), upper(function.result))
    inner.known = body.known
    return inner


def lambda_(body: Body, node: Node) -> Value:
    if not (function := _function(body, node)):
        return Value(ast.Constant(None), body.unit.type_of(node))
    inner, listed, content = _inner(body, function), field(node, "parameters"), field(node, "body")
    declared = [listed] if listed.type == "identifier" else parts(listed)
    variables = [
        usage.variable_at(body.unit, parts(one)[-1] if one.type == "spread_parameter" else one) for one in declared
    ]
    parameters = [(inner.context.name(one), one.type) for one in variables if one]
    with inner.at(content):
        if content.type == "block":
            inner.run(parts(content))
        else:
            inner.finish(content)
    return _made(body, inner, node, function, parameters, _changing(body, node))


def _changing(body: Body, node: Node) -> list[str]:
    """The captured variables that Python may later set again. Java captures values, and Python variables."""
    found = [usage.local_at(body.unit, one) for one in walk(node, "identifier")]
    found += (one for cls in _classes_made(body, node) for one in body.context.plan.captures.variables(cls))
    captured = dict.fromkeys(one for one in found if one and one.node and not usage.holds(node, one.node))
    reads = (body.context.local(one) for one in captured if _may_change(body, one))
    return [one.id for one in reads if isinstance(one, ast.Name)]


def _classes_made(body: Body, node: Node) -> list[Class]:
    """A local class is handed the variables that it captures wherever it is made."""
    called = map(body.unit.symbol_of, walk(node, "object_creation_expression", "method_reference"))
    return [one.owner for one in called if isinstance(one, Method) and one.name == CONSTRUCTOR]


def _may_change(body: Body, variable: Variable) -> bool:
    """Python deletes a handler's variable, and a namesake in another block may get the same name."""
    assert variable.node
    around = list(usage.around(variable.node))
    if any(one.type in usage.LOOPS for one in around) or variable.node.type == "catch_formal_parameter":
        return True
    names = (one for function in around[-1:] for one in walk(function, "identifier") if text(one) == variable.name)
    return any(usage.local_at(body.unit, one) not in (None, variable) for one in names)


def reference(body: Body, node: Node) -> Value:
    unit = body.unit
    if not (function := _function(body, node)):
        return Value(ast.Constant(None), unit.type_of(node))
    inner, left = _inner(body, function), node.children[0]
    site, method = unit.type_of(left), unit.symbol_of(node)
    hints = ["value"] if len(function.parameters) == 1 else ["first", "second", *["other"] * len(function.parameters)]
    parameters = [(inner.temporary(hint), upper(kind)) for hint, kind in zip(hints, function.parameters, strict=False)]
    given = [Value(ast.Name(name), kind) for name, kind in parameters]
    bound = None
    if isinstance(method, Method) and _is_value(body, left):
        bound = _bound(body, left)
    elif not isinstance(method, Method) and not isinstance(site, Array):
        return body.refuse(node, f"Cannot tell which method {text(node)} means.", "Write it as a lambda.")
    with inner.at(node):
        if isinstance(method, Method):
            inner.finish(_referred(inner, node, method, bound, given))
        else:
            inner.finish(arrays.sized(inner, site, [inner.converted(given[0], INT)]))
    changing = [bound.code.id] if bound and isinstance(bound.code, ast.Name) and body.is_temporary(bound.code) else []
    return _made(body, inner, node, function, parameters, [*changing, *([] if changing else _changing(body, node))])


def _is_value(body: Body, left: Node) -> bool:
    is_type = left.type.endswith(("_type", "type_identifier")) or isinstance(body.unit.symbol_of(left), Class)
    return not is_type and left.type != "super" and not text(left).endswith(".super")


def _bound(body: Body, left: Node) -> Value:
    """Java evaluates the receiver, and checks it, when it makes the function."""
    value = conversions.present(body, body.value(left))
    variable = usage.variable_at(body.unit, left)
    is_fixed = left.type == "this" or (variable and not body.survey.stores(variable) and code.is_cheap(value.code))
    return value if is_fixed else body.kept(value, "receiver")


def _referred(body: Body, node: Node, method: Method, receiver: Value | None, given: list[Value]) -> Value:
    left = node.children[0]
    site, above = body.unit.type_of(left), text(left).rpartition(".")[2] == "super"
    is_new = node.children[-1].type == "new"
    if receiver is None and not (above or is_new or "static" in method.modifiers):
        receiver, *given = given
        receiver = body.converted(receiver, boxed(receiver.type))
        site = (
            receiver.type if isinstance(site, Declared) and members.find_methods(receiver.type, method.name) else site
        )
    signature = members.signature(site, method)
    result = site if is_new else upper(signature.result)
    call = calls.Call(node, signature, site, receiver, given, result, above)
    return evolve(calls.invoke(body, call, is_used=body.result is not VOID), effects=WRITES)


def _made(body: Body, inner: Body, node: Node, function: Signature, parameters: _Parameters, bound: list[str]) -> Value:
    body.refusals += inner.refusals
    names = [name for name, _ in parameters]
    match inner.emitted or [ast.Expr(ast.Constant(None))]:
        case [ast.Return(ast.expr() as result)] | [ast.Expr(result)] if not _is_named(node):
            made = _referent(result, names) if node.type == "method_reference" else None
            made = made or ast.Lambda(code.signature(list(map(ast.arg, names)), bound), result)
        case _:
            annotation = body.context.annotation
            typed = code.signature([ast.arg(name, annotation(kind)) for name, kind in parameters], bound)
            made = ast.Name(name := body.temporary(snake_case(function.method.name)))
            returns = ast.Constant(None) if inner.result is VOID else annotation(inner.result)
            body.emit(ast.FunctionDef(name, typed, inner.emitted, [], returns))
    kind = body.unit.type_of(node)
    assert isinstance(kind, Declared)
    return Value(body.context.implementation(kind.cls, made, node), kind)


def _is_named(node: Node) -> bool:
    """Python's style is not to assign a lambda to a variable."""
    declaration = usage.user_of(node)[1].parent
    is_local = declaration is not None and declaration.type == "local_variable_declaration"
    return is_local and node.type == "lambda_expression"


def _referent(result: ast.expr, names: Sequence[str]) -> ast.expr | None:
    """`f` for `lambda x: f(x)`."""
    if not isinstance(result, ast.Call) or result.keywords or not code.is_cheap(result.func):
        return None
    mentions = {one.id for one in ast.walk(result.func) if isinstance(one, ast.Name)}
    passes_all = [getattr(one, "id", None) for one in result.args] == list(names)
    return result.func if passes_all and mentions.isdisjoint(names) else None
