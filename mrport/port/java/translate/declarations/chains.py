"""Cuts up chains of `elif`, which Python's compiler nests, so that it gives up on a long one."""

import ast
from collections.abc import Iterator

from mrport.port.java.translate.declarations import nodes
from mrport.port.java.translate.declarations.context import Context

_LONGEST = 250


def cut_chains(context: Context, body: list[ast.stmt]) -> list[ast.stmt]:
    """The same statements, changed in place."""
    blocks = [body]
    for block in blocks:
        block[:] = [piece for statement in block for piece in _pieces(context, statement)]
        for statement in block:
            clauses = [*_links(statement), *nodes.items(statement, "handlers"), *nodes.items(statement, "cases")]
            blocks += [nodes.items(clause, "body") for clause in clauses]
            blocks += [nodes.items(_links(statement)[-1], "orelse"), nodes.items(statement, "finalbody")]
    return body


def _links(statement: ast.stmt) -> list[ast.stmt]:
    """An `if` and each of its `elif` clauses, or any other statement alone."""
    found = [statement]
    while isinstance(statement, ast.If) and (rest := nodes.next_condition(statement)):
        found.append(statement := rest)
    return found


def _pieces(context: Context, statement: ast.stmt) -> Iterator[ast.stmt]:
    links = [one for one in _links(statement) if isinstance(one, ast.If)]
    if len(links) <= _LONGEST:
        yield statement
        return
    unmatched = nodes.name(context.temporary("unmatched"))
    for start in range(0, len(links), _LONGEST):
        if start + _LONGEST < len(links):
            links[start + _LONGEST - 1].orelse = [nodes.assign(unmatched, ast.Constant(True))]
        piece = [nodes.assign(unmatched, ast.Constant(False)), links[start]]
        yield from [ast.If(unmatched, piece, [])] if start else piece
