"""The public and protected members of the JDK 17, Hadoop 3.5, logging and commons-lang classes that jobs use.

scripts/TabulateJava.java writes the table and describes its rows. A row is parsed when its class is first used.
"""

import lzma
import re
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from importlib.resources import files

from mrport.port.java.model import (
    PRIMITIVES,
    Array,
    Class,
    Declared,
    Method,
    Type,
    TypeVariable,
    Unknown,
    Variable,
    Wildcard,
)

_TOKEN = re.compile(r"\? extends|\? super|\[\]|[\w.$]+|\S")
_Variables = Mapping[str, TypeVariable]


@cache
def _rows() -> dict[str, str]:
    table = lzma.decompress(files(__name__).joinpath("classes.tsv.xz").read_bytes()).decode()
    return dict(row.split("\t", 1) for row in table.splitlines())


@cache
def packages() -> frozenset[str]:
    """Those of which every public class is in the table."""
    return frozenset(_rows()["packages"].split())


def names(prefix: str) -> list[str]:
    """The binary names of the classes in a package and in those below it."""
    return [name for name in _rows() if name.startswith(f"{prefix}.")]


@cache
def find(binary_name: str) -> Class | None:
    """The class with a name such as `java.util.Map$Entry`."""
    row = _rows().get(binary_name) if "." in binary_name else None
    return _Tabulated(binary_name, row) if row else None


@cache
def lang(name: str) -> Declared:
    """A class of `java.lang`, raw."""
    cls = find(f"java.lang.{name}")
    assert cls, name
    return cls.raw


class _Tabulated(Class):
    def __init__(self, binary_name: str, row: str) -> None:
        modifiers, generics, self._parents, *self._columns = row.split("\t")
        self.binary_name = binary_name
        self.name = binary_name.replace("$", ".")
        self.simple_name = self.name.rpartition(".")[2]
        self.package = binary_name.rpartition(".")[0]
        self.modifiers = frozenset(modifiers.split())
        self.kind = next((kind for kind in ("interface", "enum") if kind in self.modifiers), "class")
        self.outer = find(binary_name.rpartition("$")[0])
        around = self.outer._variables if isinstance(self.outer, _Tabulated) else {}
        self.type_parameters, variables = _declare(generics, around)
        self._variables: _Variables = variables
        self._methods: dict[str, list[Method]] = {}
        self._fields: dict[str, Variable | None] = {}

    @cached_property
    def supertypes(self) -> tuple[Type, ...]:
        parents = _types(self._parents, self._variables)
        return (lang("Object"), *parents) if self.kind == "interface" else parents

    @cached_property
    def _members(self) -> dict[str, list[list[str]]]:
        members: dict[str, list[list[str]]] = {}
        for column in self._columns:
            name, *details = column.split("|")
            members.setdefault(name, []).append(details)
        return members

    def own_field(self, name: str) -> Variable | None:
        if name not in self._fields:
            self._fields[name] = None
            for modifiers, spelled in (row for row in self._members.get(name, ()) if len(row) == 2):
                (kind,) = _types(spelled, self._variables)
                self._fields[name] = Variable(name, kind, frozenset(modifiers.split()), self)
        return self._fields[name]

    def own_methods(self, name: str) -> Sequence[Method]:
        if name not in self._methods:
            self._methods[name] = [self._method(name, row) for row in self._members.get(name, ()) if len(row) > 2]
        return self._methods[name]

    def own_class(self, name: str) -> Class | None:
        return find(f"{self.binary_name}${name}")

    @cached_property
    def methods(self) -> Sequence[Method]:
        return [method for name in self._members for method in self.own_methods(name)]

    def _method(self, name: str, row: list[str]) -> Method:
        words = frozenset(row[0].split())
        own, variables = _declare(row[1], self._variables)
        parameters, (result,), throws = (_types(spelled, variables) for spelled in row[2:])
        return Method(name, self, words - {"varargs"}, own, parameters, result, throws, "varargs" in words)


def _declare(spelled: str, around: _Variables) -> tuple[tuple[TypeVariable, ...], _Variables]:
    """The variables of `K:Bound;V:Bound&Bound`, and all that are then in scope."""

    def variable(name: str, bounds: str) -> TypeVariable:
        return TypeVariable(name, lambda: _types(bounds.replace("&", ";"), in_scope))

    own = tuple(variable(*one.split(":")) for one in spelled.split(";") if one)
    in_scope = {**around, **{one.name: one for one in own}}
    return own, in_scope


def _types(spelled: str, variables: _Variables) -> tuple[Type, ...]:
    return tuple(_type(["", *reversed(_TOKEN.findall(one))], variables) for one in spelled.split(";") if one)


def _type(tokens: list[str], variables: _Variables) -> Type:
    """Takes one type off the end of `tokens`."""
    word = tokens.pop()
    if word.startswith("?"):
        bound = None if word == "?" else _type(tokens, variables)
        return Wildcard(lower=bound) if word == "? super" else Wildcard(upper=bound)
    found: Type = PRIMITIVES.get(word) or variables.get(word) or _class_type(word, tokens, variables)
    while tokens[-1] == "[]":
        tokens.pop()
        found = Array(found)
    return found


def _class_type(name: str, tokens: list[str], variables: _Variables, outer: Declared | None = None) -> Type:
    arguments = []
    if tokens[-1] == "<":
        while tokens.pop() != ">":
            arguments.append(_type(tokens, variables))
    cls = find(name)
    found = Declared(cls, tuple(arguments), outer) if cls else None
    if tokens[-1].startswith("$"):
        return _class_type(name + tokens.pop(), tokens, variables, found)
    return found or Unknown(name.replace("$", "."))
