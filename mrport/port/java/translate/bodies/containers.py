"""What depends on how a collection is used: a plain `dict` or `set`, and the guard against changes during a loop."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.conversions import boxed, fits, unboxed
from mrport.port.java.generics import as_ancestor, erasure
from mrport.port.java.library import find, lang
from mrport.port.java.model import CHAR, INT, LONG, Declared, Type, Variable, is_a
from mrport.port.java.syntax import arguments, field
from mrport.port.java.translate.bodies import code, usage
from mrport.port.java.translate.bodies.effects import Change
from mrport.port.java.translate.bodies.values import Value, is_primitive, is_string
from mrport.port.java.translate.library.util.kinds import BY_IDENTITY, is_array
from mrport.port.java.translate.rows import Refusal
from mrport.port.java.unit import Unit

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body
    from mrport.port.java.translate.bodies.calls import Call

_MAP, _COLLECTION, _LIST = "java.util.Map", "java.util.Collection", "java.util.List"
_BLIND = ("get", "put", "getOrDefault", "containsKey", "contains", "add", "remove", "size", "isEmpty", "clear")
"""The methods that do not show a collection's order."""
_LOOKUPS = {
    _MAP: {"get": 0, "getOrDefault": 0, "containsKey": 0, "remove": 0, "containsValue": 1},
    _COLLECTION: {"contains": 0, "remove": 0, "indexOf": 0, "lastIndexOf": 0},
}
"""The methods that take any object, and the type argument that they compare it with."""
_COMPARING = ("distinct", "equals", "hashCode", "containsAll", "removeAll", "retainAll")
_HASHING = ("toSet", "toUnmodifiableSet", "toMap", "toUnmodifiableMap", "groupingBy")


def _type_arguments(given: Type, name: str) -> tuple[Type, ...]:
    cls = find(name)
    view = as_ancestor(given, cls) if cls else None
    return view.arguments if view else ()


def plain(body: Body, node: Node) -> Value | None:
    """`{}` or `set()`, for a `new HashMap` or `HashSet` whose order can never show."""
    made = body.unit.type_of(node)
    if node.type != "object_creation_expression" or not isinstance(made, Declared) or arguments(node):
        return None
    holder = _holder(body, node) if made.cls.name in ("java.util.HashMap", "java.util.HashSet") else None
    if holder is None or (holder.owner and ("private" not in holder.modifiers or body.survey.reflects)):
        return None
    keys = _type_arguments(holder.type, _MAP) or _type_arguments(holder.type, _COLLECTION)
    if not keys or not (is_string(keys[0]) or unboxed(keys[0]) in (INT, LONG)):
        return None
    if not all(_is_blind(*site, keys[0]) or _is_replaced(site.node) for site in body.survey.references(holder)):
        return None
    return Value(ast.Dict([], []) if is_a(made, _MAP) else code.call("set"), made, non_null=True)


def _is_blind(unit: Unit, reference: Node, key: Type) -> bool:
    """A key that is declared as an Object may be a 1.0 or a `true`, which a `dict` would take for 1."""
    call = usage.call_on(reference, *_BLIND)
    sought = [erasure(unit.type_of(one)) for one in arguments(call)[:1]] if call else []
    return bool(call) and all(is_primitive(one) or one == erasure(key) or not fits(key, one) for one in sought)


def _holder(body: Body, node: Node) -> Variable | None:
    user = usage.user_of(node)[1]
    if user.type == "variable_declarator":
        return usage.variable_at(body.unit, user)
    return usage.variable_at(body.unit, field(user, "left")) if user.type == "assignment_expression" else None


def _is_replaced(reference: Node) -> bool:
    store = usage.store_to(reference)
    return store is not None and usage.user_of(store)[1].type == "expression_statement"


def mismatch(body: Body, call: Call) -> Refusal | None:
    """In Python 1, 1.0, True and Long(1) are one key, and in Java they are four."""
    name, parameters = call.signature.method.name, call.signature.method.parameters
    if _compares_arrays(call):
        return BY_IDENTITY
    for owner, lookups in _LOOKUPS.items():
        if name in lookups and parameters[:1] == (lang("Object"),) and (held := _type_arguments(call.site, owner)):
            sought, kept = boxed(body.type_of(call.arguments[0])), held[lookups[name]]
            if erasure(sought) != erasure(kept) and _python_kind(sought) is _python_kind(kept) is not None:
                reason = f"This looks for a {sought} among values of {kept}, which Java never finds."
                return Refusal(reason, f"Convert it to {kept} first, or remove the call.")
    return None


def _compares_arrays(call: Call) -> bool:
    """Whether it compares or hashes the elements of a collection or a stream, and those are arrays."""
    method = call.signature.method
    if method.name in _COMPARING and method.owner.package.startswith("java.util"):
        return any(map(is_array, getattr(call.site, "arguments", ())))
    if method.owner.name == "java.util.stream.Collectors" and method.name in _HASHING:
        gathered = _type_arguments(call.result, "java.util.stream.Collector")[2:]
        return any(is_array(key) for one in gathered for key in getattr(one, "arguments", ())[:1])
    return False


def _python_kind(given: Type) -> type | None:
    """Values of one kind can be equal in Python."""
    if is_string(given) or unboxed(given) is CHAR:
        return str
    return float if is_primitive(unboxed(given)) else None


def changed_in(body: Body, collection: Node, loop_body: Node, *, resized: bool) -> bool:
    """Whether a loop's body may change a collection, or if that is asked, may add to it or remove from it."""
    holder, kind = usage.holder_of(body.unit, collection), body.unit.type_of(usage.viewed(body.unit, collection))
    changes = body.effects(loop_body).changes
    return any(_may_be(body, change, holder, kind) for change in changes if change.resizes or not resized)


def _may_be(body: Body, change: Change, holder: Variable | None, kind: Type) -> bool:
    if change.holder and holder:
        if change.holder is holder:
            return True
        if all(body.survey.is_always_new(body.unit, one) for one in (change.holder, holder)):
            return False
    if any(one and _is_private(body, one) for one in (change.holder, holder)):
        return False
    if is_a(change.type, "java.util.Iterator"):
        return change.resizes
    if not all(is_a(one, _MAP, "java.lang.Iterable") for one in (change.type, kind)):
        return False
    if is_a(change.type, _MAP) != is_a(kind, _MAP):  # One may be a view of the other.
        return not any(is_a(one, _LIST) for one in (change.type, kind))
    shape = _MAP if is_a(kind, _MAP) else "java.lang.Iterable"
    pairs = zip(_type_arguments(change.type, shape), _type_arguments(kind, shape), strict=False)
    return all(fits(erasure(one), other) or fits(erasure(other), one) for one, other in pairs)


def _is_private(body: Body, variable: Variable) -> bool:
    """Whether its objects are made for it, and can be reached in no other way."""

    def stays(reference: Node) -> bool:
        view = usage.call_on(reference, "keySet", "values", "entrySet")
        user = usage.user_of(view or reference)[1]
        if user.type == "enhanced_for_statement" or _is_replaced(reference):
            return True
        if user.type == "argument_list" and user.parent and (method := usage.library_call(body.unit, user.parent)):
            return method.full_name in ("java.util.Collections#sort", "java.util.Collections#reverse")
        return bool(usage.call_on(reference, *_BLIND, "set", "addAll", "putAll", "sort", "toString", "indexOf"))

    references = body.survey.references(variable)
    return body.survey.is_always_new(body.unit, variable) and all(stays(node) for _, node in references)
