"""Objects' methods, but for those that mrport.java.lang has."""

from collections.abc import Callable
from typing import Any, TypeVar

from mrport.java import lang

T = TypeVar("T")


def hash_code(item: Any) -> int:
    """Zero for null."""
    return 0 if item is None else lang.hash_code(item)


def require_non_null(item: T | None, message: str | Callable[[], str] | None = None) -> T:
    if item is None:
        raise lang.NullPointerException(message() if callable(message) else message)
    return item


def require_non_null_else(item: T | None, other: T | None) -> T:
    return require_non_null(other, "defaultObj") if item is None else item


def require_non_null_else_get(item: T | None, supply: Callable[[], T | None]) -> T:
    return require_non_null(supply(), "supplier.get()") if item is None else item


def to_string(item: Any, otherwise: str) -> str:
    return otherwise if item is None else lang.to_string(item)


def compare(a: T, b: T, comparator: Callable[[T, T], int]) -> int:
    return 0 if a is b else comparator(a, b)


def check_index(at: int, size: int) -> int:
    return _checked(at, 0 <= at < size, f"Index {at}", size)


def check_from_to_index(start: int, end: int, size: int) -> int:
    return _checked(start, 0 <= start <= end <= size, f"Range [{start}, {end})", size)


def check_from_index_size(start: int, count: int, size: int) -> int:
    return _checked(start, 0 <= start <= start + count <= size, f"Range [{start}, {start} + {count})", size)


def _checked(result: int, is_within: bool, what: str, size: int) -> int:
    if not is_within:
        raise lang.IndexOutOfBoundsException(f"{what} out of bounds for length {size}")
    return result
