"""What attributes hold."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import libcst as cst

from mrport.port.python import api, imported, runtime
from mrport.port.python.classes import Base
from mrport.port.python.scopes import Variable
from mrport.port.python.syntax import Function, is_decorated, parameters
from mrport.port.python.values import (
    KEY,
    NONE,
    OTHER,
    RESULT,
    Api,
    Box,
    Callee,
    Class,
    Instance,
    Member,
    Module,
    Obj,
    Outside,
    Slot,
    Super,
    Value,
    Values,
    union,
)

if TYPE_CHECKING:
    from mrport.port.python.flow import Flow


def attribute(flow: Flow, owners: Values, name: str) -> Values:
    return union(_attribute(flow, owner, name) for owner in owners) if owners else owners


def _attribute(flow: Flow, owner: Value, name: str) -> Iterable[Value]:
    order = flow.hierarchy.order
    match owner:
        case Api() if owner.name.count(".") > 1:
            return {OTHER}
        case Api() | Outside() | Module():
            return imported.member(flow, owner, name)
        case Instance() if name == "__class__":
            return {Class(owner.node)}
        case Instance():
            return flow.of((owner.node, name)) | _look_up(flow, order(owner.node), name, bound=True)
        case Class():
            return _look_up(flow, order(owner.node), name, bound=False)
        case Super():
            orders = [order(cls) for cls in flow.hierarchy.family(owner.node)]
            return union(_look_up(flow, each[each.index(owner.node) + 1 :], name, bound=True) for each in orders)
        case Obj() if owner.kind == KEY:
            return {owner, *_key_methods(flow, owner, name)}
        case Obj(kind="JobConf", origin=cst.ClassDef()):
            return ()  # The user's own subclass, whose Instance goes with it.
        case Obj() if owner in (NONE, OTHER):
            return {owner} - {NONE}
        case Obj() | Box():
            return {Member(owner, name)}
    return {OTHER}


def declared(flow: Flow, cls: cst.ClassDef, name: str) -> Variable | None:
    return flow.home[cls].inner[cls].variables.get(name)


def _look_up(flow: Flow, order: Sequence[Base], name: str, *, bound: bool) -> Values:
    for place, base in enumerate(order):
        if isinstance(base, cst.ClassDef):
            if variable := declared(flow, base, name):
                return union(_through_class(flow, value, bound) for value in flow.of(variable))
        elif name in vars(base):
            public = (each for each in order[: place + 1] if isinstance(each, type) and hasattr(each, name))
            owner = next((each.__qualname__ for each in public if api.old_class(each.__qualname__)), base.__name__)
            is_method = bound and not isinstance(vars(base)[name], (classmethod, staticmethod))
            return frozenset({Member(Obj(owner), name) if is_method else Api(f"{owner}.{name}")})
    return frozenset()


def _through_class(flow: Flow, value: Value, bound: bool) -> Iterable[Value]:
    if not isinstance(value, Callee) or is_decorated(value.node, "staticmethod"):
        return {value}
    if is_decorated(value.node, "property", "cached_property"):
        return flow.of((value.node, RESULT))
    return {Callee(value.node, 1)} if bound or takes_class(value.node) else {value}


def takes_class(function: Function) -> bool:
    return is_decorated(function, "classmethod", runtime.INITIALIZER)


def _key_methods(flow: Flow, key: Obj, name: str) -> Iterator[Value]:
    """A key may be any of the user's Writables."""
    for cls in flow.hierarchy.kinds_of("Writable"):
        for function in definitions(flow, cls, name):
            for receiver in parameters(function)[: not is_decorated(function, "staticmethod", "classmethod")]:
                flow.add(flow.variable(receiver.name), {key})
                yield Callee(function, 1)


def slots(flow: Flow, target: cst.Attribute) -> Iterator[Slot]:
    """Where assigning to an attribute puts a value."""
    name = target.attr.value
    for owner in flow.of(target.value):
        if isinstance(owner, Instance):
            yield owner.node, name
        elif isinstance(owner, Class):
            yield flow.home[owner.node].inner[owner.node].own(name)
        elif source := imported.source_of(flow, owner):
            yield source.scope.own(name)


def methods(flow: Flow, cls: cst.ClassDef) -> list[cst.FunctionDef]:
    source = flow.home[cls]
    stores = (store for variable in source.inner[cls].variables.values() for store in variable.stores)
    return [parent for store in stores if isinstance(parent := source.parents[store], cst.FunctionDef)]


def definitions(flow: Flow, cls: Base, name: str, overridden: bool = True) -> list[Function]:
    """The functions of the user's that a class has under a name, the most derived first."""
    variables = [each for base in flow.hierarchy.own(cls) if (each := declared(flow, base, name))]
    found = [[value.node for value in flow.of(each) if isinstance(value, Callee)] for each in variables]
    ordered = [sorted(each, key=lambda node: (node in flow.wrappers, flow.home[node].order[node])) for each in found]
    return [function for functions in ordered[: None if overridden else 1] for function in functions]
