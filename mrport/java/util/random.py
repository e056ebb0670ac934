"""Random, with Java's sequence for a seed, and the generators that have none."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterator
from typing import Any

from mrcore.errors import IllegalArgumentException, UnsupportedOperationException
from mrport.java import lang
from mrport.java.lang import int32, long64

_MULTIPLIER = 0x5DEECE66D
_48_BITS = (1 << 48) - 1


def _range(first: Any, second: Any) -> tuple[Any, Any]:
    """The origin and the bound, given both or the bound alone."""
    origin, bound = (0, first) if second is None else (first, second)
    if not (origin < bound and bound - origin < math.inf):
        wording = "bound must be positive" if second is None else "bound must be greater than origin"
        raise IllegalArgumentException(wording)
    return origin, bound


def _between(draw: Callable[[], int], bits: int, origin: int, bound: int) -> int:
    count, half, drawn = bound - origin, 1 << bits - 1, draw()
    if not count & count - 1:
        return origin + (drawn & count - 1)
    if count >= half:
        while not origin <= drawn < bound:
            drawn = draw()
        return drawn
    # A draw from the last, incomplete stretch would favour small numbers.
    while (unsigned := drawn % (2 * half) >> 1) - unsigned % count + count > half:
        drawn = draw()
    return origin + unsigned % count


class Random:
    def __init__(self, seed: int | None = None) -> None:
        Random.set_seed(self, int.from_bytes(os.urandom(6)) if seed is None else seed)

    def set_seed(self, seed: int) -> None:
        self._state = (seed ^ _MULTIPLIER) & _48_BITS
        self._spare_gaussian: float | None = None

    def _bits(self, count: int) -> int:
        self._state = state = (self._state * _MULTIPLIER + 11) & _48_BITS
        return state >> 48 - count

    def next_int(self, first: int | None = None, second: int | None = None) -> int:
        if first is None:
            return int32(self._bits(32))
        if second is not None or first <= 0:
            return _between(self.next_int, 32, *_range(first, second))
        drawn = self._bits(31)
        if not first & first - 1:
            return first * drawn >> 31
        while drawn - drawn % first + first > 1 << 31:
            drawn = self._bits(31)
        return drawn % first

    def next_long(self, first: int | None = None, second: int | None = None) -> int:
        if first is not None:
            return _between(self.next_long, 64, *_range(first, second))
        return long64((self._bits(32) << 32) + int32(self._bits(32)))

    def next_boolean(self) -> bool:
        return self._bits(1) == 1

    def next_double(self, first: float | None = None, second: float | None = None) -> float:
        if first is None:
            return ((self._bits(26) << 27) + self._bits(27)) / (1 << 53)
        origin, bound = _range(first, second)
        return float(min(self.next_double() * (bound - origin) + origin, math.nextafter(bound, -math.inf)))

    def next_float(self, first: float | None = None, second: float | None = None) -> float:
        if first is None:
            return self._bits(24) / (1 << 24)
        origin, bound = _range(first, second)
        drawn = lang.float32(lang.float32(self.next_float() * lang.float32(bound - origin)) + origin)
        return drawn if drawn < bound else float(lang.Float.int_bits_to_float(lang.Float.float_to_int_bits(bound) - 1))

    def next_gaussian(self) -> float:
        spare, self._spare_gaussian = self._spare_gaussian, None
        if spare is not None:
            return spare
        square = 0.0
        while not 0 < square < 1:
            x, y = 2 * self.next_double() - 1, 2 * self.next_double() - 1
            square = x * x + y * y
        scale = math.sqrt(-2 * lang.StrictMath.log(square) / square)
        self._spare_gaussian = y * scale
        return x * scale

    def next_bytes(self, target: bytearray) -> None:
        target[:] = b"".join(self._bits(32).to_bytes(4, "little") for _ in range(0, len(target), 4))[: len(target)]


def draws(draw: Callable[..., Any], *arguments: Any) -> Iterator[Any]:
    """For `ints` and its kin, whose arguments are a count, a range, both or neither."""
    count, ends = (arguments[0], arguments[1:]) if len(arguments) % 2 else (2**63 - 1, arguments)
    if count < 0:
        raise IllegalArgumentException("size must be non-negative")
    if ends:
        _range(*ends)
    return (draw(*ends) for _ in range(count))


class SecureRandom(Random):
    """It keeps no state, so tasks that are forked from one driver do not draw the same numbers."""

    def set_seed(self, seed: int) -> None:
        """A seed only adds to what the system supplies."""

    def _bits(self, count: int) -> int:
        return int.from_bytes(os.urandom(4)) >> 32 - count


class ThreadLocalRandom(SecureRandom):
    def __init__(self) -> None:
        self._spare_gaussian = None

    def set_seed(self, seed: int) -> None:
        raise UnsupportedOperationException
