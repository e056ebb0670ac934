"""Byte primitives for the per-record code.

Compiled modules inline the C spelling of each from `native.pxd`, which checks no bounds: callers do.
"""

import operator
import struct
import threading
from array import array

Bytes = bytes | bytearray

find = bytes.find
thread_id = threading.get_ident


def is_compiled() -> bool:
    return False


def utf8(text: str) -> bytes:
    """As Java encodes it, by the handler that `utf16` registers."""
    return text.encode("utf-8", "java-join")


def cut(data: Bytes, start: int, end: int) -> bytes:
    return bytes(data[start:end])


def compare(a: bytes, b: bytes) -> int:
    """A number with the sign of a - b, by unsigned bytes."""
    return -1 if a < b else int(a > b)


def stands_at(data: Bytes, at: int, part: bytes) -> bool:
    return data.startswith(part, at)


def scatter(data: bytes, seed: int) -> int:
    """A hash for a table in memory. It differs from one run to the next."""
    return hash(data)


def put(buffer: bytearray, at: int, data: Bytes, start: int, end: int) -> None:
    buffer[at : at + end - start] = data[start:end]


def doubled(buffer: bytearray) -> bytearray:
    """A buffer of twice the size that starts with this one's bytes, and replaces it. The caller must fill the rest."""
    return buffer * 2


def numbers(buffer: bytearray) -> memoryview:
    """The buffer as 64-bit integers, for as long as it is kept and not resized."""
    return memoryview(buffer).cast("q")


def expect_item(items: memoryview, index: int) -> None:
    """Start to fetch it into the processor's cache."""


def expect_byte(buffer: bytearray, at: int) -> None:
    """The same, for a place in a buffer."""


def sort(items: memoryview, start: int, end: int) -> None:
    """None of the items is negative."""
    items[start:end] = array("q", sorted(items[start:end]))


clear = bytearray.clear


def extend(buffer: bytearray, size: int) -> None:
    """Add room, which the caller must fill."""
    buffer += bytes(size)


def flip(buffer: bytearray, start: int, end: int, mask: int) -> None:
    """Invert these bits of each byte."""
    buffer[start:end] = [byte ^ mask for byte in buffer[start:end]]


def head(data: bytes) -> int:
    """The first seven bytes, padded with zeros. Where heads differ, they sort as the whole does."""
    return int.from_bytes(data[:7].ljust(7, b"\0"))


def decimal(value: int) -> bytes:
    return b"%d" % value


def append(buffer: bytearray, data: Bytes, start: int, end: int) -> None:
    buffer += data[start:end]


def append_int(buffer: bytearray, value: int, size: int) -> None:
    """Append a big-endian integer, which fits in `size` bytes."""
    buffer += value.to_bytes(size, signed=True)


def put_int(buffer: bytearray, at: int, value: int, size: int) -> None:
    buffer[at : at + size] = value.to_bytes(size, signed=True)


def int_bytes(value: int, size: int) -> bytes:
    return value.to_bytes(size, signed=True)


def int_at(data: Bytes, at: int, size: int) -> int:
    return int.from_bytes(data[at : at + size], signed=True)


def wrap(value: int, bits: int) -> int:
    """The low bits of an integer, signed, as a Java cast keeps them."""
    half = 1 << bits - 1
    return (operator.index(value) + half & 2 * half - 1) - half


def clamp(value: int) -> int:
    """The integer as a C number. Compiled, one beyond 64 bits becomes the nearest that fits."""
    return value


def double_bits(value: float) -> int:
    return int.from_bytes(struct.pack(">d", value), signed=True)


def bits_double(bits: int) -> float:
    value: float = struct.unpack(">d", bits.to_bytes(8, signed=True))[0]
    return value


def narrow(value: float) -> float:
    """The nearest 32-bit float."""
    return array("f", (value,))[0]


def is_narrow(text: str) -> bool:
    """A quick test, true only of text that has no character above U+00FF."""
    return text.isascii()


def is_digits(text: str) -> bool:
    """Whether it is one or more ASCII digits."""
    return text.isascii() and text.isdigit()


def is_decimal(text: str) -> bool:
    """Whether it has only ASCII digits, points and minus signs."""
    return not text.strip("0123456789.-")
