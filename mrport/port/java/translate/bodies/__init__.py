"""Translates what is inside methods and initialisers: statements and expressions.

Nothing here raises for Java that cannot be translated. It is reported through `context.refuse`, and a placeholder
takes its place, so that one pass finds everything.
"""

from __future__ import annotations

import ast
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.model import Type
from mrport.port.java.unit import Unit

if TYPE_CHECKING:
    from mrport.port.java.translate.declarations.context import Context


def statements(context: Context, nodes: Sequence[Node]) -> list[ast.stmt]:
    """The Python for these statements of one block, which may be none at all: the caller adds any `pass`.

    Give it `parts(body)`, without a constructor's `this(...)` or `super(...)`. A `return` converts its value to the
    result type of `context.method`. Comments are asked for through the context, for each statement.
    """
    return []


def expression(context: Context, node: Node, wanted: Type) -> tuple[list[ast.stmt], ast.expr]:
    """An expression or array initialiser, converted to `wanted`, after the statements that must run before it."""
    return [], ast.Constant(None)


def arguments(context: Context, call: Node, *, spread: bool = False) -> tuple[list[ast.stmt], list[ast.expr]]:
    """The arguments of `super(...)`, `this(...)` or an enum constant, after the statements that must run first.

    They are converted to their parameters' types. Varargs are one list, unless `spread` is set.
    """
    return [], []


def constant(unit: Unit, node: Node) -> bool | int | float | str | None:
    """The value of a constant expression (JLS 15.29), or None if it is not one. A char is a `str`."""
    return None


def default(given: Type) -> ast.expr:
    """What a field or an array's element holds before it is set: `0`, `0.0`, `False`, `"\\0"` or `None`."""
    return ast.Constant({"boolean": False, "char": "\0", "float": 0.0, "double": 0.0}.get(str(given), 0 if str(given) in ("byte", "short", "int", "long") else None))


def template(context: Context, text: str, *operands: ast.expr, receiver: ast.expr | None = None) -> ast.expr:
    """A template of the tables, such as an `Entry`'s `python` or `annotation`, filled with plain expressions."""
    return ast.Constant(None)
