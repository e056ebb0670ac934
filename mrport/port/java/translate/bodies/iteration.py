"""For-each loops."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from attrs import evolve
from tree_sitter import Node

from mrport.port.java.model import Array, Type, Variable, is_a
from mrport.port.java.statements import element_of
from mrport.port.java.syntax import field, name_of, unwrapped
from mrport.port.java.translate.bodies import arrays, code, containers, usage
from mrport.port.java.translate.bodies.values import Value

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body


def for_each(body: Body, node: Node) -> None:
    source, variable = unwrapped(field(node, "value")), usage.variable_at(body.unit, field(node, "name"))
    assert variable
    if _as_items(body, node, source, variable):
        return
    values, kind = body.value(source).code, body.unit.type_of(source)
    is_values = not is_a(kind, "java.util.Collection") and body.nulls.full(body.unit, source)
    if not (isinstance(kind, Array) or is_values) and containers.changed_in(
        body, source, field(node, "body"), resized=True
    ):
        values = code.call(body.context.use("$util.unchanged"), values)
    name = ast.Name(body.context.name(variable))
    held = arrays.element(body, name, kind.element) if isinstance(kind, Array) else Value(name, element_of(kind))
    element = body.converted(evolve(held, non_null=body.nulls.full(body.unit, source)), variable.type)
    first = []
    match element.code:
        case ast.Call(function, [only]) if only is name:
            values = code.call("map", function, values)
        case other if other is not name:
            first = [code.assign(name, other)]
    over(body, node, name, values, first, {variable: element})


def over(
    body: Body, node: Node, target: ast.expr, values: ast.expr, first: list[ast.stmt], taken: dict[Variable, Value]
) -> None:
    """Emit a `for`, whose body starts with the `first` statements and with these variables set."""
    start = body.known = body.without(node)
    for variable, value in taken.items():
        body.learn(variable, value)
    body.jumps.loop(node, lambda statements: ast.For(target, values, [*first, *statements], []))
    body.known = start


def name_for(body: Body, node: Node, calls: list[Node], hint: str, kind: Type) -> tuple[ast.Name, Variable | None]:
    """The loop's name for what these calls give. If one of the first statements only names that, it is dropped."""
    for statement in usage.statements_of(field(node, "body")):
        declarators = statement.children_by_field_name("declarator")
        variable = usage.variable_at(body.unit, declarators[0]) if len(declarators) == 1 else None
        if variable is None:
            break
        is_alias = declarators[0].child_by_field_name("value") in calls and variable.type == kind
        if is_alias and (len(calls) == 1 or not body.survey.stores(variable)):
            name = ast.Name(body.context.name(variable))
            body.stand_ins[statement] = Value(name, kind)
            return name, variable
    return ast.Name(body.context.temporary(hint)), None


def _as_items(body: Body, node: Node, source: Node, entry: Variable) -> bool:
    """`for key, value in m.items()`, where the entry only gives those two and the map does not change meanwhile."""
    method, mapping = usage.library_call(body.unit, source), usage.receiver_of(body.unit, source)
    if not (method and mapping and method.name == "entrySet" and method.owner.is_a("java.util.Map")):
        return False
    calls = [usage.call_on(one, "getKey", "getValue") for one in body.unit.references.get(entry, [])]
    if not all(call and node in usage.around(call) for call in calls):
        return False
    if any(one.owner.unit for one in body.survey.versions(method)):
        return False
    if containers.changed_in(body, source, field(node, "body"), resized=False):
        return False
    items = code.call(ast.Attribute(body.value(mapping).code, "items"))
    names: list[ast.expr] = []
    for getter, hint in (("getKey", "key"), ("getValue", "value")):
        uses = [call for call in calls if call and name_of(call) == getter]
        name = (
            name_for(body, node, uses, hint, body.unit.type_of(uses[0]))[0]
            if uses
            else ast.Name(body.context.temporary("_"))
        )
        body.stand_ins |= {use: Value(name, body.unit.type_of(use)) for use in uses}
        names.append(name)
    over(body, node, ast.Tuple(names), items, [], {})
    return True
