"""`try`, with its resources, handlers and `finally`."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.model import Declared
from mrport.port.java.syntax import child, field, parts, text
from mrport.port.java.translate.bodies import code, jumps, usage

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body


def try_(body: Body, node: Node) -> None:
    start, first_flag = body.without(node), len(body.jumps.raised)
    tried = body.apart(partial(_with, body, parts(node.child_by_field_name("resources")), field(node, "body")))[0]
    flags = body.jumps.raised[first_flag:]
    handlers = []
    for clause in (one for one in parts(node) if one.type == "catch_clause"):
        body.known = start
        with body.at(clause):
            handlers.append(_handler(body, clause, flags))
    last: list[ast.stmt] = []
    if ending := child(node, "finally_clause"):
        body.known = start
        body.jumps.pending[ending] = body.jumps.raised[first_flag:]
        last = _finally(body, node, ending)
    body.known = start
    body.emit(*([ast.Try(tried, handlers, [], last)] if handlers or last else tried))


def _with(body: Body, resources: Sequence[Node], content: Node) -> None:
    if not resources:
        body.run([content])
        return
    resource, variable = resources[0], None
    if initial := resource.child_by_field_name("value"):
        variable = usage.variable_at(body.unit, resource)
    value = body.value(initial or parts(resource)[0])
    item = ast.withitem(body.helper("closing", value.code), ast.Name(body.context.name(variable)) if variable else None)
    match body.apart(partial(_with, body, resources[1:], content))[0]:
        case [ast.With(items, inner)] if resources[1:]:
            body.emit(ast.With([item, *items], inner))
        case inner:
            body.emit(ast.With([item], inner))


def _handler(body: Body, clause: Node, flags: Sequence[str]) -> ast.ExceptHandler:
    parameter, content = parts(clause)
    classes: list[ast.expr] = []
    for written in parts(child(parameter, "catch_type")):
        caught = body.unit.type_of(written)
        if not isinstance(caught, Declared):
            body.refuse(written, f"Cannot catch {text(written)}, which is not known.", "Catch one of its ancestors.")
            continue
        found = body.context.instance_of(caught.cls, written)
        classes += found.elts if isinstance(found, ast.Tuple) else [found]
    classes = list({ast.dump(one): one for one in classes}.values())
    variable = usage.variable_at(body.unit, parameter)
    name = body.context.name(variable) if variable in body.unit.references and variable else None
    # A jump that set its flag is abandoned if a `finally` or `close` then throws.
    resets = jumps.lowered(flags) if _cleans_up(clause) else []
    made = ast.ExceptHandler(
        classes[0] if len(classes) == 1 else ast.Tuple(classes), name, resets + body.block(content)
    )
    made.lineno = body.unit.source.line(clause)
    return made


def _cleans_up(clause: Node) -> bool:
    assert clause.parent
    return any(usage.inside(clause.parent, "finally_clause", "resource_specification"))


def _finally(body: Body, node: Node, clause: Node) -> list[ast.stmt]:
    """Java runs none after `System.exit`, and one that jumps must not swallow the signal that ends a job."""
    statements = body.block(parts(clause)[0])
    may_exit = any(body.effects(one).exits for one in parts(node)[:-1])
    leaves = not all(usage.holds(clause, jumps.target_of(one)) for one in usage.inside(clause, *jumps.JUMPS))
    if not statements or not (may_exit or leaves or any(usage.inside(clause, "return_statement"))):
        return statements
    guard = code.when(ast.UnaryOp(ast.Not(), body.helper("exiting")), *statements)
    guard.lineno = body.unit.source.line(clause)
    return [guard]
