"""The built-in Writables that hold one value: text, bytes, a number, a truth value or nothing."""

from __future__ import annotations

import codecs
import copyreg
import math
from typing import Any

from mrcore import native, utf16  # noqa: F401  Registers the handler that joins surrogates.
from mrcore.errors import IOException
from mrcore.io import construction, writable
from mrcore.io import data as wire
from mrcore.io.data import DataInput, DataOutput, byte_range
from mrcore.io.writable import WritableComparable
from mrcore.jvm import double_text, float_bits, float_text


def _replace_as_java(error: Any) -> tuple[str, int]:
    """Java replaces an encoded surrogate with one U+FFFD, where Python uses one for each byte."""
    rest = error.object[error.start : error.start + 3]
    if len(rest) > 1 and rest[0] == 0xED and 0xA0 <= rest[1] <= 0xBF:
        return "\ufffd", error.start + (3 if len(rest) > 2 and 0x80 <= rest[2] <= 0xBF else 2)
    return "\ufffd", error.end


codecs.register_error("java-replace", _replace_as_java)


class _NestedClass:
    """Stands for a nested class such as Text.Comparator, which a compiled class cannot hold."""

    def __init__(self, name: str = "") -> None:
        self.name = name

    def __get__(self, instance: object, owner: type) -> Any:
        from mrcore.io import compare

        return getattr(compare, self.name) if self.name else compare.natural_comparator(owner)


def _incomparable(first: object, second: object) -> TypeError:
    return TypeError(f"cannot compare {type(first).__name__} with {type(second).__name__}")


def _sign(a: int, b: int) -> int:
    return -1 if a < b else 1 if a > b else 0


class Value(WritableComparable):
    """The base of this module's classes."""

    __slots__ = ()
    Comparator: Any = _NestedClass()

    def _content(self) -> Any:
        """The Python value held."""
        return None

    def _restore(self, content: Any) -> None:
        pass

    def equals(self, other: object, /) -> bool:
        if type(other) is type(self):
            return self.compare_to(other) == 0
        related = isinstance(other, type(self)) or isinstance(self, type(other))
        return related and isinstance(other, Value) and self.compare_to(other) == 0

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._content()!r})"

    def __format__(self, spec: str) -> str:
        content = self._content()
        return format(content if spec and type(content) in (int, float) else str(self), spec)

    def __reduce__(self) -> tuple[Any, ...]:
        state = self._content(), getattr(self, "__dict__", None)
        return copyreg.__newobj__, (type(self),), state  # type: ignore[attr-defined]

    def __setstate__(self, state: tuple[Any, dict[str, Any] | None]) -> None:
        self._restore(state[0])
        if state[1]:
            self.__dict__.update(state[1])


class BinaryComparable(Value):
    """Bytes that sort as unsigned."""

    __slots__ = ("_data",)
    _data: bytes

    def _content(self) -> Any:
        return self._data

    def _restore(self, content: Any) -> None:
        self._data = content

    def get_bytes(self) -> bytes:
        return self._data

    def copy_bytes(self) -> bytes:
        return self._data

    def get_length(self) -> int:
        return len(self._data)

    def compare_to(self, other: Any, offset: int = 0, length: int | None = None, /) -> int:
        if isinstance(other, BinaryComparable):
            return byte_difference(self._data, _content_of(other))
        if isinstance(other, (bytes, bytearray)):
            return byte_difference(self._data, byte_range(other, offset, length))
        raise _incomparable(self, other)

    def hash_code(self) -> int:
        return writable.hash_bytes(self._data)

    def __bytes__(self) -> bytes:
        return self._data


def _content_of(binary: BinaryComparable) -> bytes:
    """Compiled, it reads the field without looking it up."""
    return binary._data


def byte_difference(a: bytes, b: bytes) -> int:
    """Hadoop's compareBytes: the difference of the first bytes that differ, or else of the lengths."""
    for index in range(min(len(a), len(b))):
        if a[index] != b[index]:
            return a[index] - b[index]
    return len(a) - len(b)


