"""ByteBuffer, on the heap."""

from __future__ import annotations

import copy
import math
import struct
from typing import Any

from mrcore.errors import IllegalArgumentException
from mrport.java import lang
from mrport.java.io.errors import BufferOverflowException, BufferUnderflowException, InvalidMarkException
from mrport.java.io.inputs import check_range
from mrport.java.lang.errors import UnknownMessage


class ByteOrder(lang.Enum):
    BIG_ENDIAN, LITTLE_ENDIAN = range(2)


def _within(value: int, most: int) -> int:
    if not 0 <= value <= most:
        raise IllegalArgumentException(UnknownMessage(f"{value} is not between 0 and {most}"))
    return value


class ByteBuffer:
    java_name = "java.nio.HeapByteBuffer"

    def __init__(self, array: bytearray, offset: int = 0, length: int | None = None) -> None:
        self.array, self.array_offset, self.capacity = array, 0, len(array)
        self.position, self.limit = offset, offset + check_range(array, offset, length)
        self.order, self._mark = ByteOrder.BIG_ENDIAN, -1

    @staticmethod
    def allocate(capacity: int) -> ByteBuffer:
        return ByteBuffer(bytearray(_within(capacity, 2**31)))

    def set_order(self, order: ByteOrder) -> ByteBuffer:
        self.order = order
        return self

    def set_position(self, position: int) -> ByteBuffer:
        self.position = _within(position, self.limit)
        self._mark = -1 if self._mark > position else self._mark
        return self

    def set_limit(self, limit: int) -> ByteBuffer:
        self.limit = _within(limit, self.capacity)
        return self.set_position(min(self.position, limit))

    def remaining(self) -> int:
        return self.limit - self.position

    def has_remaining(self) -> bool:
        return self.limit > self.position

    def mark(self) -> ByteBuffer:
        self._mark = self.position
        return self

    def reset(self) -> ByteBuffer:
        if self._mark < 0:
            raise InvalidMarkException
        return self.set_position(self._mark)

    def rewind(self) -> ByteBuffer:
        self.position, self._mark = 0, -1
        return self

    def flip(self) -> ByteBuffer:
        return self.set_limit(self.position).rewind()

    def clear(self) -> ByteBuffer:
        return self.set_limit(self.capacity).rewind()

    def compact(self) -> ByteBuffer:
        rest = self._rest()
        return self.clear().put_bytes(rest)

    def duplicate(self) -> ByteBuffer:
        return copy.copy(self).set_order(ByteOrder.BIG_ENDIAN)

    def slice(self) -> ByteBuffer:
        part = self.duplicate()
        part.array_offset, part.capacity = self.array_offset + self.position, self.remaining()
        return part.clear()

    def _claim(self, size: int, at: int | None, shortage: type[Exception]) -> int:
        """Where in the array so many bytes are, at an index or else at the position, which then moves on."""
        if at is None:
            if size > self.remaining():
                raise shortage
            at, self.position = self.position, self.position + size
        elif not 0 <= at <= self.limit - size:
            raise lang.IndexOutOfBoundsException(UnknownMessage(at))
        return self.array_offset + at

    def take(self, size: int, at: int | None = None) -> bytearray:
        start = self._claim(size, at, BufferUnderflowException)
        return self.array[start : start + size]

    def _rest(self) -> bytearray:
        return self.take(self.remaining(), self.position)

    def get_bytes(self, target: bytearray, offset: int = 0, length: int | None = None) -> ByteBuffer:
        size = check_range(target, offset, length)
        target[offset : offset + size] = self.take(size)
        return self

    def put_bytes(self, data: Any, offset: int = 0, length: int | None = None, at: int | None = None) -> ByteBuffer:
        size = check_range(data, offset, length)
        start = self._claim(size, at, BufferOverflowException)
        self.array[start : start + size] = data[offset : offset + size]
        return self

    def put_buffer(self, other: ByteBuffer) -> ByteBuffer:
        self.put_bytes(other._rest())
        other.position = other.limit
        return self

    def _form(self, code: str) -> str:
        return (">" if self.order is ByteOrder.BIG_ENDIAN else "<") + code

    def get(self, code: str, at: int | None = None) -> Any:
        """One value, of the type that has this code in `struct`."""
        return struct.unpack(self._form(code), self.take(struct.calcsize(f">{code}"), at))[0]

    def put(self, code: str, value: float, at: int | None = None) -> ByteBuffer:
        return self.put_bytes(struct.pack(self._form(code), value if value == value else math.nan), at=at)

    def _signed(self) -> list[int]:
        return list(memoryview(self._rest()).cast("b"))

    def compare_to(self, other: ByteBuffer) -> int:
        gaps = (first - second for first, second in zip(self._signed(), other._signed(), strict=False))
        return next(filter(None, gaps), self.remaining() - other.remaining())

    def hash_code(self) -> int:
        return lang.hash_code(self._signed()[::-1])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByteBuffer) and self._rest() == other._rest()

    __hash__ = hash_code

    def __str__(self) -> str:
        return f"{self.java_name}[pos={self.position} lim={self.limit} cap={self.capacity}]"
