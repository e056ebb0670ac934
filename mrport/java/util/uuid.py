"""UUID."""

from __future__ import annotations

import hashlib
import os

from mrcore.errors import IllegalArgumentException, UnsupportedOperationException
from mrcore.jvm import parse_integer
from mrport.java import lang

_64_BITS = (1 << 64) - 1
_DIGITS = (8, 4, 4, 4, 12)


class UUID:
    def __init__(self, most: int, least: int) -> None:
        self._most, self._least = lang.long64(most), lang.long64(least)

    @staticmethod
    def _of_version(data: bytes, version: int) -> UUID:
        most, least = int.from_bytes(data[:8]), int.from_bytes(data[8:])
        return UUID(most & ~0xF000 | version << 12, least & _64_BITS >> 2 | 1 << 63)

    @staticmethod
    def random_uuid() -> UUID:
        return UUID._of_version(os.urandom(16), 4)

    @staticmethod
    def name_uuid_from_bytes(name: bytes) -> UUID:
        return UUID._of_version(hashlib.md5(name, usedforsecurity=False).digest(), 3)

    @staticmethod
    def from_string(text: str) -> UUID:
        if lang.strings.length(text) > 36:
            raise IllegalArgumentException("UUID string too large")
        if len(parts := text.split("-")) != len(_DIGITS):
            raise IllegalArgumentException(f"Invalid UUID string: {text}")
        value = 0
        for part, digits in zip(parts, _DIGITS, strict=True):
            value = value << 4 * digits | parse_integer(part, 64, 16) % 16**digits
        return UUID(value >> 64, value)

    def get_most_significant_bits(self) -> int:
        return self._most

    def get_least_significant_bits(self) -> int:
        return self._least

    def version(self) -> int:
        return self._most >> 12 & 15

    def variant(self) -> int:
        return (0, 0, 0, 0, 2, 2, 6, 7)[self._least >> 61 & 7]

    def _timed(self, value: int) -> int:
        if self.version() != 1:
            raise UnsupportedOperationException("Not a time-based UUID")
        return value

    def timestamp(self) -> int:
        return self._timed(
            (self._most & 0xFFF) << 48 | (self._most >> 16 & 0xFFFF) << 32 | self._most >> 32 & 0xFFFFFFFF
        )

    def clock_sequence(self) -> int:
        return self._timed(self._least >> 48 & 0x3FFF)

    def node(self) -> int:
        return self._timed(self._least & 0xFFFFFFFFFFFF)

    def compare_to(self, other: UUID) -> int:
        mine, theirs = (self._most, self._least), (other._most, other._least)
        return (mine > theirs) - (mine < theirs)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, UUID) and not self.compare_to(other)

    def hash_code(self) -> int:
        return lang.hash_code(lang.Long(self._most ^ self._least))

    def __hash__(self) -> int:
        return self.hash_code()

    def __str__(self) -> str:
        text = f"{self._most & _64_BITS:016x}{self._least & _64_BITS:016x}"
        return f"{text[:8]}-{text[8:12]}-{text[12:16]}-{text[16:20]}-{text[20:]}"
