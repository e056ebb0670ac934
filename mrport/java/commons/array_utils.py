"""ArrayUtils. An array is a list, or a bytearray, and null is taken for an empty one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from mrport.java import lang
from mrport.java.lang.errors import UnknownMessage


def _places(array: Any, value: Any) -> Iterator[int]:
    if isinstance(array, bytearray):
        return (at for at, item in enumerate(array) if item == value & 0xFF)
    return (at for at, item in enumerate(array or ()) if lang.equals(value, item))


class ArrayUtils:
    @staticmethod
    def index_of(array: Any, value: Any, start: int = 0) -> int:
        return next((at for at in _places(array, value) if at >= start), -1)

    @staticmethod
    def last_index_of(array: Any, value: Any, start: int = 2**31) -> int:
        return max((at for at in _places(array, value) if at <= start), default=-1)

    @staticmethod
    def contains(array: Any, value: Any) -> bool:
        return ArrayUtils.index_of(array, value) >= 0

    @staticmethod
    def clone(array: Any) -> Any:
        return None if array is None else array.copy()

    @staticmethod
    def subarray(array: Any, start: int, end: int) -> Any:
        return None if array is None else array[max(start, 0) : max(end, 0)]

    @staticmethod
    def reverse(array: Any) -> None:
        if array:
            array.reverse()

    @staticmethod
    def add_all(first: Any, second: Any) -> Any:
        return (
            ArrayUtils.clone(second if first is None else first) if first is None or second is None else first + second
        )

    @staticmethod
    def add(array: Any, value: Any) -> Any:
        if array is None and value is None:
            raise lang.Unsupported("ArrayUtils.add is given two nulls")
        return [*(array or ()), value]

    @staticmethod
    def remove(array: Any, at: int) -> Any:
        if not 0 <= at < len(array or ()):
            raise lang.IndexOutOfBoundsException(f"Index: {at}, Length: {len(array or ())}")
        return array[:at] + array[at + 1 :]

    @staticmethod
    def remove_element(array: Any, value: Any) -> Any:
        at = ArrayUtils.index_of(array, value)
        return ArrayUtils.clone(array) if at < 0 else ArrayUtils.remove(array, at)

    @staticmethod
    def converted(array: Any, kind: Any, *for_null: Any) -> Any:
        """toPrimitive and toObject."""
        if array is None:
            return None
        if None in array and not for_null:
            raise lang.NullPointerException(UnknownMessage("The array holds a null"))
        return [kind(for_null[0] if item is None else item) for item in array]

    @staticmethod
    def to_string(array: Any, for_null: str | None = "{}") -> str | None:
        if array is None:
            return for_null
        if not isinstance(array, list | bytearray):
            return lang.to_string(array)
        items = memoryview(array).cast("b") if isinstance(array, bytearray) else array
        return "{" + ",".join(str(ArrayUtils.to_string(item, "<null>")) for item in items) + "}"
