"""What a path may be, as text in which whatever is not constant stands as a token."""

import itertools
import re

from tree_sitter import Node

from mrport.port.java.code import Code, bare, called, receiver
from mrport.port.java.model import Variable
from mrport.port.java.syntax import arguments, field, parts, text

_MOST = 64
_DEEPEST = 12


def spellings(code: Code, node: Node) -> set[str]:
    return {re.sub("/+", "/", one).rstrip("/") for one in _texts(code, node, _DEEPEST)}


def is_path_part(code: Code, node: Node) -> bool:
    """Whether an expression's operands are joined to make a path."""
    if node.type == "object_creation_expression":
        return (cls := code.class_of(node)) is not None and cls.simple_name in ("Path", "File", "String")
    return node.type == "binary_expression" and text(field(node, "operator")) == "+"


def _texts(code: Code, node: Node, depth: int) -> set[str]:
    node = bare(node)
    variable, owner = code.variable(node), receiver(node)
    if node.type == "string_literal":
        return {text(node)[1:-1]}
    if depth and is_path_part(code, node):
        glue, operands = ("", parts(node)) if node.type == "binary_expression" else ("/", arguments(node))
        choices = itertools.product(*(_texts(code, one, depth - 1) for one in operands))
        if len(found := {glue.join(one) for one in itertools.islice(choices, _MOST + 1)}) <= _MOST:
            return found
    elif depth and called(node) == "toString" and owner:
        return _texts(code, owner, depth - 1)
    elif depth and variable and not _grows(code, variable) and (givers := code.givers(variable)):
        givers = [one for one in givers if one.type != "null_literal"]
        return {one for giver in givers for one in _texts(code, giver, depth - 1)} or {f"<{id(variable)}>"}
    elif node.type == "array_access" and parts(node)[1].type == "decimal_integer_literal":
        return {f"<{id(code.variable(parts(node)[0]) or node)}:{text(parts(node)[1])}>"}
    return {f"<{id(variable) if variable else node.id}>"}


def _grows(code: Code, variable: Variable) -> bool:
    return any(
        store.type != "assignment_expression" or store.children[1].type != "=" for store in code.stores(variable)
    )
