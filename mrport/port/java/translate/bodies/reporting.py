"""Printing to the console, and code that looks at an exception more closely than Python's own errors can bear.

An IndexError does not say whether an array or a list raised it, nor what the index was. A program that could tell
gets helpers that raise Java's exception. A message that is only logged may be in our words.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.model import CHAR, Array, Declared, Method, Type, Variable, is_a
from mrport.port.java.syntax import ancestors, parts, walk
from mrport.port.java.translate.bodies import usage
from mrport.port.java.translate.bodies.survey import Survey
from mrport.port.java.translate.bodies.values import BITS, Source, is_string
from mrport.port.java.translate.library.lang.objects import fixed_name
from mrport.port.java.translate.rows import Row
from mrport.port.java.unit import Unit

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body
    from mrport.port.java.translate.bodies.calls import Call

_BAD_ARRAY_INDEX = "java.lang.ArrayIndexOutOfBoundsException"
_BAD_INDEX = {_BAD_ARRAY_INDEX} | {
    f"java.lang.{name}" for name in ("Throwable", "Exception", "RuntimeException", "IndexOutOfBoundsException")
}
_DESCRIBERS = {"getMessage": "get_message", "getLocalizedMessage": "get_localized_message", "toString": "to_string"}
_NAMERS = ("java.lang.Class#getName", "java.lang.Class#getTypeName")
_CHECKED = {"get": "$util.lists.get({self}, {0})", "set": "$util.lists.replace({self}, {0}, {1})"}
_CHECKED |= {"remove": "$util.lists.remove_at({self}, {0})"}
_PASSERS = ("java.lang.String#format", "java.lang.Object#toString", "java.util.Arrays#toString")
_JOINERS = ("binary_expression", "parenthesized_expression", "argument_list")


def row(body: Body, call: Call) -> Row | None:
    """A row that depends on where the call stands, if one does."""
    method, unit = call.signature.method, body.unit
    if method.name in ("print", "println", "printf") and isinstance(call.receiver, Node):
        return _printing(body, call, stream) if (stream := _console(unit, call.receiver)) else None
    if method.name in _DESCRIBERS and is_a(call.site, "java.lang.Throwable") and is_logged(unit, call.node):
        return Row(f"$lang.throwables.{_DESCRIBERS[method.name]}({{self}}, logged=True)")
    if method.full_name == "java.lang.Throwable#getStackTrace" and is_logged(unit, call.node):
        return Row("$lang.throwables.get_stack_trace({self})")
    if method.full_name in _NAMERS and is_logged(unit, call.node) and not fixed_name(call.site):
        return Row("$lang.classes.shown_name($lang.unbox({self}))", pure=True)
    is_indexed = method.name in _CHECKED and method.parameters[:1] and method.parameters[0] in BITS
    if is_indexed and is_a(call.site, "java.util.List") and _tells_lists_from_arrays(body.survey):
        return Row(_CHECKED[method.name], pure=method.name == "get")
    return None


def _console(unit: Unit, node: Node | None) -> str | None:
    """`out` or `err`."""
    symbol = node and unit.symbol_of(node)
    return (
        symbol.name if isinstance(symbol, Variable) and symbol.owner and symbol.owner.is_a("java.lang.System") else None
    )


def _printing(body: Body, call: Call, stream: str) -> Row | None:
    name, given = call.signature.method.name, [body.type_of(one) for one in call.arguments]
    if name == "printf":
        return None
    if given == [Array(CHAR)]:
        shown = ["$lang.strings.from_chars({0})"]
    else:
        shown = ["{0}" if kind in BITS and call.signature.parameters[0] is kind else "{0!s}" for kind in given]
    options = ['end=""'] * (name == "print") + ["file=$py.sys.stderr"] * (stream == "err")
    return Row(f"print({', '.join(shown + options)})")


def is_logged(unit: Unit, node: Node) -> bool:
    """Whether this text goes nowhere but to a log or the console."""
    call = next((one for one in ancestors(node) if one.type not in _JOINERS), None)
    method = unit.symbol_of(call) if call and call.type == "method_invocation" else None
    if not call or not isinstance(method, Method) or method.owner.unit:
        return False
    if method.full_name in _PASSERS:
        return is_logged(unit, call)
    is_log = method.owner.simple_name in ("Log", "Logger", "Category") or method.name == "setStatus"
    return is_log or _console(unit, usage.receiver_of(unit, call)) is not None


def is_logged_error(unit: Unit, source: Source) -> bool:
    """Whether it is a variable that holds an exception, on its way to a log."""
    if not isinstance(source, Node) or source.type != "identifier":
        return False
    return is_a(unit.type_of(source), "java.lang.Throwable") and is_logged(unit, source)


@lru_cache(maxsize=1)
def describes_bad_indexes(survey: Survey) -> bool:
    """Whether the program computes with the class or the text of what may be an IndexError."""
    uses = ((unit, node) for unit in survey.units for node in _caught_uses(unit))
    return any(_describes(unit, node) for unit, node in uses)


def _caught_uses(unit: Unit) -> list[Node]:
    variables = (one for one in unit.references if isinstance(one, Variable) and _may_be_bad_index(one.type))
    return [node for variable in variables for node in unit.references[variable]]


def _may_be_bad_index(kind: Type) -> bool:
    return isinstance(kind, Declared) and kind.cls.name in _BAD_INDEX


def _describes(unit: Unit, use: Node) -> bool:
    user = use.parent
    assert user
    if user.type == "method_invocation":
        method = unit.symbol_of(user)
        return bool(method and method.name in (*_DESCRIBERS, "getClass")) and not is_logged(unit, user)
    return user.type == "binary_expression" and is_string(unit.type_of(user)) and not is_logged(unit, use)


@lru_cache(maxsize=1)
def _tells_lists_from_arrays(survey: Survey) -> bool:
    tests = ((unit, test) for unit in survey.units for test in walk(unit.root, "catch_type", "instanceof_expression"))
    is_named = any(is_a(unit.type_of(part), _BAD_ARRAY_INDEX) for unit, test in tests for part in parts(test))
    return is_named or describes_bad_indexes(survey)