def _utf8(value: Any) -> bytes:
    if type(value) is str:
        return native.utf8(value)
    if isinstance(value, BinaryComparable):
        return _content_of(value)
    if isinstance(value, (bytes, bytearray, memoryview)):
        return bytes(value)
    if isinstance(value, str):
        return str.encode(value, "utf-8", "java-join")
    raise TypeError(f"Text takes a str, bytes or Text, not {type(value).__name__}")


class Text(BinaryComparable):
    """UTF-8 bytes, decoded on demand. Positions and lengths count bytes."""

    __slots__ = ()

    def __init__(self, value: str | bytes | bytearray | Text = "") -> None:
        self._data = _utf8(value)

    def set(self, value: str | bytes | bytearray | Text, start: int = 0, length: int | None = None) -> None:
        self._data = _utf8(value) if length is None and start == 0 else byte_range(_utf8(value), start, length)

    def append(self, data: bytes | bytearray, start: int = 0, length: int | None = None) -> None:
        self._data += byte_range(data, start, length)

    def clear(self) -> None:
        self._data = b""

    def get_text_length(self) -> int:
        """The length of the Java string."""
        return len(Text.decode(self._data).encode("utf-16-le")) // 2

    def char_at(self, position: int, /) -> int:
        """The code point that starts at a byte position, or -1."""
        if not 0 <= position < len(self._data) or self._data[position] & 0xC0 == 0x80:
            return -1
        return ord(Text.decode(self._data[position : position + 4])[0])

    def find(self, what: str, start: int = 0) -> int:
        return self._data.find(_utf8(what), start)

    def write(self, out: DataOutput, /) -> None:
        self._write(out)

    def read_fields(self, source: DataInput, /) -> None:
        self._read(source)

    def _write(self, out: DataOutput) -> None:
        out._put_vlong(len(self._data))
        out._put(self._data)

    def _read(self, source: DataInput) -> None:
        self._data = source._take(source._take_vlong())

    def _default_text(self) -> str:
        return self._data.decode("utf-8", "java-replace")

    def to_string(self) -> str:
        return self._default_text() if type(self).__str__ is Text.__str__ else str(self)

    def __str__(self) -> str:  # Unlike the inherited one, it looks nothing up for a plain Text.
        if type(self) is Text or type(self).to_string is Text.to_string:
            return self._data.decode("utf-8", "java-replace")
        return self.to_string()

    def __repr__(self) -> str:
        text = Text.decode(self._data)
        return f"{type(self).__name__}({text if _utf8(text) == self._data else self._data!r})"

    @staticmethod
    def decode(data: bytes | bytearray, start: int = 0, length: int | None = None) -> str:
        return byte_range(data, start, length).decode("utf-8", "java-replace")

    @staticmethod
    def encode(text: str) -> bytes:
        return _utf8(text)

    @staticmethod
    def write_string(out: DataOutput, text: str, longest: int | None = None) -> int:
        encoded = Text(text)
        _check_length(encoded.get_length(), longest)
        encoded.write(out)
        return encoded.get_length()

    @staticmethod
    def read_string(source: DataInput, longest: int | None = None) -> str:
        size = source.read_vlong()
        _check_length(size, longest)
        return Text.decode(source.read_bytes(size))

    @staticmethod
    def skip(source: DataInput) -> None:
        source.read_bytes(source.read_vlong())

    def read_with_known_length(self, source: DataInput, length: int) -> None:
        self._data = source.read_bytes(length)

    @staticmethod
    def utf8_length(text: str) -> int:
        return len(_utf8(text))

    @staticmethod
    def validate_utf8(data: bytes | bytearray, start: int = 0, length: int | None = None) -> None:
        try:
            byte_range(data, start, length).decode("utf-8")
        except UnicodeDecodeError as error:
            raise IOException(f"Malformed UTF-8 at byte {start + error.start}") from None


def _check_length(size: int, longest: int | None) -> None:
    if longest is not None and size > longest:
        raise IOException(f"A string of {size} bytes is longer than the {longest} allowed")


