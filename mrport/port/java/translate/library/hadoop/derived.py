"""The rows that follow from the naming rule: Hadoop's class name, with its methods in snake_case.

A row is made only after a look at the Python class, so that a missing member is refused before the job starts. At
run time it would be an AttributeError, which a job's `catch` might swallow.
"""

from __future__ import annotations

import functools
import importlib
import inspect
import keyword
from collections.abc import Iterator, Mapping
from typing import Any

from attrs import frozen

from mrcore.reflection import accepts
from mrport.port.java import members
from mrport.port.java.generics import erasure
from mrport.port.java.model import BYTE, CONSTRUCTOR, Array, Class, Declared, Method, Primitive, Type, Variable
from mrport.port.java.translate.library import key_of
from mrport.port.java.translate.rows import Cell, Refusal, Row, snake_case

HADOOP = "org.apache.hadoop"
APIS = ("mapred", "mapreduce")

Table = Mapping[str, Mapping[str, Cell]]
"""Rows by the class's name within org.apache.hadoop. They hold for its subclasses too."""

# The JDK's classes whose values are the same to Hadoop's API in Python as to translated code.
_SHARED = frozenset(
    f"java.{package}.{name}"
    for package, names in {
        "lang": "Object String CharSequence Integer Class Enum Iterable Throwable",
        "util": "Collection List ArrayList Iterator",
        "io": "DataInput DataOutput Closeable File InputStream OutputStream DataOutputStream PrintStream",
        "net": "URI",
    }.items()
    for name in names.split()
) | {"org.slf4j.Logger", f"{HADOOP}.util.bloom.Filter"}
# The JDK's tables have the members of these, for our objects as for any other.
_DEFERRED = frozenset(
    {f"java.lang.{name}" for name in ("Object", "Throwable", "Iterable")}
    | {f"java.io.{name}" for name in ("InputStream", "OutputStream")}
    | {"java.util.Map", "java.util.SortedMap"}
)
# Types that only Java needs, and the classes that stand for them.
_ALIASES = {
    "fs.Seekable": "FSDataInputStream",
    "fs.PositionedReadable": "FSDataInputStream",
    "mapreduce.Mapper.Context": "MapContext",
    "mapreduce.Reducer.Context": "ReduceContext",
    "mapreduce.counters.AbstractCounters": "Counters",
    "mapreduce.counters.CounterGroupBase": "CounterGroup",
}
IN_ORDER = (
    *("io.SequenceFile.CompressionType", "fs.permission.FsAction", "mapreduce.TaskType", "mapreduce.JobStatus.State"),
    *("mapreduce.lib.jobcontrol.ControlledJob.State", "mapreduce.lib.jobcontrol.JobControl.ThreadState"),
)
"""The enums that have all of Hadoop's constants, in its order."""
_LACKING = Refusal("")
_BY_POSITION = {"values()": "list(#)", "ordinal()": "list(#).index({self})"}
_OF_VALUES = {
    "toString()": Row("str($lang.unbox({self}))"),
    "hashCode()": Row("{self}.hash_code()"),
    "equals(Object)": Row("$lang.unbox({self}) == {0}"),
}
_OF_ENUMS = {"name()": "{self}.name", "toString()": "{self}.name", "valueOf(String)": "$bridge.constant(#, {0})"}


def lacking(keys: str) -> dict[str, Cell]:
    """Members that the rule would find, although Python's means something else."""
    return dict.fromkeys(keys.split(), _LACKING)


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
        return _ALIASES.get(short_name(self.java), self.java.binary_name.rpartition(".")[2]).split("$")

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
        home: Any = importlib.import_module(self.api or APIS[-1])
        found = functools.reduce(lambda owner, name: getattr(owner, name, None), self.path, home)
        return getattr(found, "__origin__", found)


class Rows(Mapping[str, Cell]):
    """A class's rows, with those of the members that it inherits: its Python class may have other bases."""

    def __init__(self, twin: Twin, written: Table) -> None:
        self._twin = twin
        self._written = written
        self._cell = functools.cache(self._make)

    def __getitem__(self, key: str) -> Cell:
        if not (found := self._cell(key)):
            raise KeyError(key)
        return found

    def _make(self, key: str) -> Cell | None:
        if not (member := self._member(key)):
            return None
        found = self._by_hand(member) or _by_rule(self._twin, member)
        return _missing(self._twin, member) if found is _LACKING else found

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
    snake = snake_case(name.replace("VInt", "Vint").replace("VLong", "Vlong").replace("UMask", "Umask"))
    return f"{snake}_" if keyword.iskeyword(snake) else snake


def _by_rule(twin: Twin, member: Method | Variable) -> Cell | None:
    """None leaves it to the JDK's tables."""
    if isinstance(member, Variable):
        return _field(twin, member)
    key = key_of(member)
    if twin.java.kind == "enum" and key in _OF_ENUMS:
        return _OF_ENUMS[key].replace("#", twin.template)
    if twin.java.kind == "enum" and key in _BY_POSITION and short_name(twin.java) in IN_ORDER:
        return _BY_POSITION[key].replace("#", twin.template)
    if key in _OF_VALUES and hasattr(twin.python, "hash_code"):
        return _OF_VALUES[key]
    if member.name != CONSTRUCTOR and _is_deferred(twin.java, member):
        return None
    if not all(map(_is_shared, (*member.parameters, member.result))) or not has_method(twin, member):
        return _LACKING
    if member.name == CONSTRUCTOR:
        return f"{twin.template}({{*}})"
    call = f"{twin.template if 'static' in member.modifiers else '{self}'}.{python_name(member.name)}({{*}})"
    template = f"bytearray({call})" if member.result == Array(BYTE) else call
    return Row(template, pure=_only_reads(member))


def _field(twin: Twin, field: Variable) -> Cell:
    if "static" in field.modifiers and hasattr(twin.python, field.name) and _is_shared(field.type):
        return Row(f"{twin.template}.{field.name}", pure=True)
    return _LACKING


def _missing(twin: Twin, member: Method | Variable) -> Refusal:
    name = twin.java.simple_name
    key = key_of(member)
    shown = f"new {name}{key[3:]}" if member.name == CONSTRUCTOR else f"{name}.{key}"
    return Refusal(f"mrport's Hadoop API has no {shown}.", "Do without it, or use another member of the class.")


def _is_deferred(cls: Class, method: Method) -> bool:
    roots = (one for one in cls.lineage if one.name in _DEFERRED)
    return any(key_of(other) == key_of(method) for root in roots for other in root.own_methods(method.name))


def _is_shared(given: Type) -> bool:
    erased = erasure(given)
    if isinstance(erased, Array):
        return _is_shared(erased.element)
    if isinstance(erased, Declared):
        return erased.cls.name in _SHARED or (erased.cls.name.startswith(HADOOP) and Twin(erased.cls).exists)
    return isinstance(erased, Primitive)


def has_method(twin: Twin, method: Method) -> bool:
    """Whether the Python class has it, and takes that many arguments."""
    count = len(method.parameters)
    if method.name == CONSTRUCTOR:
        return accepts(twin.python, count)
    name = python_name(method.name)
    is_static = isinstance(inspect.getattr_static(twin.python, name, None), staticmethod | classmethod)
    function = getattr(twin.python, name, None)
    if not callable(function) or ("static" in method.modifiers and not is_static):
        return False
    return accepts(function, count + (not is_static))


def _only_reads(method: Method) -> bool:
    """The getters of Hadoop's Writables. Others, such as getCounter, make what they do not find."""
    return method.name == "get" and not method.parameters and method.owner.package == f"{HADOOP}.io"
