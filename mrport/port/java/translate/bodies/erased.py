"""Calls whose answer rests on what an erased type hides: an array behind `Object`, or elements behind a raw type."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from tree_sitter import Node

from mrport.port.java.conversions import boxed, fits
from mrport.port.java.generics import erasure
from mrport.port.java.library import lang
from mrport.port.java.model import Array, Declared, Method, Type, TypeVariable, is_a
from mrport.port.java.syntax import arguments, field, unwrapped, walk
from mrport.port.java.translate.bodies import usage
from mrport.port.java.translate.bodies.survey import Site, Survey
from mrport.port.java.translate.bodies.values import Source
from mrport.port.java.translate.library.util.kinds import BY_IDENTITY, argument_of, element_of, is_array
from mrport.port.java.translate.rows import Refusal
from mrport.port.java.unit import Unit

if TYPE_CHECKING:
    from mrport.port.java.translate.bodies.body import Body
    from mrport.port.java.translate.bodies.calls import Call

_COLLECTION, _MAP = "java.util.Collection", "java.util.Map"
_SEEKS = ("contains", "indexOf", "lastIndexOf", "remove", "containsValue")
_ADDS = ("add", "addFirst", "addLast", "addElement", "offer", "push", "set", "put", "putIfAbsent")
_MAY_GIVE_ARRAYS = ("identifier", "field_access", "array_access", "array_creation_expression", "method_invocation")


def refusal(body: Body, call: Call) -> Refusal | None:
    if any(_may_hide(body, one) for one in _compared(call)) and (line := _hidden_array(body.survey)):
        return Refusal(f"{BY_IDENTITY.reason} This may be given the one at {line}.", BY_IDENTITY.remedy)
    return _pollution(body, call)


def _is_opaque(given: Type) -> bool:
    return erasure(given) == lang("Object")


def _may_hide(body: Body, source: Source) -> bool:
    if not _is_opaque(body.type_of(source)):
        return False
    variable = usage.variable_at(body.unit, unwrapped(source)) if isinstance(source, Node) else None
    origins = body.survey.sources(body.unit, variable) if variable else None
    types = (unit.type_of(node) for unit, node in origins or ())
    return origins is None or any(_is_opaque(one) or is_array(one) for one in types)


def _compared(call: Call) -> Sequence[Source]:
    """What it calls `equals` or `hashCode` on."""
    method, given = call.signature.method, call.arguments
    if method.name in ("equals", "hashCode"):
        return given[:1] if method.owner.name == "java.util.Objects" else [call.receiver] if call.receiver else []
    is_sought = method.name in _SEEKS and is_a(call.site, _COLLECTION, _MAP)
    return given[:1] if is_sought or is_a(call.site, "java.util.Set", _MAP) else []


@lru_cache(maxsize=1)
def _hidden_array(survey: Survey) -> str | None:
    """The first place where an array is kept or passed on as an Object or a T."""
    for unit in survey.units:
        for node in walk(unit.root, *_MAY_GIVE_ARRAYS):
            if is_array(unit.type_of(node)) and any(map(_is_opaque, _destinations(unit, node))):
                return f"line {node.start_point.row + 1} of {unit.path.name}"
    return None


def _destinations(unit: Unit, node: Node) -> Iterator[Type]:
    whole, user = usage.user_of(node)
    if user.type in ("variable_declarator", "assignment_expression"):
        holder = usage.variable_at(unit, user if user.type == "variable_declarator" else field(user, "left"))
        yield holder.type if holder else unit.type_of(user)
    elif user.type == "cast_expression":
        yield unit.type_of(user)
    elif user.type == "array_initializer" and isinstance(array := unit.type_of(user), Array):
        yield array.element
    elif user.type == "return_statement" and (around := unit.method_at(user)):
        yield around.result
    elif user.type == "argument_list" and user.parent and isinstance(method := unit.symbol_of(user.parent), Method):
        formal = method.parameters[min(arguments(user.parent).index(whole), len(method.parameters) - 1)]
        receiver = usage.receiver_of(unit, user.parent)
        if method.owner.unit:
            yield formal
        elif isinstance(formal, TypeVariable) and receiver and isinstance(site := unit.type_of(receiver), Declared):
            yield from site.arguments or ([formal] if "static" not in method.modifiers else [])


def _pollution(body: Body, call: Call) -> Refusal | None:
    """Java throws where such an element is taken out again, and Python would carry on."""
    is_raw = isinstance(call.site, Declared) and not call.site.arguments and is_a(call.site, _COLLECTION, _MAP)
    if not (is_raw and call.signature.method.name in _ADDS and isinstance(call.receiver, Node)):
        return None
    given = [boxed(body.type_of(one)) for one in call.arguments]
    for view in _views(body, call.receiver):
        held = [argument_of(view, _MAP, 0), argument_of(view, _MAP, 1)] if is_a(view, _MAP) else [element_of(view)]
        for one, wanted in zip(reversed(given), reversed(held), strict=False):
            if not fits(erasure(one), erasure(wanted)) and not fits(erasure(wanted), erasure(one)):
                return Refusal(f"Through a raw type, this puts a {one} into a {view}.", "Give the type its arguments.")
    return None


def _views(body: Body, receiver: Node) -> Iterator[Type]:
    """The full types under which a raw collection is also known."""
    variable = usage.variable_at(body.unit, unwrapped(receiver))
    found = variable and (body.survey.sources(body.unit, variable) or body.survey.passed(body.unit, variable))
    for unit, source in found or [Site(body.unit, receiver)]:
        node = unwrapped(source)
        view = unit.type_of(field(node, "value") if node.type == "cast_expression" else node)
        if isinstance(view, Declared) and view.arguments and node.type != "object_creation_expression":
            yield view
