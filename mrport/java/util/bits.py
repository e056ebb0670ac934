"""BitSet."""

from __future__ import annotations

import copy
import operator
import re
import struct
from collections.abc import Callable, Iterator
from typing import Self

from mrport.java import lang

_NOT_ALL = {True: re.compile(rb"[^\x00]"), False: re.compile(rb"[^\xff]")}
"""Finds a byte that has a bit of this value."""


def _checked(at: int, name: str = "bitIndex", least: int = 0) -> int:
    if at < least:
        raise lang.IndexOutOfBoundsException(f"{name} < {least}: {at}")
    return at


class BitSet:
    """The bytes are little-endian, and grow as Java's words do, since `size` shows that."""

    def __init__(self, size: int | None = None) -> None:
        if size is not None and size < 0:
            raise lang.NegativeArraySizeException(f"nbits < 0: {size}")
        self._bytes = bytearray(8 if size is None else (size + 63) // 64 * 8)
        self._keeps_size = size is not None

    @staticmethod
    def value_of(source: bytes | list[int]) -> BitSet:
        bits = BitSet()
        bits._bytes = bytearray(struct.pack(f"<{len(source)}q", *source) if isinstance(source, list) else source)
        bits._trim()
        return bits

    def _trim(self) -> None:
        used = self.to_byte_array()
        self._bytes = used + bytes(-len(used) % 8)

    def _reserve(self, bits: int) -> None:
        if bits > self.size():
            self._bytes += bytes(max(len(self._bytes), (bits + 63) // 64 * 8 - len(self._bytes)))
            self._keeps_size = False

    def _number(self, start: int = 0, end: int | None = None) -> int:
        return int.from_bytes(self._bytes[start:end], "little")

    def get(self, at: int) -> bool:
        return _checked(at) >> 3 < len(self._bytes) and self._bytes[at >> 3] >> (at & 7) & 1 == 1

    def set(self, at: int, value: bool = True) -> None:
        if self.get(at) != value:
            self.flip(at)

    def flip(self, at: int) -> None:
        self._reserve(_checked(at) + 1)
        self._bytes[at >> 3] ^= 1 << (at & 7)

    def clear(self, at: int | None = None) -> None:
        if at is None:
            self._bytes = bytearray(len(self._bytes))
        else:
            self.set(at, False)

    @staticmethod
    def _check_range(start: int, end: int) -> None:
        if _checked(start, "fromIndex") > _checked(end, "toIndex"):
            raise lang.IndexOutOfBoundsException(f"fromIndex: {start} > toIndex: {end}")

    def get_range(self, start: int, end: int) -> BitSet:
        self._check_range(start, end)
        count = max(min(end, self.length()) - start, 0)
        part = BitSet(count)
        number = self._number(start >> 3, (end + 7) >> 3) >> (start & 7) & (1 << count) - 1
        part._bytes[:] = number.to_bytes(len(part._bytes), "little")
        return part

    def _change_range(self, start: int, end: int, change: Callable[[int, int], int]) -> None:
        if start < end:
            self._reserve(end)
            low, high = start >> 3, (end + 7) >> 3
            mask = (1 << end - start) - 1 << (start & 7)
            self._bytes[low:high] = change(self._number(low, high), mask).to_bytes(high - low, "little")

    def set_range(self, start: int, end: int, value: bool = True) -> None:
        self._check_range(start, end)
        self._change_range(start, end if value else min(end, self.size()), operator.or_ if value else _without)

    def flip_range(self, start: int, end: int) -> None:
        self._check_range(start, end)
        self._change_range(start, end, operator.xor)

    def _combine(self, other: BitSet, change: Callable[[int, int], int]) -> None:
        number = change(self._number(), other._number())
        self._reserve(number.bit_length())
        self._bytes[:] = number.to_bytes(len(self._bytes), "little")

    def and_(self, other: BitSet) -> None:
        self._combine(other, operator.and_)

    def or_(self, other: BitSet) -> None:
        self._combine(other, operator.or_)

    def xor(self, other: BitSet) -> None:
        self._combine(other, operator.xor)

    def and_not(self, other: BitSet) -> None:
        self._combine(other, _without)

    def intersects(self, other: BitSet) -> bool:
        return self._number() & other._number() != 0

    def _next(self, start: int, value: bool) -> int:
        at = _checked(start, "fromIndex")
        while at < self.size() and self.get(at) != value:
            at += 1
            if not at & 7:
                found = _NOT_ALL[value].search(self._bytes, at >> 3)
                at = 8 * found.start() if found else self.size()
        return at

    def next_set_bit(self, start: int) -> int:
        at = self._next(start, True)
        return at if at < self.size() else -1

    def next_clear_bit(self, start: int) -> int:
        return self._next(start, False)

    def _previous(self, start: int, value: bool) -> int:
        at = _checked(start, "fromIndex", -1)
        while at >= 0 and self.get(at) != value:
            is_other = at >> 3 < len(self._bytes) and self._bytes[at >> 3] == (0 if value else 0xFF)
            at = min(at & ~7 if is_other else at, self.size()) - 1
        return at

    def previous_set_bit(self, start: int) -> int:
        return self._previous(start, True)

    def previous_clear_bit(self, start: int) -> int:
        return self._previous(start, False)

    def size(self) -> int:
        return 8 * len(self._bytes)

    def length(self) -> int:
        used = self._bytes.rstrip(b"\0")
        return 8 * len(used) - 8 + used[-1].bit_length() if used else 0

    def is_empty(self) -> bool:
        return self.next_set_bit(0) < 0

    def cardinality(self) -> int:
        return self._number().bit_count()

    def to_byte_array(self) -> bytearray:
        return self._bytes.rstrip(b"\0")

    def to_long_array(self) -> list[int]:
        return list(struct.unpack_from(f"<{(self.length() + 63) // 64}q", self._bytes))

    def clone(self) -> Self:
        if not self._keeps_size:
            self._trim()
        return copy.deepcopy(self)

    def __iter__(self) -> Iterator[int]:
        at = -1
        while (at := self.next_set_bit(at + 1)) >= 0:
            yield at

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BitSet) and other.to_byte_array() == self.to_byte_array()

    def hash_code(self) -> int:
        code = 1234
        for place, word in enumerate(self.to_long_array(), 1):
            code ^= word * place
        return lang.hash_code(lang.Long(lang.long64(code)))

    def __hash__(self) -> int:
        return self.hash_code()

    def __str__(self) -> str:
        return f"{{{', '.join(map(str, self))}}}"


def _without(bits: int, others: int) -> int:
    return bits & ~others
