"""Comparator's methods. A comparator is any callable of two arguments."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from operator import methodcaller
from typing import Any

from mrport.java import lang

Comparator = Callable[[Any, Any], int]
Step = tuple[Callable[[Any], Any] | None, bool]


class ByKeys:
    """Compares by the natural order of one key after another, so a sort may be able to leave the work to Python.

    A step is the function that gives the key, or None for the element itself, and whether it is descending.
    """

    def __init__(self, steps: Iterable[Step]) -> None:
        self.steps = tuple(steps)

    def __call__(self, a: Any, b: Any) -> int:
        for key, descending in self.steps:
            x, y = (b, a) if descending else (a, b)
            if sign := lang.compare(x, y) if key is None else lang.compare(key(x), key(y)):
                return sign
        return 0

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ByKeys) and other.steps == self.steps

    def __hash__(self) -> int:
        return hash(self.steps)


class _Reversed:
    def __init__(self, original: Comparator) -> None:
        self.original = original

    def __call__(self, a: Any, b: Any) -> int:
        return self.original(b, a)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Reversed) and other.original == self.original

    def __hash__(self) -> int:
        return ~hash(self.original)


NATURAL = ByKeys([(None, False)])


def reverse_order(comparator: Comparator | None = None) -> Comparator:
    comparator = NATURAL if comparator is None else comparator
    if isinstance(comparator, ByKeys):
        return ByKeys((key, not descending) for key, descending in comparator.steps)
    return comparator.original if isinstance(comparator, _Reversed) else _Reversed(comparator)


def comparing(key: Callable[[Any], Any], comparator: Comparator = NATURAL) -> Comparator:
    if isinstance(comparator, ByKeys) and all(inner is None for inner, _ in comparator.steps):
        return ByKeys((key, descending) for _, descending in comparator.steps)
    return lambda a, b: comparator(key(a), key(b))


def by_key(comparator: Comparator = NATURAL) -> Comparator:
    return comparing(methodcaller("get_key"), comparator)


def by_value(comparator: Comparator = NATURAL) -> Comparator:
    return comparing(methodcaller("get_value"), comparator)


def then(first: Comparator, second: Comparator) -> Comparator:
    if isinstance(first, ByKeys) and isinstance(second, ByKeys):
        return ByKeys(first.steps + second.steps)
    return lambda a, b: first(a, b) or second(a, b)


def nulls_first(comparator: Comparator | None) -> Comparator:
    return _with_nulls(comparator, -1)


def nulls_last(comparator: Comparator | None) -> Comparator:
    return _with_nulls(comparator, 1)


def _with_nulls(comparator: Comparator | None, null_sign: int) -> Comparator:
    def compare(a: Any, b: Any) -> int:
        if a is None or b is None:
            return null_sign * ((a is None) - (b is None))
        return 0 if comparator is None else comparator(a, b)

    return compare
