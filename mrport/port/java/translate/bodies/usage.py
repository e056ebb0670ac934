"""Questions about how a variable or a node is used in the Java source."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from mrport.port.java.model import Class, Method, Variable
from mrport.port.java.syntax import ancestors, child, field, name_of, parts, unwrapped
from mrport.port.java.unit import Unit

LOOPS = frozenset({"while_statement", "do_statement", "for_statement", "enhanced_for_statement"})
TRIES = frozenset({"try_statement", "try_with_resources_statement"})
STRAIGHT = frozenset(
    {"expression_statement", "local_variable_declaration", "variable_declarator", "assignment_expression"}
    | {"method_invocation", "argument_list", "object_creation_expression", "parenthesized_expression"}
    | {"cast_expression", "field_access", "array_access", "unary_expression"}
)
"""What evaluates all its parts, once each."""
_VIEWS = ("keySet", "values", "entrySet", "iterator", "listIterator", "subList")
FUNCTIONS = frozenset({"lambda_expression", "class_body", "enum_body", "interface_body"})


def variable_at(unit: Unit, node: Node | None) -> Variable | None:
    symbol = unit.symbol_of(unwrapped(node)) if node else None
    return symbol if isinstance(symbol, Variable) else None


def local_at(unit: Unit, node: Node | None) -> Variable | None:
    variable = variable_at(unit, node)
    return variable if variable and variable.owner is None else None


def home_of(variable: Variable, user: Unit) -> Unit:
    """The file that declares a variable which this file uses."""
    return (variable.owner.unit if variable.owner else None) or user


def library_call(unit: Unit, node: Node) -> Method | None:
    method = unit.symbol_of(node)
    return method if isinstance(method, Method) and method.owner.unit is None else None


def receiver_of(unit: Unit, use: Node) -> Node | None:
    """What stands before the dot of a call or a field, if that is a value rather than a class or `super`."""
    receiver = use.child_by_field_name("object")
    if receiver is None or child(use, "super") or isinstance(unit.symbol_of(receiver), Class):
        return None
    return receiver


def viewed(unit: Unit, node: Node) -> Node:
    """The collection of which this is a view, as `m` is for `m.keySet()`, or else the node itself."""
    node = unwrapped(node)
    while node.type == "method_invocation" and name_of(node) in _VIEWS and (inner := receiver_of(unit, node)):
        node = unwrapped(inner)
    return node


def holder_of(unit: Unit, node: Node) -> Variable | None:
    return variable_at(unit, viewed(unit, node))


def user_of(node: Node) -> tuple[Node, Node]:
    """The node with any parentheses around it, and the parent of that."""
    while (parent := node.parent) and parent.type == "parenthesized_expression":
        node = parent
    assert parent
    return node, parent


def fills(node: Node, kind: str, name: str) -> Node | None:
    """The parent, if it is of this kind and the node is its field of this name."""
    node, parent = user_of(node)
    return parent if parent.type == kind and parent.child_by_field_name(name) == node else None


def call_on(reference: Node, *names: str) -> Node | None:
    """The call of which this is the receiver, if its method has one of these names."""
    call = fills(reference, "method_invocation", "object")
    return call if call and name_of(call) in names else None


def store_to(reference: Node) -> Node | None:
    """The assignment, `++` or `--` of which this is the target."""
    parent = user_of(reference)[1]
    return parent if parent.type == "update_expression" else fills(reference, "assignment_expression", "left")


def operator_of(node: Node) -> str:
    """That of an assignment, an update, or a unary or binary expression."""
    if node.type == "update_expression":
        return "++" if child(node, "++") else "--"
    return field(node, "operator").type


def target_of(store: Node) -> Node:
    return unwrapped(parts(store)[0])


def holds(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte


def around(node: Node) -> Iterator[Node]:
    """The ancestors within the same function."""
    for ancestor in ancestors(node):
        if ancestor.type in FUNCTIONS:
            return
        yield ancestor


def between(node: Node, variable: Variable) -> Iterator[Node]:
    """The ancestors that do not hold the variable's declaration."""
    return (one for one in ancestors(node) if variable.node and not holds(one, variable.node))


def inside(node: Node, *kinds: str) -> Iterator[Node]:
    """The nodes of these kinds, but not those in lambdas and classes below."""
    stack = [node]
    while stack:
        one = stack.pop()
        if one.type in kinds:
            yield one
        if one == node or one.type not in FUNCTIONS:
            stack += reversed(one.named_children)


def statements_of(body: Node) -> list[Node]:
    return parts(body) if body.type == "block" else [body]
