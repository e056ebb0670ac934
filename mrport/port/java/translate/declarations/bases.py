"""The Python classes that stand for the library classes which users extend, and the order of a class's bases."""

import functools
import importlib
import re
import sys
from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import Generic

from mrcore.errors import OUR_PACKAGES
from mrport.port.java.declarations import SourceClass
from mrport.port.java.model import Class
from mrport.port.java.translate.declarations import structure, symbols
from mrport.port.java.translate.library import entry_of

IMPLIED = {"java.lang.Object": None, "java.lang.Enum": "$lang.Enum", "java.lang.Record": "$lang.Record"}
"""The superclasses that need no `extends`."""


def template_of(cls: Class) -> str | None:
    """That of a library class's Python class."""
    entry = entry_of(cls)
    return IMPLIED.get(cls.name, entry.python if entry and entry.extendable else None)


@functools.cache
def python_class(cls: Class) -> type | None:
    template = template_of(cls)
    if not template or not template.startswith("$"):
        return None
    package, first, *rest = template.split(".")
    source = symbols.imported(f"{package}.{first}", "mapreduce")
    found = functools.reduce(getattr, filter(None, [source.name, *rest]), importlib.import_module(source.module))
    origin = getattr(found, "__origin__", found)
    return origin if isinstance(origin, type) else None


def python_bases(cls: Class) -> list[type]:
    """Those that it or the user's classes above it name."""
    named = (parent for own in structure.own_lineage(cls) for parent in structure.parents(own) if not parent.unit)
    return [found for parent in named if (found := python_class(parent))]


def inherits(cls: Class, attribute: str) -> bool:
    """Whether a Python base defines it, other than `object`."""
    return any(attribute in vars(kind) for base in python_bases(cls) for kind in base.__mro__[:-1])


@functools.cache
def attributes(base: type) -> frozenset[str]:
    """All that the class and its instances have."""
    return frozenset(name for kind in base.__mro__ for name in (*vars(kind), *_assigned(kind)))


def _assigned(kind: type) -> list[str]:
    """What its methods set. The source is read, since a compiled class has no code to look into."""
    if kind.__module__.partition(".")[0] not in OUR_PACKAGES:
        return []
    file = Path(sys.modules[kind.__module__].__file__ or "")
    source = file.with_name(f"{file.name.partition('.')[0]}.py").read_text("utf-8")
    body = re.search(rf"(?ms)^class {kind.__qualname__.partition('.')[0]}\b.*?(?=^[^\s)]|\Z)", source)
    return re.findall(r"\bself\.(\w+)", body[0]) if body else []


class Hierarchy:
    def __init__(self) -> None:
        self._orders: dict[SourceClass, list[Hashable]] = {}
        self._tangled: set[SourceClass] = set()

    def bases(self, cls: SourceClass) -> list[Class]:
        """The superclass, and then the interfaces that add anything."""
        named = [one for one in structure.parents(cls) if one.unit or template_of(one)]
        kept: list[Class] = []
        for one in named:
            rivals = (
                other for other in named if other is not one and (other in kept or self._key(other) != self._key(one))
            )
            if not any(self._key(one) in self._order(other) for other in rivals):
                kept.append(one)
        return kept[1:] + kept[:1] if cls.kind == "enum" else kept  # Python wants an enum's own base last.

    def is_tangled(self, cls: SourceClass) -> bool:
        """Whether its ancestors list their interfaces in such different orders that Python would refuse it."""
        self._order(cls)
        return cls in self._tangled

    def _key(self, cls: Class) -> Hashable:
        return cls if cls.unit else python_class(cls) or cls

    def _order(self, cls: Class) -> list[Hashable]:
        if not isinstance(cls, SourceClass):
            found = python_class(cls)
            return list(found.__mro__[:-1]) if found else [cls]
        if cls not in self._orders:
            lines = [self._order(one) for one in self.bases(cls)] + [[Generic]] * bool(cls.type_parameters)
            merged = list(_merged([*lines, [line[0] for line in lines]]))
            if None in merged or any(one in self._tangled for one in cls.lineage):
                self._tangled.add(cls)
            self._orders[cls] = [cls, *dict.fromkeys(filter(None, [*merged, *(one for line in lines for one in line)]))]
        return self._orders[cls]


def _merged(lines: Sequence[list[Hashable]]) -> Iterator[Hashable]:
    """Python's C3 order. It ends with None if there is none."""
    while lines := [line for line in lines if line]:
        head = next((line[0] for line in lines if not any(line[0] in other[1:] for other in lines)), None)
        yield head
        lines = [[one for one in line if one is not head] for line in lines] if head else []
