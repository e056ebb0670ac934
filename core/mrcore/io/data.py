"""Java's DataInput and DataOutput over bytes in memory, with Hadoop's variable-length integers."""

from __future__ import annotations

import struct
import sys
from typing import Any

from mrcore import native
from mrcore.errors import EOFException, IOException
from mrcore.jvm import float_bits


def vint_size(value: int) -> int:
    """How many bytes `write_vlong` takes."""
    if -112 <= value <= 127:
        return 1
    if value < 0:
        value = ~value
    size = 1
    while value:
        value >>= 8
        size += 1
    return size


def canonical_bits(value: float) -> int:
    """Double.doubleToLongBits, in which all NaNs are one."""
    if value != value:
        return 0x7FF8000000000000
    return native.double_bits(value)


def _utf16_units(text: str) -> tuple[int, ...]:
    encoded = text.encode("utf-16-be", "surrogatepass")
    return struct.unpack(f">{len(encoded) // 2}H", encoded)


class DataOutput:
    """What a Writable writes itself to. A stream subclass sets `_limit` and empties `_buffer` in `_drain`."""

    def __init__(self) -> None:
        self._buffer = bytearray()
        self._limit = sys.maxsize

    def _drain(self) -> None:
        pass

    def _put(self, data: bytes) -> None:
        native.append(self._buffer, data, 0, len(data))
        if len(self._buffer) >= self._limit:
            self._drain()

    def _put_int(self, value: int, size: int) -> None:
        native.append_int(self._buffer, value, size)
        if len(self._buffer) >= self._limit:
            self._drain()

    def _put_vlong(self, value: int) -> None:
        size = vint_size(value) - 1
        if size == 0:
            self._put_int(value, 1)
        else:
            self._put_int((-120 if value < 0 else -112) - size, 1)
            self._put(native.int_bytes(~value if value < 0 else value, 8)[8 - size :])

    def write(self, data: int | bytes | bytearray | memoryview, offset: int = 0, length: int | None = None) -> None:
        """Write one byte, or a range of bytes."""
        if isinstance(data, int):
            self.write_byte(data)
        else:
            self._put(byte_range(data, offset, length))

    def write_boolean(self, value: bool, /) -> None:
        self._put_int(1 if value else 0, 1)

    def write_byte(self, value: int, /) -> None:
        self._put_int(native.wrap(value, 8), 1)

    def write_short(self, value: int, /) -> None:
        self._put_int(native.wrap(value, 16), 2)

    def write_char(self, value: str | int, /) -> None:
        self.write_short(ord(value) if isinstance(value, str) else value)

    def write_int(self, value: int, /) -> None:
        self._put_int(native.wrap(value, 32), 4)

    def write_long(self, value: int, /) -> None:
        self._put_int(native.wrap(value, 64), 8)

    def write_vlong(self, value: int, /) -> None:
        self._put_vlong(native.wrap(value, 64))

    def write_float(self, value: float, /) -> None:
        self._put_int(float_bits(value), 4)

    def write_double(self, value: float, /) -> None:
        self._put_int(canonical_bits(value), 8)

    def write_bytes(self, text: str, /) -> None:
        """Write the low byte of each UTF-16 unit, as Java does."""
        self._put(text.encode("utf-16-be", "surrogatepass")[1::2])

    def write_chars(self, text: str, /) -> None:
        self._put(text.encode("utf-16-be", "surrogatepass"))

    def write_utf(self, text: str, /) -> None:
        """Write Java's modified UTF-8, which spells NUL in two bytes and each surrogate in three."""
        if not str.isascii(text) and max(text) > "\uffff":
            text = "".join(map(chr, _utf16_units(text)))
        data = text.encode("utf-8", "surrogatepass").replace(b"\0", b"\xc0\x80")
        if len(data) > 0xFFFF:
            raise IOException(f"write_utf takes 65535 bytes at most, not {len(data)}; write a Text instead")
        self._put_int(native.wrap(len(data), 16), 2)
        self._put(data)


class DataOutputBuffer(DataOutput):
    def __init__(self, capacity: int = 0) -> None:
        DataOutput.__init__(self)

    def write_to(self, out: Any) -> None:
        out.write(bytes(self._buffer))

    def close(self) -> None:
        pass

    def get_data(self) -> bytes:
        return bytes(self._buffer)

    def get_length(self) -> int:
        return len(self._buffer)

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (), bytes(self._buffer)

    def __setstate__(self, data: bytes) -> None:
        self.write(data)

    def reset(self) -> DataOutputBuffer:
        self._buffer.clear()
        return self


