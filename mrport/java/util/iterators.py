"""Java's iterators over Python's iterables, and Python's over Java's."""

from __future__ import annotations

from collections import abc, deque
from typing import Any, Self

from mrcore.errors import IllegalStateException, NoSuchElementException, UnsupportedOperationException
from mrcore.iterators import JavaIterator
from mrport.java import lang

_LOOPS: dict[object, tuple[object, object]] = {}
"""The list and the cursor of each loop that `unchanged` has under way."""


class Iterator:
    """A subclass defines `has_next` and `next`."""

    __slots__ = ()

    def __class_getitem__(cls, parameters: object) -> type:
        return cls

    def has_next(self) -> bool:
        raise NotImplementedError

    def next(self) -> Any:
        raise NotImplementedError

    def remove(self) -> None:
        raise UnsupportedOperationException("remove")

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Any:
        if not self.has_next():
            raise StopIteration
        return self.next()


class ListIterator(Iterator):
    """Python's lists do not count their changes, so a change behind its back is known by the size."""

    __slots__ = ("_cursor", "_items", "_last", "_size")

    def __init__(self, items: Any, start: int = 0) -> None:
        self._size = len(items)
        if not 0 <= start <= self._size:
            raise lang.IndexOutOfBoundsException(f"Index: {start}, Size: {self._size}")
        self._items = items
        self._cursor = start
        self._last = -1

    def has_next(self) -> bool:
        return self._cursor != len(self._items)

    def has_previous(self) -> bool:
        return self._cursor > 0

    def next_index(self) -> int:
        return self._cursor

    def previous_index(self) -> int:
        return self._cursor - 1

    def next(self) -> Any:
        at = self._cursor
        if not at < self._size == len(self._items):
            self._check()
            raise NoSuchElementException
        self._last, self._cursor = at, at + 1
        return self._items[at]

    def previous(self) -> Any:
        self._check()
        if not self._cursor:
            raise NoSuchElementException
        self._last = self._cursor = self._cursor - 1
        return self._items[self._last]

    def remove(self) -> None:
        del self._items[self._current()]
        self._cursor, self._last = self._last, -1
        self._size -= 1

    def set(self, item: Any) -> None:
        self._items[self._current()] = item

    def add(self, item: Any) -> None:
        self._check()
        self._items.insert(self._cursor, item)
        self._cursor, self._last = self._cursor + 1, -1
        self._size += 1

    def _current(self) -> int:
        check_writable(self._items)
        if self._last < 0:
            raise IllegalStateException
        self._check()
        return self._last

    def _check(self) -> None:
        if len(self._items) != self._size:
            raise lang.ConcurrentModificationException


def check_writable(collection: Any) -> None:
    """An unmodifiable collection refuses even a call that would change nothing."""
    if getattr(collection, "_frozen", False):
        raise UnsupportedOperationException


def iterator(items: Any) -> Any:
    """Java's `items.iterator()`, for any iterable."""
    if type(items) is list:
        return ListIterator(items)
    own = getattr(items, "iterator", None)
    return JavaIterator(items) if own is None else own()


def list_iterator(items: Any, start: int = 0) -> Any:
    own = getattr(items, "list_iterator", None)
    return ListIterator(items, start) if own is None else own(start)


def iterate(source: Any) -> abc.Iterator[Any]:
    """What is left in a Java iterator, as a Python one."""
    has_next, take = source.has_next, source.next
    while has_next():
        yield take()


def unchanged(items: Any) -> abc.Iterator[Any]:
    """Iterates, and throws where Java would if the loop resizes the collection. Maps and sets always do."""
    return _watched(items, iterator(items)) if isinstance(items, list | deque) else iter(items)


def _watched(items: Any, cursor: Any) -> abc.Iterator[Any]:
    _LOOPS[key := object()] = items, cursor
    try:
        while cursor.has_next():
            yield cursor.next()
    finally:
        del _LOOPS[key]


def disturb(items: Any) -> None:
    """Tells the loops over a list of a change that they may not see by its size."""
    for watched, cursor in tuple(_LOOPS.values()):
        if watched is items and isinstance(cursor, ListIterator):
            cursor._size = -1


def for_each(items: abc.Iterable[Any], action: abc.Callable[[Any], object]) -> None:
    if not isinstance(items, list):
        deque(map(action, unchanged(items)), 0)
        return
    size = len(items)
    for item in items:
        action(item)
        if len(items) != size:
            raise lang.ConcurrentModificationException


def for_each_remaining(source: Any, action: abc.Callable[[Any], object]) -> None:
    for item in iterate(source):
        action(item)
