"""Writables that hold a value whose class is known only when it is read."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from mrcore import jvm
from mrcore.errors import IllegalArgumentException, IOException
from mrcore.io.arrays import PRIMITIVE_OF, TYPE_CODES, ArrayPrimitiveWritable, shown
from mrcore.io.data import DataInput, DataOutput
from mrcore.io.elements import read_count, read_new
from mrcore.io.legacy import UTF8
from mrcore.io.names import java_name, loaded_class
from mrcore.io.utils import WritableUtils
from mrcore.io.writable import Writable

_STRING = "java.lang.String"
_WRITABLE = "org.apache.hadoop.io.Writable"
_NULL = "org.apache.hadoop.io.ObjectWritable$NullInstance"
_COMPACT = "org.apache.hadoop.io.ArrayPrimitiveWritable$Internal"
_LETTERS = dict(zip("ZBCSIJFD", TYPE_CODES, strict=True))


class _Holder(Writable):
    _conf: Any = None
    _instance: Any = None

    def get(self) -> Any:
        return self._instance

    def set_conf(self, conf: Any, /) -> None:
        self._conf = conf

    def get_conf(self) -> Any:
        return self._conf

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._instance!r})"


class GenericWritable(_Holder):
    """One of the classes that a subclass's `get_types` lists, behind its place in that list."""

    def get_types(self) -> Sequence[type[Writable]]:
        raise NotImplementedError(f"{type(self).__name__} must define get_types(self)")

    def set(self, instance: Writable) -> None:
        if type(instance) not in self.get_types():
            raise IllegalArgumentException(
                f"The type of instance is: {type(instance).__name__}, which is NOT registered."
            )
        self._instance = instance

    def write(self, out: DataOutput, /) -> None:
        if self._instance is None:
            raise IOException(f"The GenericWritable has NOT been set correctly; call {type(self).__name__}.set")
        out.write_byte(list(self.get_types()).index(type(self._instance)))
        self._instance.write(out)

    def read_fields(self, source: DataInput, /) -> None:
        number, types = source.read_unsigned_byte(), self.get_types()
        if number >= len(types):
            raise IOException(f"Read type number {number}, but {type(self).__name__}.get_types lists {len(types)}")
        self._instance = read_new(types[number], source, self._conf)

    def to_string(self) -> str:
        held = self._instance
        return "GW[(null)]" if held is None else f"GW[class={java_name(type(held))},value={held}]"


class ObjectWritable(_Holder):
    """A Writable, str, number, truth value, enum member, list or None, behind the name of its declared class.

    That is a class or a Java name, such as "long" or "[I". An int is an "int", and a float a "double".
    """

    _declared: Any = None

    def __init__(self, *arguments: Any) -> None:
        """ObjectWritable(), ObjectWritable(instance) or ObjectWritable(declared class, instance)."""
        if len(arguments) == 2:
            self._declared, self._instance = arguments
        elif arguments:
            self.set(*arguments)

    def set(self, instance: Any) -> None:
        self._declared, self._instance = type(instance), instance

    def get_declared_class(self) -> Any:
        return self._declared

    def write(self, out: DataOutput, /) -> None:
        self.write_object(out, self._instance, self._declared, self._conf)

    def read_fields(self, source: DataInput, /) -> None:
        self._declared, self._instance = _read_object(source, self._conf)

    @staticmethod
    def write_object(out: DataOutput, instance: Any, declared: Any, conf: Any = None, compact: bool = False) -> None:
        name = _name_of(declared)
        if instance is None:
            _write_names(out, _WRITABLE, _NULL, name)
        elif compact and name[1:] in _LETTERS and name[0] == "[":
            _write_names(out, _COMPACT)
            packed = ArrayPrimitiveWritable(_LETTERS[name[1:]])
            packed.set(instance)
            packed.write(out)
        else:
            _write_names(out, name)
            _write_content(out, instance, name, compact)

    @staticmethod
    def read_object(source: DataInput, *rest: Any) -> Any:
        """read_object(source, conf), or read_object(source, an ObjectWritable to fill, conf)."""
        declared, instance = _read_object(source, rest[-1] if rest else None)
        if len(rest) == 2 and rest[0] is not None:
            rest[0]._declared, rest[0]._instance = declared, instance
        return instance

    def to_string(self) -> str:
        name = _name_of(self._declared) if self._declared else "null"
        kind = "" if name in TYPE_CODES or name in ("void", "null") else "interface " if name == _WRITABLE else "class "
        return f"OW[class={kind}{name},value={_printed(self._instance, name)}]"


def _printed(instance: Any, name: str) -> str:
    if isinstance(instance, float):
        return jvm.float_text(instance) if name == "float" else jvm.double_text(instance)
    if isinstance(instance, enum.Enum):
        return instance.name
    if isinstance(instance, list):
        return f"[{', '.join(_printed(item, _element_of(name)) for item in instance)}]"
    return str(instance).lower() if isinstance(instance, bool) else shown(instance)


