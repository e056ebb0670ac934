"""What is known of the whole program: who sets each variable, and who calls each method."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from tree_sitter import Node

from mrport.port.java.members import overridden
from mrport.port.java.model import CONSTRUCTOR, Class, Declared, Method, Symbol, Type, Variable, is_a
from mrport.port.java.syntax import arguments, field, parts, unwrapped, walk
from mrport.port.java.translate.bodies import usage
from mrport.port.java.translate.library.platform.builders import goes_through_fields
from mrport.port.java.unit import Unit

_CATCH_ALLS = ("java.lang.RuntimeException", "java.lang.Exception", "java.lang.Throwable")
LOOKUPS = tuple(f"get{scope}{kind}" for scope in ("", "Declared") for kind in ("Method", "Constructor", "Field"))
"""Class's methods that find one member."""


class Site(NamedTuple):
    unit: Unit
    node: Node


@lru_cache(maxsize=1)
def survey_of(units: tuple[Unit, ...]) -> Survey:
    return Survey(units)


class Survey:
    def __init__(self, units: Sequence[Unit]) -> None:
        self.units = units

    @cached_property
    def _references(self) -> dict[Symbol, list[Site]]:
        found: dict[Symbol, list[Site]] = defaultdict(list)
        for unit in self.units:
            for symbol, nodes in unit.references.items():
                found[symbol] += [Site(unit, node) for node in nodes]
        return found

    def references(self, symbol: Symbol) -> list[Site]:
        return self._references.get(symbol, [])

    @cached_property
    def heirs(self) -> dict[Class, list[Class]]:
        """The user's classes that are, or descend from, each class."""
        found: dict[Class, list[Class]] = defaultdict(list)
        for cls in (cls for unit in self.units for cls in unit.classes):
            for ancestor in cls.lineage:
                found[ancestor].append(cls)
        return found

    def versions(self, method: Method) -> list[Method]:
        """The user's methods that a call of this one may run."""
        if method.name == CONSTRUCTOR or method.modifiers & {"static", "private"}:
            return [method]
        classes = {one: None for heir in self.heirs.get(method.owner, ()) for one in heir.lineage if one.unit}
        count = len(method.parameters)
        return [one for cls in classes for one in cls.own_methods(method.name) if len(one.parameters) == count]

    def stores(self, variable: Variable) -> list[Site]:
        """The assignments and updates of a variable."""
        return [Site(unit, store) for unit, node in self.references(variable) if (store := usage.store_to(node))]

    def sources(self, unit: Unit, variable: Variable) -> list[Site] | None:
        """All that is ever put into a variable that is declared in a statement or as a field.

        A compound assignment or an update stands for its own result.
        """
        declarator = variable.node
        if (
            not declarator
            or declarator.type not in ("variable_declarator", "resource")
            or "varargs" in variable.modifiers
        ):
            return None
        initial = declarator.child_by_field_name("value")
        found = [Site(usage.home_of(variable, unit), initial)] if initial else []
        return found + self._stored(variable)

    def _stored(self, variable: Variable) -> list[Site]:
        stores = self.stores(variable)
        return [Site(unit, field(one, "right") if usage.operator_of(one) == "=" else one) for unit, one in stores]

    def passed(self, unit: Unit, parameter: Variable, *, is_hook: bool = False) -> list[Site] | None:
        """The same for a parameter. If a library may call its method, the caller must vouch for that."""
        method = method_of(unit, parameter)
        if method is None or method.varargs or parameter.node is None or self.reflects:
            return None
        above, place = overridden(method), parts(parameter.node.parent).index(parameter.node)
        calls = [site for one in (method, *above) for site in self.references(one)]
        if not is_hook and not (calls and all(one.owner.unit for one in above)):
            return None
        if any(call.type == "method_reference" or len(arguments(call)) <= place for _, call in calls):
            return None
        return [Site(where, arguments(call)[place]) for where, call in calls] + self._stored(parameter)

    def is_always_new(self, unit: Unit, variable: Variable) -> bool:
        """Whether it only ever holds objects that were made for it."""
        sources = self.sources(unit, variable)
        made = ("object_creation_expression", "null_literal")
        return sources is not None and all(unwrapped(node).type in made for _, node in sources)

    def makes(self, given: Type) -> bool:
        """Whether `new` is used anywhere on this class."""
        return isinstance(given, Declared) and any(map(self.references, given.cls.own_methods(CONSTRUCTOR)))

    @cached_property
    def reflects(self) -> bool:
        """Whether a method may be given arguments, or a field be read, at a place that does not name it."""
        methods = (one for one in self._references if isinstance(one, Method))
        return any(goes_through_fields(one) or self._finds_members(one) for one in methods)

    def _finds_members(self, method: Method) -> bool:
        is_lookup = method.owner.name == "java.lang.Class" and method.name in LOOKUPS
        return is_lookup and any(
            one.type == "method_invocation" and arguments(one) for _, one in self.references(method)
        )

    @cached_property
    def tells_failures_apart(self) -> bool:
        """Whether any `catch` names one unchecked exception, so that it matters which of two is thrown first."""
        caught = (
            unit.type_of(name) for unit in self.units for node in walk(unit.root, "catch_type") for name in parts(node)
        )
        return any(is_a(one, _CATCH_ALLS[0]) and str(one) not in _CATCH_ALLS for one in caught)


def method_of(unit: Unit, parameter: Variable) -> Method | None:
    listed = parameter.node.parent if parameter.node else None
    method = unit.symbol_of(listed.parent) if listed and listed.parent and listed.type == "formal_parameters" else None
    return method if isinstance(method, Method) else None
