"""Reads of variables and fields, `this`, and class literals."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.model import INT, Array, Class, Declared, Primitive, Variable
from mrport.port.java.syntax import field, parts, text
from mrport.port.java.translate.bodies import code, conversions, tables, templates, usage
from mrport.port.java.translate.bodies.templates import Operands
from mrport.port.java.translate.bodies.values import ANY, LENGTHS, Fact, Value
from mrport.port.java.translate.rows import Refusal

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body


def read(body: Body, node: Node) -> Value:
    unit = body.unit
    variable = usage.variable_at(unit, node)
    if variable and variable.owner is None:
        return _local(body, node, variable)
    if variable:
        given = receiver(body, node, variable)
        return member(body, node, variable, body.value(given) if given else None)
    if qualifier := node.child_by_field_name("object"):
        if isinstance(unit.type_of(qualifier), Array):
            return Value(code.call("len", body.value(qualifier).code), INT, LENGTHS)
        if field(node, "field").type == "this" and isinstance(cls := unit.symbol_of(qualifier), Class):
            return Value(body.context.this(cls), unit.type_of(node), non_null=True)
    refusal = tables.unknown(unit, node)
    return body.refuse(node, refusal.reason, refusal.remedy)


def _local(body: Body, node: Node, variable: Variable) -> Value:
    given, kind = body.context.local(variable), body.unit.type_of(node)
    if variable in body.unwrapped:
        return conversions.wrapped(body, Value(given, kind, ANY), kind)
    fact = body.known.get(variable, Fact())
    return Value(given, kind, fact.bounds, fact.non_null)


def receiver(body: Body, node: Node, variable: Variable) -> Node | None:
    """The object whose field this is. One that is written before a static field is only evaluated."""
    given = usage.receiver_of(body.unit, node)
    if given and "static" in variable.modifiers:
        body.discard(body.value(given))
        return None
    return given


def member(body: Body, node: Node, variable: Variable, owner: Value | None) -> Value:
    kind = body.unit.type_of(node)
    assert variable.owner
    if variable.owner.unit:
        return Value(body.context.field(variable, owner.code if owner else None), kind)
    site = tables.site_of(body.unit, node, variable)
    row = tables.row_for(body.unit, variable, site, owner, [], kind)
    if isinstance(row, Refusal):
        return body.refuse(node, row.reason, row.remedy)
    if owner is None and "static" not in variable.modifiers:
        owner = Value(body.context.receiver(variable)[0], site, non_null=True)
    return Value(templates.expression(body, row.template, Operands(owner, [], []), pure=True)[0], kind)


def this(body: Body, node: Node) -> Value:
    return Value(body.context.this(), body.unit.type_of(node))


def class_literal(body: Body, node: Node) -> Value:
    named = body.unit.type_of(parts(node)[0])
    if isinstance(named, Primitive):
        return Value(body.helper("classes.primitive", ast.Constant(named.name)), body.unit.type_of(node))
    if not isinstance(named, Declared):
        return body.refuse(node, f"{text(node)} has no translation.", "Write this part without it.")
    return Value(body.context.class_of(named.cls, node), body.unit.type_of(node))
