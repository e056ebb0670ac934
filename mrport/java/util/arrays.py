"""Arrays' methods. `box` is the class that tells how a primitive element prints, hashes and compares."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Any

from mrcore.errors import IllegalArgumentException
from mrport.java import lang
from mrport.java.util.comparators import Comparator, nulls_first
from mrport.java.util.containers import same
from mrport.java.util.sorting import in_order

Box = Callable[[Any], Any] | None


def _elements(array: Any, box: Box = None) -> list[Any]:
    if isinstance(array, bytes | bytearray):
        return memoryview(array).cast("b").tolist()
    return list(array if box is None else map(box, array))


def _store(array: Any, start: int, items: Iterable[Any]) -> None:
    stored = [item & 0xFF for item in items] if isinstance(array, bytearray) else list(items)
    array[start : start + len(stored)] = stored


def part(array: Any, start: int = 0, end: int | None = None) -> Any:
    """A copy of a range, which must lie within the array."""
    size = len(array)
    end = size if end is None else end
    if start > end:
        raise IllegalArgumentException(f"fromIndex({start}) > toIndex({end})")
    if start < 0 or end > size:
        raise lang.ArrayIndexOutOfBoundsException(f"Array index out of range: {start if start < 0 else end}")
    return array[start:end]


def sort(array: Any, start: int = 0, end: int | None = None, comparator: Comparator | None = None) -> None:
    _store(array, start, in_order(_elements(part(array, start, end)), comparator))


def sort_primitives(box: Box, array: list[Any], start: int = 0, end: int | None = None) -> None:
    """Some may have come out of boxes and some not, which a sort of objects would mind."""
    _store(array, start, in_order(_elements(part(array, start, end), box)))


def fill(array: Any, item: Any, start: int = 0, end: int | None = None) -> None:
    _store(array, start, [item] * len(part(array, start, end)))


def set_all(array: list[Any], make: Callable[[int], Any]) -> None:
    for at in range(len(array)):
        array[at] = make(at)


def prefix(array: list[Any], combine: Callable[[Any, Any], Any], start: int = 0, end: int | None = None) -> None:
    _store(array, start, accumulate(part(array, start, end), combine))


def copy_of(array: Any, size: int, padding: Any = None) -> Any:
    if size < 0:
        raise lang.NegativeArraySizeException(str(size))
    return copy_of_range(array, 0, size, padding)


def copy_of_range(array: Any, start: int, end: int, padding: Any = None) -> Any:
    if start > end:
        raise IllegalArgumentException(f"{start} > {end}")
    if not 0 <= start <= len(array):
        raise lang.ArrayIndexOutOfBoundsException
    found = array[start:end]
    if isinstance(array, bytes | bytearray):
        return bytearray(found.ljust(end - start, b"\0"))
    return found + [padding] * (end - start - len(found))


def binary_search(
    array: Any, key: Any, start: int = 0, end: int | None = None, comparator: Comparator | None = None, box: Box = None
) -> int:
    low, high = start, (len(array) if end is None else end) - 1
    if not 0 <= low <= high + 1 <= len(array):
        part(array, start, end)
    items = memoryview(array).cast("b") if isinstance(array, bytes | bytearray) else array
    compare = lang.compare if comparator is None else comparator
    while low <= high:
        middle = (low + high) >> 1
        sign = compare(items[middle], key) if box is None else compare(box(items[middle]), box(key))
        if not sign:
            return middle
        low, high = (middle + 1, high) if sign < 0 else (low, middle - 1)
    return -low - 1


def mismatch(a: Any, b: Any, box: Box = None, comparator: Comparator | None = None) -> int:
    for at, (x, y) in enumerate(zip(_elements(a, box), _elements(b, box), strict=False)):
        if not same(x, y) if comparator is None else x is not y and comparator(x, y):
            return at
    return -1 if len(a) == len(b) else min(len(a), len(b))


def equals(a: Any, b: Any, box: Box = None, comparator: Comparator | None = None) -> bool:
    if a is None or b is None:
        return a is b
    return len(a) == len(b) and mismatch(a, b, box, comparator) < 0


def compare(a: Any, b: Any, box: Box = None, comparator: Comparator | None = None) -> int:
    if a is None or b is None:
        return (b is None) - (a is None)
    if isinstance(a, bytes | bytearray):
        a, b, box = _elements(a), _elements(b), lang.Byte
    signs = map(comparator or nulls_first(lang.compare), _elements(a, box), _elements(b, box))
    return next(filter(None, signs), len(a) - len(b))


def compare_unsigned(a: Any, b: Any, bits: int) -> int:
    if a is None or b is None:
        return (b is None) - (a is None)
    gaps = (x % (1 << bits) - y % (1 << bits) for x, y in zip(a, b, strict=False))
    gap: int = next(filter(None, gaps), 0)
    return (gap if bits < 32 else (gap > 0) - (gap < 0)) or len(a) - len(b)


def to_string(array: Any, box: Box = None) -> str:
    return lang.to_string(deep(array, 1, box))


def hash_code(array: Any, box: Box = None) -> int:
    return 0 if array is None else lang.hash_code(_elements(array, box))


def deep(array: Any, depth: int, box: Box = None) -> list[Any] | None:
    """Nested lists of objects, which print, hash and compare as Arrays' deep methods do."""
    if array is None:
        return None
    return _elements(array, box) if depth == 1 else [deep(row, depth - 1, box) for row in array]


def not_an_array(item: Any) -> Any:
    """The box for the deep methods where an element could be an array, of a type that is no longer known."""
    if isinstance(item, list | bytes | bytearray):
        raise lang.Unsupported("A deep method of Arrays on an Object[] that holds an array or an ArrayList")
    return item
