"""Finds a library class or member in the tables. Each module below this package lists its `ENTRIES`."""

import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from functools import cache
from typing import TypeVar

from mrport.port.java.generics import erasure
from mrport.port.java.model import CONSTRUCTOR, Array, Class, Declared, Method, Type, Variable
from mrport.port.java.translate.rows import Cell, Entry

_Value = TypeVar("_Value")


@cache
def entries() -> Mapping[str, Entry]:
    modules = (importlib.import_module(found.name) for found in pkgutil.walk_packages(__path__, f"{__name__}."))
    return {entry.java: entry for module in modules for entry in getattr(module, "ENTRIES", ())}


def entry_of(cls: Class) -> Entry | None:
    return entries().get(cls.name) if cls.unit is None else None


def can_test(cls: Class) -> bool:
    """Whether `isinstance` can tell its objects."""
    entry = entry_of(cls)
    return cls.unit is not None or bool(entry and (entry.instance_of or entry.python))


def key_of(member: Method | Variable) -> str:
    """`substring(int,int)`, `new(String)` or `MAX_VALUE`."""
    if isinstance(member, Variable):
        return member.name
    name = "new" if member.name == CONSTRUCTOR else member.name
    return f"{name}({','.join(map(type_name, member.parameters))})"


def type_name(given: Type) -> str:
    """Erased and simple: `List` or `int[]`."""
    erased = erasure(given)
    if isinstance(erased, Array):
        return f"{type_name(erased.element)}[]"
    return erased.cls.simple_name if isinstance(erased, Declared) else str(erased)


def row_of(member: Method | Variable, receiver: Class) -> Cell | None:
    """`receiver` is the static class on which the member is used. It may be the user's."""
    is_constructor = member.name == CONSTRUCTOR
    return _first(member, (entry.rows for entry in _lineage(receiver, alone=is_constructor)))


def hook_of(overridden: Method, heir: Class) -> str | None:
    """The Python name for a method of `heir` that overrides this library method, if the tables give one."""
    return _first(overridden, (entry.hooks for entry in _lineage(heir)))


def may_override(overridden: Method, heir: Class) -> bool:
    """False if a base of `heir` has this method, and its rows would not call a subclass's form of it."""
    key = key_of(overridden)
    bases = (cls for cls in heir.lineage if overridden.owner in cls.lineage)
    allowed = next(
        (entry.overridable for entry in map(entry_of, bases) if entry and entry.overridable is not None), None
    )
    return allowed is None or key in allowed or key in ("toString()", "equals(Object)", "hashCode()", "clone()")


def _lineage(cls: Class, *, alone: bool = False) -> Iterator[Entry]:
    """The most particular first. Object is last, since interfaces such as List redefine its methods."""
    classes = [cls] if alone else sorted(cls.lineage, key=lambda one: -len(one.lineage))
    found = sorted(filter(None, map(entry_of, classes)), key=lambda entry: entry.java == "java.lang.Object")
    return iter(found)


def _first(member: Method | Variable, tables: Iterator[Mapping[str, _Value]]) -> _Value | None:
    key = key_of(member)
    return next((table[one] for table in tables for one in (key, key.partition("(")[0]) if one in table), None)
