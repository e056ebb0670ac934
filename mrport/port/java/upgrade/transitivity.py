"""Whether a comparison's "equal" is plainly transitive: it only orders what it takes, alike, from each key.

The test is strict, since a comparison that fails it is not refused: it is only given a wrapper.
"""

from tree_sitter import Node

from mrport.port.java.code import Code, bare, body_of, called, receiver
from mrport.port.java.model import DOUBLE, FLOAT, Method
from mrport.port.java.syntax import arguments, field, parts, text, walk

_ORDERING = ("compare", "compareTo", "compareToIgnoreCase", "equals", "equalsIgnoreCase")
_OF_ONE_VALUE = ("parseInt", "parseLong", "parseDouble", "parseFloat", "valueOf", "signum")
_RELATIONS = ("==", "!=", "<", ">", "<=", ">=")
_SIGNS = ("0", "1", "-1", "(-1)")


def doubtful_step(code: Code, method: Method, seen: frozenset[Method] = frozenset()) -> Node | None:
    body = body_of(method)
    for node in walk(body, "binary_expression", "method_invocation", "assignment_expression") if body else ():
        callee = code.method(node) if called(node) else None
        if not _is_plain(code, node):
            return node
        if callee and callee not in seen and (step := doubtful_step(code, callee, seen | {callee})):
            return step
    return None


def _is_plain(code: Code, node: Node) -> bool:
    if node.type == "method_invocation":
        return _is_plain_call(code, node)
    operator, (left, right) = text(field(node, "operator")), parts(node)
    if operator in ("=", "&&", "||"):
        return True
    if operator in ("*", "*="):
        return text(left) in _SIGNS or text(right) in _SIGNS
    if operator == "-":  # A difference of fractions may be cut down to zero.
        return code.type(node) not in (FLOAT, DOUBLE) and _are_alike(code, left, right)
    return operator in _RELATIONS and (text(right) in ("0", "null") or _are_alike(code, left, right))


def _is_plain_call(code: Code, call: Node) -> bool:
    given, owner = arguments(call), receiver(call)
    if called(call) in _ORDERING:
        pair = given if len(given) == 2 else [*filter(None, [owner]), *given]
        return len(pair) != 2 or _are_alike(code, *pair)
    return called(call) in _OF_ONE_VALUE or all(code.resolved(one).type.endswith("_literal") for one in given)


def _are_alike(code: Code, left: Node, right: Node) -> bool:
    return _steps(code, left) == _steps(code, right)


def _steps(code: Code, node: Node) -> list[str]:
    """How a value is taken from a key, with `a.getYear()` the same as `this.year`."""
    variable = code.variable(bare(node))
    node = bare(node) if variable and variable.owner else code.resolved(node)
    variable = code.variable(node)
    if node.type in ("this", "super") or (variable and not variable.owner):
        return []
    if node.type == "identifier":
        return [text(node).lower()]
    if node.type == "field_access":
        return [*_steps(code, parts(node)[0]), text(field(node, "field")).lower()]
    if node.type == "method_invocation":
        before = _steps(code, owner) if (owner := receiver(node)) else []
        given = [step for one in arguments(node) for step in _steps(code, one)]
        return [*before, called(node).removeprefix("get").lower(), *given]
    return [node.type, *(step for part in parts(node) for step in _steps(code, part))] if parts(node) else [text(node)]
