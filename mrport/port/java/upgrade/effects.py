"""What a method does to an object that Hadoop lends it: whether it changes it, or keeps hold of it."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from tree_sitter import Node

from mrport.port.java.code import Code, bare, body_of, called, receiver
from mrport.port.java.conversions import unboxed
from mrport.port.java.model import CONSTRUCTOR, Declared, Method, Primitive, Variable, is_a
from mrport.port.java.syntax import arguments, parts, text, walk
from mrport.port.java.upgrade import api

_CHANGING = re.compile(r"set|append|clear|read|add|put|remove|insert|delete|sort|reverse|retain|replace|poll|offer")
_FILLED = {"copy": 2, "cloneInto": 0, "cloneWritableInto": 0, "arraycopy": 2, "fill": 0, "sort": 0, "readLine": 0}


class Effect(Enum):
    CHANGED = auto()
    KEPT = auto()


Found = Iterator[tuple[Effect, Node]]


def effects(code: Code, variable: Variable, wanted: Effect) -> list[Node]:
    """The places, in the variable's own method, from which that is done."""
    return [node for effect, node in _Trace(code).variable(variable, is_lent=True) if effect is wanted]


def keepers(code: Code, lent: Node) -> list[Node]:
    """The places that keep hold of an expression's value."""
    return [node for effect, node in _Trace(code).value(lent, is_lent=True) if effect is Effect.KEPT]


class _Trace:
    """`is_lent` is false for an object that only holds the lent one, and so may be changed freely."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._open: set[Variable | Method] = set()

    def variable(self, variable: Variable, is_lent: bool) -> Found:
        if variable not in self._open:
            self._open.add(variable)
            for use in self._code.uses(variable):
                yield from self.value(use, is_lent)
            self._open.remove(variable)

    def value(self, node: Node, is_lent: bool) -> Found:
        code, node = self._code, self._code.whole(node)
        parent = code.parent(node)
        if _is_target(code, node):
            if is_lent and node.type != "identifier":
                yield Effect.CHANGED, parent
        elif _is_immutable(code, node):
            return
        elif parent.type in ("field_access", "array_access") and parts(parent)[0] == node:
            yield from self.value(parent, is_lent)
        elif call := code.call_on(node):
            yield from self._called_on(call, is_lent)
        elif call := code.call_taking(node):
            yield from self._passed(node, call, is_lent)
        elif parent.type in ("assignment_expression", "variable_declarator"):
            target = parts(parent)[0]
            if target.type != "field_access" or not self._is_emitted_after(parts(target)[0], parent):
                yield from self._stored(target, parent, is_lent and target.type == "identifier")

    def _stored(self, target: Node, place: Node, is_lent: bool) -> Found:
        holder = self._root(target)
        if holder is None or holder.owner:
            yield Effect.KEPT, place
        else:
            yield from self.variable(holder, is_lent)

    def _root(self, node: Node) -> Variable | None:
        """The variable through which an element, a field or a getter's result is reached."""
        while (node := bare(node)).type != "identifier" and parts(node) and parts(node)[0].type != "this":
            node = parts(node)[0]
        return self._code.variable(node)

    def _called_on(self, call: Node, is_lent: bool) -> Found:
        method = self._code.method(call)
        if is_lent and self._changes_itself(method, called(call)):
            yield Effect.CHANGED, call
        elif self._gives_a_part(method, called(call)):
            yield from self.value(call, is_lent)

    def _gives_a_part(self, method: Method | None, name: str) -> bool:
        if method and method.node:
            return any(bare(one).type in ("identifier", "field_access", "this") for one in self._code.returned(method))
        return name.startswith("get")

    def _changes_itself(self, method: Method | None, name: str) -> bool:
        code, body = self._code, body_of(method) if method else None
        if method is None or body is None or method in self._open:
            return body is None and bool(_CHANGING.match(name))
        self._open.add(method)
        own = [node for node in walk(body, "identifier", "field_access") if (one := code.variable(node)) and one.owner]
        calls = [call for call in walk(body, "method_invocation") if text(receiver(call) or call) in ("this", "super")]
        calls += [call for call in walk(body, "method_invocation") if receiver(call) is None]
        changes = any(
            _is_target(code, node) or any(effect is Effect.CHANGED for effect, _ in self.value(node, True))
            for node in own
        ) or any(self._changes_itself(code.method(call), called(call)) for call in calls)
        self._open.remove(method)
        return changes

    def _passed(self, node: Node, call: Node, is_lent: bool) -> Found:
        code, method = self._code, self._code.method(call)
        parameter = code.destination(node)
        if isinstance(parameter, Variable):
            inside = {effect for effect, _ in self.variable(parameter, is_lent)}
        else:
            inside = {Effect.CHANGED} if is_lent and _FILLED.get(called(call)) == arguments(call).index(node) else set()
            inside |= {Effect.KEPT} if _is_container(method) else set()
        if Effect.CHANGED in inside:
            yield Effect.CHANGED, call
        if Effect.KEPT in inside:
            yield from self._held_by(call, method)

    def _held_by(self, call: Node, method: Method | None) -> Found:
        holder = receiver(call)
        if method and method.name == CONSTRUCTOR:
            yield from self.value(call, False)
        elif holder is None or not self._is_emitted_after(holder, call):
            yield from self._stored(holder or call, call, False)

    def _is_emitted_after(self, holder: Node, call: Node) -> bool:
        """An object that is filled and then written holds nothing that is read later."""
        code, method = self._code, self._code.method_at(call)
        later = (use for use in code.uses(code.variable(holder)) if code.method_at(use) is method)
        takers = (code.call_taking(use) for use in later if use.start_byte > call.start_byte)
        return any(taker and api.member(code.method(taker)) == "OutputCollector#collect" for taker in takers)


def _is_container(method: Method | None) -> bool:
    if method is None or not method.owner.is_a("java.util.Collection", "java.util.Map", "java.util.Map.Entry"):
        return False
    return method.name == CONSTRUCTOR or bool(re.match("add|put|offer|push|set|merge|compute", method.name))


def _is_target(code: Code, node: Node) -> bool:
    parent = code.parent(node)
    return parent.type == "update_expression" or (parent.type == "assignment_expression" and parts(parent)[0] == node)


def _is_immutable(code: Code, node: Node) -> bool:
    given = code.type(node)
    is_enum = isinstance(given, Declared) and given.cls.kind == "enum"
    return isinstance(unboxed(given), Primitive) or is_enum or is_a(given, "java.lang.String")
