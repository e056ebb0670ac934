"""The rows that follow from the naming rule: Hadoop's class name, with its methods in snake_case.

A row is made only after a look at the Python class, so that a missing member is refused before the job starts. At
run time it would be an AttributeError, which a job's `catch` might swallow.
"""

from __future__ import annotations

import functools
import importlib
import keyword
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen

from mrcore.reflection import accepts
from mrport.port.java import members
from mrport.port.java.generics import erasure
from mrport.port.java.model import BYTE, CHAR, CONSTRUCTOR, Array, Class, Declared, Method, Primitive, Type, Variable
from mrport.port.java.translate.library import key_of
from mrport.port.java.translate.rows import Cell, Refusal, Row, snake_case

HADOOP = "org.apache.hadoop"
APIS = ("mapred", "mapreduce")

Table = Mapping[str, Mapping[str, Cell]]
"""Rows by the class's name within org.apache.hadoop. They hold for its subclasses too."""

# The JDK's classes whose values are the same to Hadoop's API in Python as to translated code.
_SHARED = frozenset(
    {f"java.lang.{name}" for name in ("Object", "String", "Class", "Enum", "Iterable", "Throwable")}
    | {f"java.io.{name}" for name in ("DataInput", "DataOutput", "Closeable")}
    | {"java.net.URI"}
)
# Members that every Java object has, and that the tables of java.lang translate alike for all.
_UNIVERSAL = ("java.lang.Object", "java.lang.Enum", "java.lang.Throwable")


def short_name(cls: Class) -> str:
    return cls.name.removeprefix(f"{HADOOP}.")


@frozen
class Twin:
    """A Java class, and where to find it in Python."""

    java: Class

    @property
    def api(self) -> str | None:
        package = short_name(self.java).partition(".")[0]
        return package if package in APIS else None

    @property
    def path(self) -> list[str]:
        return self.java.binary_name.rpartition(".")[2].split("$")

    @property
    def template(self) -> str:
        return f"${self.api or 'hadoop'}.{'.'.join(self.path)}"

    @property
    def exists(self) -> bool:
        """A class that is not nested is not loaded to find that out."""
        exported = importlib.import_module(self.api or APIS[-1]).__all__
        return self.path[0] in exported and (len(self.path) == 1 or self.python is not None)

    @property
    def python(self) -> Any:
        home = importlib.import_module(self.api or APIS[-1])
        found = functools.reduce(lambda owner, name: getattr(owner, name, None), self.path, home)
        return getattr(found, "__origin__", found)


class Rows(Mapping[str, Cell]):
    """A class's rows, with those of the members that it inherits: its Python class may have other bases."""

    def __init__(self, twin: Twin, written: Table) -> None:
        self._twin = twin
        self._written = written

    def __getitem__(self, key: str) -> Cell:
        member = self._member(key)
        found = member and (self._by_hand(member) or _by_rule(self._twin, member))
        if not found:
            raise KeyError(key)
        return found

    def __iter__(self) -> Iterator[str]:
        java = self._twin.java
        keys = {key_of(method) for cls in java.lineage for method in cls.methods}
        return (key for key in sorted(keys) if key in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _member(self, key: str) -> Method | Variable | None:
        name, is_method, _ = key.partition("(")
        java = self._twin.java
        if not is_method:
            return members.find_field(java, name)
        owners, name = ([java], CONSTRUCTOR) if name == "new" else (list(java.lineage), name)
        return next((method for cls in owners for method in cls.own_methods(name) if key_of(method) == key), None)

    def _by_hand(self, member: Method | Variable) -> Cell | None:
        java, key = self._twin.java, key_of(member)
        owners = [java] if member.name == CONSTRUCTOR else java.lineage
        tables = (self._written.get(short_name(cls), {}) for cls in owners)
        return next((table[one] for table in tables for one in (key, key.partition("(")[0]) if one in table), None)


def python_name(name: str) -> str:
    snake = snake_case(name)
    return f"{snake}_" if keyword.iskeyword(snake) else snake


def _by_rule(twin: Twin, member: Method | Variable) -> Cell | None:
    if isinstance(member, Variable):
        return _field(twin, member)
    if member.name != CONSTRUCTOR and _is_universal(twin.java, member):
        return None
    if not all(map(_is_shared, (*member.parameters, member.result))) or not has_method(twin, member):
        return _missing(twin, member)
    if member.name == CONSTRUCTOR:
        return f"{twin.template}({{*}})"
    call = f"{twin.template if 'static' in member.modifiers else '{self}'}.{python_name(member.name)}({{*}})"
    return Row(f"bytearray({call})" if member.result == Array(BYTE) else call, pure=_only_reads(member))


def _field(twin: Twin, field: Variable) -> Cell:
    if "static" in field.modifiers and hasattr(twin.python, field.name) and _is_shared(field.type):
        return Row(f"{twin.template}.{field.name}", pure=True)
    return _missing(twin, field)


def _missing(twin: Twin, member: Method | Variable) -> Refusal:
    name = twin.java.simple_name
    key = key_of(member)
    shown = f"new {name}{key[3:]}" if member.name == CONSTRUCTOR else f"{name}.{key}"
    return Refusal(f"mrport's Hadoop API has no {shown}.", "Do without it, or use another member of the class.")


def _is_universal(cls: Class, method: Method) -> bool:
    key = key_of(method)
    roots = (one for one in cls.lineage if one.name in _UNIVERSAL)
    is_of_enum = cls.kind == "enum" and key in ("values()", "valueOf(String)")
    return is_of_enum or any(key_of(other) == key for root in roots for other in root.own_methods(method.name))


def _is_shared(given: Type) -> bool:
    erased = erasure(given)
    if isinstance(erased, Array):
        return _is_shared(erased.element)
    if isinstance(erased, Declared):
        return erased.cls.name in _SHARED or (erased.cls.name.startswith(HADOOP) and Twin(erased.cls).exists)
    return isinstance(erased, Primitive) and erased is not CHAR


def has_method(twin: Twin, method: Method) -> bool:
    """Whether the Python class has it, and takes that many arguments."""
    count = len(method.parameters)
    if method.name == CONSTRUCTOR:
        return accepts(twin.python, count)
    function = getattr(twin.python, python_name(method.name), None)
    return callable(function) and accepts(function, count + ("static" not in method.modifiers))


def _only_reads(method: Method) -> bool:
    """The getters of Hadoop's own values. Others, such as getCounter, make what they do not find."""
    is_value = method.owner.package == f"{HADOOP}.io" and "final" in method.owner.modifiers
    return not method.parameters and (method.name == "get" or (is_value and method.name.startswith("get")))
