"""Translates what is inside methods and initialisers: statements and expressions.

Nothing here raises for Java that cannot be translated. It is reported through `context.refuse`, and a placeholder
takes its place, so that one pass finds everything.
"""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.model import VOID, Type, Variable
from mrport.port.java.translate.bodies import calls, hooks, templates
from mrport.port.java.translate.bodies.arrays import default
from mrport.port.java.translate.bodies.body import Body
from mrport.port.java.translate.bodies.constants import constant

if TYPE_CHECKING:
    from mrport.port.java.translate.declarations.context import Context

__all__ = ["arguments", "constant", "default", "expression", "parameter_type", "statements", "template"]


def statements(context: Context, nodes: Sequence[Node]) -> list[ast.stmt]:
    """The Python for these statements of one block, which may be none at all: the caller adds any `pass`.

    Give it `parts(body)`, without a constructor's `this(...)` or `super(...)`. A `return` converts its value to the
    result type of `context.method`.
    """
    body = Body(context, context.method.result if context.method else VOID)
    body.known = hooks.known(body.survey, context.method)
    return body.block(*nodes)


def parameter_type(context: Context, parameter: Variable) -> Type:
    """It is narrower than Java's where the body relies on that."""
    return hooks.key_type(context.plan.survey, context.unit, parameter) or parameter.type


def expression(context: Context, node: Node, wanted: Type) -> tuple[list[ast.stmt], ast.expr]:
    """An expression or array initialiser, converted to `wanted`, after the statements that must run before it."""
    body = Body(context)
    with body.at(node):
        return body.emitted, body.converted(node, wanted).code
    return [], ast.Constant(None)


def arguments(context: Context, call: Node, *, spread: bool = False) -> tuple[list[ast.stmt], list[ast.expr]]:
    """The arguments of `super(...)`, `this(...)` or an enum constant, after the statements that must run first.

    They are converted to their parameters' types. Varargs are one list, unless `spread` is set.
    """
    body = Body(context)
    with body.at(call):
        if found := calls.call_at(body, call):
            return body.emitted, calls.passed(body, found, spread=spread)[1]
    return [], []


def template(context: Context, text: str, *operands: ast.expr, receiver: ast.expr | None = None) -> ast.expr:
    """A template of the tables, such as an `Entry`'s `python` or `annotation`, filled with plain expressions."""
    return templates.plain(context, text, operands, receiver)
