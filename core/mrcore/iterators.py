"""An iterator and an entry for code that was written in Java."""

from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, Self, TypeVar

from mrcore.errors import NoSuchElementException, UnsupportedOperationException

T = TypeVar("T")


class Entry(NamedTuple):
    """Java's Map.Entry, and a pair too."""

    key: Any
    value: Any

    def get_key(self) -> Any:
        return self.key

    def get_value(self) -> Any:
        return self.value

    def __str__(self) -> str:
        return f"{self.key}={self.value}"


class JavaIterator(Generic[T]):
    """Java's iterator, and Python's too."""

    def __init__(self, items: Iterable[T]) -> None:
        self._items = iter(items)
        self._ahead: list[T] = []

    def has_next(self) -> bool:
        if not self._ahead:
            for item in self._items:
                self._ahead.append(item)
                break
        return bool(self._ahead)

    def next(self) -> T:
        if not self.has_next():
            raise NoSuchElementException("No more entries")
        return self._ahead.pop()

    def remove(self) -> None:
        raise UnsupportedOperationException("remove")

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> T:
        if not self.has_next():
            raise StopIteration
        return self._ahead.pop()
