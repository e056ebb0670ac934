"""Writables that hold arrays."""

from __future__ import annotations

import array
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from mrcore.errors import IllegalArgumentException, IOException
from mrcore.io.data import DataInput, DataOutput
from mrcore.io.elements import read_all, read_count, write_all
from mrcore.io.legacy import UTF8
from mrcore.io.names import java_name
from mrcore.io.values import Text
from mrcore.io.writable import Writable


class _Elements(Writable):
    _values: Any = None

    def __init__(self, value_class: type[Writable], values: Any = None) -> None:
        if not (isinstance(value_class, type) and issubclass(value_class, Writable)):
            raise IllegalArgumentException(f"{type(self).__name__} takes the class of its values, not {value_class!r}")
        self._value_class = value_class
        self.set(values)

    def get_value_class(self) -> type[Writable]:
        return self._value_class

    def get(self) -> Any:
        return self._values

    def set(self, values: Any) -> None:
        # A list is shared, as a Java array is, since jobs fill it afterwards.
        self._values = values if values is None or isinstance(values, list) else list(values)

    def _filled(self) -> list[Any]:
        if self._values is None:
            raise IOException(f"This {type(self).__name__} has no values to write; call set first")
        values: list[Any] = self._values
        return values

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values or ())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._value_class.__name__}, {self._values!r})"


class ArrayWritable(_Elements):
    """Values of one class, which is not written. To be read by a job it needs a subclass that names the class."""

    def __init__(self, value_class: type[Writable] | Sequence[str], values: Any = None) -> None:
        """ArrayWritable(class), ArrayWritable(class, values) or ArrayWritable(strings)."""
        if isinstance(value_class, (list, tuple)):
            values = map(UTF8, value_class)
            value_class = Text  # Hadoop's own mismatch, which shows in the bytes.
        super().__init__(value_class, values)  # type: ignore[arg-type]

    def to_strings(self) -> list[str]:
        return [str(value) for value in self._values]

    def to_array(self) -> list[Any]:
        return list(self._values)

    def write(self, out: DataOutput, /) -> None:
        out.write_int(len(self._filled()))
        write_all(self._values, out)

    def read_fields(self, source: DataInput, /) -> None:
        self._values = read_all(self._value_class, read_count(source), source)

    def to_string(self) -> str:
        values = "null" if self._values is None else f"[{', '.join(map(shown, self._values))}]"
        return f"ArrayWritable [valueClass=class {java_name(self._value_class)}, values={values}]"


def shown(item: object) -> str:
    """String.valueOf."""
    return "null" if item is None else str(item)


class TwoDArrayWritable(_Elements):
    """Rows, of any lengths, of values of one class."""

    def to_array(self) -> list[list[Any]]:
        return [list(row) for row in self._values]

    def write(self, out: DataOutput, /) -> None:
        out.write_int(len(self._filled()))
        for row in self._values:
            out.write_int(len(row))
        for row in self._values:
            write_all(row, out)

    def read_fields(self, source: DataInput, /) -> None:
        counts = [read_count(source) for _ in range(read_count(source))]
        self._values = [read_all(self._value_class, count, source) for count in counts]


TYPE_CODES = {
    "boolean": "B",
    "byte": "b",
    "char": "H",
    "short": "h",
    "int": "i",
    "long": "q",
    "float": "f",
    "double": "d",
}
PRIMITIVE_OF: dict[Any, str] = {bool: "boolean", int: "int", float: "double"}


class ArrayPrimitiveWritable(Writable):
    """An array of one of Java's primitive types, which is named as a string, such as "long".

    It takes an array.array, bytes, or a list. A list's type is the declared one, or else that of its first element.
    `get` gives an array.array, or a list for booleans and chars.
    """

    def __init__(self, content: Any = None) -> None:
        """ArrayPrimitiveWritable(), ArrayPrimitiveWritable(type) or ArrayPrimitiveWritable(values)."""
        self._declared = self._type = _primitive(content) if isinstance(content, (str, type)) else None
        self._values: Any = None
        if content is not None and self._declared is None:
            self.set(content)

    def get(self) -> Any:
        return self._values

    def get_component_type(self) -> str | None:
        return self._type

    def get_declared_component_type(self) -> str | None:
        return self._declared

    def is_declared_component_type(self, kind: str | type) -> bool:
        return _primitive(kind) == self._declared

    def set(self, values: Any) -> None:
        self._set_type(_type_of(values, self._declared))
        self._values = values

    def _set_type(self, kind: str) -> None:
        if self._declared not in (None, kind):
            raise IllegalArgumentException(f"input array with component type {kind}, expected {self._declared}")
        self._type = kind

    def write(self, out: DataOutput, /) -> None:
        if self._type is None or self._values is None:
            raise IOException("This ArrayPrimitiveWritable has no values to write; call set first")
        numbers = map(ord, self._values) if self._type == "char" else self._values  # bytes are taken as they are.
        packed = _big_endian(array.array(TYPE_CODES[self._type], numbers))
        out.write_utf(self._type)
        out.write_int(len(packed))
        out.write(packed.tobytes())

    def read_fields(self, source: DataInput, /) -> None:
        kind = source.read_utf()
        if kind not in TYPE_CODES:
            raise IOException(f"encoded array component type {kind!r} is not a candidate primitive type")
        self._set_type(kind)
        numbers = array.array(TYPE_CODES[kind])
        numbers.frombytes(source.read_bytes(read_count(source) * numbers.itemsize))
        convert: Any = {"boolean": bool, "char": chr}.get(kind)
        self._values = list(map(convert, _big_endian(numbers))) if convert else _big_endian(numbers)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._type}, {None if self._values is None else list(self._values)})"


def _big_endian(numbers: array.array[Any]) -> array.array[Any]:
    if sys.byteorder == "little":
        numbers.byteswap()
    return numbers


def _primitive(kind: Any) -> str:
    name: str = PRIMITIVE_OF.get(kind, kind)
    if name not in TYPE_CODES:
        raise IllegalArgumentException(f"{kind!r} is not one of the primitive types {', '.join(TYPE_CODES)}")
    return name


def _type_of(values: Any, declared: str | None) -> str:
    if isinstance(values, (bytes, bytearray)):
        return "byte"
    if isinstance(values, array.array):
        code = "q" if values.typecode == "l" else values.typecode
        return _primitive(next((name for name, own in TYPE_CODES.items() if own == code and code.islower()), code))
    if declared is None and not values:
        raise IllegalArgumentException('An empty list has no type; name one, as in ArrayPrimitiveWritable("int")')
    return declared or ("char" if isinstance(values[0], str) else _primitive(type(values[0])))