def _name_of(declared: Any) -> str:
    if isinstance(declared, str):
        return declared
    if declared is str or declared in PRIMITIVE_OF:
        return PRIMITIVE_OF.get(declared, _STRING)
    if isinstance(declared, type) and issubclass(declared, (Writable, enum.Enum)):
        return java_name(declared)
    raise IOException(
        f'Can\'t write a {declared!r}; declare a Writable, an enum or a Java name, such as "[I" for a list'
    )


def _element_of(name: str) -> str:
    return _LETTERS.get(name[1:]) or (name[2:-1] if name.startswith("[L") else name[1:])


def _write_names(out: DataOutput, *names: str) -> None:
    for name in names:
        UTF8.write_string(out, name)


def _write_content(out: DataOutput, instance: Any, name: str, compact: bool) -> None:
    if name.startswith("["):
        out.write_int(len(instance))
        for item in instance:
            ObjectWritable.write_object(out, item, _element_of(name), None, compact)
    elif name in TYPE_CODES:
        if name == "int" and not -(2**31) <= instance < 2**31:
            raise IOException(f'{instance} is too large for an int; write ObjectWritable("long", {instance})')
        getattr(out, f"write_{name}")(instance)
    elif name == _STRING:
        UTF8.write_string(out, instance)
    elif isinstance(instance, enum.Enum):
        _write_names(out, instance.name)
    elif isinstance(instance, Writable):
        _write_names(out, java_name(type(instance)))
        instance.write(out)
    else:
        raise IOException(f"Can't write: {instance!r} as {name}")


def _read_object(source: DataInput, conf: Any) -> tuple[Any, Any]:
    """The declared class, or its name if Python has none for it, and the instance."""
    name = source.read_utf()
    if name in TYPE_CODES:
        return name, getattr(source, f"read_{name}")()
    if name == _STRING:
        return str, source.read_utf()
    if name.startswith("["):
        return name, [_read_object(source, conf)[1] for _ in range(read_count(source))]
    if name == _COMPACT:
        packed = read_new(ArrayPrimitiveWritable, source)
        return f"[{'ZBCSIJFD'[list(TYPE_CODES).index(packed.get_component_type())]}", list(packed.get())
    if name == "void":
        return name, None
    detail = source.read_utf()
    if detail == _NULL:
        return source.read_utf(), None
    return _read_instance(source, name, detail, conf)


def _read_instance(source: DataInput, declared: str, detail: str, conf: Any) -> tuple[Any, Any]:
    """`detail` is the name of an enum's member, or of a Writable's own class."""
    try:
        kind = loaded_class(declared, conf)
    except LookupError:
        kind = loaded_class(declared, conf, enum.Enum)
        if detail not in kind.__members__:
            raise IOException(f"No enum constant {declared}.{detail}") from None
        return kind, kind[detail]
    return kind, read_new(loaded_class(detail, conf), source, conf)


class EnumSetWritable(_Holder):
    """Some members of an enum, in the order in which it declares them."""

    def __init__(self, members: Iterable[enum.Enum] | None = None, kind: type[enum.Enum] | None = None) -> None:
        self._kind = kind
        if members is not None:
            self.set(members, kind)

    def set(self, members: Iterable[enum.Enum] | None, kind: type[enum.Enum] | None = None) -> None:
        self._instance = None if members is None else set(members)
        self._kind = type(next(iter(self._instance))) if self._instance else kind or self._kind
        if self._kind is None:
            raise IllegalArgumentException("An empty EnumSetWritable needs its enum class")

    def get_element_type(self) -> Any:
        return self._kind

    def add(self, member: enum.Enum) -> bool:
        is_new = member not in self
        self.set([*self, member])
        return is_new

    def size(self) -> int:
        return len(self._instance or ())

    def write(self, out: DataOutput, /) -> None:
        out.write_int(-1 if self._instance is None else self.size())
        if not self._instance:
            WritableUtils.write_string(out, _name_of(self._kind))
        for member in self:
            ObjectWritable.write_object(out, member, self._kind)

    def read_fields(self, source: DataInput, /) -> None:
        count = source.read_int()
        if count > 0:
            self.set([_read_object(source, self._conf)[1] for _ in range(count)])
        else:
            self.set(
                None if count else (), loaded_class(WritableUtils.read_string(source) or "", self._conf, enum.Enum)
            )

    def to_string(self) -> str:
        return "(null)" if self._instance is None else f"[{', '.join(member.name for member in self)}]"

    def __iter__(self) -> Iterator[Any]:
        return (member for member in self._kind or () if member in (self._instance or ()))