class DataInput:
    """What a Writable reads itself from. A stream subclass supplies more of `_data` in `_refill`."""

    def __init__(self, data: bytes = b"") -> None:
        self._data = data if type(data) is bytes else byte_range(data, 0, None)
        self._position = 0

    def _refill(self, size: int) -> None:
        """Make `size` bytes available at `_position`, if there are that many."""

    def _has(self, size: int) -> bool:
        if size > len(self._data) - self._position:
            self._refill(size)
        return size <= len(self._data) - self._position

    def _claim(self, size: int) -> int:
        """Step over `size` bytes, and give the position of the first."""
        if size < 0:
            raise IOException(f"Read a negative length, {size}: read_fields must read what write wrote")
        if size > len(self._data) - self._position and not self._has(size):
            left = len(self._data) - self._position
            raise EOFException(f"Needed {size} more bytes, found {left}: read_fields must read what write wrote")
        self._position += size
        return self._position - size

    def _take(self, size: int) -> bytes:
        start = self._claim(size)
        return native.cut(self._data, start, start + size)

    def _take_int(self, size: int) -> int:
        start = self._claim(size)
        return native.int_at(self._data, start, size)

    def _take_vlong(self) -> int:
        first = self._take_int(1)
        if first >= -112:
            return first
        size = -first - (120 if first < -120 else 112)
        magnitude, one = self._take_int(size), 1
        if size < 8:
            magnitude &= (one << 8 * size) - 1
        return ~magnitude if first < -120 else magnitude

    def read_bytes(self, size: int, /) -> bytes:
        """Exactly `size` bytes."""
        return self._take(size)

    def read_fully(self, buffer: bytearray, offset: int = 0, length: int | None = None) -> None:
        size = len(byte_range(buffer, offset, length))
        buffer[offset : offset + size] = self._take(size)

    def skip_bytes(self, size: int, /) -> int:
        if not self._has(size):
            size = len(self._data) - self._position
        return len(self._take(max(size, 0)))

    def read_boolean(self) -> bool:
        return self._take_int(1) != 0

    def read_byte(self) -> int:
        return self._take_int(1)

    def read_unsigned_byte(self) -> int:
        return self._take_int(1) & 0xFF

    def read_short(self) -> int:
        return self._take_int(2)

    def read_unsigned_short(self) -> int:
        return self._take_int(2) & 0xFFFF

    def read_char(self) -> str:
        return chr(self.read_unsigned_short())

    def read_int(self) -> int:
        return self._take_int(4)

    def read_long(self) -> int:
        return self._take_int(8)

    def read_vlong(self) -> int:
        return self._take_vlong()

    def read_float(self) -> float:
        value: float = struct.unpack(">f", self._take(4))[0]
        return value

    def read_double(self) -> float:
        return native.bits_double(self._take_int(8))

    def read_utf(self) -> str:
        data = self._take(self._take_int(2) & 0xFFFF)
        if data.isascii():
            return data.decode("ascii")
        units = data.replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass")
        return units.encode("utf-16-be", "surrogatepass").decode("utf-16-be", "surrogatepass")

    def read_line(self) -> str | None:
        """The next line as Latin-1, as Java reads it, or None at the end."""
        if not self._has(1):
            return None
        line = bytearray()
        while self._has(1):
            byte = self._take_int(1) & 0xFF
            if byte == 13 and self._has(1) and self._data[self._position] == 10:
                self._position += 1
            if byte in (10, 13):
                break
            line.append(byte)
        return line.decode("latin-1")


class DataInputBuffer(DataInput):
    def close(self) -> None:
        pass

    def reset(self, data: bytes | bytearray, first: int | None = None, second: int | None = None) -> None:
        """reset(data), reset(data, length) or reset(data, start, length)."""
        start = 0 if first is None or second is None else first
        self._data = byte_range(data, 0, (first or 0) + (second or 0) if first is not None else None)
        self._position = min(max(start, 0), len(self._data))

    def get_data(self) -> bytes:
        return self._data

    def get_position(self) -> int:
        return self._position

    def get_length(self) -> int:
        return len(self._data)


def byte_range(data: bytes | bytearray | memoryview, offset: int, length: int | None) -> bytes:
    """A slice that fails where Java's would, rather than coming out short."""
    view = memoryview(data)
    end = len(view) if length is None else offset + length
    if not 0 <= offset <= end <= len(view):
        raise IndexError(f"Range [{offset}, {end}) is out of bounds for length {len(view)}")
    return bytes(view[offset:end])
