"""HashCodeBuilder, EqualsBuilder and CompareToBuilder.

Each is given boxed values. The translator spreads arrays, since a list at run time may be an array or a List.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Self

from mrcore.errors import IllegalArgumentException
from mrport.java import lang
from mrport.java.lang.errors import UnknownMessage


def _plain(value: object) -> Any:
    if isinstance(value, list | bytearray):
        raise lang.Unsupported("a builder of commons-lang is given an array or a List as an Object")
    return value


class HashCodeBuilder:
    def __init__(self, initial: int = 17, multiplier: int = 37) -> None:
        if not initial & multiplier & 1:
            raise IllegalArgumentException(UnknownMessage("HashCodeBuilder requires odd numbers"))
        self._total, self._multiplier = initial, multiplier

    def append(self, value: object) -> Self:
        self._total = lang.int32(self._total * self._multiplier + (0 if value is None else lang.hash_code(value)))
        return self

    def append_object(self, value: object) -> Self:
        return self.append(_plain(value))

    def append_all(self, values: Sequence[object] | None) -> Self:
        for value in (None,) if values is None else values:
            self.append_object(value)
        return self

    def hash_code(self) -> int:
        return self._total


class EqualsBuilder:
    def __init__(self) -> None:
        self.is_equal = True

    def append(self, first: object, second: object) -> Self:
        self.is_equal = self.is_equal and (first is second or lang.equals(first, second))
        return self

    def append_object(self, first: object, second: object) -> Self:
        return self.append(_plain(first), second)


class CompareToBuilder:
    def __init__(self) -> None:
        self.comparison = 0

    def append(self, first: Any, second: Any, compare: Callable[[Any, Any], int] | None = None) -> Self:
        if not self.comparison and first is not second:
            is_known = first is not None and second is not None
            self.comparison = (
                (compare or lang.compare)(_plain(first), second) if is_known else -1 if first is None else 1
            )
        return self

    def append_super(self, comparison: int) -> Self:
        self.comparison = self.comparison or comparison
        return self