class BytesWritable(BinaryComparable):
    __slots__ = ()

    def __init__(self, data: bytes | bytearray = b"", length: int | None = None) -> None:
        self._data = byte_range(data, 0, length)

    def set(self, data: bytes | bytearray | BytesWritable, start: int = 0, length: int | None = None) -> None:
        self._data = byte_range(data._data if isinstance(data, BinaryComparable) else data, start, length)

    def set_size(self, size: int, /) -> None:
        self._data = self._data[:size].ljust(size, b"\0")

    def get_capacity(self) -> int:
        return len(self._data)

    def set_capacity(self, capacity: int, /) -> None:
        self._data = self._data[:capacity]

    def get(self) -> bytes:
        return self._data

    def get_size(self) -> int:
        return len(self._data)

    def write(self, out: DataOutput, /) -> None:
        out.write_int(len(self._data))
        out.write(self._data)

    def read_fields(self, source: DataInput, /) -> None:
        self._data = source.read_bytes(source.read_int())

    def _default_text(self) -> str:
        return self._data.hex(" ")


class Integral(Value):
    """A whole number, which wraps as Java's does."""

    __slots__ = ("_value",)

    def __init__(self, value: int = 0) -> None:
        self._value = native.wrap(value, self._bits())

    def _bits(self) -> int:
        return 64

    def _content(self) -> Any:
        return self._value

    def _restore(self, content: Any) -> None:
        self._value = content

    def get(self) -> int:
        return self._value

    def set(self, value: int, /) -> None:
        self._value = native.wrap(value, self._bits())

    def write(self, out: DataOutput, /) -> None:
        self._write(out)

    def read_fields(self, source: DataInput, /) -> None:
        self._read(source)

    def _write(self, out: DataOutput) -> None:
        out._put_int(self._value, self._bits() // 8)

    def _read(self, source: DataInput) -> None:
        self._value = source._take_int(self._bits() // 8)

    def compare_to(self, other: Any, /) -> int:
        if not isinstance(other, Integral):
            raise _incomparable(self, other)
        return _sign(self._value, _number_in(other))

    def hash_code(self) -> int:
        return native.wrap(self._value, 32)

    def __int__(self) -> int:
        return self._value

    def __float__(self) -> float:
        return float(self._value)

    def _default_text(self) -> str:
        return str(self._value)


def _number_in(number: Integral) -> int:
    return number._value


class ByteWritable(Integral):
    __slots__ = ()

    def _bits(self) -> int:
        return 8


class ShortWritable(Integral):
    __slots__ = ()

    def _bits(self) -> int:
        return 16


class IntWritable(Integral):
    __slots__ = ()

    def _bits(self) -> int:
        return 32


class LongWritable(Integral):
    __slots__ = ()
    DecreasingComparator: Any = _NestedClass("DecreasingComparator")


class VariableLength(Integral):
    __slots__ = ()

    def _write(self, out: DataOutput) -> None:
        out._put_vlong(self._value)

    def _read(self, source: DataInput) -> None:
        value = source.read_vlong()
        if value != native.wrap(value, self._bits()):
            raise IOException("value too long to fit in integer")
        self._value = value


class VIntWritable(VariableLength):
    __slots__ = ()

    def _bits(self) -> int:
        return 32


class VLongWritable(VariableLength):
    __slots__ = ()


def ordered_bits(value: float) -> int:
    """An integer that sorts as Java sorts doubles: -0.0 before 0.0, and NaN last."""
    bits = wire.canonical_bits(value)
    return bits if bits >= 0 else ~(bits & 0x7FFFFFFFFFFFFFFF)


def _as_double(value: Any) -> float:
    """Unlike float(), ldexp takes any number and no string."""
    return value if type(value) is float else math.ldexp(value, 0)


class Floating(Value):
    __slots__ = ("_value",)

    def __init__(self, value: float = 0.0) -> None:
        self._value = self._rounded(_as_double(value))

    def _rounded(self, value: float) -> float:
        return value

    def _content(self) -> Any:
        return self._value

    def _restore(self, content: Any) -> None:
        self._value = content

    def get(self) -> float:
        return self._value

    def set(self, value: float, /) -> None:
        self._value = self._rounded(_as_double(value))

    def compare_to(self, other: Any, /) -> int:
        if not isinstance(other, Floating):
            raise _incomparable(self, other)
        return _sign(ordered_bits(self._value), ordered_bits(other._value))

    def equals(self, other: object, /) -> bool:
        # As in Hadoop, the zeros are equal and NaN equals nothing, although they sort otherwise.
        return isinstance(other, type(self)) and self._value == other._content()

    def __float__(self) -> float:
        return self._value


class FloatWritable(Floating):
    __slots__ = ()

    def _rounded(self, value: float) -> float:
        return native.narrow(value)

    def write(self, out: DataOutput, /) -> None:
        out.write_float(self._value)

    def read_fields(self, source: DataInput, /) -> None:
        self._value = source.read_float()

    def hash_code(self) -> int:
        return float_bits(self._value)

    def _default_text(self) -> str:
        return float_text(self._value)


class DoubleWritable(Floating):
    __slots__ = ()

    def write(self, out: DataOutput, /) -> None:
        out.write_double(self._value)

    def read_fields(self, source: DataInput, /) -> None:
        self._value = source.read_double()

    def hash_code(self) -> int:
        return native.wrap(wire.canonical_bits(self._value), 32)

    def _default_text(self) -> str:
        return double_text(self._value)


class BooleanWritable(Value):
    __slots__ = ("_value",)

    def __init__(self, value: bool = False) -> None:
        self._value = bool(value)

    def _content(self) -> Any:
        return self._value

    def _restore(self, content: Any) -> None:
        self._value = content

    def get(self) -> bool:
        return self._value

    def set(self, value: bool, /) -> None:
        self._value = bool(value)

    def write(self, out: DataOutput, /) -> None:
        out.write_boolean(self._value)

    def read_fields(self, source: DataInput, /) -> None:
        self._value = source.read_boolean()

    def compare_to(self, other: Any, /) -> int:
        if not isinstance(other, BooleanWritable):
            raise _incomparable(self, other)
        return int(self._value) - int(other.get())

    def hash_code(self) -> int:
        return 0 if self._value else 1

    def __bool__(self) -> bool:
        return self._value

    def _default_text(self) -> str:
        return "true" if self._value else "false"


class NullWritable(Value):
    __slots__ = ()

    @staticmethod
    def get() -> NullWritable:
        return _NULL

    def write(self, out: DataOutput, /) -> None:
        pass

    def read_fields(self, source: DataInput, /) -> None:
        pass

    def compare_to(self, other: Any, /) -> int:
        if not isinstance(other, NullWritable):
            raise _incomparable(self, other)
        return 0

    def hash_code(self) -> int:
        return 0

    def _default_text(self) -> str:
        return "(null)"

    def __repr__(self) -> str:
        return "NullWritable.get()"


_NULL = NullWritable()


def new_text(data: bytes) -> Text:
    text = Text.__new__(Text)
    text._data = data
    return text


def new_integral(kind: type, value: int) -> Integral:
    """An IntWritable or a LongWritable, of a value that fits."""
    number = IntWritable.__new__(IntWritable) if kind is IntWritable else LongWritable.__new__(LongWritable)
    number._value = value
    return number


def _make(kind: Any, value: Any) -> Any:
    if kind is Text:
        return new_text(_utf8(value))
    if kind is DoubleWritable:
        floating = DoubleWritable.__new__(DoubleWritable)
        floating._value = _as_double(value)
        return floating
    return new_integral(kind, native.wrap(value, 32 if kind is IntWritable else 64))


def _make_blank(kind: Any) -> Any:
    return new_text(b"") if kind is Text else _make(kind, 0.0 if kind is DoubleWritable else 0)


for _kind in (Text, IntWritable, LongWritable, DoubleWritable):
    construction.make_with(_kind, _make, _make_blank)
    construction.recycle(_kind)
