"""Java's four loops."""

from __future__ import annotations

import ast
from functools import partial
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.syntax import field
from mrport.port.java.translate.bodies import code, conditions, counting, cursors, iteration, sums

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body


def loop(body: Body, node: Node) -> None:
    with sums.unwrapped_in(body, node):
        if node.type == "enhanced_for_statement":
            iteration.for_each(body, node)
        elif node.type == "do_statement":
            _do(body, node)
        elif not (cursors.as_for_each(body, node) or counting.as_range(body, node)):
            _while(body, node)


def _while(body: Body, node: Node) -> None:
    for first in node.children_by_field_name("init"):
        if first.type == "local_variable_declaration":
            body.run([first])
        elif first.is_named:
            body.perform(first)
    start = body.known = counting.invariants(body, node)
    condition = node.child_by_field_name("condition")
    before: list[ast.stmt] = []
    test = conditions.Test(ast.Constant(True), start, start)
    if condition:
        before, test = body.apart(partial(conditions.test, body, condition))
    body.known = test.if_true
    body.known = body.without(field(node, "body"))
    updates = (one for one in node.children_by_field_name("update") if one.is_named)
    step = [made for update in updates for made in body.apart(partial(body.perform, update))[0]]

    def make(statements: list[ast.stmt]) -> ast.stmt:
        if not before:
            return ast.While(code.tested(test.code), statements, [])
        return ast.While(ast.Constant(True), [*before, _unless(test), *statements], [])

    body.known = test.if_true
    body.jumps.loop(node, make, step)
    body.known = start
    body.known = body.without(node)


def _unless(test: conditions.Test) -> ast.stmt:
    return code.when(code.tested(test.negated().code), ast.Break())


def _do(body: Body, node: Node) -> None:
    start = body.known = body.without(node)
    condition = field(node, "condition")
    step: list[ast.stmt] = []
    with body.at(condition):
        step, test = body.apart(partial(conditions.test, body, condition))
        if not isinstance(test.code, ast.Constant):
            step.append(_unless(test))
        elif not test.code.value:
            step.append(ast.Break())
    for statement in step:
        statement.lineno = body.unit.source.line(condition)
    body.known = start
    body.jumps.loop(node, lambda statements: ast.While(ast.Constant(True), statements, []), step)
    body.known = start
