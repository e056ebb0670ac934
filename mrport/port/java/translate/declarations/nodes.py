"""Short ways to make and to read Python's syntax nodes."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from tree_sitter import Node

_Statement = TypeVar("_Statement", bound=ast.stmt)

STAND_IN = "Java's class had only static members. They are now this module's own."
SPELLED = "spelled"
SCOPES = (ast.FunctionDef, ast.Lambda, ast.GeneratorExp)
"""What may run after the statement that holds it is over."""


def name(identifier: str) -> ast.expr:
    return ast.Name(identifier)


def attribute(value: ast.expr, member: str) -> ast.expr:
    return ast.Attribute(value, member)


def call(function: ast.expr, *arguments: ast.expr) -> ast.expr:
    return ast.Call(function, list(arguments), [])


def invoke(receiver: ast.expr, method: str, *arguments: ast.expr) -> ast.expr:
    return call(attribute(receiver, method), *arguments)


def subscript(value: ast.expr, *items: ast.expr) -> ast.Subscript:
    return ast.Subscript(value, items[0] if len(items) == 1 else ast.Tuple(list(items)))


def optional(annotation: ast.expr) -> ast.expr:
    return ast.BinOp(annotation, ast.BitOr(), ast.Constant(None))


def assign(target: ast.expr, value: ast.expr) -> ast.stmt:
    return ast.Assign([target], value)


def declare(identifier: str, annotation: ast.expr, value: ast.expr | None = None) -> ast.stmt:
    return ast.AnnAssign(ast.Name(identifier), annotation, value, 1)


def function(
    identifier: str,
    parameters: Sequence[ast.arg],
    result: ast.expr,
    body: Iterable[ast.stmt],
    *decorators: ast.expr,
    defaults: Sequence[ast.expr] = (),
) -> ast.FunctionDef:
    taken = ast.arguments([], list(parameters), None, [], [], None, list(defaults))
    return ast.FunctionDef(identifier, taken, list(body), list(decorators), result)


def class_(identifier: str, bases: Sequence[ast.expr], body: Iterable[ast.stmt]) -> ast.ClassDef:
    return ast.ClassDef(identifier, list(bases), [], list(body), [])


def items(node: ast.AST, field: str) -> list[Any]:
    """A list that a node may have been made without."""
    return getattr(node, field, None) or []


def next_condition(node: ast.If) -> ast.If | None:
    """Its `elif`."""
    rest = items(node, "orelse")
    return rest[0] if len(rest) == 1 and isinstance(rest[0], ast.If) else None


def at(node: Node, statement: _Statement) -> _Statement:
    """Give a statement the line of a piece of Java."""
    statement.lineno = (node.child_by_field_name("name") or node).start_point[0] + 1
    return statement


def standing_for(origins: Sequence[Node], statement: _Statement) -> _Statement:
    """Mark a statement as the translation of these declarations, so that it gets their comments."""
    vars(statement)["origins"] = origins
    return at(origins[0], statement) if origins else statement


def origins_of(statement: ast.AST) -> Sequence[Node]:
    return items(statement, "origins")


def remarked(remark: str, statement: _Statement) -> _Statement:
    """Put a comment of the translator's own above a statement."""
    vars(statement)["remark"] = remark
    return statement


def own_nodes(roots: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """These nodes and those below them. Nested scopes are given, but not entered."""
    pending = list(roots)
    for node in pending:
        yield node
        if not isinstance(node, SCOPES):
            pending += ast.iter_child_nodes(node)


def identifiers(roots: Iterable[ast.AST]) -> set[str]:
    return {node.id for root in roots for node in ast.walk(root) if isinstance(node, ast.Name)}


def spelling_of(placeholder: str) -> ast.expr:
    """A string that holds whatever name the placeholder is given."""
    return ast.Constant(placeholder, kind=SPELLED)
