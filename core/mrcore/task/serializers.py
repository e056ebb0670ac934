"""How keys and values are held between map and reduce.

A key is held as raw bytes. For the built-in types those sort as the keys do, so no object is needed to order
them. Values are packed one after another, each at a fixed width or behind its length.
"""

from __future__ import annotations

from typing import Any

from mrcore import native, reflection
from mrcore.errors import IOException
from mrcore.io import data as wire
from mrcore.io import values, writable
from mrcore.io.data import DataInput, DataOutput
from mrcore.io.values import (
    BooleanWritable,
    BytesWritable,
    ByteWritable,
    DoubleWritable,
    FloatWritable,
    IntWritable,
    LongWritable,
    NullWritable,
    ShortWritable,
    Text,
    VIntWritable,
    VLongWritable,
)

_SIGN = int.from_bytes(b"\x80" + bytes(7), signed=True)  # C has no literal for it.
_LARGEST = 10**9  # So that a key and a value fit in one block, whose size takes four bytes.


def within_limit(raw: bytes) -> bytes:
    if len(raw) > _LARGEST:
        raise IOException(f"A key or value of {len(raw)} bytes cannot be shuffled: the limit is {_LARGEST}")
    return raw


class Serializer:
    """Holds any Writable as the bytes that it writes."""

    def __init__(self, kind: type, conf: Any) -> None:
        self.kind = kind
        self.built_in = kind in _BUILT_IN
        self.hashes_its_bytes = writable.hashes_its_bytes(kind)
        self.width = 0
        self.conf = conf if hasattr(kind, "set_conf") else None
        self.out = DataOutput()
        self.source = DataInput()

    def raw(self, item: Any) -> bytes:
        native.clear(self.out._buffer)
        item.write(self.out)
        return native.cut(self.out._buffer, 0, len(self.out._buffer))

    def refill(self, item: Any, raw: bytes) -> None:
        self.source._data = raw
        self.source._position = 0
        item.read_fields(self.source)

    def blank(self) -> Any:
        return self.kind() if self.conf is None else reflection.new_instance(self.kind, self.conf)

    def load(self, raw: bytes) -> Any:
        item = self.blank()
        self.refill(item, raw)
        return item

    def holds(self, item: Any, raw: bytes) -> bool:
        return self.raw(item) == raw

    def written_size(self, raw: bytes) -> int:
        """How many bytes `write` writes."""
        return len(raw)

    def written(self, raw: bytes) -> bytes:
        """What `write` writes."""
        return writable.to_bytes(self.load(raw)) if self.built_in else raw

    def written_value(self, packed: bytes) -> bytes:
        """The same for one packed value."""
        return writable.to_bytes(self.unpack(packed, 0)) if self.built_in else packed[4:]

    def hash_code(self, raw: bytes) -> int:
        return writable.hash_bytes(raw) if self.hashes_its_bytes else native.wrap(self.load(raw).hash_code(), 32)

    def pack(self, packed: bytearray, item: Any) -> int:
        """Append a value, and give its written size."""
        raw = within_limit(self.raw(item))
        native.append_int(packed, len(raw), 4)
        native.append(packed, raw, 0, len(raw))
        return self.written_size(raw)

    def unpack(self, packed: Any, at: int) -> Any:
        return self.load(native.cut(packed, at + 4, self.after(packed, at)))

    def after(self, packed: Any, at: int) -> int:
        """Where the value after the one at `at` starts."""
        return at + self.width if self.width else at + 4 + native.int_at(packed, at, 4)


class NullSerializer(Serializer):
    def raw(self, item: Any) -> bytes:
        return b""

    def load(self, raw: bytes) -> Any:
        return NullWritable.get()


class BytesSerializer(Serializer):
    def raw(self, item: Any) -> bytes:
        binary = item
        return binary._data  # type: ignore[no-any-return]

    def refill(self, item: Any, raw: bytes) -> None:
        binary = item
        binary._data = raw

    def written_size(self, raw: bytes) -> int:
        return 4 + len(raw)

    def hash_code(self, raw: bytes) -> int:
        return writable.hash_bytes(raw)


class TextSerializer(BytesSerializer):
    def load(self, raw: bytes) -> Any:
        return values.new_text(raw)

    def written_size(self, raw: bytes) -> int:
        return wire.vint_size(len(raw)) + len(raw)


class NumberSerializer(Serializer):
    """Holds a number as an integer that sorts as the number does."""

    def __init__(self, kind: type, conf: Any) -> None:
        Serializer.__init__(self, kind, conf)
        self.size = len(writable.to_bytes(kind()))
        self.variable = kind in (VIntWritable, VLongWritable)
        self.width = 4 if kind is IntWritable else 8

    def code(self, item: Any) -> int:
        number = item
        return number._value  # type: ignore[no-any-return]

    def decode(self, item: Any, code: int) -> None:
        number = item
        number._value = code

    def made(self, code: int) -> Any:
        if self.kind is IntWritable or self.kind is LongWritable:
            return values.new_integral(self.kind, code)
        item = self.blank()
        self.decode(item, code)
        return item

    def load(self, raw: bytes) -> Any:
        return self.made(native.int_at(raw, 0, 8) ^ _SIGN)

    def raw(self, item: Any) -> bytes:
        return native.int_bytes(self.code(item) ^ _SIGN, 8)

    def refill(self, item: Any, raw: bytes) -> None:
        self.decode(item, native.int_at(raw, 0, 8) ^ _SIGN)

    def holds(self, item: Any, raw: bytes) -> bool:
        return self.code(item) == native.int_at(raw, 0, 8) ^ _SIGN

    def written_size(self, raw: bytes) -> int:
        return wire.vint_size(native.int_at(raw, 0, 8) ^ _SIGN) if self.variable else self.size

    def pack(self, packed: bytearray, item: Any) -> int:
        code = self.code(item)
        if self.width == 4:  # Compiled, a constant size is one store.
            native.append_int(packed, code, 4)
        else:
            native.append_int(packed, code, 8)
        return wire.vint_size(code) if self.variable else self.size

    def unpack(self, packed: Any, at: int) -> Any:
        return self.made(native.int_at(packed, at, 4) if self.width == 4 else native.int_at(packed, at, 8))


class FloatingSerializer(NumberSerializer):
    def code(self, item: Any) -> int:
        floating = item
        return values.ordered_bits(floating._value)

    def decode(self, item: Any, code: int) -> None:
        floating = item
        floating._value = native.bits_double(code if code >= 0 else ~code | _SIGN)

    def blank(self) -> Any:
        return DoubleWritable.__new__(DoubleWritable) if self.kind is DoubleWritable else self.kind()


_BUILT_IN: dict[type, type[Serializer]] = {
    Text: TextSerializer,
    BytesWritable: BytesSerializer,
    NullWritable: NullSerializer,
    BooleanWritable: Serializer,
    FloatWritable: FloatingSerializer,
    DoubleWritable: FloatingSerializer,
    **dict.fromkeys(
        (ByteWritable, ShortWritable, IntWritable, LongWritable, VIntWritable, VLongWritable), NumberSerializer
    ),
}


def serializer_for(kind: type, conf: Any) -> Serializer:
    """A subclass of a built-in type may override anything, so it gets the general one."""
    return _BUILT_IN.get(kind, Serializer)(kind, conf)
